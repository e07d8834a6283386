#include <bit>

#include "scene/lane_index.hpp"

namespace wayside::scene {

namespace {

constexpr std::uint32_t segments_in_run = 16;
constexpr std::size_t runs_in_leaf = 4;

}  // namespace

struct LaneTree::Search {
  Vec3d point, heading;
  bool in_plan = false;
  Hit best{.distance = Box::unbounded};  // Its distance is squared until the search ends.

  [[nodiscard]] Vec3d counted(Vec3d step) const { return {step.x, in_plan ? 0 : step.y, step.z}; }

  [[nodiscard]] double squared_distance(const Box& box) const {
    const Vec3d gap =
        counted(point - Vec3d{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y),
                              std::clamp(point.z, box.min.z, box.max.z)});
    return dot(gap, gap);
  }

  void consider(const Run& run, std::span<const Vec3d> points) {
    for (std::uint32_t i = run.first_point; i < run.last_point; ++i) {
      const Vec3d step = counted(points[i + 1] - points[i]);
      if (heading != Vec3d() && dot(step, heading) <= 0) continue;
      const Vec3d offset = counted(point - points[i]);
      const double share = dot(step, step) > 0 ? std::clamp(dot(offset, step) / dot(step, step), 0.0, 1.0) : 0;
      const Vec3d gap = offset - step * share;
      // Of two that are as near, the earlier wins, whatever the shape of the tree.
      const double distance = dot(gap, gap);
      if (distance < best.distance || (distance == best.distance && i < best.point)) {
        best = {run.lane, i, share, distance};
      }
    }
  }
};

LaneTree::LaneTree(const Lanes& lanes) : points_(lanes.array<Vec3d>("points")) {
  runs_.reserve(points_.size() / segments_in_run + lanes.lanes().size());
  std::uint32_t number = 0;
  for (const Lane& lane : lanes.lanes()) {
    const std::uint32_t last = lane.first_point + lane.point_count - 1;
    for (std::uint32_t first = lane.first_point; first < last; first += segments_in_run) {
      runs_.push_back({{points_[first].x, points_[first].z}, number, first, std::min(first + segments_in_run, last)});
    }
    ++number;
  }
  boxes_.resize(2 * std::bit_ceil(runs_.size() / runs_in_leaf + 1));
  build(1, runs_);
}

void LaneTree::build(std::size_t branch, std::span<Run> runs) {
  Box box;
  if (runs.size() <= runs_in_leaf) {
    for (const Run& run : runs) {
      for (std::uint32_t i = run.first_point; i <= run.last_point; ++i) box.add(points_[i]);
    }
    boxes_[branch] = box;
    return;
  }
  for (const Run& run : runs) box.add(Vec3d{run.start.x, run.start.y, 0});
  const auto axis = box.size().x > box.size().y ? &Vec2d::x : &Vec2d::y;
  std::nth_element(runs.begin(), runs.begin() + std::ssize(runs) / 2, runs.end(),
                   [&](const Run& a, const Run& b) { return a.start.*axis < b.start.*axis; });
  build(2 * branch, runs.first(runs.size() / 2));
  build(2 * branch + 1, runs.subspan(runs.size() / 2));
  for (const std::size_t half : {0U, 1U}) boxes_[branch].add(boxes_[2 * branch + half]);
}

void LaneTree::visit(std::size_t branch, std::span<const Run> runs, Search& search) const {
  if (runs.size() <= runs_in_leaf) {
    for (const Run& run : runs) search.consider(run, points_);
    return;
  }
  const std::array halves{runs.first(runs.size() / 2), runs.subspan(runs.size() / 2)};
  const std::array gaps{search.squared_distance(boxes_[2 * branch]), search.squared_distance(boxes_[2 * branch + 1])};
  const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
  for (const std::size_t half : {nearer, 1 - nearer}) {
    if (gaps[half] <= search.best.distance) visit(2 * branch + half, halves[half], search);
  }
}

std::optional<LaneTree::Hit> LaneTree::nearest(Vec3d point, Vec3d heading) const {
  Search search{point, heading, std::isnan(point.y)};
  if (!std::isfinite(length(search.counted(point)) + length(heading))) return std::nullopt;
  visit(1, runs_, search);
  search.best.distance = std::sqrt(search.best.distance);
  return std::isfinite(search.best.distance) ? std::optional(search.best) : std::nullopt;
}

}  // namespace wayside::scene
