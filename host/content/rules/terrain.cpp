// The rules of heightfields and of the roads layer.
#include <wayside/heightfield.hpp>
#include <wayside/road_spans.hpp>

#include "content/rules.hpp"

namespace wayside::host {

namespace {

void check_heightfield(const Inspection& record) {
  const auto cell = record.value<Vec2d>("cell_size");
  const auto origin = record.value<Vec2d>("origin");
  const HeightGrid grid{
      record.value<std::uint32_t>("width"), record.value<std::uint32_t>("height"), cell.x, cell.y, origin.x, origin.y};
  record.require(grid.size() > 0, "'width' and 'height' must be at least 1");
  record.require(grid.cell_x > 0 && grid.cell_z > 0, "'cell_size' must be above 0");
  record.require(std::isfinite(grid.x(grid.width)) && std::isfinite(grid.z(grid.height)),
                 "'cell_size' is so large that the far corner is not finite");
  record.within(Limit::samples, grid.size(), "heights");
  record.exactly<float>("heights", grid.size());
}

void check_widths(const Inspection& record, std::string_view name, std::size_t count) {
  for (const double width : record.exactly<double>(name, count)) {
    if (width <= 0) record.reject("each '" + std::string(name) + "' must be above 0");
  }
}

void check_spans(const Inspection& record) {
  const auto edges = record.array<RoadEdge>("edges");
  RoadSpan before;
  for (const RoadSpan& span : record.array<RoadSpan>("edge_spans")) {
    record.index("edge_spans", span.edge, edges.size());
    record.require(span.kind == SpanKind::bridge || span.kind == SpanKind::tunnel,
                   "the kind of each of 'edge_spans' must be 0 (bridge) or 1 (tunnel)");
    record.require(span.from < span.to && span.to < edges[span.edge].point_count,
                   "each of 'edge_spans' must run from one point of its edge's centre line to a later one");
    record.require(std::pair(span.edge, span.from) >= std::pair(before.edge, before.to),
                   "'edge_spans' must be in order of edge and then along it, and must not overlap");
    before = span;
  }
}

void check_roads(const Inspection& record) {
  const std::size_t templates = record.texts("template.name");
  check_widths(record, "template.width", templates);

  const std::size_t nodes = record.array<Vec3d>("nodes").size();
  const std::size_t points = record.array<Vec3d>("points").size();
  for (const RoadEdge& edge : record.array<RoadEdge>("edges")) {
    record.index("edges", std::max(edge.start, edge.end), nodes);
    record.index("edges", edge.road_template, templates);
    record.require(edge.point_count >= 2, "each of 'edges' needs a centre line of at least 2 points");
    record.index("edges", std::uint64_t{edge.first_point} + edge.point_count - 1, points);
  }
  check_spans(record);

  const std::size_t bridges = record.texts("bridge.name");
  record.exactly<std::array<Vec3d, 2>>("bridge.ends", bridges);
  check_widths(record, "bridge.width", bridges);

  const std::size_t findings = record.texts("finding.code");
  record.require(record.texts("finding.message") == findings, "each 'finding.code' needs one 'finding.message'");
  record.exactly<Vec3d>("finding.position", findings);
  for (const Severity severity : record.exactly<Severity>("finding.severity", findings)) {
    record.require(severity == Severity::error || severity == Severity::warning || severity == Severity::note,
                   "a 'finding.severity' is not a severity");
  }

  record.exactly<std::uint64_t>("count.value", record.texts("count.name"));
}

}  // namespace

std::vector<Rule> terrain_rules() {
  return {{Heightfield::type_name, check_heightfield, "heights"}, {Roads::type_name, check_roads, {}}};
}

}  // namespace wayside::host
