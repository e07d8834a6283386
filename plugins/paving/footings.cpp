#include "footings.hpp"

namespace wayside::paving {

namespace {

/// One pad for some of a patch's triangles if they are near enough to one plane, and otherwise those of each half.
void add_footings(const Patch& patch, std::span<Triangle> triangles, const Settings& settings,
                  std::vector<Footing>& footings) {
  constexpr double steepest = 0.3;
  constexpr double deepest = 0.3;
  constexpr double longest = 24;
  std::vector<Vec3d> points;
  Vec2d slope;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t i : triangle) {
      points.push_back(patch.points[i].at);
      slope = slope + patch.points[i].slope;
    }
  }
  slope = slope / static_cast<double>(points.size());
  if (length(slope) > steepest) slope = unit(slope) * steepest;
  const auto farthest_from = [&](Vec3d from) {
    return *std::max_element(points.begin(), points.end(),
                             [&](Vec3d a, Vec3d b) { return length(plan(a - from)) < length(plan(b - from)); });
  };
  const Vec3d end = farthest_from(points.front());
  const Vec2d axis = unit(plan(farthest_from(end) - end), {1, 0});
  const Pad pad = Pad::under(points, axis, {dot(slope, axis), dot(slope, right_of(axis))}, settings.clearance);
  const bool fits =
      2 * pad.half.x <= longest && std::all_of(points.begin(), points.end(), [&](Vec3d point) {
        return point.y - pad.height - dot(pad.tilt, pad.to_own(plan(point))) <= settings.clearance + deepest;
      });
  if (fits || triangles.size() == 1) {
    footings.push_back({pad, patch.bed});
    return;
  }
  const auto along = [&](const Triangle& triangle) {
    return dot(plan(patch.points[triangle[0]].at + patch.points[triangle[1]].at + patch.points[triangle[2]].at), axis);
  };
  std::stable_sort(triangles.begin(), triangles.end(),
                   [&](const auto& a, const auto& b) { return along(a) < along(b); });
  add_footings(patch, triangles.first(triangles.size() / 2), settings, footings);
  add_footings(patch, triangles.subspan(triangles.size() / 2), settings, footings);
}

/// `outwards` is 1 if the tunnel lies before the section `portal`, and -1 if it lies after.
void add_approach(Road& road, std::size_t portal, std::ptrdiff_t outwards, const Site& site, double approach) {
  constexpr double least_cover = 2;
  for (std::size_t i = portal;; i += static_cast<std::size_t>(outwards)) {
    const std::size_t segment = outwards > 0 ? i : i - 1;
    if (!road.is_open(segment) || road.sections[segment].ahead != Bed::ground) return;
    const Section& beyond = road.sections[i + static_cast<std::size_t>(outwards)];
    const bool buried = site.height(beyond.at) > beyond.height + least_cover;
    if (!buried || std::abs(beyond.distance - road.sections[portal].distance) > approach) return;
    road.sections[segment].ahead = Bed::trough;
  }
}

}  // namespace

void add_troughs(std::vector<Road>& roads, const Site& site, double approach) {
  const Settings& settings = site.settings();
  for (Road& road : roads) {
    std::vector<Section>& sections = road.sections;
    for (std::size_t i = 1; i + 1 < sections.size(); ++i) {
      const bool before = sections[i - 1].ahead == Bed::tunnel;
      if (before != (sections[i].ahead == Bed::tunnel)) add_approach(road, i, before ? 1 : -1, site, approach);
    }
    for (std::size_t i = 0; i + 1 < sections.size() && !settings.earthworks; ++i) {
      if (sections[i].ahead != Bed::ground || !road.is_open(i)) continue;
      const Pad pad = pad_between(sections[i], sections[i + 1], 2 * road.half, settings);
      if (site.excess(pad) > settings.clearance + 0.1) sections[i].ahead = Bed::trough;
    }
  }
}

std::vector<Footing> find_footings(std::span<const Road> roads, std::span<const Patch> corners,
                                   const Settings& settings) {
  std::vector<Footing> footings;
  for (const Road& road : roads) {
    for (std::size_t i = 0; i + 1 < road.sections.size(); ++i) {
      if (!road.kerbed[0].has_segment(i) && !road.kerbed[1].has_segment(i)) continue;
      footings.push_back(
          {pad_between(road.sections[i], road.sections[i + 1], 2 * road.half, settings), road.sections[i].ahead});
    }
  }
  for (const Patch& patch : corners) {
    std::vector<Triangle> triangles = patch.triangles;
    if (!triangles.empty()) add_footings(patch, triangles, settings, footings);
  }
  return footings;
}

}  // namespace wayside::paving
