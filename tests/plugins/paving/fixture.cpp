#include "fixture.hpp"

namespace wayside::testing {

namespace {

std::string place(Vec3d at) { return "at " + std::to_string(at.x) + ", " + std::to_string(at.z); }

std::size_t count_near(const Sheet& sheet, Vec3d point, double tolerance) {
  const std::vector<double> heights = sheet.heights_at(point.x, point.z);
  return static_cast<std::size_t>(
      std::count_if(heights.begin(), heights.end(), [&](double y) { return std::abs(y - point.y) < tolerance; }));
}

}  // namespace

Plan& Plan::add(const Line& line, std::uint32_t road_template) {
  const auto node = [&](Vec3d at) {
    const auto index =
        static_cast<std::uint32_t>(std::find(data.nodes.begin(), data.nodes.end(), at) - data.nodes.begin());
    if (index == data.nodes.size()) data.nodes.push_back(at);
    return index;
  };
  const std::uint32_t start = node(line.front());
  data.add_edge(start, node(line.back()), road_template, line);
  return *this;
}

Plan& Plan::add(const Line& line, SpanKind kind) {
  spans.push_back(
      {static_cast<std::uint32_t>(data.edges.size()), kind, 0, static_cast<std::uint32_t>(line.size() - 1)});
  return add(line);
}

Roads Plan::seal(Store& store) const {
  return *Builder(store, *make_roads(store, data))
              .copy("edge_spans", spans)
              .value("final_heights", final_heights)
              .seal<Roads>();
}

Paved::Paved(Host& host, const Parameters& parameters)
    : world(*host.generate<World>({.kind = "paving", .parameters = parameters})),
      roads(world.layer<Roads>().value()),
      host_(host) {}

Texts Paved::codes() const {
  Texts list;
  for (const RoadFinding& finding : roads.findings()) list.push_back(finding.code);
  return list;
}

Line Paved::points_on(SpanKind kind) const {
  Line points;
  for (const RoadSpan& span : road_spans(roads)) {
    const auto line = roads.center_line(roads.edges()[span.edge]);
    if (span.kind == kind) points.insert(points.end(), line.begin() + span.from, line.begin() + span.to + 1);
  }
  return points;
}

double Paved::headroom(Vec3d point) const {
  double least = Box::unbounded;
  for (const Sheet* sheet : {&road, &ground, &concrete, &lining}) {
    for (const double height : sheet->heights_at(point.x, point.z)) {
      if (height > point.y + 0.2) least = std::min(least, height - point.y);
    }
  }
  return least;
}

void Paved::expect_sound() const {
  ASSERT_FALSE(road.faces().empty());
  for (const auto& [a, b, c] : road.faces()) {
    ASSERT_GT(cross(b - a, c - a).y, 0) << place(a);
    for (const Vec3d point : {a, b, c, (a + b + c) / 3.0}) {
      for (const double height : ground.heights_at(point.x, point.z)) {
        const bool roofed = height > point.y + 6 && !concrete.heights_at(point.x, point.z).empty();
        ASSERT_TRUE(height < point.y - 0.1 || roofed)
            << "the ground is " << height - point.y << " m over the road " << place(point);
      }
    }
  }
}

void Paved::expect_seamless(double tolerance) const {
  expect_sound();
  for (const auto& [a, b, c] : road.faces())
    ASSERT_EQ(count_near(road, (a + b + c) / 3.0, 3), 1U) << "overlap " << place(a);
  // The only open sides are kerbs, where a verge or a footway carries on.
  std::vector<std::array<Vec3d, 2>> beside = sheet("verge").open_sides();
  for (const auto& side : concrete.open_sides()) beside.push_back(side);
  for (const auto& [from, to] : road.open_sides()) {
    ASSERT_NE(std::find(beside.begin(), beside.end(), std::array{to, from}), beside.end()) << "gap " << place(from);
  }
  for (const RoadEdge& edge : roads.edges()) {
    for (const Vec3d point : roads.center_line(edge))
      ASSERT_GT(count_near(road, point, tolerance), 0U) << "off the surface " << place(point);
  }
}

}  // namespace wayside::testing
