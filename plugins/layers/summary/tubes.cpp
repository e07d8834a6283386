// The tubes layer.
#include <wayside/tubes.hpp>

#include "section.hpp"

namespace wayside::layers {

namespace {

void summarize_tubes(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["tubes"] = Tubes(content).size();
}

void list_tubes(const Content& content, const Listing& /*listing*/, Lists& lists) {
  lists.open("tubes");
  for (const Tube& tube : Tubes(content).tubes()) {
    Json problems = Json::array();
    const auto positions = tube.array<Vec3d>("problem.position");
    const auto messages = tube.texts("problem.message");
    for (std::size_t i = 0; i < positions.size(); ++i) {
      problems.push_back({{"position", point(positions[i])}, {"message", messages[i]}});
    }
    lists.add({{"found", tube.found()},
               {"partial", tube.state() == TubeState::partial},
               {"length", tube.length()},
               {"cells", cells(tube.cells())},
               {"points", points(tube.center_line())},
               {"crossings", points(tube.crossings())},
               {"problems", problems}});
  }
}

}  // namespace

std::vector<Section> tubes_sections() { return {{Tubes::type_name, summarize_tubes, list_tubes}}; }

}  // namespace wayside::layers
