#include <gtest/gtest.h>

#include <wayside/object.hpp>
#include <wayside/railway.hpp>
#include <wayside/testing.hpp>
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

TEST_F(SvgPlan, AWorldWithNoKnownLayerShowsItsPlacements) {
  const Reference hut = *make_reference(host, *make_object(host, MeshData()), "hut.b3d");
  EXPECT_EQ(elements(draw({.placements = {{hut}, {hut}}}), "objects", "circle").size(), 2U);
  const auto empty = host.encode({.source = "plan.svg", .input = *make_world(host)});
  EXPECT_NE(testing::messages(empty).find("nothing that a plan shows"), std::string::npos);
}

}  // namespace
}  // namespace wayside
