#include "between.hpp"

#include <wayside/sdk/bve.hpp>

namespace bve5 {

std::vector<Vec3f> fit_between(const Mesh& mesh, const Alignment& alignment, const Gap& gap, const Transform& frame) {
  constexpr double middle_band = 1e-3;  // In metres. A vertex this near the middle stays in the middle.
  const Box box = mesh.bounds();
  const double width = box.empty() ? 0 : box.min.x + box.max.x;
  // A symmetrical model does not say on which side it expects the second track.
  const double side =
      std::abs(width) > middle_band ? width : gap.second.x.at(gap.distance).value - gap.first.x.at(gap.distance).value;

  std::vector<Vec3f> fitted;
  fitted.reserve(mesh.positions().size());
  for (const Vec3f vertex : mesh.positions()) {
    const double distance = gap.distance - vertex.z;
    const Alignment::Point point = alignment.at(distance);
    const Vec3d first = Tracks::position(gap.first, point, distance);
    Vec3d second = Tracks::position(gap.second, point, distance);
    if (gap.level) second.y = first.y;

    const double past_middle = (vertex.x - width / 2) * std::copysign(1.0, side);
    double share = past_middle > 0 ? 1 : 0;
    if (std::abs(past_middle) < middle_band) share = 0.5;
    const Vec3d at = first + (second - first) * share + point.right() * (vertex.x - width * share) - frame.origin;
    fitted.push_back(to_float(sdk::bve::to_wayside(Vec3d{dot(at, frame.x), at.y + vertex.y, dot(at, frame.z)})));
  }
  return fitted;
}

}  // namespace bve5
