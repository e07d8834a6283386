// The tubes layer.
#include <wayside/tubes.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

void summarize_tubes(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["tubes"] = Tubes(content).size();
}

void list_tubes(v1::IHost& /*host*/, const Content& content, Json& report) {
  const auto points = [](std::span<const Vec3d> all) {
    Json list = Json::array();
    for (const Vec3d each : all) list.push_back(point(each));
    return list;
  };
  Json& list = report["tubes"] = Json::array();
  for (const Tube& tube : Tubes(content).tubes()) {
    Json cells = Json::array();
    for (const TubeCell cell : tube.cells()) cells.push_back(Json::array({cell.column, cell.row}));
    Json& entry = list.emplace_back();
    entry["found"] = tube.found();
    entry["partial"] = tube.state() == TubeState::partial;
    entry["length"] = tube.length();
    entry["cells"] = std::move(cells);
    entry["points"] = points(tube.center_line());
    entry["crossings"] = points(tube.crossings());
  }
}

}  // namespace

std::vector<Section> tubes_sections() { return {{Tubes::type_name, summarize_tubes, list_tubes}}; }

}  // namespace wayside::json
