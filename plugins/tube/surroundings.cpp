#include "surroundings.hpp"

#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

#include "interval.hpp"
#include "layer.hpp"

namespace wayside::tube {
namespace {

std::vector<Content> layers_of(const Content& content) {
  return content.is(World::type_name) ? World(content).layers() : std::vector{content};
}

void add_roads(const Roads& roads, const Surveyor& surveyor) {
  Ways& ways = surveyor.ways;
  const std::vector<RoadTemplate> templates = roads.templates();
  std::vector<std::size_t> names;
  names.reserve(templates.size());
  for (const RoadTemplate& each : templates) names.push_back(ways.add_name("the road '" + each.name + "'"));
  const auto add = [&](Vec3d from, Vec3d to, double width, std::size_t name) {
    ways.add(from, to, width, name);
    surveyor.host.check_limit(Limit::vertices, ways.size(), "stretches of road and track").value();
  };
  for (const RoadEdge& edge : roads.edges()) {
    surveyor.host.check_cancelled().value();
    const auto line = roads.center_line(edge);
    for (std::size_t i = 1; i < line.size(); ++i) {
      add(line[i - 1], line[i], templates[edge.road_template].width, names[edge.road_template]);
    }
  }
  for (const Bridge& bridge : roads.bridges()) {
    add(bridge.start, bridge.end, bridge.width, ways.add_name("the bridge '" + bridge.name + "'"));
  }
}

void add_track(const Railway& railway, const Surveyor& surveyor) {
  constexpr double step_radians = 0.02;
  constexpr double overhang = 2;  // In metres: a train is about this much wider than its gauge.
  for (const Rail& rail : railway.rails()) {
    const std::size_t name = surveyor.ways.add_name("the track of rail " + std::to_string(rail.number()));
    for (const TrackSegment& segment : rail.segments()) {
      if (segment.start >= railway.end()) break;
      surveyor.host.check_cancelled().value();
      const double run = std::min(segment.end, railway.end()) - segment.start;
      const int steps = 1 + static_cast<int>(std::min(std::abs(segment.turn) / step_radians, 255.0));
      const auto point = [&](int i) { return track_point(segment, segment.start + run * i / steps, 1).position; };
      for (int i = 0; i < steps; ++i) surveyor.ways.add(point(i), point(i + 1), railway.gauge() + overhang, name);
      surveyor.host.check_limit(Limit::vertices, surveyor.ways.size(), "stretches of road and track").value();
    }
  }
}

/// Empty if it cannot be loaded, which whoever draws it will report.
Box box_around(v1::IHost& host, const Reference& reference) {
  host.check_cancelled().value();
  const Result<Content> content = host.resolve(reference);
  const Result<Instances> instances = content ? host.traverse(*content) : content.error();
  if (!instances) return {};
  const Placements parts = instances->placements();
  std::vector<Box> own(parts.reference_count());
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = Object(parts.reference(i).wrapped()).mesh().bounds();
  Box box;
  for (std::size_t i = 0; i < parts.size(); ++i) box.add(parts.transform(i).box(own[parts.reference_index(i)]));
  return box;
}

/// The rectangle in plan around a placed box, which turns with it.
Footprint footprint_of(const Box& box, const Transform& transform, const Style& style) {
  const Vec2d axis = unit(plan_of(transform.x), {1, 0});
  const Vec3d half = box.size() / 2.0;
  Vec2d reach;
  for (const Vec3d edge : {transform.x * half.x, transform.y * half.y, transform.z * half.z}) {
    reach = reach + Vec2d{std::abs(dot(axis, plan_of(edge))), std::abs(cross(axis, plan_of(edge)))};
  }
  return {plan_of(transform.point(box.center())), axis, reach, style.profile.half_width + style.clearance, true};
}

bool straddles_a_way(const Footprint& footprint, const Ways& ways) {
  const Vec2d along = footprint.axis * footprint.half.x;
  const Vec2d across = Vec2d{-footprint.axis.y, footprint.axis.x} * footprint.half.y;
  bool found = false;
  for (const Vec2d corner : {along + across, along - across}) {
    ways.for_each_near(footprint.center - corner, footprint.center + corner, 0, [&](const auto&) { found = true; });
  }
  return found;
}

/// Not so a sheet of water, a paving, a backdrop, what flies or is buried, or a railway's track and wires.
bool stands_in_the_way(const Footprint& footprint, const Box& box, bool by_track, const Surveyor& surveyor) {
  const Grid& grid = surveyor.router.grid();
  const Profile& profile = surveyor.style.profile;
  const double least_height = by_track ? 3 : std::min(profile.half_height, 0.5);
  const double map_area = grid.size() * grid.layout().cell_x * grid.layout().cell_z;
  if (!(box.size().y > least_height && 4 * footprint.half.x * footprint.half.y < map_area / 2)) return false;

  Interval ground;
  for (const Vec3d at :
       {box.center(), box.min, box.max, Vec3d{box.min.x, 0, box.max.z}, Vec3d{box.max.x, 0, box.min.z}}) {
    if (const double height = grid.height_at(plan_of(at)); !std::isnan(height)) ground.add(height);
  }
  const double flying = ground.high + surveyor.style.headroom + 6 * profile.radius;
  return box.max.y > ground.low + least_height && box.min.y < flying &&
         !(by_track && straddles_a_way(footprint, surveyor.ways));
}

void add_objects(const Placements& placements, std::span<const Footprint> listed, const Surveyor& surveyor,
                 std::vector<Obstacle>& obstacles) {
  std::vector<Box> boxes(placements.reference_count());
  for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = box_around(surveyor.host, placements.reference(i));
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (i % 1024 == 0) surveyor.host.check_cancelled().value();
    const Box& box = boxes[placements.reference_index(i)];
    if (box.empty()) continue;
    const Footprint footprint = footprint_of(box, placements.transform(i), surveyor.style);
    const auto within = [&](const Footprint& building) { return footprint.distance(building.center) == 0; };
    if (!stands_in_the_way(footprint, placements.transform(i).box(box), placements.track(i).has_range(), surveyor) ||
        std::any_of(listed.begin(), listed.end(), within)) {
      continue;
    }
    const std::string name(file_name(placements[i].reference.source()));
    obstacles.push_back({name.empty() ? "a placed object" : "the placed object '" + name + "'", {footprint}, true});
  }
}

}  // namespace

Footprint building_at(Vec2d middle, Vec2d size, double facing, const Style& style) {
  return {middle, direction_of(facing), {size.y / 2, size.x / 2}, style.profile.half_width + style.clearance, true};
}

/// A long diagonal span goes in pieces, whose boxes hold far fewer cells than its own.
std::vector<Footprint> footprints_along(std::span<const Vec3d> line, double width, const Style& style,
                                        const Grid& grid) {
  const double reach = width / 2 + style.profile.half_width + style.clearance;
  const double longest = 4 * (reach + grid.run(1));
  const Vec2d low = grid.plan({}) - Vec2d{reach, reach};
  const Vec2d high = grid.plan(grid.spot(grid.size() - 1)) + Vec2d{reach, reach};
  std::vector<Footprint> footprints;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2d whole = plan_of(line[i] - line[i - 1]);
    Interval on_map{0, 1};
    on_map.narrow(line[i - 1].x, whole.x, {low.x, high.x});
    on_map.narrow(line[i - 1].z, whole.y, {low.y, high.y});
    const Vec2d start = plan_of(line[i - 1]) + whole * on_map.low;
    const Vec2d way = whole * (on_map.high - on_map.low);
    if (on_map.empty() || !(length(way) <= 2 * length(high - low))) continue;
    const int pieces = 1 + static_cast<int>(length(way) / longest);
    for (int piece = 0; piece < pieces; ++piece) {
      footprints.push_back(
          {start + way * ((piece + 0.5) / pieces), unit(way, {1, 0}), {length(way) / pieces / 2, 0}, reach});
    }
  }
  return footprints;
}

double mapped_sea_level(const Content& content, const HeightGrid& grid) {
  for (const Content& layer : layers_of(content)) {
    const auto routes = layer.as<WaterRoutes>();
    const std::optional<TerritoryMap> map = routes ? routes->map() : layer.as<TerritoryMap>();
    if (!map) continue;
    const double level = map->grid().origin.y;
    if (map->grid() ==
        MapGrid{grid.width, grid.height, {grid.cell_x, grid.cell_z}, {grid.origin_x, level, grid.origin_z}}) {
      return level;
    }
  }
  return -Box::unbounded;
}

std::vector<Obstacle> Surveyor::obstacles_in(const Content& content, std::vector<Footprint> listed) const {
  std::vector<Obstacle> obstacles;
  for (const Content& layer : layers_of(content)) {
    if (const auto roads = layer.as<Roads>()) add_roads(*roads, *this);
    if (const auto railway = layer.as<Railway>()) add_track(*railway, *this);
    if (!layer.is(Tubes::type_name)) continue;
    for (const BuildingRecord& each : layer.array<BuildingRecord>("buildings")) {
      const Vec2d size{std::clamp(each.size.x, 0.0, 1e9), std::clamp(each.size.y, 0.0, 1e9)};
      listed.push_back(building_at(plan_of(each.middle), size, each.facing, style));
      obstacles.push_back({"a building that an earlier step lists", {listed.back()}});
    }
    if (!avoids_tubes) continue;
    const double width = std::clamp(layer.value("width", 2 * style.profile.half_width), 0.0, 1e9);
    for (const Tube& tube : Tubes(layer).tubes()) {
      obstacles.push_back({"an earlier tube", footprints_along(tube.center_line(), width, style, router.grid())});
    }
  }
  if (content.is(World::type_name)) add_objects(World(content).placements(), listed, *this, obstacles);

  std::uint64_t samples = 0;
  for (const Obstacle& obstacle : obstacles) {
    for (const Footprint& footprint : obstacle.footprints) samples += router.obstacles().samples_near(footprint);
  }
  host.check_limit(Limit::samples, samples, "samples under the surroundings, counted for each obstacle,").value();
  return obstacles;
}

}  // namespace wayside::tube
