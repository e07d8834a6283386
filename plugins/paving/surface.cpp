#include "surface.hpp"

#include "structures.hpp"

namespace wayside::paving {

namespace {

constexpr double block_side = 512;

struct Block {
  std::vector<std::pair<std::uint32_t, Stretch>> stretches;  ///< Each with its road.
  std::vector<const Patch*> corners;
};

/// By the north-west corner of each.
using Blocks = std::map<std::pair<double, double>, Block>;

Blocks sort_into_blocks(const std::vector<Road>& roads, std::span<const Patch> corners) {
  const auto key = [](Vec2d at) {
    return std::pair(std::floor(at.x / block_side) * block_side, std::floor(at.y / block_side) * block_side);
  };
  Blocks blocks;
  for (std::uint32_t road = 0; road < roads.size(); ++road) {
    const std::vector<Section>& sections = roads[road].sections;
    for (std::size_t from = 0, to = 0; from + 1 < sections.size(); from = to) {
      while (to + 1 < sections.size() && key(sections[to].at) == key(sections[from].at)) ++to;
      blocks[key(sections[from].at)].stretches.emplace_back(road, Stretch{from, to});
    }
  }
  for (const Patch& corner : corners) blocks[key(plan(corner.points.front().at))].corners.push_back(&corner);
  return blocks;
}

bool faces_up(Vec3d a, Vec3d b, Vec3d c) {
  return cross(snapped(plan(b)) - snapped(plan(a)), snapped(plan(c)) - snapped(plan(a))) < 0;
}

/// Snapping can turn over a sliver that is under a millimetre wide. Such a one is left out.
void add_driving_surface(Mesher& mesher, const Patch& patch) {
  std::uint32_t last = 0;
  for (const SurfacePoint& point : patch.points)
    last = mesher.add_vertex(point.at, unit(raised(-point.slope, 1)), point.uv);
  const std::uint32_t first = last + 1 - static_cast<std::uint32_t>(patch.points.size());
  for (const auto& [a, b, c] : patch.triangles) {
    if (!faces_up(patch.points[a].at, patch.points[b].at, patch.points[c].at)) continue;
    mesher.add_triangle(Finish::road, {first + a, first + b, first + c});
  }
}

/// The profile, and then a wall down into the ground, so that no light shows under the road. Above a lower road, that
/// is a retaining wall.
void add_verge(Mesher& mesher, std::span<const KerbPoint> kerb, const Earthworks& earthworks) {
  const Settings& settings = earthworks.site().settings();
  for (const KerbPoint& point : kerb) {
    const auto add = [&](Vec2d offset, Vec2d way) {
      return mesher.add_vertex(point.at + raised(point.outwards * offset.x, offset.y),
                               unit(raised(point.outwards * -way.y, way.x), {0, 1, 0}));
    };
    const std::uint32_t first = add({}, {1, 0});
    Vec2d last;
    for (const Vec2d offset : settings.profile) {
      add(offset, offset - last);
      last = offset;
    }
    const double beyond = settings.earthworks ? earthworks.margin() : last.x;
    const double ground = earthworks.height(plan(point.at) + point.outwards * beyond, point.at.y) - point.at.y;
    const std::uint32_t foot = add({last.x, std::min({last.y, 0.0, ground}) - settings.clearance - 1}, {0, -1});
    if (&point != &kerb.front()) mesher.join_rows(Finish::verge, first, foot + 1 - first);
  }
}

void add_openings(const Patch& patch, const Settings& settings, std::vector<Opening>& openings) {
  constexpr double sky = 1e5;
  const auto add = [&](Vec3d a, Vec3d b, Vec3d c) {
    if (cross(b - a, c - a).y < 1e-6) return;
    openings.push_back({{a, b, c}, 1e-3 - settings.clearance, patch.bed == Bed::tunnel ? to_mid_roof : sky});
  };
  for (const auto& [a, b, c] : patch.triangles) add(patch.points[a].at, patch.points[b].at, patch.points[c].at);
  if (patch.bed != Bed::tunnel && patch.bed != Bed::trough) return;
  const auto wall = [](const KerbPoint& point) { return point.at + raised(point.outwards * to_mid_wall, 0); };
  for (std::size_t i = 1; i < patch.kerb.size(); ++i) {
    add(patch.kerb[i - 1].at, wall(patch.kerb[i - 1]), patch.kerb[i].at);
    add(patch.kerb[i].at, wall(patch.kerb[i - 1]), wall(patch.kerb[i]));
  }
}

}  // namespace

RoadMeshes mesh_roads(v1::IHost& host, const std::vector<Road>& roads, std::span<const Patch> corners,
                      const Earthworks& earthworks, std::span<const Content> materials, bool trenches) {
  const Settings& settings = earthworks.site().settings();
  const Blocks sorted = sort_into_blocks(roads, corners);
  std::vector<const Blocks::value_type*> blocks;
  for (const auto& block : sorted) blocks.push_back(&block);

  RoadMeshes meshes{std::vector<Placement>(blocks.size()), {}};
  std::vector<std::vector<Opening>> openings(blocks.size());
  run_stage(host, {"roads", 0.15, 0.3}, blocks.size(), [&](std::size_t i) {
    const auto& [origin, block] = *blocks[i];
    Mesher mesher({origin.first, origin.second});
    const auto add = [&](const Patch& patch) {
      add_driving_surface(mesher, patch);
      if (patch.bed == Bed::ground) add_verge(mesher, patch.kerb, earthworks);
      add_structure(mesher, patch, earthworks);
      if (trenches || patch.bed == Bed::tunnel || patch.bed == Bed::trough) add_openings(patch, settings, openings[i]);
    };
    for (const auto& [road, stretch] : block.stretches) {
      host.check_cancelled().value();
      for (const Patch& patch : patch_road(roads, road, stretch, settings)) add(patch);
      add_fixtures(mesher, roads[road], stretch, earthworks);
    }
    for (const Patch* corner : block.corners) add(*corner);
    meshes.placements[i] = mesher.place(host, materials);
  });
  std::erase_if(meshes.placements, [](const Placement& placement) { return !placement.reference; });
  for (const std::vector<Opening>& some : openings)
    meshes.openings.insert(meshes.openings.end(), some.begin(), some.end());
  return meshes;
}

}  // namespace wayside::paving
