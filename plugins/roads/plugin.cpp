// The `roads` generator: survey the ground, lay out tiles, build their roads, then cut and fill.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "ground_mesh.hpp"
#include "materials.hpp"
#include "network.hpp"

namespace wayside::roads {

namespace {

Heightfield terrain_for(v1::IHost& host, const Parameters& parameters) {
  if (auto given = parameters.content<Heightfield>("terrain")) return given;
  return *host.generate<Heightfield>(
      {.kind = "terrain", .parameters = {{"seed", parameters.integer("seed")}}, .hints = true});
}

/// Refuses a network whose meshes would be too large, by an estimate from its length.
void check_size(v1::IHost& host, const Earthworks& earthworks, const Layout& layout) {
  const Settings& settings = earthworks.site().settings();
  const HeightGrid& grid = earthworks.site().ground().grid();
  double per_metre = (2 * static_cast<double>(settings.profile.size()) + 7) / settings.step;
  if (settings.earthworks && earthworks.depth() > 0) {
    const double finest_area = std::ldexp(grid.cell_x * grid.cell_z, -2 * static_cast<int>(earthworks.depth()));
    per_metre += (settings.width + 4 * earthworks.margin() + settings.bank_width / 2) / finest_area;
  }
  const double vertices = per_metre * settings.tile_size * static_cast<double>(layout.paved);
  host.check_limit(Limit::vertices, static_cast<std::uint64_t>(std::min(vertices, 1e18)),
                   "vertices, estimated for the roads of " + std::to_string(layout.paved) + " tiles,")
      .value();
}

std::vector<RoadFinding> findings(const Site& site, const Survey& survey, const Layout& layout, Vec3d start) {
  std::vector<RoadFinding> list;
  if (!layout.shortfall.empty()) list.push_back({"coverage", Severity::warning, start, layout.shortfall});
  for (const Vec2d point : site.settings().connect) {
    const Hub& hub = survey.hub(survey.tiles().nearest(point));
    if (const double gap = length(hub.at - point); gap > 2 * site.settings().outer()) {
      list.push_back({"shared_tile", Severity::warning, raised(point, hub.height),
                      "the 'connect' point " + spell(point) + " shares its tile with an earlier one, and its node is " +
                          spell(std::round(gap)) + " m away; lower 'tile_size' to give it its own"});
    }
  }
  return list;
}

}  // namespace

class RoadGenerator final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Heightfield terrain = terrain_for(host, request.parameters);
    const Settings settings = read_settings(request.parameters, terrain.grid());
    const Site site(terrain, settings);
    Crew crew(host);
    const Survey survey(crew, site);
    const Layout layout = lay_out(host, survey, settings);

    const Earthworks earthworks(site);
    check_size(host, earthworks, layout);
    const auto materials = road_materials(host, request.parameters.content<Texture>("texture"));
    auto [roads, pads] = build_network(crew, earthworks, survey, layout, materials);
    const Heightfield ground = settings.earthworks ? build_ground(crew, earthworks, survey.tiles(), pads) : terrain;

    roads.counts = {{"tiles", survey.tiles().count()}, {"dry_tiles", layout.dry}};
    roads.findings = findings(site, survey, layout, roads.nodes.front());
    for (const RoadFinding& finding : roads.findings) host.warn(finding.message);
    return make_world(host, {.layers = {ground, *make_roads(host, roads)}});
  }
};

}  // namespace wayside::roads

WAYSIDE_PLUGIN(wayside::roads::RoadGenerator)
