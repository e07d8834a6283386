#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/railway.hpp>
#include <wayside/road_spans.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>
#include <wayside/tubes.hpp>
#include <wayside/world.hpp>

namespace wayside {
namespace {

/// The elements called `tag` in the group `id`, each up to the end of its line.
std::vector<std::string> elements(const std::string& file, const std::string& id, const std::string& tag) {
  std::vector<std::string> list;
  const std::size_t start = file.find("<g id=\"" + id + "\"");
  const std::size_t end = file.find("</g>", start);
  for (std::size_t at = file.find("<" + tag, start); at < end; at = file.find("<" + tag, at + 1)) {
    list.push_back(file.substr(at, file.find('\n', at) - at));
  }
  return list;
}

double number_after(const std::string& element, const std::string& mark) {
  return std::stod(element.substr(element.find(mark) + mark.size()));
}

Vec2d center(const std::string& circle) { return {number_after(circle, "cx=\""), number_after(circle, "cy=\"")}; }

class SvgPlan : public ::testing::Test {
 protected:
  /// 4 km due north.
  SvgPlan() { railway.rails[0] = {{.start = 0, .end = 4000, .run = 4000}}; }

  std::string draw(const WorldData& world) {
    return std::string(host.encode({.source = "plan.svg", .input = *make_world(host, world)})->chars());
  }
  std::string draw_railway(const std::string& title = {}) { return draw({title, {*make_railway(host, railway)}}); }

  testing::TestHost host;
  RailwayData railway;
};

TEST_F(SvgPlan, NorthIsUpEastIsRightAndTheScaleBarIsTrue) {
  railway.stations = {{.name = "South"}, {.name = "North", .track_position = 3000}};
  railway.sections = {{0, {0}}};
  railway.signals = {{0, {300, 0, 0}}};
  const std::string file = draw_railway();
  const auto stations = elements(file, "stations", "circle");
  ASSERT_EQ(stations.size(), 2U);
  const double scale = (center(stations[0]).y - center(stations[1]).y) / 3000;
  EXPECT_GT(scale, 0);
  EXPECT_NEAR(center(elements(file, "signals", "circle").at(0)).x - center(stations[0]).x, 300 * scale, 0.01);
  const std::string caption = elements(file, "scale", "text").at(0);
  EXPECT_NE(caption.find(" m<"), std::string::npos);
  EXPECT_NEAR(number_after(elements(file, "scale", "path").at(0), "v6h"), number_after(caption, ">") * scale, 0.01);
  EXPECT_EQ(elements(file, "north", "text").size(), 1U);
}

TEST_F(SvgPlan, ARailIsOnePathForEachUnbrokenStretch) {
  railway.rails[1] = {{.start = 0, .end = 100, .origin = {4, 0, 0}, .run = 100},
                      {.start = 100, .end = 200, .origin = {4, 0, -100}, .turn = 0.5, .run = 100},
                      {.start = 900, .end = 1000, .origin = {4, 0, -900}, .run = 100}};
  const std::string file = draw_railway();
  EXPECT_EQ(elements(file, "main-rail", "path").size(), 1U);
  EXPECT_EQ(elements(file, "other-rails", "path").size(), 2U);
}

TEST_F(SvgPlan, UsersTextStaysText) {
  railway.stations = {{.name = "</text><script>&\"\x01東"}};
  const std::string file = draw_railway("<b>");
  EXPECT_EQ(file.find("<script"), std::string::npos);
  EXPECT_EQ(file.find("<b>"), std::string::npos);
  EXPECT_NE(file.find(">&lt;/text&gt;&lt;script&gt;&amp;&quot; 東</text>"), std::string::npos);
}

TEST_F(SvgPlan, ANameThatIsNotUtf8IsReadAsWestern) {
  EXPECT_NE(draw_railway("Caf\xE9 <1>").find("<title>Café &lt;1&gt;</title>"), std::string::npos);
}

TEST_F(SvgPlan, LabelsOfCrowdedStationsDoNotOverlap) {
  for (int i = 0; i < 16; ++i) railway.stations.push_back({.name = "Halt", .track_position = 2000.0 + i * 10});
  const auto labels = elements(draw_railway(), "labels", "text");
  ASSERT_EQ(labels.size(), 16U);
  constexpr double width = 26;  // Of "Halt" in DejaVu Sans at 13 pixels.
  const auto corner = [&](const std::string& label) {
    const double back = label.find("\"end\"") != std::string::npos      ? 1
                        : label.find("\"middle\"") != std::string::npos ? 0.5
                                                                        : 0;
    return Vec2d{number_after(label, " x=\"") - back * width, number_after(label, " y=\"")};
  };
  for (std::size_t i = 0; i < labels.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec2d gap = corner(labels[i]) - corner(labels[j]);
      EXPECT_TRUE(std::abs(gap.x) >= width || std::abs(gap.y) >= 13) << labels[i] << labels[j];
    }
  }
}

TEST_F(SvgPlan, LabelsAlongACrowdedLineToTheEastReadUpward) {
  railway.rails[0][0].heading = std::atan2(1, 0);
  for (const double position : {1000, 1100, 1200, 3000}) railway.stations.push_back({"Halt", position});
  std::vector<bool> turned;
  for (const std::string& label : elements(draw_railway(), "labels", "text")) {
    turned.push_back(label.find("rotate(-90") != std::string::npos);
  }
  EXPECT_EQ(turned, (std::vector{true, true, true, false}));
}

TEST_F(SvgPlan, TubesAndObjectsShowBesideARailwayButNotItsSceneryOrTheTrackPastItsEnd) {
  railway.rails[0].push_back({.start = 4000, .end = 8000, .origin = {0, 0, -4000}, .run = 4000});
  railway.end = 4000;
  const Reference hut = *make_reference(host, *make_object(host, MeshData()), "hut.b3d");
  const std::array tubes{*make_tube(host, {.state = TubeState::found, .center_line = {{0, 0, 0}, {90, 0, 0}}}),
                         *make_tube(host, {})};
  const std::string file = draw({.layers = {*make_railway(host, railway), *make_tubes(host, tubes)},
                                 .placements = {{hut, Transform::translation({0, 0, -4000})}, {hut, {}, {5, 0, 25}}}});
  EXPECT_EQ(elements(file, "tubes", "path").size(), 1U);
  const auto objects = elements(file, "objects", "circle");
  ASSERT_EQ(objects.size(), 1U);
  const std::string track = elements(file, "main-rail", "path").at(0);
  EXPECT_NEAR(number_after(track, "d=\"M"), center(objects[0]).x, 0.01);
  EXPECT_LT(center(objects[0]).y, 300);  // At the top of the page, where the line ends.
}

TEST_F(SvgPlan, AWorldWithNoKnownLayerShowsItsPlacements) {
  const Reference hut = *make_reference(host, *make_object(host, MeshData()), "hut.b3d");
  EXPECT_EQ(elements(draw({.placements = {{hut}, {hut}}}), "objects", "circle").size(), 2U);
  const auto empty = host.encode({.source = "plan.svg", .input = *make_world(host)});
  EXPECT_NE(testing::messages(empty).find("nothing that a plan shows"), std::string::npos);
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  for (std::size_t i = 0; i < text.find_first_of("=\""); ++i) {
    bits = bits << 6U | digits.find(text[i]);
    if (i % 4 != 0) bytes += static_cast<char>(bits >> (6 - 2 * (i % 4)));
  }
  return bytes;
}

TEST_F(SvgPlan, TerrainIsLitFromTheNorthWestAndClearWhereItHasNoData) {
  const std::vector<float> ridge{0, 5, 10, 5, 0, 0, 5, 10, 5, Heightfield::no_data};
  const Content ground = *make_heightfield(host, {5, 2, 10, 40}, ridge);
  const std::string file(host.encode({.source = "plan.svg", .input = ground})->chars());
  const std::string image = elements(file, "terrain", "image").at(0);
  EXPECT_NEAR(number_after(image, "width=\"") / number_after(image, "height=\""), 50.0 / 80, 1e-4);
  host.write("relief.png", from_base64(image.substr(image.find("base64,") + 7)));
  const auto pixels = host.load<Texture>("relief.png")->to_pixels8();
  ASSERT_EQ(pixels.size(), ridge.size());
  EXPECT_GT(pixels[1][1], pixels[3][1] + 30);
  EXPECT_EQ(pixels[0][3], 255);
  EXPECT_EQ(pixels[9][3], 0);
}

TEST_F(SvgPlan, RoadsShowTheirTemplateWidthDirectionAndFindings) {
  RoadsData roads{.templates{{"Lane", 10}, {"<Highway>", 30}}, .nodes{{0, 0, 0}, {700, 0, 0}}};
  roads.add_edge(0, 1, 0, roads.nodes);
  roads.add_edge(1, 0, 1, std::vector<Vec3d>{{700, 0, 0}, {0, 0, 0}});
  roads.bridges = {{"Span", {0, 0, 50}, {100, 0, 50}, 20}};
  roads.findings = {{"near_miss", Severity::note, {350, 0, 0}, "mind the gap"}};
  const std::string file = draw({.layers = {*make_roads(host, roads)}});

  // 700 m fill 1,400 pixels.
  EXPECT_EQ(number_after(file.substr(file.find("id=\"roads-0\"")), "stroke-width=\""), 20);
  EXPECT_LT(file.find("id=\"roads-1\""), file.find("id=\"roads-0\""));
  EXPECT_NE(file.find(">&lt;Highway&gt;</text>"), std::string::npos);
  EXPECT_EQ(elements(file, "bridges", "path").size(), 1U);
  const std::string ring = elements(file, "findings-0", "circle").at(0);
  EXPECT_NE(ring.find("mind the gap"), std::string::npos);
  EXPECT_NE(file.find(">near miss (1)</text>"), std::string::npos);
  // An arrow's first point is its tip.
  const auto arrows = elements(file, "directions", "polygon");
  ASSERT_EQ(arrows.size(), 2U);
  EXPECT_GT(number_after(arrows[0], "points=\""), center(ring).x);
  EXPECT_LT(number_after(arrows[1], "points=\""), center(ring).x);
}

TEST_F(SvgPlan, BridgesAndTunnelsLieUnderTheirRoadAndAreWider) {
  RoadsData roads{.templates{{"Lane", 10}}, .nodes{{0, 0, 0}, {700, 0, 0}}};
  roads.add_edge(0, 1, 0, std::vector<Vec3d>{{0, 0, 0}, {100, 0, 0}, {200, 0, 0}, {300, 0, 0}, {700, 0, 0}});
  const std::vector<RoadSpan> spans{
      {0, SpanKind::bridge, 0, 1}, {0, SpanKind::tunnel, 1, 2}, {0, SpanKind::bridge, 3, 4}};
  const std::string file =
      draw({.layers = {*Builder(host, *make_roads(host, roads)).copy("edge_spans", spans).seal()}});
  EXPECT_EQ(elements(file, "bridge-spans", "path").size(), 2U);
  EXPECT_EQ(elements(file, "tunnel-spans", "path").size(), 1U);
  EXPECT_LT(file.find("id=\"tunnel-spans\""), file.find("id=\"roads-0\""));
  EXPECT_GT(number_after(file.substr(file.find("id=\"bridge-spans\"")), "stroke-width=\""), 20);
}

TEST_F(SvgPlan, ALongLegendWrapsAndThePageGrowsToHoldIt) {
  RoadsData roads{.nodes{{0, 0, 0}, {700, 0, 0}}};
  for (std::uint32_t i = 0; i < 60; ++i) {
    roads.templates.push_back({"Road number " + std::to_string(i), 5});
    roads.add_edge(0, 1, i, roads.nodes);
  }
  const std::string file = draw({.layers = {*make_roads(host, roads)}});
  const auto captions = elements(file, "legend", "text");
  ASSERT_EQ(captions.size(), 60U);
  for (const std::string& caption : captions) {
    EXPECT_LT(number_after(caption, " x=\"") + 100, number_after(file, " width=\""));
    EXPECT_LT(number_after(caption, " y=\""), number_after(file, " height=\""));
  }
}

}  // namespace
}  // namespace wayside
