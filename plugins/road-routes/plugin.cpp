// The `road-routes` generator: centre lines between places, with their heights, bridges and tunnels.
#include <wayside/notation/codes.hpp>
#include <wayside/plugin.hpp>

#include "planner.hpp"

namespace wayside::routes {

class RouteGenerator final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const auto terrain = request.parameters.content<Heightfield>("terrain");
    const Plan plan = plan_routes(host, terrain, read_settings(request.parameters, terrain));
    for (const RoadFinding& finding : plan.roads.findings) host.warn(with_code(finding.message, finding.code));
    return Builder(host, *make_roads(host, plan.roads))
        .copy("edge_spans", plan.spans)
        .copy("crossfall", plan.crossfall)
        .value("final_heights", true)
        .seal();
  }
};

}  // namespace wayside::routes

WAYSIDE_PLUGIN(wayside::routes::RouteGenerator)
