// Moving a step's result, and scattering.
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/tubes.hpp>
#include <wayside/water_routes.hpp>

#include "fixture.hpp"
#include "plugins/sage-map/map_writer.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

MATCHER_P(is_at, place, "") { return length(arg - place) < 1e-6; }

TEST_F(Recipe, AMovedRailwayKeepsItsTrackSignalsAndSceneryTogether) {
  host.write("line.csv",
             "With Structure\n.FreeObj(0) hut.csv\nWith Track\n0, .Pitch 0\n50, .FreeObj 0; 0; 4\n"
             "75, .Section 0; 2, .SigF 3; 0; -3; 5\n100, .PointOfInterest 0; 2; 1\n");
  // The line runs north. A quarter turn anticlockwise makes that west, and its right side north.
  const auto world = cook("[[step]]\nload = 'line.csv'\nat = [1000, 7, 500]\nyaw = 90\n");
  ASSERT_EQ(messages(world), "");
  const Railway railway = world->layer<Railway>().value();
  EXPECT_THAT(railway.rail(0).at(60).position, is_at(Vec3d{940, 7, 500}));
  EXPECT_THAT(railway.signals()[0].position, is_at(Vec3d{925, 12, 503}));
  EXPECT_THAT(railway.points_of_interest()[0].view.origin, is_at(Vec3d{900, 8, 498}));
  std::vector<Vec3d> huts;
  for (std::size_t i = 0; i < world->placements().size(); ++i) {
    const Placement placement = world->placements()[i];
    if (placement.reference.source() == "/hut.csv") huts.push_back(placement.transform.origin);
  }
  EXPECT_THAT(huts, ElementsAre(is_at(Vec3d{950, 7, 496})));
}

TEST_F(Recipe, OneLayerOfAMapCanBeTurnedButItsGridCannot) {
  host.write("town.map", MapWriter().road("Street", {{0, 0}, {100, 0}}).bridge("Span", {0, 50}, {30, 50}).bytes());
  const std::string step = "[[step]]\nload = 'town.map'\nat = [5, 0, 0]\nyaw = 90\n";
  const auto world = cook(step + "layer = 'roads'\n");
  ASSERT_THAT(kinds(*world), ElementsAre("roads"));
  const Roads roads = world->layer<Roads>().value();
  const double level = roads.nodes()[0].y;
  EXPECT_THAT(roads.nodes()[1], is_at(Vec3d{5, level, -100}));
  EXPECT_THAT(roads.center_line(roads.edges()[0]).back(), is_at(Vec3d{5, level, -100}));
  EXPECT_THAT(roads.bridges()[0].end, is_at(Vec3d{-45, 10.25, -30}));
  EXPECT_THAT(roads.placements().transform(0).x, is_at(Vec3d{0, 0, -1}));
  EXPECT_THAT(problem(step), HasSubstr(":5: error: 'heightfield' lies on a grid, which cannot turn"));
}

TEST_F(Recipe, LaterStepsAndPlacesSeeTheGroundWhereItWasMoved) {
  const auto world = cook(ground + "at = [1000, 20, -300]\n[[place]]\nobject = 'hut.csv'\nat = [1050, -250]\n" +
                          "[[step]]\ngenerate = 'tube'\n"
                          "parameters = { terrain = { step = 'ground' }, links = [[0, 0, 1, 0]] }\n");
  ASSERT_THAT(kinds(*world), ElementsAre("heightfield", "tubes"));
  EXPECT_THAT(world->placements().transform(0).origin, is_at(Vec3d{1050, 25, -250}));
  EXPECT_NEAR(world->layer<Tubes>()->tubes()[0].center_line().back().x, 1100, 2);
}

TEST_F(Recipe, TubesAndWaterRoutesMoveWithTheRecipeThatHoldsThem) {
  host.write("map.txt", "A...B\nA...B\nA...B\n");
  host.write("inner.toml", "format = 1\n" + ground +
                               "[[step]]\ngenerate = 'tube'\n"
                               "parameters = { terrain = { step = 'ground' }, links = [[0, 0, 1, 0]] }\n"
                               "[[step]]\ngenerate = 'water-routes'\nparameters.map = 'map.txt'\n");
  const World before = *host.load<World>("inner.toml");
  const World after = *cook("[[step]]\nload = 'inner.toml'\nat = [1, 2, 3]\n");
  const Vec3d by{1, 2, 3};
  const Tube tube = before.layer<Tubes>()->tubes()[0];
  EXPECT_THAT(after.layer<Tubes>()->tubes()[0].center_line()[0], is_at(tube.center_line()[0] + by));
  EXPECT_THAT(after.layer<Tubes>()->placements().transform(0).origin, is_at(tube.origin() + by));
  EXPECT_THAT(after.layer<WaterRoutes>()->map().grid().origin,
              is_at(before.layer<WaterRoutes>()->map().grid().origin + by));
}

TEST_F(Recipe, APlacedBuildingIsInATubesWayHoweverItAndTheTerrainAreGiven) {
  host.write("flat.r16", std::string(2 * 21 * 21, '\0'));
  host.write("hall.csv", "CreateMeshBuilder\nCube, 15, 8, 15\n");
  const std::string tube =
      "[[step]]\ngenerate = 'tube'\n[step.parameters]\nlinks = [[2, 10, 18, 10]]\n"
      "terrain = { source = 'flat.r16', cell_size = [10, 10] }\n";
  const auto length_with = [&](const std::string& more) {
    return cook(tube + more)->layer<Tubes>()->tubes()[0].length();
  };
  const double round_it = 120 + 4 * std::hypot(10, 10);
  EXPECT_EQ(length_with(""), 160);
  EXPECT_NEAR(length_with("[[place]]\nobject = 'hall.csv'\nat = [100, 100]"), round_it, 1e-9);
  EXPECT_NEAR(length_with("[[step]]\nname = 'hall'\nload = 'hall.csv'\n"
                          "[[place]]\nobject = { step = 'hall' }\nat = [100, 100]"),
              round_it, 1e-9);
  EXPECT_EQ(length_with("[[place]]\nobject = 'hall.csv'\nat = [100, 90, 100]"), 160) << "it flies";
  EXPECT_EQ(length_with("surroundings = 'hut.csv'\n[[place]]\nobject = 'hall.csv'\nat = [100, 100]"), 160);
  EXPECT_THAT(problem(tube + "[[place]]\nobject = 'hal.csv'\nat = [100, 100]"), HasSubstr(":8: error: cannot place"));
}

TEST_F(Recipe, ATubeClearsTheRoadsOfAnEarlierStep) {
  const auto world = cook(
      "[[step]]\nname = 'plain'\ngenerate = 'terrain'\nplugin = 'terrain'\n"
      "parameters = { width = 33, height = 33, relief = 0 }\n"
      "[[step]]\nname = 'roads'\ngenerate = 'roads'\nparameters = { terrain = { step = 'plain' }, tile_size = 100 }\n"
      "[[step]]\ngenerate = 'tube'\n"
      "parameters = { terrain = { step = 'roads', layer = 'terrain' }, links = [[0, 1, 32, 31]] }\n");
  const Tube tube = world->layer<Tubes>()->tubes()[0];
  Box box;
  for (const Vec3d point : tube.center_line()) box.add(point);
  EXPECT_GT(box.max.y, 5 + 1.25);
  EXPECT_THAT(messages(world), ::testing::Not(HasSubstr("link 1")));
}

TEST_F(Recipe, ATubeKeepsOffTheSeaOfAnEarlierMapOfItsTerrain) {
  host.write("strait.r16", std::string("\1\0\0\0\1\0\1\0\0\0\1\0\1\0\0\0\1\0", 18));
  const std::string tube =
      "[[step]]\ngenerate = 'tube'\nparameters = { terrain = 'strait.r16', max_grade = 9, links = [[0, 1, 2, 1]] }\n";
  EXPECT_TRUE(cook(tube)->layer<Tubes>()->tubes()[0].found());
  EXPECT_THAT(
      problem("[[step]]\ngenerate = 'territories'\nparameters = { terrain = 'strait.r16', territories = 2 }\n" + tube),
      HasSubstr("(cell [0, 1]): the way on to the goal is blocked by the sea"));
}

TEST_F(Recipe, AStepThatCannotMoveSaysWhatToDo) {
  EXPECT_THAT(problem("[[step]]\nload = 'hut.csv'\nat = [1, 2, 3]"),
              ::testing::AllOf(HasSubstr(":4: error: a step can move only"), HasSubstr("[[place]]")));
  EXPECT_THAT(problem(ground + "at = [1, 2]"), HasSubstr(":5: error: 'at' must be [x, y, z]"));
  EXPECT_THAT(problem(ground + "layer = 'roads'"), HasSubstr(":5: error: step 'ground' gives no layer 'roads'"));
}

TEST_F(Recipe, ScatteredCopiesStandOnSuitableGroundClearOfRoadsAndEachOther) {
  host.write("road.map", MapWriter().road("Sidewalk", {{0, 0}, {100, -100}}).bytes());
  const std::string text = ground +
                           "[[step]]\nload = 'road.map'\nlayer = 'roads'\n"
                           "[[place]]\nobject = 'hut.csv'\nat = [60, 20]\n[[place]]\nobject = 'hut.csv'\nscale = 2\n"
                           "scatter = { count = 100, heights = [2, 8], area = [0, 90, 100, 10], clearance = 3, "
                           "variation = 0.25";
  const auto world = cook(text + " }");
  ASSERT_THAT(messages(world), ::testing::Not(::testing::ContainsRegex("warning|error")));
  const double road_reach = world->layer<Roads>()->templates()[0].width / 2 + 3;
  const Placements placed = world->placements();
  ASSERT_EQ(placed.size(), 101);
  for (std::size_t i = 1; i < placed.size(); ++i) {
    const Vec3d at = placed.transform(i).origin;
    EXPECT_NEAR(at.y, at.x / 10, 1e-9);
    EXPECT_NEAR(at.y, 5, 3);
    EXPECT_NEAR(at.z, 50, 40);
    EXPECT_NEAR(placed.transform(i).y.y, 2, 0.5);
    EXPECT_GE(std::abs(at.x - at.z) / std::sqrt(2), road_reach);
    for (std::size_t k = 0; k < i; ++k) EXPECT_GE(length(at - placed.transform(k).origin), 3);
  }
  EXPECT_NE(placed.transform(1).y, placed.transform(2).y);
  EXPECT_EQ(digest(*cook(text + ", seed = 1 }")), digest(*world));
  EXPECT_NE(digest(*cook(text + ", seed = 2 }")), digest(*world));
}

TEST_F(Recipe, AScatterThatFindsNoRoomOrIsMiswrittenSaysSo) {
  const auto with = [&](const std::string& keys) {
    return problem(ground + "[[place]]\nobject = 'hut.csv'\nscatter = { " + keys + " }");
  };
  EXPECT_THAT(with("count = 9, max_grade = 0.09"), HasSubstr(":7: warning: there was room for 0 of 9 copies"));
  EXPECT_THAT(with("count = 9000000, clearance = 200"), HasSubstr("room for 1 of 9000000 copies"));
  EXPECT_THAT(with("count = 9, area = [200, 0, 300, 50]"), HasSubstr(":7: error: there is no ground to scatter on"));
  EXPECT_THAT(with("count = 1.5"), HasSubstr("'count' must be a whole number"));
  EXPECT_THAT(with("count = 1, variation = 1"), HasSubstr("'variation' must be 0 or more, and below 1"));
  EXPECT_THAT(with("count = 1, height = [0, 1]"), HasSubstr("did you mean 'heights'?"));
}

/// Gives a layer that says how many placements its surroundings have.
class Counter final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Placements around(request.parameters.content("surroundings"));
    return Builder(host, "count").value("placements", std::uint64_t{around.size()}).seal();
  }
};

TEST_F(Recipe, AnyGeneratorThatDeclaresSurroundingsIsGivenThem) {
  HostOptions options = with_slope();
  options.linked_plugins.push_back(
      {"format = 1\nid = 'counter'\nversion = '1'\n[[generator]]\nname = 'count'\n"
       "[parameters.surroundings]\ntype = 'content'",
       plugin_entry<Counter>});
  TestHost own(options);
  own.write("hut.csv", "CreateMeshBuilder\nCube, 1\n");
  const std::string rest = "[[step]]\ngenerate = 'count'\n[[place]]\nobject = 'hut.csv'\nat = [[1, 2, 3], [4, 5, 6]]\n";
  own.write("good.toml", "format = 1\n" + ground + rest);
  const auto world = own.load<World>("good.toml");
  ASSERT_EQ(messages(world), "");
  EXPECT_EQ(world->layers().back().value<std::uint64_t>("placements"), 2);
  own.write("bad.toml", "format = 1\n" + ground + "parameters.ovr = 1\n" + rest);
  EXPECT_THAT(messages(own.load("bad.toml")), HasSubstr(":5: error: step 'ground': unknown parameter 'ovr'"));
}

/// Four fences run from north to south at x = 20, 40, 60 and 80, and each is declared in another way.
class Fences final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& /*request*/) override {
    Builder layer(host, "fences");
    layer.copy("wire", std::array{Vec2d{20, 0}, Vec2d{20, 50}, Vec2d{20, 100}});
    layer.copy("posts", std::array{Vec3d{40, 0, 0}, Vec3d{40, 0, 100}, Vec3d{60, 0, 0}, Vec3d{60, 0, 100}});
    layer.value("rails", std::array<std::uint16_t, 2>{0, 1}).value("runs", std::array<std::uint32_t, 2>{2, 2});
    layer.add("gate", *Builder(host, "gate").value("ends", std::array{80.F, 0.F, 0.F, 80.F, 0.F, 100.F}).seal());
    return layer.seal();
  }
};

TEST_F(Recipe, ScatteredCopiesKeepClearOfDeclaredLinesAndOfNothingBetweenThem) {
  HostOptions options = with_slope();
  options.linked_plugins.push_back({R"(format = 1
id = "fences"
version = "1"
generator = [{ name = "fences" }]
[types.fences]
arrays.wire = { scalar = "f64", width = 2, space = "line" }
arrays.posts = { scalar = "f64", width = 3, space = "point" }
arrays.rails = { scalar = "u16", width = 2, indexes = "posts", space = "line" }
arrays.runs = { scalar = "u32", width = 2, ranges = "posts", space = "line" }
children.gate = { type = "gate" }
[types.gate]
arrays.ends = { scalar = "f32", width = 6, space = "line" }
)",
                                    plugin_entry<Fences>});
  TestHost own(options);
  own.write("hut.csv", "CreateMeshBuilder\nCube, 1\n");
  own.write("a.toml", "format = 1\n" + ground +
                          "[[step]]\ngenerate = 'fences'\n"
                          "[[place]]\nobject = 'hut.csv'\nscatter = { count = 500, clearance = 2 }\n");
  const auto world = own.load<World>("a.toml");
  ASSERT_EQ(messages(world), "");
  double from_diagonal = 100;  // No line runs from the end of one fence to the start of the next.
  for (std::size_t i = 0; i < world->placements().size(); ++i) {
    const Vec3d at = world->placements().transform(i).origin;
    for (const double fence : {20, 40, 60, 80}) EXPECT_GE(std::abs(at.x - fence), 2);
    from_diagonal = std::min(from_diagonal, std::abs(at.x - (60 - at.z / 5)));
  }
  EXPECT_LT(from_diagonal, 1);
}

}  // namespace
}  // namespace wayside::testing
