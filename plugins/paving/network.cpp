#include "network.hpp"

#include <wayside/notation/codes.hpp>

namespace wayside::paving {

namespace {

constexpr std::size_t most_listed = 100;

}  // namespace

std::vector<double> Way::distances() const {
  std::vector<double> along(points.size());
  for (std::size_t i = 1; i < points.size(); ++i) {
    along[i] = along[i - 1] + length(plan(points[i].at - points[i - 1].at));
  }
  return along;
}

Point point_along(const Way& way, std::span<const double> along, double distance) {
  const auto next = static_cast<std::size_t>(std::upper_bound(along.begin(), along.end(), distance) - along.begin());
  if (next == 0) return way.points.front();
  if (next == along.size()) return way.points.back();
  const Point& from = way.points[next - 1];
  const Point& to = way.points[next];
  const double share = (distance - along[next - 1]) / (along[next] - along[next - 1]);
  return {mix(from.at, to.at, share), mix(from.roll, to.roll, share), from.ahead};
}

std::vector<Point> Way::stretch(std::span<const double> along, double from, double to) const {
  constexpr double same_place = 0.01;
  std::vector<Point> part{point_along(*this, along, from)};
  auto i = static_cast<std::size_t>(std::upper_bound(along.begin(), along.end(), from) - along.begin());
  for (; i < points.size() && along[i] < to - same_place; ++i) {
    if (along[i] > from + same_place) part.push_back(points[i]);
    part.back().ahead = points[i].ahead;
  }
  part.push_back(point_along(*this, along, to));
  return part;
}

std::vector<std::vector<WayEnd>> Network::arms() const {
  std::vector<std::vector<WayEnd>> at_node(nodes.size());
  for (std::uint32_t i = 0; i < ways.size(); ++i) {
    at_node[ways[i].start].push_back({i, false});
    at_node[ways[i].end].push_back({i, true});
  }
  return at_node;
}

Vec3d Network::departure(WayEnd end, double reach) const {
  Vec3d away;
  for (std::size_t steps = 1; steps < ways[end.way].points.size() && length(plan(away)) < reach; ++steps) {
    away = point(end, steps).at - point(end).at;
  }
  return away;
}

void Findings::add(const std::string& code, Severity severity, Vec3d position, const std::string& message) {
  if (++counts_[code] > most_listed) return;
  const Vec2d place{std::round(position.x) + 0.0, std::round(position.z) + 0.0};
  list_.push_back({code, severity, position, "at " + spell(place) + ", " + message});
}

std::vector<RoadFinding> Findings::report(v1::IHost& host) const {
  for (const RoadFinding& finding : list_) {
    host.report({finding.severity, with_code(finding.message, finding.code)});
  }
  for (const auto& [code, count] : counts_) {
    if (count <= most_listed) continue;
    host.warn(with_code("paving has " + std::to_string(count) + " '" + code + "' findings, and lists the first " +
                            std::to_string(most_listed),
                        code));
  }
  return list_;
}

}  // namespace wayside::paving
