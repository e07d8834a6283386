#include "structures.hpp"

#include "plan_view.hpp"

namespace wayside::opendrive {

namespace {

constexpr double same_place = 0.01;  // Metres.

/// The distance along `line` of its nearest point, among the steps that reach between `low` and `high`.
double nearest_along(std::span<const Vertex> line, Vec2d point, double low, double high) {
  auto to =
      std::partition_point(line.begin() + 1, line.end() - 1, [&](const Vertex& each) { return each.along < low; });
  double least = Box::unbounded;
  double along = to->along;
  for (; to != line.end() && to[-1].along <= high; ++to) {
    const Vertex& from = to[-1];
    const Vec2d step = to->value - from.value;
    const double share = step == Vec2d() ? 0 : std::clamp(dot(point - from.value, step) / dot(step, step), 0.0, 1.0);
    const double distance = length(from.value + step * share - point);
    if (distance >= least) continue;
    least = distance;
    along = std::lerp(from.along, to->along, share);
  }
  return along;
}

/// `part` of a way runs along some of `edge`, in either direction, and is shorter where it rounds corners.
std::vector<Structure> spans_on_part(std::span<const Vertex> part, std::span<const Vertex> edge,
                                     std::span<const RoadSpan> spans) {
  const double first = nearest_along(edge, part.front().value, 0, Box::unbounded);
  const double last = nearest_along(edge, part.back().value, 0, Box::unbounded);
  const double doubt = std::abs(std::abs(last - first) - (part.back().along - part.front().along)) + same_place;
  const auto on_part = [&](const Vertex& point) {
    const double passed = first < last ? point.along - first : first - point.along;
    if (passed < same_place) return part.front().along;
    if (passed > std::abs(last - first) - same_place) return part.back().along;
    const double guess = std::lerp(part.front().along, part.back().along, passed / std::abs(last - first));
    return nearest_along(part, point.value, guess - doubt, guess + doubt);
  };
  std::vector<Structure> found;
  for (const RoadSpan& span : spans) {
    const double from = on_part(edge[span.from]);
    const double to = on_part(edge[span.to]);
    if (from != to) found.push_back({span.kind, std::min(from, to), std::max(from, to)});
  }
  if (first > last) std::reverse(found.begin(), found.end());
  return found;
}

std::vector<Structure> structures_on_part(const Roads& roads, std::uint32_t edge, std::span<const Vertex> part) {
  if (edge >= roads.edges().size()) {
    if (edge - roads.edges().size() >= roads.array<double>("bridge.width").size()) return {};
    return {{SpanKind::bridge, part.front().along, part.back().along}};
  }
  const auto spans = std::ranges::equal_range(road_spans(roads), edge, {}, &RoadSpan::edge);
  if (spans.empty()) return {};
  return spans_on_part(part, line_in_plan(roads.center_line(roads.edges()[edge])), spans);
}

}  // namespace

std::vector<Structure> structures_on(const Roads& roads, const Way& way, std::span<const Vertex> line) {
  const auto edges = lanes_of(roads).edges(way);
  std::vector<Structure> found;
  std::size_t first = 0;
  for (std::size_t last = 1; last < line.size(); ++last) {
    if (last + 1 < line.size() && edges[last] == edges[first]) continue;
    for (const Structure& next : structures_on_part(roads, edges[first], line.subspan(first, last - first + 1))) {
      if (!found.empty() && found.back().kind == next.kind && next.from - found.back().to < same_place) {
        found.back().to = next.to;
      } else {
        found.push_back(next);
      }
    }
    first = last;
  }
  return found;
}

}  // namespace wayside::opendrive
