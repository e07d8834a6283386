// The `lanes` generator: chain edges into smooth stretches, find their junctions, then lay lanes and turns.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "lane_record.hpp"

namespace wayside::lanes {

namespace {

constexpr double camber_of_paving = 0.02;  // Its default.

Result<Roads> roads_in(const Content& content) {
  if (const auto layer = content.as<Roads>()) return *layer;
  if (const auto layer = World(content).layer<Roads>()) return *layer;
  return Error{Status::invalid, "'roads' must be a roads layer, or a world that has one, and this " +
                                    std::string(content.type()) + " has no roads"};
}

class LaneGenerator final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    const Roads roads = *roads_in(given.content("roads"));
    const bool touching = given.boolean("join_touching", roads.value<bool>("join_touching"));

    Network network = chain_edges(host, roads, given.number("lane_width"), touching);
    round_corners(host, network);
    if (touching) join_touching(host, network);
    const std::vector<Junction> junctions = form_junctions(host, network);

    const bool paved = !roads.array<Vec2d>("edge_setbacks").empty();
    LaneRecord record(host, {given.text("traffic") == "left", given.number("camber", paved ? camber_of_paving : 0),
                             given.content<Heightfield>("painted_on")});
    for (const Stretch& stretch : network.stretches) record.add_way(stretch);
    for (const Junction& junction : junctions) {
      record.add_junction(junction, network.stretches);
      add_turns(junction, record);
    }
    return Builder(host, roads).set(Lanes::type_name, *record.seal()).seal();
  }
};

}  // namespace

}  // namespace wayside::lanes

WAYSIDE_PLUGIN(wayside::lanes::LaneGenerator)
