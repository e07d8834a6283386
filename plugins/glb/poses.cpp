// The singular value decomposition by Hestenes's one-sided Jacobi method: turn pairs of axes until all are square.
#include "poses.hpp"

#include <algorithm>

namespace glb {
namespace {

using wayside::Vec3d;
using Axes = std::array<Vec3d, 3>;

constexpr Axes unit_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
/// A nanometre in each metre is rounding, and neither shear nor scale.
constexpr double rounding = 1e-9;

double size_of(Vec3d v) { return std::hypot(v.x, v.y, v.z); }

/// Turns two axes, and the same two of `turned`, until they are square. False if they were already.
bool square_up(Axes& axes, Axes& turned, std::size_t i, std::size_t j) {
  const double overlap = dot(axes[i], axes[j]);
  if (!(std::abs(overlap) > rounding * size_of(axes[i]) * size_of(axes[j]))) return false;
  const double ratio = (dot(axes[j], axes[j]) - dot(axes[i], axes[i])) / (2 * overlap);
  if (!std::isfinite(ratio)) return false;
  const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::hypot(1.0, ratio));
  const double cosine = 1 / std::hypot(1.0, tangent);
  for (Axes* each : {&axes, &turned}) {
    const Vec3d first = (*each)[i];
    (*each)[i] = (first - (*each)[j] * tangent) * cosine;
    (*each)[j] = (first * tangent + (*each)[j]) * cosine;
  }
  return true;
}

/// Right-handed unit axes along square `axes`, of which some may have no length, and x may point the other way.
Axes directions(const Axes& axes) {
  std::array<std::size_t, 3> order{0, 1, 2};
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return size_of(axes[a]) > size_of(axes[b]); });
  const auto along = [&](std::size_t i) {
    const bool reversed = i == 0 && dot(cross(axes[0], axes[1]), axes[2]) < 0;
    return size_of(axes[i]) > 0 ? axes[i] / (reversed ? -size_of(axes[i]) : size_of(axes[i])) : Vec3d();
  };
  const Vec3d longest = unit(along(order[0]), unit_axes[order[0]]);
  const Vec3d rest = along(order[1]) - longest * dot(longest, along(order[1]));
  const Vec3d any = cross(longest, std::abs(longest.x) < 0.5 ? unit_axes[0] : unit_axes[1]);

  Axes result;
  result[order[0]] = longest;
  result[order[1]] = unit(length(rest) > 0.5 ? rest : any);
  result[order[2]] = cross(result[(order[2] + 1) % 3], result[(order[2] + 2) % 3]);
  return result;
}

/// Each row below is the quaternion times four times one of its components. The largest loses the least precision.
Quaternion to_quaternion(const Axes& axes) {
  const auto& [x, y, z] = axes;
  const std::array<Quaternion, 4> rows{{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
  std::size_t best = 3;
  for (std::size_t i = 0; i < 3; ++i) {
    if (rows[i][i] > rows[best][best]) best = i;
  }
  Quaternion turn = rows[best];
  const double size = std::sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3]);
  for (double& component : turn) component = std::clamp(component / size, -1.0, 1.0);
  return turn;
}

}  // namespace

Pose to_pose(const wayside::Transform& transform) {
  Axes axes{transform.x, transform.y, transform.z};
  Axes turned = unit_axes;
  for (std::size_t step = 0, square = 0; step < 90 && square < 3; ++step) {
    square = square_up(axes, turned, step % 3, (step + 1) % 3) ? 0 : square + 1;
  }

  const Axes outer = directions(axes);
  const auto scale = [&](std::size_t i) {
    const double factor = dot(axes[i], outer[i]);
    return std::abs(std::abs(factor) - 1) < rounding ? std::copysign(1.0, factor) : factor;
  };
  Pose pose{transform.origin, to_quaternion(outer), {scale(0), scale(1), scale(2)}};
  if (turned != unit_axes) {
    const auto [x, y, z, w] = to_quaternion(turned);
    pose.inner_rotation = {-x, -y, -z, w};
  }
  return pose;
}

std::optional<wayside::Transform> inverse(const wayside::Transform& transform) {
  const auto& [x, y, z, origin] = transform;
  const double volume = dot(cross(x, y), z);
  if (!std::isnormal(volume) || std::abs(volume) < 1e-3 * size_of(x) * size_of(y) * size_of(z)) return std::nullopt;
  const Axes rows{cross(y, z) / volume, cross(z, x) / volume, cross(x, y) / volume};
  const auto back = [&](Vec3d v) { return Vec3d{dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; };
  return wayside::Transform{back(unit_axes[0]), back(unit_axes[1]), back(unit_axes[2]), -back(origin)};
}

}  // namespace glb
