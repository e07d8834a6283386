// The `paving` generator: mend the lines, give them heights, build their meshes, then cut and fill.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "fitting.hpp"
#include "ground_mesh.hpp"
#include "layer.hpp"
#include "mending.hpp"
#include "review.hpp"
#include "surface.hpp"

namespace wayside::paving {

namespace {

Roads roads_of(const Parameters& parameters) {
  const Content given = parameters.content("roads");
  if (auto roads = given.is(Roads::type_name) ? given.as<Roads>() : World(given).layer<Roads>()) return *roads;
  refuse("'roads' must be a roads layer or a world that has one, but this '" + std::string(given.type()) +
         "' is neither");
}

Heightfield terrain_of(const Parameters& parameters) {
  if (auto given = parameters.content<Heightfield>("terrain")) return given;
  if (auto own = parameters.content<World>("roads").layer<Heightfield>()) return *own;
  refuse("these roads come with no ground; give a heightfield as 'terrain'");
}

Network prepare_lines(v1::IHost& host, const Roads& given, const Site& site, bool keep, Findings& findings) {
  Network network = read_layer(host, given, site, keep, findings);
  std::vector<Contact> contacts = mend(host, network, findings);
  if (!keep) {
    round_corners(network, site.settings());
    // A curve can cut across a line that its corner missed.
    mend(host, network, findings);
    fit_heights(host, network, site);
    add_structures(network, site);
    contacts = Segments(network).contacts(host);
  }
  bridge_overpasses(network, contacts, findings);
  if (!network.has_roll && site.settings().earthworks) choose_crossfall(network);
  review_ways(network, site, !keep, findings);
  return network;
}

Refinement refinement_of(const Network& network, const Site& site) {
  double narrowest = network.ways.empty() ? 1 : Box::unbounded;
  for (const Way& way : network.ways) narrowest = std::min(narrowest, 2 * way.half);
  return refinement_for(site.settings(), site.ground().grid(), narrowest);
}

std::vector<Vec2d> setbacks_of(const Network& network, std::span<const Road> roads) {
  std::vector<Vec2d> setbacks(network.ways.size());
  for (const Road& road : roads) {
    const auto& [right, left] = road.kerbed;
    const Stretch open{std::max(right.from, left.from), std::min(right.to, left.to)};
    const std::array taken{road.sections[open.from].distance, road.size() - road.sections[open.to].distance};
    for (std::size_t i = 0; i < 2; ++i) {
      if (!road.ends[i]) continue;
      const auto [way, last] = *road.ends[i];
      const double size = network.ways[way].distances().back();
      (last ? setbacks[way].y : setbacks[way].x) = std::min(open.from < open.to ? taken[i] : road.size() / 2, size);
    }
  }
  return setbacks;
}

}  // namespace

class PavingGenerator final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Roads given = roads_of(request.parameters);
    const Heightfield terrain = terrain_of(request.parameters);
    const Site site(terrain, request.parameters);
    const Settings& settings = site.settings();
    const std::string_view heights = request.parameters.text("heights");
    const bool keep = heights == "auto" ? given.value<bool>("final_heights") : heights == "keep";

    Findings findings;
    const Network network = prepare_lines(host, given, site, keep, findings);
    const Refinement refinement = refinement_of(network, site);
    // Over this length before a portal, a bank rises from the road to the tunnel's roof.
    const double approach = refinement.margin + std::min(tunnel_height / settings.cut_slope, settings.bank_width);
    std::vector<Road> roads = make_roadways(host, network, settings, approach);
    const std::vector<Patch> corners = patch_corners(host, roads, settings);
    add_troughs(roads, site, approach);
    review_overlaps(host, network, roads, corners, settings, findings);

    const Earthworks earthworks(host, site, refinement, find_footings(roads, corners, settings));
    const bool buried = review_burial(earthworks.footings(), site, findings);
    const auto materials = road_materials(host, request.parameters.content<Texture>("texture"));
    RoadMeshes meshes = mesh_roads(host, roads, corners, earthworks, materials, buried);
    const Openings openings(std::move(meshes.openings));
    const Heightfield ground =
        settings.earthworks || !openings.empty() ? build_ground(host, earthworks, openings) : terrain;

    const Paved paved{setbacks_of(network, roads), std::move(meshes.placements), findings.report(host)};
    return make_world(host, {.layers = {ground, write_layer(host, given, site, network, paved)}});
  }
};

}  // namespace wayside::paving

WAYSIDE_PLUGIN(wayside::paving::PavingGenerator)
