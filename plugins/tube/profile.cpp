#include "profile.hpp"

#include <numeric>

namespace wayside::tube {
namespace {

constexpr std::size_t most_corners = 256;
/// The cosine of 40 degrees. Sides that meet at less are shaded as one curve.
constexpr double smooth_join = 0.766;

[[noreturn]] void reject_profile(std::string_view problem) {
  throw Failure({Status::invalid, std::string("parameter 'profile' ").append(problem)});
}

double turn(Vec2d a, Vec2d b, Vec2d c) { return cross(b - a, c - a); }

bool sides_meet(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
  if (turn(a, b, c) == 0 && turn(a, b, d) == 0) {
    return dot(a - c, b - c) <= 0 || dot(a - d, b - d) <= 0 || dot(c - a, d - a) <= 0;
  }
  return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

void check_simple(std::span<const Vec2d> corners) {
  const std::size_t count = corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = i + 2; k < count - (i == 0 ? 1 : 0); ++k) {
      if (sides_meet(corners[i], corners[i + 1], corners[k], corners[(k + 1) % count])) {
        reject_profile("crosses itself; list its corners in order around the outline");
      }
    }
  }
}

/// By clipping ears.
std::vector<Triangle> triangulate(std::span<const Vec2d> corners) {
  std::vector<std::uint32_t> left(corners.size());
  std::iota(left.begin(), left.end(), 0U);
  const auto at = [&](std::size_t i) {
    return Triangle{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
  };
  const auto is_ear = [&](const Triangle& ear) {
    const Vec2d a = corners[ear[0]];
    const Vec2d b = corners[ear[1]];
    const Vec2d c = corners[ear[2]];
    return turn(a, b, c) > 0 && std::none_of(left.begin(), left.end(), [&](std::uint32_t other) {
             const Vec2d p = corners[other];
             return p != a && p != b && p != c && std::min({turn(a, b, p), turn(b, c, p), turn(c, a, p)}) >= 0;
           });
  };
  std::vector<Triangle> triangles;
  while (left.size() >= 3) {
    // Only corners in a straight line can leave no ear, and then any will do.
    std::size_t i = 0;
    while (i + 1 < left.size() && !is_ear(at(i))) ++i;
    triangles.push_back(at(i));
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return triangles;
}

}  // namespace

Profile::Profile(std::vector<Vec2d> outline) : corners(std::move(outline)) {
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  const std::size_t count = corners.size();
  if (count < 3 || count > most_corners) reject_profile("must have from 3 to 256 different points");
  check_simple(corners);

  double area = 0;
  depth = -Box::unbounded;
  for (std::size_t i = 0; i < count; ++i) {
    area += cross(corners[i], corners[(i + 1) % count]);
    half_width = std::max(half_width, std::abs(corners[i].x));
    half_height = std::max(half_height, std::abs(corners[i].y));
    depth = std::max(depth, -corners[i].y);
    radius = std::max(radius, length(corners[i]));
  }
  if (std::abs(area) <= 1e-9 * radius * radius) reject_profile("encloses no area");
  if (area < 0) std::reverse(corners.begin(), corners.end());
  cap = triangulate(corners);

  const auto side = [&](std::size_t i) { return corners[(i + 1) % count] - corners[i % count]; };
  const auto outward = [&](std::size_t i) { return unit(Vec2d{side(i).y, -side(i).x}); };
  const auto joined = [](Vec2d own, Vec2d next) { return dot(own, next) > smooth_join ? unit(own + next) : own; };
  double around = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    vertices.push_back({i, joined(outward(i), outward(i + count - 1)), static_cast<float>(around)});
    around += length(side(i)) / (2 * half_width);
    vertices.push_back(
        {static_cast<std::uint32_t>((i + 1) % count), joined(outward(i), outward(i + 1)), static_cast<float>(around)});
  }
}

}  // namespace wayside::tube
