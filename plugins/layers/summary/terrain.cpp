// Heightfields and roads.
#include <wayside/heightfield.hpp>
#include <wayside/road_spans.hpp>

#include "section.hpp"

namespace wayside::layers {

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
  summarize_lanes(roads, summary);
  for (const RoadCount& count : roads.counts()) {
    if (!summary.contains(count.name)) summary[count.name] = count.value;
  }
}

void list_roads(const Content& content, const Listing& listing, Lists& lists) {
  const Roads roads(content);
  const auto templates = roads.templates();
  lists.open("road_edges");
  auto spans = road_spans(roads);
  for (std::size_t i = 0; i < roads.edges().size(); ++i) {
    const RoadEdge& edge = roads.edges()[i];
    Json own = Json::array();
    for (; !spans.empty() && spans.front().edge == i; spans = spans.subspan(1)) {
      const RoadSpan& span = spans.front();
      own.push_back(
          {{"kind", span.kind == SpanKind::bridge ? "bridge" : "tunnel"}, {"from", span.from}, {"to", span.to}});
    }
    lists.add({{"start", point(roads.nodes()[edge.start])},
               {"end", point(roads.nodes()[edge.end])},
               {"template", templates[edge.road_template].name},
               {"width", templates[edge.road_template].width},
               {"points", points(roads.center_line(edge))},
               {"spans", std::move(own)}});
  }
  lists.open("road_bridges");
  for (const Bridge& bridge : roads.bridges()) {
    lists.add({{"start", point(bridge.start)},
               {"end", point(bridge.end)},
               {"template", bridge.name},
               {"width", bridge.width}});
  }
  lists.open("road_findings");
  for (const RoadFinding& finding : roads.findings()) {
    lists.add({{"code", finding.code},
               {"severity", to_string(finding.severity)},
               {"position", point(finding.position)},
               {"message", finding.message}});
  }
  list_lanes(roads, listing.before, lists);
}

}  // namespace

std::vector<Section> terrain_sections() {
  return {{Heightfield::type_name, summarize_heightfield}, {Roads::type_name, summarize_roads, list_roads}};
}

}  // namespace wayside::layers
