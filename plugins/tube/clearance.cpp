// Lifts the tube off the ground. All between two rings lies above one sloping rectangle, and the ground's height over
// that is greatest at a corner, where a side crosses an edge of the ground's triangles, or at a sample inside.
#include "interval.hpp"
#include "shape.hpp"

namespace wayside::tube {
namespace {

/// A lift fades by this much for each metre along the tube, so that it makes no kink.
constexpr double fade = 0.1;

/// The rectangle under the span from one ring to the next.
class Floor {
 public:
  Floor(const Sweep& sweep, std::size_t ring) : origin_(plan_of(sweep.rings[ring].center)) {
    const Vec3d way = sweep.rings[ring + 1].center - sweep.rings[ring].center;
    const double run = length(plan_of(way));
    if (run > 0) axis_ = plan_of(way) / run;
    if (4 * run > std::abs(way.y)) slope_ = way.y / run;
    for (const Vec3d corner : sweep.span_corners(ring)) {
      const Vec2d offset = plan_of(corner) - origin_;
      along_.add(dot(axis_, offset));
      across_.add(cross(axis_, offset));
      base_ = std::min(base_, corner.y - slope_ * dot(axis_, offset));
    }
  }

  /// How far the ground rises above it.
  [[nodiscard]] double intrusion(const Grid& grid) const {
    const HeightGrid& layout = grid.layout();
    // In columns, metres and rows.
    const auto corner = [&](double along, double across) {
      const Vec2d at = origin_ + axis_ * along + Vec2d{-axis_.y, axis_.x} * across;
      return Vec3d{layout.column(at.x), base_ + slope_ * along, layout.row(at.y)};
    };
    const std::array corners{corner(along_.low, across_.low), corner(along_.high, across_.low),
                             corner(along_.high, across_.high), corner(along_.low, across_.high)};
    double most = -Box::unbounded;
    const auto probe = [&](Vec3d at) { most = std::max(most, grid.height_at(at.x, at.z) - at.y); };  // Skips NaN.

    Interval rows;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3d from = corners[i];
      const Vec3d to = corners[(i + 1) % corners.size()];
      const auto crossings = [&](double start, double end, double lines) {
        if (start == end) return;
        Interval{std::min(start, end), std::max(start, end)}.for_each_whole(
            lines, [&](double line) { probe(from + (to - from) * ((line - start) / (end - start))); });
      };
      probe(from);
      crossings(from.x, to.x, layout.width - 1.0);
      crossings(from.z, to.z, layout.height - 1.0);
      crossings(from.x + from.z, to.x + to.z, layout.width - 2.0 + layout.height);
      rows.add(from.z);
    }
    rows.for_each_whole(layout.height - 1.0, [&](double row) {
      const Vec2d start = Vec2d{layout.x(0), layout.z(row)} - origin_;
      const double rate = axis_.x * layout.cell_x;
      Interval columns{0, Box::unbounded};
      columns.narrow(dot(axis_, start), rate, along_);
      columns.narrow(cross(axis_, start), -axis_.y * layout.cell_x, across_);
      columns.for_each_whole(layout.width - 1.0, [&](double column) {
        probe({column, base_ + slope_ * (dot(axis_, start) + rate * column), row});
      });
    });
    return most;
  }

 private:
  Vec2d origin_;
  Vec2d axis_{1, 0};
  Interval along_, across_;
  double base_ = Box::unbounded;
  double slope_ = 0;
};

}  // namespace

void clear_ground(Sweep& sweep, const Grid& grid, double gap, const std::function<void()>& pause) {
  std::vector<Ring>& rings = sweep.rings;
  std::vector<double> lifts(rings.size());
  const auto fading = [&](std::size_t span) { return fade * (rings[span + 1].distance - rings[span].distance); };
  for (std::size_t i = 0; i + 1 < rings.size(); ++i) {
    if (i % 256 == 255) pause();
    const double needed = Floor(sweep, i).intrusion(grid) + gap;
    lifts[i] = std::max(lifts[i], needed);
    lifts[i + 1] = std::max({0.0, needed, lifts[i] - fading(i)});
  }
  for (std::size_t i = rings.size(); i-- > 0;) {
    if (i + 1 < rings.size()) lifts[i] = std::max(lifts[i], lifts[i + 1] - fading(i));
    sweep.raise(i, lifts[i]);
  }
}

}  // namespace wayside::tube
