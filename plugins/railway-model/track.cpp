// Divides each segment into chords. The rails are swept along them, in short pieces that can be culled. The sleepers
// would be most of the vertices, so each chord gets one of a few straight panels that the whole line shares.
#include "track.hpp"

#include <wayside/object.hpp>
#include <wayside/sdk/geometry.hpp>

namespace wayside::railway_model {
namespace {

// In metres.
constexpr double tolerance = 0.005;  // How far a chord may be from the track, or its cant from that of its ends.
constexpr double longest_chord = 25;
constexpr double piece_length = 100;  // A piece of rails ends with the first chord that takes it this far.
constexpr double widest_joint = 0.05;
constexpr double rail_height = 0.16;
constexpr double head_width = 0.07;
constexpr double foot_width = 0.14;
constexpr double sleeper_spacing = 0.6;
constexpr double sleeper_width = 0.24;
constexpr double sleeper_depth = 0.16;
constexpr double sleeper_overhang = 0.55;  // Beyond the gauge, on each side.

/// A rail whose head is centred on `x`, with its top at the track's height.
sdk::Profile rail_profile(double x) {
  constexpr double head = head_width / 2;
  constexpr double foot = foot_width / 2;
  constexpr double waist = -0.75 * rail_height;
  return {.points = {{x - foot, -rail_height},
                     {x + foot, -rail_height},
                     {x + head, waist},
                     {x + head, 0},
                     {x - head, 0},
                     {x - head, waist}},
          .crease_angle = 0};
}

double length_of(const TrackSegment& segment) { return std::hypot(segment.run, segment.rise); }

/// A chord of length c is c * c / (8 * radius) from its arc. One that turns far would pinch the gauge.
double chords_in(const TrackSegment& segment) {
  constexpr double sharpest = 0.1;
  return std::ceil(std::max(
      {1.0, length_of(segment) / longest_chord, std::sqrt(std::abs(segment.run * segment.turn) / (8 * tolerance)),
       std::abs(segment.turn) / sharpest, std::abs(segment.end_cant - segment.start_cant) / (2 * tolerance)}));
}

/// All rails are weighed together before any is laid, as if each segment started a piece.
void check_size(v1::IHost& host, const Railway& railway) {
  double chords = 0;
  double pieces = 0;
  for (const Rail& rail : railway.rails()) {
    for (const TrackSegment& segment : rail.segments()) {
      chords += chords_in(segment);
      pieces += 1 + std::floor(length_of(segment) / piece_length);
    }
  }
  const auto check = [&](Limit limit, double amount, std::string_view what) {
    host.check_limit(limit, static_cast<std::uint64_t>(std::min(1e18, amount)), what).value();
  };
  // Two rails have two vertices for each corner in each ring. A piece has one more ring than chords, and its caps.
  const auto ring = static_cast<double>(4 * rail_profile(0).points.size());
  check(Limit::vertices, ring * (chords + 2 * pieces), "vertices of rails, by estimate,");
  check(Limit::placements, chords + pieces, "pieces of track, by estimate,");
}

class TrackLayer {
 public:
  TrackLayer(v1::IHost& host, double gauge) : host_(host), gauge_(gauge) {}

  void lay(const Rail& rail) {
    to_next_sleeper_ = sleeper_spacing / 2;
    for (const TrackSegment& segment : rail.segments()) lay(segment);
    end_piece();
  }

  std::vector<Placement> take() { return std::move(placements_); }

 private:
  /// `part` is from 0 to 1.
  [[nodiscard]] Transform frame(const TrackSegment& segment, double part) const {
    return track_point(segment, std::lerp(segment.start, segment.end, part), gauge_).transform();
  }

  void lay(const TrackSegment& segment) {
    const double size = length_of(segment);
    if (size == 0) return;
    const double chords = chords_in(segment);
    join(frame(segment, 0));
    for (std::uint64_t i = 0; static_cast<double>(i) < chords; ++i) {
      const double start = static_cast<double>(i) / chords;
      const double count = std::max(0.0, std::ceil((size / chords - to_next_sleeper_) / sleeper_spacing));
      if (count > 0) {
        const double middle = to_next_sleeper_ + (count - 1) * sleeper_spacing / 2;
        place(panel(static_cast<std::size_t>(count)), frame(segment, start + middle / size));
      }
      to_next_sleeper_ += count * sleeper_spacing - size / chords;

      const Transform end = frame(segment, static_cast<double>(i + 1) / chords);
      frames_.push_back(end);
      laid_ += size / chords;
      if (laid_ >= piece_length) {
        end_piece();
        frames_.push_back(end);
      }
    }
  }

  /// A segment may start with a kink, with other cant, or somewhere else.
  void join(const Transform& start) {
    if (!frames_.empty() && length(start.origin - frames_.back().origin) > widest_joint) end_piece();
    const auto moves = [&](Vec3d point) {
      return length(start.point(point) - frames_.back().point(point)) > tolerance;
    };
    if (frames_.empty() || moves({-gauge_ / 2, 0, 0}) || moves({gauge_ / 2, 0, 0})) frames_.push_back(start);
  }

  void end_piece() {
    host_.check_cancelled().value();
    if (laid_ > 0) {
      const Vec3d origin = frames_.front().origin;
      MeshData mesh;
      for (const double side : {-1.0, 1.0}) {
        sdk::append(mesh, *sdk::sweep(rail_profile(side * (gauge_ + head_width) / 2), frames_, {.origin = origin}));
      }
      place(object(mesh, "rail", {0.56F, 0.55F, 0.55F}), Transform::translation(origin));
    }
    frames_.clear();
    laid_ = 0;
  }

  /// Sleepers in a straight row, around the origin.
  const Reference& panel(std::size_t count) {
    Reference& known = panels_[count];
    if (known) return known;
    const double reach = gauge_ / 2 + sleeper_overhang;
    const MeshData sleeper = *sdk::box(
        {{-reach, -rail_height - sleeper_depth, -sleeper_width / 2}, {reach, -rail_height, sleeper_width / 2}});
    MeshData mesh;
    for (std::size_t i = 0; i < count; ++i) {
      const double along = (static_cast<double>(i) - static_cast<double>(count - 1) / 2) * sleeper_spacing;
      sdk::append(mesh, sleeper, 0, Transform::translation({0, 0, along}));
    }
    return known = object(mesh, "sleeper", {0.36F, 0.27F, 0.2F});
  }

  Reference object(const MeshData& mesh, const char* name, Color color) {
    const Material material{.name = name, .color = color, .blend = Blend::opaque};
    return *make_reference(host_, *make_object(host_, mesh, {&material, 1}));
  }

  void place(const Reference& reference, const Transform& transform) {
    placements_.push_back({.reference = reference, .transform = transform, .role = Role::stock});
  }

  v1::IHost& host_;
  double gauge_;
  std::map<std::size_t, Reference> panels_;
  std::vector<Placement> placements_;
  std::vector<Transform> frames_;  // Of the piece of rails that is being laid.
  double laid_ = 0;                // Its length so far.
  double to_next_sleeper_ = 0;     // From the start of the next chord.
};

}  // namespace

std::vector<Placement> lay_track(v1::IHost& host, const Railway& railway) {
  check_size(host, railway);
  TrackLayer layer(host, railway.gauge());
  for (const Rail& rail : railway.rails()) layer.lay(rail);
  return layer.take();
}

}  // namespace wayside::railway_model
