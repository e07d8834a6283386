// Roads by template at their true widths, with bridges, tunnels, lanes, direction arrows and findings.
#include <map>

#include <wayside/lanes.hpp>
#include <wayside/road_spans.hpp>

#include "painters.hpp"

namespace wayside::layers {

namespace {

constexpr double thinnest = 1.5;  // In pixels, like the next.
constexpr double room_for_arrow = 10;

// Steps of the golden angle keep any number of hues apart.
std::string nth_color(std::size_t n, double first_hue, double saturation, double value) {
  const double hue = std::fmod(first_hue + 137.508 * static_cast<double>(n), 360) / 60;
  std::string color = "#";
  for (const double shift : {5, 3, 1}) {
    const double k = std::fmod(shift + hue, 6);
    const auto level =
        static_cast<std::size_t>(255 * value * (1 - saturation * std::clamp(std::min(k, 4 - k), 0.0, 1.0)));
    color += {"0123456789abcdef"[level / 16], "0123456789abcdef"[level % 16]};
  }
  return color;
}

Box roads_extent(v1::IHost& /*host*/, const Content& layer) {
  const Roads roads(layer);
  Box box;
  for (const RoadEdge& edge : roads.edges()) {
    for (const Vec3d& point : roads.center_line(edge)) box.add(point);
  }
  for (const Bridge& bridge : roads.bridges()) {
    box.add(bridge.start);
    box.add(bridge.end);
  }
  for (const RoadFinding& finding : roads.findings()) box.add(finding.position);
  return box;
}

void draw_edges(v1::IHost& host, const Roads& roads, Sheet& sheet) {
  const auto templates = roads.templates();
  std::vector<std::vector<RoadEdge>> edges(templates.size());
  for (const RoadEdge& edge : roads.edges()) edges[edge.road_template].push_back(edge);
  // Narrow roads lie on top, or wide ones would hide them.
  std::vector<std::size_t> order(templates.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return templates[a].width > templates[b].width; });
  const std::size_t first = sheet.take_numbers("templates", templates.size());
  for (const std::size_t i : order) {
    const std::size_t n = first + i;
    const std::string color = nth_color(n, 215, 0.55, std::array{0.55, 0.85, 0.33, 0.7, 0.45}[n % 5]);
    const double width = std::clamp(templates[i].width * sheet.pixels_per_metre(), thinnest, 1e4);
    sheet.group("roads-" + std::to_string(n), {color, width}, templates[i].name);
    for (const RoadEdge& edge : edges[i]) {
      host.check_cancelled().value();
      sheet.line(roads.center_line(edge));
    }
  }
}

void draw_bridges(const Roads& roads, Sheet& sheet) {
  sheet.group("bridges", {"#1d2733", 1.2, "#ffffff"}, "Bridge");
  for (const Bridge& bridge : roads.bridges()) {
    const Vec3d side = unit(cross({0, 1, 0}, bridge.end - bridge.start), {1, 0, 0}) * (bridge.width / 2);
    sheet.line(std::array{bridge.start - side, bridge.end - side, bridge.end + side, bridge.start + side,
                          bridge.start - side});
  }
}

// Each is a little wider than the widest road, so that it shows at any scale.
void draw_spans(const Roads& roads, Sheet& sheet) {
  double widest = 0;
  for (const RoadTemplate& each : roads.templates()) widest = std::max(widest, each.width);
  const double width = std::clamp(widest * sheet.pixels_per_metre(), thinnest, 1e4) + 4;
  const auto draw = [&](SpanKind kind, std::string_view id, const char* color, std::string_view caption) {
    sheet.group(id, {color, width}, caption);
    for (const RoadSpan& span : road_spans(roads)) {
      if (span.kind != kind) continue;
      sheet.line(roads.center_line(roads.edges()[span.edge]).subspan(span.from, span.to - span.from + 1));
    }
  };
  draw(SpanKind::bridge, "bridge-spans", "#f08c1a", "On a bridge");
  draw(SpanKind::tunnel, "tunnel-spans", "#15151a", "In a tunnel");
}

// An arrowhead half way along the line, if that is long enough to carry one.
void draw_arrow(std::span<const Vec3d> line, Sheet& sheet) {
  const auto step = [&](std::size_t i) { return Vec3d{line[i + 1].x - line[i].x, 0, line[i + 1].z - line[i].z}; };
  double ahead = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) ahead += length(step(i)) / 2;
  if (ahead * sheet.pixels_per_metre() < room_for_arrow / 2) return;
  std::size_t i = 0;
  for (; i + 2 < line.size() && ahead > length(step(i)); ++i) ahead -= length(step(i));
  sheet.arrow(line[i] + unit(step(i)) * ahead, unit(step(i)));
}

// Lines are thin enough that lanes part when the plan is zoomed.
void draw_lanes(v1::IHost& host, const Lanes& lanes, Sheet& sheet) {
  const auto widths = lanes.widths();
  if (widths.empty()) return;
  const double narrowest = *std::min_element(widths.begin(), widths.end()) * sheet.pixels_per_metre();
  const double stroke = std::clamp(narrowest / 5, 0.01, 2.0);
  for (const bool in_junction : {false, true}) {
    sheet.group(in_junction ? "turns" : "lanes", {in_junction ? "#3fdcff" : "#ffe14d", stroke},
                in_junction ? "Turn" : "Lane");
    for (const Lane& lane : lanes.lanes()) {
      host.check_cancelled().value();
      if ((lane.way == Lane::none) == in_junction) sheet.line(lanes.line(lane));
    }
  }
  if (narrowest < room_for_arrow) return;
  sheet.group("lane-directions", {"#ffe14d", 1.5, "#ffe14d"});
  for (const Lane& lane : lanes.lanes()) {
    if (lane.way != Lane::none) draw_arrow(lanes.line(lane), sheet);
  }
}

void draw_findings(const Roads& roads, Sheet& sheet) {
  std::map<std::string, std::vector<RoadFinding>> by_code;
  for (const RoadFinding& finding : roads.findings()) by_code[finding.code].push_back(finding);
  std::size_t number = 0;
  for (const auto& [code, findings] : by_code) {
    std::string caption = code + " (" + std::to_string(findings.size()) + ")";
    std::replace(caption.begin(), caption.end(), '_', ' ');
    const std::string color = nth_color(number, 0, 1, 0.95);
    sheet.group("findings-" + std::to_string(number++), {color, 2.2, "none", 7}, caption);
    for (const RoadFinding& finding : findings) sheet.mark(finding.position, finding.message);
  }
}

void draw_roads(v1::IHost& host, const Content& layer, Sheet& sheet) {
  const Roads roads(layer);
  if (!road_spans(roads).empty()) draw_spans(roads, sheet);
  draw_edges(host, roads, sheet);
  draw_bridges(roads, sheet);
  draw_lanes(host, lanes_of(roads), sheet);
  sheet.group("directions", {"#1d2733", 0.5, "#ffffff"});
  for (const RoadEdge& edge : roads.edges()) draw_arrow(roads.center_line(edge), sheet);
  draw_findings(roads, sheet);
}

}  // namespace

Painter roads_painter() { return {Roads::type_name, roads_extent, draw_roads}; }

}  // namespace wayside::layers
