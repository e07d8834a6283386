// The model of a heightfield: a world of placed chunks.
#include <wayside/plugin.hpp>
#include <wayside/sdk/terrain.hpp>
#include <wayside/world.hpp>

#include "tiles.hpp"

namespace wayside::terrain_model {

class TerrainModel final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const auto ground = request.parameters.content<Heightfield>("content");
    const sdk::TerrainMesher mesher(ground, static_cast<std::uint32_t>(request.parameters.integer("chunk_cells")));
    const double error = request.parameters.number("height_error");
    if (error == 0) return make_world(host, {.placements = *mesher.place(host)});
    const auto draped = request.parameters.content<World>("draped");
    const Instances above = draped ? *host.traverse(draped) : Instances();
    return make_world(host, {.placements = *mesher.place_simplified(host, error, above)});
  }

  Result<std::unique_ptr<v1::ISession>> open_session(v1::IHost& /*host*/, const Request& request) override {
    return open_tiles(request.parameters.content<Heightfield>("content"));
  }
};

}  // namespace wayside::terrain_model

WAYSIDE_PLUGIN(wayside::terrain_model::TerrainModel)
