#include "tile_planner.hpp"

#include <wayside/notation/codes.hpp>

#include "network.hpp"

namespace wayside::roads {

namespace {

/// Refuses a network whose meshes would be too large, by an estimate from its length.
void check_size(v1::IHost& host, const Site& site, std::size_t paved) {
  const Settings& settings = site.settings();
  const double length = settings.tile_size * static_cast<double>(paved);
  host.check_limit(Limit::vertices, estimate_vertices(settings, site.ground().grid(), settings.width, length),
                   "vertices, estimated for the roads of " + std::to_string(paved) + " tiles and their ground,")
      .value();
}

/// Only a survey tells how many tiles the slopes leave. Where that would take over a few seconds, the size is judged
/// beforehand, as if `coverage` were reached.
void check_size_unsurveyed(v1::IHost& host, const Site& site, const TileGrid& tiles) {
  constexpr double stations_for_a_hub = 64;  // Placing one costs about as much as this many cross-sections.
  constexpr double long_survey = 5e6;
  const Settings& settings = site.settings();
  if (static_cast<double>(tiles.count()) * (stations_for_a_hub + tiles.size / settings.step) < long_survey) return;
  double dry = 0;
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    dry += site.height(tiles.center(tile)) >= settings.sea_level ? 1 : 0;
  }
  check_size(host, site, static_cast<std::size_t>(dry * settings.coverage));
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

Roads plan_tiles(v1::IHost& host, const Heightfield& terrain, const Parameters& parameters) {
  const Settings settings = read_settings(parameters, terrain);
  const TileGrid tiles = fit_tiles(host, terrain.grid(), settings.tile_size);
  const Site site(terrain, settings, Areas(parameters, terrain),
                  GivenRoads(parameters.content<Roads>("roads"), tiles, settings));
  check_size_unsurveyed(host, site, tiles);

  const Survey survey(host, site, tiles);
  const Layout layout = lay_out(host, site, survey);
  check_size(host, site, layout.paved);

  auto [roads, spans, crossfall] = build_network(host, site, survey, layout);
  roads.counts = {{"tiles", tiles.count()}, {"dry_tiles", layout.dry}};
  for (const RoadFinding& finding : findings(site, survey, layout, roads.nodes.front())) {
    host.warn(with_code(finding.message, finding.code));
    roads.findings.push_back(finding);
  }
  return *Builder(host, *make_roads(host, roads))
              .copy("edge_spans", spans)
              .copy("crossfall", crossfall)
              .value("final_heights", true)
              .seal<Roads>();
}

}  // namespace wayside::roads
