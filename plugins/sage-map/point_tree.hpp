// Finding points by their place, however they crowd or line up: a k-d tree whose branches know their boxes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <wayside/math.hpp>

namespace wayside::sage {

inline double squared_distance(const Box& box, Vec3d to) {
  const Vec3d gap = to - Vec3d{std::clamp(to.x, box.min.x, box.max.x), std::clamp(to.y, box.min.y, box.max.y),
                               std::clamp(to.z, box.min.z, box.max.z)};
  return dot(gap, gap);
}

class PointTree {
 public:
  struct Point {
    Vec3d at;
    std::uint32_t number = 0;
    bool taken = false;
  };

  explicit PointTree(std::vector<Point> points)
      : points_(std::move(points)), branches_(2 * std::bit_ceil(points_.size() / leaf_size + 1)) {
    build(1, points_);
  }

  /// Calls `visit(point)` in each branch for which `wanted(box)` holds, those nearer to `from` first. If that gives
  /// true, the point is taken out of the tree.
  template <class Wanted, class Visit>
  void search(Vec3d from, const Wanted& wanted, const Visit& visit) {
    search(1, points_, from, wanted, visit);
  }

 private:
  static constexpr std::size_t leaf_size = 16;

  // Branch i has the halves 2i and 2i + 1.
  struct Branch {
    Box box;
    std::size_t left = 0;  // Its points that are not taken.
  };

  static std::span<Point> half(std::span<Point> points, std::size_t which) {
    return which == 0 ? points.first(points.size() / 2) : points.subspan(points.size() / 2);
  }

  void build(std::size_t index, std::span<Point> points) {
    Branch& branch = branches_[index];
    branch.left = points.size();
    for (const Point& point : points) branch.box.add(point.at);
    if (points.size() <= leaf_size) return;
    const Vec3d size = branch.box.size();
    const auto axis = size.z > std::max(size.x, size.y) ? &Vec3d::z : size.y > size.x ? &Vec3d::y : &Vec3d::x;
    std::nth_element(points.begin(), points.begin() + std::ssize(points) / 2, points.end(),
                     [&](const Point& a, const Point& b) { return a.at.*axis < b.at.*axis; });
    for (const std::size_t which : {0U, 1U}) build(2 * index + which, half(points, which));
  }

  template <class Wanted, class Visit>
  void search(std::size_t index, std::span<Point> points, Vec3d from, const Wanted& wanted, const Visit& visit) {
    Branch& branch = branches_[index];
    if (branch.left == 0 || !wanted(branch.box)) return;
    if (points.size() <= leaf_size) {
      for (Point& point : points) {
        if (point.taken || !visit(point)) continue;
        point.taken = true;
        --branch.left;
      }
      return;
    }
    const Branch& low = branches_[2 * index];
    const Branch& high = branches_[2 * index + 1];
    const std::size_t nearer = squared_distance(high.box, from) < squared_distance(low.box, from) ? 1 : 0;
    for (const std::size_t which : {nearer, 1 - nearer}) {
      search(2 * index + which, half(points, which), from, wanted, visit);
    }
    branch.left = low.left + high.left;
  }

  std::vector<Point> points_;
  std::vector<Branch> branches_;
};

}  // namespace wayside::sage
