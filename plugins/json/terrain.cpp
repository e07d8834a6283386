// Heightfields and roads.
#include <wayside/heightfield.hpp>
#include <wayside/roads.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

void summarize_heightfield(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const Heightfield ground(content);
  const HeightStatistics heights = ground.statistics();
  summary["width"] = ground.width();
  summary["height"] = ground.height();
  summary["cell_size"] = Json::array({ground.grid().cell_x, ground.grid().cell_z});
  // These three are NaN, and so written as null, if there is only no-data.
  summary["min"] = heights.min;
  summary["max"] = heights.max;
  summary["mean"] = heights.mean;
  summary["nodata"] = heights.no_data;
}

void summarize_roads(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const Roads roads(content);
  summary["edges"] = roads.edges().size();
  summary["nodes"] = roads.nodes().size();
  summary["components"] = roads.component_count();
  summary["templates"] = roads.templates().size();
  summary["bridges"] = roads.bridges().size();
  summary["findings"] = roads.findings().size();
  for (const RoadCount& count : roads.counts()) {
    if (!summary.contains(count.name)) summary[count.name] = count.value;
  }
}

void list_roads(v1::IHost& /*host*/, const Content& content, Json& report) {
  const Roads roads(content);
  const auto templates = roads.templates();
  Json edges = Json::array();
  for (const RoadEdge& edge : roads.edges()) {
    Json& item = edges.emplace_back();
    item["start"] = point(roads.nodes()[edge.start]);
    item["end"] = point(roads.nodes()[edge.end]);
    item["template"] = templates[edge.road_template].name;
    item["width"] = templates[edge.road_template].width;
    Json& points = item["points"];
    for (const Vec3d each : roads.center_line(edge)) points.push_back(point(each));
  }
  report["road_edges"] = std::move(edges);

  Json bridges = Json::array();
  for (const Bridge& bridge : roads.bridges()) {
    Json& item = bridges.emplace_back();
    item["start"] = point(bridge.start);
    item["end"] = point(bridge.end);
    item["template"] = bridge.name;
    item["width"] = bridge.width;
  }
  report["road_bridges"] = std::move(bridges);

  Json findings = Json::array();
  for (const RoadFinding& finding : roads.findings()) {
    Json& item = findings.emplace_back();
    item["code"] = finding.code;
    item["severity"] = to_string(finding.severity);
    item["position"] = point(finding.position);
    item["message"] = finding.message;
  }
  report["road_findings"] = std::move(findings);
}

}  // namespace

std::vector<Section> terrain_sections() {
  return {{Heightfield::type_name, summarize_heightfield}, {Roads::type_name, summarize_roads, list_roads}};
}

}  // namespace wayside::json
