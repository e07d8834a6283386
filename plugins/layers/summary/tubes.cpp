// The tubes layer.
#include <wayside/tubes.hpp>

#include "section.hpp"

namespace wayside::layers {

namespace {

void summarize_tubes(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["tubes"] = Tubes(content).size();
}

void list_tubes(const Content& content, const Parameters& /*before*/, Lists& lists) {
  lists.open("tubes");
  for (const Tube& tube : Tubes(content).tubes()) {
    lists.add({{"found", tube.found()},
               {"partial", tube.state() == TubeState::partial},
               {"length", tube.length()},
               {"cells", cells(tube.cells())},
               {"points", points(tube.center_line())},
               {"crossings", points(tube.crossings())}});
  }
}

}  // namespace

std::vector<Section> tubes_sections() { return {{Tubes::type_name, summarize_tubes, list_tubes}}; }

}  // namespace wayside::layers
