#include <fstream>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST_F(Recipe, AHigherPriorityGeneratorTakesOverAndObjectsStandOnItsGround) {
  const auto world = cook("title = 'Huts'\n" + ground +
                          "[[place]]\nobject = 'hut.csv'\nat = [[20, 50], [70, 10]]\nyaw = 90\nscale = 2\n"
                          "[[place]]\nobject = { source = 'HUT.csv', encoding = 'cp932' }\nat = [1, 2, 3]\n");
  ASSERT_EQ(messages(world), "");
  EXPECT_EQ(world.plugin(), "recipe");
  EXPECT_EQ(world->title(), "Huts");
  const Placements placed = world->placements();
  ASSERT_EQ(placed.size(), 3);
  EXPECT_LT(length(placed.transform(0).origin - Vec3d{20, 2, 50}), 1e-9);
  EXPECT_LT(length(placed.transform(1).point({1, 0, 0}) - Vec3d{70, 7, 8}), 1e-9);
  EXPECT_EQ(placed.transform(2).origin, (Vec3d{1, 2, 3}));
  EXPECT_EQ(placed[2].reference.source(), "/hut.csv");
  EXPECT_EQ(placed[2].reference.parameters().text("encoding"), "cp932");
}

TEST_F(Recipe, AStepMayTakeFromALaterOneAndReplacesTheLayerThatItChanged) {
  const auto world = cook("[[step]]\ngenerate = 'terrain'\nparameters = { over = { step = 'ground' } }\n" + ground);
  ASSERT_THAT(kinds(*world), ElementsAre("heightfield"));
  EXPECT_EQ(world->layer<Heightfield>()->sample(0, 0), 5);
}

TEST_F(Recipe, WhatIsPlacedOrSaidNotToMergeStaysOutOfTheLayers) {
  const auto world =
      cook(ground +
           "merge = false\n[[step]]\nname = 'hut'\nload = 'hut.csv'\n[[step]]\nload = 'hut.csv'\nas = 'object'\n"
           "[[place]]\nobject = { step = 'hut' }\nat = [9, 0, 0]\n");
  EXPECT_TRUE(world->layers().empty());
  ASSERT_EQ(world->placements().size(), 2);
  EXPECT_EQ(world->placements().transform(0), Transform());
  EXPECT_EQ(world->placements()[1].reference.source(), "/hut.csv");
}

TEST_F(Recipe, ChainsTheBundledGeneratorsIntoOneWorldWithOneGround) {
  const auto world = cook(R"(
    [[step]]
    name = "island"
    generate = "terrain"
    plugin = "terrain"
    parameters = { width = 33, height = 33, cell_size = [10, 10], relief = 6 }
    [[step]]
    name = "roads"
    generate = "roads"
    parameters = { terrain = { step = "island" }, tile_size = 100 }
    [[step]]
    generate = "tube"
    parameters = { terrain = { step = "roads", layer = "terrain" }, links = [[2, 2, 9, 5]], max_grade = 2 }
    [[step]]
    name = "map"
    generate = "territories"
    parameters = { terrain = { step = "island" }, territories = 3, sea_level = -100 }
    [[step]]
    generate = "water-routes"
    parameters = { map = { step = "map" } })");
  EXPECT_THAT(kinds(*world), ElementsAre("heightfield", "roads", "tubes", "water-routes"));
}

TEST_F(Recipe, TakesASageMapsTerrainAndLoadsAFileWithDottedKeys) {
  std::ostringstream map;
  map << std::ifstream("sdk/samples/sage/valley.map", std::ios::binary).rdbuf();
  host.write("maps/valley.map", map.str());
  const auto world = cook(
      "[[step]]\nname = 'map'\nload = 'maps/valley.map'\n"
      "[[step]]\ngenerate = 'terrain'\nparameters.over = { step = 'map', layer = 'terrain' }\n");
  EXPECT_THAT(kinds(*world), ElementsAre("roads", "heightfield"));
  EXPECT_EQ(world->layer<Heightfield>()->sample(0, 0), host.load<Heightfield>("maps/valley.map")->sample(0, 0) + 5);

  host.write("flat.r16", std::string(32, '\0'));
  const auto tube = cook(
      "[[step]]\ngenerate = 'tube'\n[step.parameters]\nlinks = [[0, 0, 3, 0]]\n"
      "terrain = { source = 'flat.r16', cell_size = [68.3, 92.6] }\n");
  EXPECT_EQ(tube->layer<Heightfield>()->grid().cell_z, 92.6);
}

TEST_F(Recipe, TwoLayersOfOneKindAddUpInTheReport) {
  host.write("flat.r16", std::string(32, '\0'));
  const std::string tube = "[[step]]\ngenerate = 'tube'\nparameters = { terrain = 'flat.r16', mesh = false, links = ";
  const auto world = cook(tube + "[[0, 0, 3, 0]] }\n" + tube + "[[0, 1, 1, 1], [0, 3, 2, 3]] }\n");
  const std::string report(host.encode({.source = "x.json", .input = *world})->chars());
  EXPECT_THAT(report, ::testing::AllOf(HasSubstr("\"width\":4,"), HasSubstr("\"tubes\":3"), HasSubstr("\"length\":3.0"),
                                       HasSubstr("\"length\":2.0")));
}

TEST_F(Recipe, AnUnknownKeyOrAWrongTypeNamesItsLine) {
  EXPECT_EQ(problem("[[step]]\ngenerat = 'terrain'"),
            "/recipe.toml:3: error: unknown key 'generat'; did you mean 'generate'?\n");
  EXPECT_THAT(problem("[[steps]]\ngenerate = 'terrain'"),
              HasSubstr(":2: error: unknown key 'steps'; did you mean 'step'?"));
  EXPECT_THAT(problem("[step]\ngenerate = 'terrain'"), HasSubstr(":2: error: begin each step with the line [[step]]"));
  EXPECT_THAT(problem("[[step]]\ngenerate = 7"), HasSubstr(":3: error: 'generate' must be some text in quotes"));
  EXPECT_THAT(problem("[[step]]\nname = 'x'"), HasSubstr(":2: error: a step needs either load"));
  EXPECT_THAT(problem(ground + "merge = 'no'"), HasSubstr(":5: error: 'merge' must be true or false"));
  EXPECT_THAT(problem(ground + ground), HasSubstr(":6: error: an earlier step is named 'ground' too"));
  EXPECT_THAT(problem("[[step]]\n\ngenerate = terrain"), HasSubstr(":4: error: this is not valid TOML"));
  EXPECT_THAT(problem("[[place]]\nobject = 'hut.csv'\nat = [[1, 2], [3]]"),
              HasSubstr(":4: error: the lists in 'at' must be equally long"));
  EXPECT_THAT(problem("[[place]]\nobject = 'hut.csv'\nat = [1]"), HasSubstr(":4: error: 'at' must be [x, z]"));
}

TEST_F(Recipe, AFaultFoundByTheHostNamesTheLineThatCausedIt) {
  EXPECT_THAT(problem("[[step]]\ngenerate = 'teraine'"),
              HasSubstr(":3: error: step 'teraine': there is no generator 'teraine'; did you mean 'terrain'?"));
  EXPECT_THAT(problem(ground + "[step.parameters]\nseed = 1\nreleif = 2"),
              HasSubstr(":7: error: step 'ground': unknown parameter 'releif'; did you mean 'relief'?"));
  EXPECT_THAT(problem(ground + "plugin = 'terrain'\n[step.parameters]\nseed = 'x'"),
              HasSubstr(":7: error: step 'ground': parameter 'seed' must be a whole number"));
  EXPECT_THAT(problem("[[step]]\nload = 'gone.csv'"),
              HasSubstr(":3: error: step 'gone.csv': /gone.csv: there is no such file"));
  EXPECT_THAT(problem("[[place]]\nobject = 'gone.csv'\nat = [0, 0, 0]"),
              HasSubstr(":3: error: cannot place 'gone.csv': there is no such file"));
  EXPECT_THAT(problem(ground + "[[place]]\nobject = 'hut.csv'\nat = [[1, 1], [-1, 1]]"),
              HasSubstr(":7: error: there is no ground under position 2"));
}

TEST_F(Recipe, AMissingStepOrLayerOrACycleIsNamed) {
  const std::string taker = "[[step]]\nname = 'top'\ngenerate = 'terrain'\nparameters.over = ";
  EXPECT_THAT(problem(ground + taker + "{ step = 'grond' }"),
              HasSubstr(":8: error: no step is named 'grond'; did you mean 'ground'?"));
  EXPECT_THAT(problem(ground + taker + "{ step = 'ground', layer = 'terain' }"),
              HasSubstr(":8: error: step 'ground' gives no layer 'terain'; did you mean 'terrain'?"));
  EXPECT_THAT(problem(ground + "parameters.over = { step = 'top' }\n" + taker + "{ step = 'ground' }"),
              HasSubstr(":9: error: these steps each wait for the next: ground -> top -> ground"));
  EXPECT_THAT(problem("[[step]]\nload = 'recipe.toml'"), HasSubstr("the chain leads back to itself"));
  host.write("inner.toml", "format = 1\n" + ground);
  EXPECT_THAT(problem("[[step]]\nname = 'w'\nload = 'inner.toml'\n" + taker + "{ step = 'w' }"),
              HasSubstr("not 'world'; to take one layer of a world, add layer"));
}

TEST_F(Recipe, NeedsAFormatThatItKnowsAndLeavesOtherTomlAlone) {
  host.write("r.toml", ground);
  EXPECT_THAT(messages(host.load("r.toml")), HasSubstr(":1: error: a recipe begins with the line: format = 1"));
  host.write("r.toml", "format = 2\nnew_thing = 1\n" + ground);
  EXPECT_THAT(messages(host.load("r.toml")), HasSubstr("needs a later version of Wayside"));
  host.write("r.toml", "format = 1\n[[loader]]\nkind = 'object'\n");
  EXPECT_EQ(host.probe({"r.toml"}).status(), Status::declined);
  host.write("r.toml",
             "\xEF\xBB\xBF"
             "format = 1\r[[step]]\r\ngenerate = 'terrain'\r");
  EXPECT_EQ(messages(host.load("r.toml")), "");
}

}  // namespace
}  // namespace wayside::testing
