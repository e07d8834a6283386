// [DigitalGauge]: a square of one colour, of which a sector shows, from the present angle round to the last.
//
// An animation cannot move single vertices. So the sector is cut at the square's corners into triangles, each with one
// corner at the centre and one side along an edge, and each triangle is a part that shrinks along that edge.
#include "elements.hpp"
#include "subjects.hpp"

namespace bve_cab {
namespace {

using wayside::Vec3d;

constexpr double quarter_turn = std::numbers::pi / 2;

/// The angles between which the gauge runs along one edge of the square, and the angle that this edge faces.
struct Wedge {
  double from;
  double to;
  double facing;

  /// Where an angle meets the edge, in a square whose edges are 1 from its centre.
  [[nodiscard]] Vec3d point(double angle) const {
    return Vec3d{std::sin(angle), std::cos(angle), 0} / std::cos(angle - facing);
  }
};

std::vector<Wedge> wedges_between(double first, double last) {
  const double low = std::min(first, last);
  const double high = std::max(first, last);
  std::vector<Wedge> wedges;
  for (auto edge = std::llround(low / quarter_turn); edge <= std::llround(high / quarter_turn); ++edge) {
    const double facing = static_cast<double>(edge) * quarter_turn;
    const double start = std::max(low, facing - quarter_turn / 2);
    const double end = std::min(high, facing + quarter_turn / 2);
    if (end - start > 1e-6) wedges.push_back(first < last ? Wedge{start, end, facing} : Wedge{end, start, facing});
  }
  return wedges;
}

/// A formula for the part of the wedge's edge that lies beyond `angle`: 1 at its start, and 0 at its end.
std::string part_beyond(const Wedge& wedge, const std::string& angle) {
  const double start = std::tan(wedge.from - wedge.facing);
  const double end = std::tan(wedge.to - wedge.facing);
  const std::string present = "Tan[" + clamped(angle, wedge.from, wedge.to) + " - " + term(wedge.facing) + "]";
  return "(" + term(end) + " - " + present + ") / " + term(end - start);
}

}  // namespace

void add_digital_gauge(Panel& panel, Keys& keys) {
  const Dial dial(keys);
  std::string value = subject_of(keys);
  if (const double step = keys.number("step").value_or(0); step != 0) {
    value = "(Floor[" + value + " / " + term(step) + "] * " + term(step) + ")";
  }
  const std::string given = panel.formula(keys, {});  // It counts from the bottom.
  const std::string angle = given.empty() ? dial.angle(value) : "(" + given + " - Pi)";
  const Vec2d location = keys.pair("location").value_or(Vec2d());
  const double radius = keys.number("radius").value_or(0) / panel.screen().resolution;
  wayside::Material material = panel.paint(keys.color("color").value_or(Vec3d{255, 255, 255}));
  if (radius == 0) return keys.reject("radius", "it needs a Radius other than 0, so it is left out");

  constexpr double full_turn = 4 * quarter_turn;
  if (std::abs(dial.last - dial.first) > full_turn + 1e-6) {
    keys.warn("lastangle", "it is over 360 degrees from InitialAngle; only the last 360 are shown");
  }
  const double first = std::clamp(dial.first, dial.last - full_turn, dial.last + full_turn);
  material.two_sided = true;
  const wayside::Reference triangle =
      panel.shape({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}}, material);
  for (const Wedge& wedge : wedges_between(first, dial.last)) {
    const Vec3d end = wedge.point(wedge.to) * radius;
    panel.add({.states = {triangle},
               .motions = {{wayside::Drive::scale, panel.compile(keys, part_beyond(wedge, angle)), {1, 0, 0}}},
               .transform = {wedge.point(wedge.from) * radius - end, -end, {0, 0, 1}, end}},
              location);
  }
}

}  // namespace bve_cab
