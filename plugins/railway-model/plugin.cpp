// The model of a railway that has no scenery: a world of placed rails and sleepers.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "track.hpp"

namespace wayside::railway_model {

class RailwayModel final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    if (request.parameters.boolean("scenery"))
      return declined("the railway has scenery; set scenery=false to lay track");
    return make_world(host, {.placements = lay_track(host, request.parameters.content<Railway>("content"))});
  }
};

}  // namespace wayside::railway_model

WAYSIDE_PLUGIN(wayside::railway_model::RailwayModel)
