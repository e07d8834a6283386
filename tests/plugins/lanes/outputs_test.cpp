// Lanes in a recipe, in JSON and on the plan.
#include "fixture.hpp"
#include "plugins/sage-map/map_writer.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class LaneOutputs : public LanesTest {
 protected:
  std::string encode(const std::string& name, const Content& content) {
    return std::string(host.encode({.source = name, .input = content})->chars());
  }
  std::string json_without_blanks(const Content& content) {
    std::string json = encode("a.json", content);
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    return json;
  }
};

TEST_F(LaneOutputs, LanesMoveAndTurnWithTheirLayerInARecipe) {
  host.write("a.map", MapWriter().star("TwoLane", {300, 300}, {0, 90, 180}).bytes());
  host.write("a.toml", "format = 1\n[[step]]\nload = 'a.map'\nlayer = 'roads'\nat = [1000, 5, 20]\nyaw = 90\n");
  const auto moved = host.load<World>("a.toml");
  EXPECT_THAT(messages(moved), ::testing::Not(HasSubstr("warning")));
  const Lanes before = lanes_of(*host.load<World>("a.map")->layer<Roads>());
  const Lanes after = lanes_of(*moved->layer<Roads>());
  for (const char* name : {"points", "way.points", "junctions"}) {
    const auto old_points = before.array<Vec3d>(name);
    ASSERT_FALSE(old_points.empty());
    ASSERT_EQ(after.array<Vec3d>(name).size(), old_points.size());
    for (std::size_t i = 0; i < old_points.size(); ++i) {
      const Vec3d was = old_points[i];
      EXPECT_LT(length(after.array<Vec3d>(name)[i] - Vec3d{1000 + was.z, 5 + was.y, 20 - was.x}), 1e-9);
    }
  }
  EXPECT_TRUE(can_be_followed(after));
}

TEST_F(LaneOutputs, JsonListsLanesAndNumbersThemOnAcrossLayers) {
  const Roads first = *generate(Sketch().road({{0, 0}, {100, 0}}).road({{0, 50}, {100, 50}}, 4, {1, 0}).seal(host));
  const Roads second = *generate(Sketch().road({{0, 90}, {128, 90}}).seal(host), {{"traffic", "left"}});
  const std::string json = json_without_blanks(*make_world(host, {.layers = {first, second}}));
  EXPECT_THAT(json, HasSubstr(R"("junctions":6,"ways":3,"lanes":5,"turns":4,"lane_components":3)"));
  EXPECT_THAT(json, HasSubstr(R"({"start":4,"end":5,"edges":[2],"bridges":[],"traffic":"left"})"));
  EXPECT_THAT(json, HasSubstr(R"({"way":2,"direction":"backward","rank":0,"width":3.5,)"
                              R"("points":[[124.5,0.0,91.75],[3.5,0.0,91.75]]})"));
  EXPECT_THAT(json, HasSubstr(R"({"junction":5,"from":3,"to":4,"kind":"u_turn","width":3.5,)"
                              R"("points":[[124.5,0.0,88.25],)"));
}

TEST_F(LaneOutputs, ThePlanHasLanesAndTurnsOnlyWhereTheLayerHas) {
  const Roads plain = sketch.road({{0, 0}, {100, 0}}).seal(host);
  for (const char* group : {"id=\"lanes\"", "id=\"turns\"", "id=\"lane-directions\""}) {
    EXPECT_THAT(encode("a.svg", *generate(plain)), HasSubstr(group));
    EXPECT_THAT(encode("a.svg", plain), ::testing::Not(HasSubstr(group)));
  }
}

}  // namespace
}  // namespace wayside::testing
