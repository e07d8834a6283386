// Each tube that has a route is a line.
#include <wayside/tubes.hpp>

#include "layers.hpp"

namespace wayside::geojson_export {

namespace {

/// Without a mesh, a tube has only its cells. Empty if those are not on the ground.
std::vector<Vec3d> line_of(const Tube& tube, const Heightfield& ground) {
  std::vector<Vec3d> line(tube.center_line().begin(), tube.center_line().end());
  if (!line.empty()) return line;
  for (const auto [column, row] : tube.cells()) {
    if (column >= ground.width() || row >= ground.height() || std::isnan(ground.sample(column, row))) return {};
    line.push_back(ground.position(column, row));
  }
  return line;
}

}  // namespace

void add_tubes(v1::IHost& host, Collection& collection, const Content& layer, const Heightfield& ground,
               std::size_t& next_tube) {
  const std::vector<Tube> tubes = layer.is(Tube::type_name) ? std::vector{Tube(layer)} : Tubes(layer).tubes();
  std::size_t left_out = 0;
  for (const Tube& tube : tubes) {
    const std::size_t number = next_tube++;
    const std::vector<Vec3d> line = line_of(tube, ground);
    if (line.size() < 2) {
      ++left_out;
      continue;
    }
    Properties tags("tube");
    tags.add("man_made", "pipeline").add("tube", static_cast<double>(number)).add("length", tube.length());
    collection.add_line(tags.add("state", tube.found() ? "found" : "partial"), line);
  }
  if (left_out == 0) return;
  host.report({Severity::note, std::to_string(left_out) + " of the " + std::to_string(tubes.size()) +
                                   " tubes have no route to draw, and are left out"});
}

}  // namespace wayside::geojson_export
