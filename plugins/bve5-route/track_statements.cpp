// Curves, gradients, cant and other tracks.
#include "map.hpp"

namespace bve5 {

namespace {

/// Profile::begin, interpolate or jump.
using Change = void (Profile::*)(double distance, double value);

/// The track that a statement is about, which for `Curve` is the own one.
Track& subject(Map& map, const Arguments& given) {
  Track& track = map.tracks[given.key()];
  track.use(given.distance(), given.distance());
  return track;
}

double read_cant(const Arguments& given, std::size_t i) {
  const double cant = given.number(i);
  if (std::abs(cant) < 1) return cant;
  given.warn("cant is in metres, so " + text_of(cant) + " is taken for millimetres");
  return cant / 1000;
}

double read_curvature(const Arguments& given) {
  const double radius = given.radius(0);
  if (std::abs(radius) >= 1) return 1 / radius;
  if (radius != 0) given.error("the radius is below 1 m; the track runs straight");
  return 0;
}

/// Maps give the own track's cant with and without a sign, so it always leans into the curve.
void change_curve(Map& map, const Arguments& given, Change change, double curvature, double cant) {
  (map.tracks.alignment.curvature.*change)(given.distance(), curvature);
  (map.tracks.own.cant.*change)(given.distance(), curvature == 0 ? cant : std::copysign(cant, curvature));
}

template <Change How>
void curve(Map& map, const Arguments& given) {
  const double curvature = read_curvature(given);
  change_curve(map, given, How, curvature, read_cant(given, 1));
}

void end_curve(Map& map, const Arguments& given) { change_curve(map, given, &Profile::begin, 0, 0); }

void interpolate_curve(Map& map, const Arguments& given) {
  const double curvature = given.has(0) ? read_curvature(given) : map.tracks.alignment.curvature.last();
  change_curve(map, given, &Profile::interpolate, curvature,
               given.has(1) ? read_cant(given, 1) : map.tracks.own.cant.last());
}

void mark_curve(Map& map, const Arguments& given) {
  map.tracks.alignment.curvature.mark(given.distance());
  map.tracks.own.cant.mark(given.distance());
}

Profile::Shape read_shape(const Arguments& given) {
  const double id = given.number(0);
  if (id != 0 && id != 1) given.error("the function must be 0 for a half sine or 1 for linear; 0 is used");
  return id == 1 ? Profile::Shape::linear : Profile::Shape::half_sine;
}

void set_curve_shape(Map& map, const Arguments& given) {
  const Profile::Shape shape = read_shape(given);
  map.tracks.alignment.curvature.set_shape(shape);
  map.tracks.own.cant.set_shape(shape);
}

void set_gauge(Map& map, const Arguments& given) {
  const double gauge = given.number(0);
  if (gauge <= 0) return given.error("the gauge must be above 0; skipped");
  const bool millimetres = gauge >= 100;
  if (millimetres) given.warn("the gauge is in metres, so " + text_of(gauge) + " is taken for millimetres");
  map.tracks[given.key()].gauge.jump(given.distance(), millimetres ? gauge / 1000 : gauge);
}

/// Cant turns about the centre line.
void set_center(Map& /*map*/, const Arguments& /*given*/) {}

void kink(Map& map, const Arguments& given) {
  Profile& kinks = map.tracks.alignment.kinks;
  kinks.jump(given.distance(), kinks.last() + std::atan(given.number(0)));
}

template <Change How>
void gradient(Map& map, const Arguments& given) {
  Profile& profile = map.tracks.alignment.gradient;
  const bool repeats = How == &Profile::interpolate && !given.has(0);
  (profile.*How)(given.distance(), repeats ? profile.last() : given.number(0) / 1000);
}

void end_gradient(Map& map, const Arguments& given) { map.tracks.alignment.gradient.begin(given.distance(), 0); }
void mark_gradient(Map& map, const Arguments& given) { map.tracks.alignment.gradient.mark(given.distance()); }

void add_offset(Map& map, const Arguments& given, Offset Track::* axis, std::optional<double> value,
                std::optional<double> radius) {
  Track& track = subject(map, given);
  if (&track != &map.tracks.own) return (track.*axis).add(given.distance(), value, radius);
  if (value.value_or(0) != 0) given.warn("the own track cannot be moved; skipped");
}

template <Offset Track::* Axis>
void interpolate_offset(Map& map, const Arguments& given) {
  const auto value = given.has(0) ? std::optional(given.number(0)) : std::nullopt;
  add_offset(map, given, Axis, value, given.has(1) ? std::optional(given.radius(1)) : std::nullopt);
}

void set_position(Map& map, const Arguments& given) {
  const Vec2d offset{given.number(0), given.number(1)};
  add_offset(map, given, &Track::x, offset.x, given.radius(2));
  add_offset(map, given, &Track::y, offset.y, given.radius(3));
}

void begin_cant(Map& map, const Arguments& given) {
  subject(map, given).cant.begin(given.distance(), read_cant(given, 0));
}

void interpolate_cant(Map& map, const Arguments& given) {
  Profile& cant = subject(map, given).cant;
  cant.interpolate(given.distance(), given.has(0) ? read_cant(given, 0) : cant.last());
}

void end_cant(Map& map, const Arguments& given) { subject(map, given).cant.begin(given.distance(), 0); }
void mark_cant(Map& map, const Arguments& given) { subject(map, given).cant.mark(given.distance()); }
void set_cant_shape(Map& map, const Arguments& given) { map.tracks[given.key()].cant.set_shape(read_shape(given)); }

constexpr StatementSpec layout(std::string_view name, void (*run)(Map&, const Arguments&), std::size_t most_arguments) {
  return {name, run, most_arguments, Pass::layout};
}

constexpr std::array track_table{layout("Curve.SetGauge", set_gauge, 1),
                                 layout("Curve.Gauge", set_gauge, 1),
                                 layout("Gauge.Set", set_gauge, 1),
                                 layout("Curve.SetCenter", set_center, 1),
                                 layout("Curve.SetFunction", set_curve_shape, 1),
                                 layout("Curve.BeginTransition", mark_curve, 0),
                                 layout("Curve.Begin", curve<&Profile::begin>, 2),
                                 layout("Curve.BeginCircular", curve<&Profile::begin>, 2),
                                 layout("Curve.End", end_curve, 0),
                                 layout("Curve.Interpolate", interpolate_curve, 2),
                                 layout("Curve.Change", curve<&Profile::jump>, 2),
                                 layout("Legacy.Curve", curve<&Profile::jump>, 2),
                                 layout("Legacy.Turn", kink, 1),
                                 layout("Gradient.BeginTransition", mark_gradient, 0),
                                 layout("Gradient.Begin", gradient<&Profile::begin>, 1),
                                 layout("Gradient.BeginConst", gradient<&Profile::begin>, 1),
                                 layout("Gradient.End", end_gradient, 0),
                                 layout("Gradient.Interpolate", gradient<&Profile::interpolate>, 1),
                                 layout("Legacy.Pitch", gradient<&Profile::jump>, 1),
                                 layout("Track[].X.Interpolate", interpolate_offset<&Track::x>, 2),
                                 layout("Track[].Y.Interpolate", interpolate_offset<&Track::y>, 2),
                                 layout("Track[].Position", set_position, 4),
                                 layout("Track[].Cant.SetGauge", set_gauge, 1),
                                 layout("Track[].Gauge", set_gauge, 1),
                                 layout("Track[].Cant.SetCenter", set_center, 1),
                                 layout("Track[].Cant.SetFunction", set_cant_shape, 1),
                                 layout("Track[].Cant.BeginTransition", mark_cant, 0),
                                 layout("Track[].Cant.Begin", begin_cant, 1),
                                 layout("Track[].Cant.End", end_cant, 0),
                                 layout("Track[].Cant.Interpolate", interpolate_cant, 1),
                                 layout("Track[].Cant", interpolate_cant, 1)};

}  // namespace

std::span<const StatementSpec> track_statements() { return track_table; }

}  // namespace bve5
