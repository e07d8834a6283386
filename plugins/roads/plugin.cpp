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
void check_size(v1::IHost& host, const Earthworks& earthworks, std::size_t paved) {
  const Settings& settings = earthworks.site().settings();
  const HeightGrid& grid = earthworks.site().ground().grid();
  double per_metre = (2 * static_cast<double>(settings.profile.size()) + 7) / settings.step;
  if (settings.earthworks && earthworks.depth() > 0) {
    const double finest_area = std::ldexp(grid.cell_x * grid.cell_z, -2 * static_cast<int>(earthworks.depth()));
    per_metre += (settings.width + 4 * earthworks.margin() + settings.bank_width / 2) / finest_area;
  }
  double vertices = per_metre * settings.tile_size * static_cast<double>(paved);
  if (settings.earthworks) vertices += static_cast<double>(grid.size());
  host.check_limit(Limit::vertices, static_cast<std::uint64_t>(std::min(vertices, 1e18)),
                   "vertices, estimated for the roads of " + std::to_string(paved) + " tiles and their ground,")
      .value();
}

/// Only a survey tells how many tiles the slopes leave. Where that would take over a few seconds, the size is judged
/// beforehand, as if `coverage` were reached.
void check_size_unsurveyed(v1::IHost& host, const Earthworks& earthworks, const TileGrid& tiles) {
  constexpr double stations_for_a_hub = 64;  // Placing one costs about as much as this many cross-sections.
  constexpr double long_survey = 5e6;
  const Site& site = earthworks.site();
  const Settings& settings = site.settings();
  if (static_cast<double>(tiles.count()) * (stations_for_a_hub + tiles.size / settings.step) < long_survey) return;
  double dry = 0;
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    dry += site.height(tiles.center(tile)) >= settings.sea_level ? 1 : 0;
  }
  check_size(host, earthworks, static_cast<std::size_t>(dry * settings.coverage));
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
    const Earthworks earthworks(site);
    const TileGrid tiles = fit_tiles(host, terrain.grid(), settings.tile_size);
    check_size_unsurveyed(host, earthworks, tiles);

    const Survey survey(host, site, tiles);
    const Layout layout = lay_out(host, survey, settings);
    check_size(host, earthworks, layout.paved);

    const auto materials = road_materials(host, request.parameters.content<Texture>("texture"));
    auto [roads, pads] = build_network(host, earthworks, survey, layout, materials);
    const Heightfield ground = settings.earthworks ? build_ground(host, earthworks, tiles, pads) : terrain;

    roads.counts = {{"tiles", tiles.count()}, {"dry_tiles", layout.dry}};
    roads.findings = findings(site, survey, layout, roads.nodes.front());
    for (const RoadFinding& finding : roads.findings) host.warn(finding.message);
    return make_world(host, {.layers = {ground, *make_roads(host, roads)}});
  }
};

}  // namespace wayside::roads

WAYSIDE_PLUGIN(wayside::roads::RoadGenerator)
