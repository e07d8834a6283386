// The tube tool, on level ground 200 m square that a gap splits into west and east.
#include "tube_tool.hpp"

#include "huts.hpp"
#include "studio.hpp"
#include "tube_recipe.hpp"

namespace wayside::viewer {
namespace {

class Tubing : public Studio {
 protected:
  Tubing() {
    camera = {
        .position = Vec3d{100, 100, 100.01}, .look_at = Vec3d{100, 0, 100}, .vertical_angle = std::numbers::pi / 2};
  }

  Heightfield make_terrain() {
    const HeightGrid grid{21, 21, 10, 10};
    std::vector<float> heights(grid.size());
    for (std::uint32_t row = 0; row < grid.height; ++row) heights[grid.index(17, row)] = Heightfield::no_data;
    return *make_heightfield(host, grid, heights);
  }
  void point_at(double x, double z) { tool.aim({x, 50, z + 50}, {0, -1, -1}); }
  void click_at(double x, double z) {
    point_at(x, z);
    tool.click();
  }
  bool says(std::string_view text) { return tool.status().ends_with(text); }
  Pixel8 middle() {
    const auto renderer = renderer_for(terrain);
    renderer->set_props(tool.pieces());
    return pixel_at(shoot(*renderer));
  }

  Heightfield terrain = make_terrain();
  Reporter fail = [](const Diagnostic& problem) { ADD_FAILURE() << to_string(problem); };
  TubeTool tool{host, terrain, terrain, fail};
};

TEST_F(Tubing, TubeFollowsTheMouseAndIsRedWithNoRoute) {
  const Pixel8 ground = middle();
  tool.scale_width(4);
  click_at(21, 99);
  point_at(149, 102);
  EXPECT_TRUE(says("130 m, click to place")) << tool.status();
  const Pixel8 pale = middle();
  EXPECT_GT(pale[2], ground[2] + 50);

  click_at(191, 101);
  EXPECT_TRUE(says("0 placed: no route")) << tool.status();
  EXPECT_TRUE(tool.status().starts_with("the way on to the goal is blocked by no-data\n")) << tool.status();
  const Pixel8 tinted = middle();
  EXPECT_GT(tinted[0], 3 * std::max(tinted[1], tinted[2]));
  tool.undo();
  EXPECT_EQ(middle(), ground);
}

TEST_F(Tubing, PlacedTubeIsInTheWayAtAnyWidthUntilItIsUndone) {
  click_at(101, 1);
  click_at(101, 199);
  ASSERT_TRUE(says("1 placed: click the ground to start")) << tool.status();
  for (int round = 0; round < 2; ++round) {
    click_at(51, 101);
    point_at(149, 101);
    EXPECT_TRUE(says("no route")) << tool.status();
    tool.undo();
    if (round == 0) tool.scale_width(2);
  }
  tool.undo();
  click_at(51, 101);
  point_at(149, 101);
  EXPECT_TRUE(says("0 placed: 100 m, click to place")) << tool.status();
}

TEST_F(Tubing, ClickOffTheGroundStartsNothing) {
  click_at(-30, 101);
  click_at(170, 101);
  EXPECT_FALSE(tool.dragging());
}

TEST_F(Tubing, GroundThatTheDraggedTubeCannotReachIsColoured) {
  const auto look = [&](double x) {
    point_at(51, 51);
    const auto renderer = renderer_for(terrain);
    renderer->set_props(tool.pieces());
    return pixel_at(shoot(*renderer), x / 200, 0.8);
  };
  const Pixel8 west = look(80);
  const Pixel8 east = look(190);
  tool.toggle_networks();
  EXPECT_NE(look(80), west);
  EXPECT_NE(look(190), east);
  click_at(21, 21);
  EXPECT_EQ(look(80), west);
  EXPECT_NE(look(190), east);
  tool.toggle_networks();
  EXPECT_EQ(look(190), east);
}

TEST_F(Tubing, SavedRecipeLaysTheSameTubesRoundWhatTheFileHolds) {
  for (const auto& [name, bytes] : hut_files()) host.write(name, bytes);
  host.write("my \"huts\".toml", host.read("huts.toml"));
  const Request file{.source = "my \"huts\".toml", .parameters = {{"encoding", "utf-8"}}};
  const World world = *host.load<World>(file);
  TubeTool huts(host, world, *world.layer<Heightfield>(), fail);
  const auto click = [&](double x, double z) {
    huts.aim({x, 100, z}, {0, -1, 0});
    huts.click();
  };
  click(46, 104);
  click(154, 95);
  EXPECT_FALSE(huts.hits_airlock({42, 100, 100}, {0, -1, 0})) << "it has its tube";
  huts.scale_width(0.5);
  click(100, 20);
  click(100, 180);
  ASSERT_EQ(huts.placed().size(), 2U) << huts.status();
  EXPECT_EQ(huts.placed()[0].goal, (TubeEnd{{16, 10}, -std::numbers::pi / 2, 3}));
  EXPECT_GT(huts.placed()[0].tube.length(), 125) << "round the middle hut";
  EXPECT_GT(huts.placed()[1].tube.length(), 220) << "round that tube, and a hut at its end";

  host.write("saved.toml", tube_recipe(file, huts.placed()));
  const auto saved = host.load<World>("saved.toml");
  ASSERT_EQ(testing::messages(saved), "");
  EXPECT_EQ(saved->placements().size(), 3U);
  for (std::size_t i = 0; i < 2; ++i) {
    const Tube again = Tubes(saved->layers().at(2 + i)).tubes().at(0);
    EXPECT_EQ(digest(again.object()), digest(huts.placed()[i].tube.object()));
  }
  EXPECT_TRUE(free_airlocks(*saved, terrain).empty());
}

TEST_F(Tubing, ASavedRecipeFindsAPathThatWasGivenFromTheWorkingFolder) {
  const Request viewed{.source = "maps/hills.asc", .parameters = {{"replace", "mods/a.toml"}}};
  ASSERT_EQ(RecipeFile(viewed).save(host, {}), "hills.tubes.toml");
  const std::string line = "replace = \"" + native_file_system()->working_folder() + "/mods/a.toml\"\n";
  EXPECT_TRUE(host.read("maps/hills.tubes.toml").ends_with(line)) << host.read("maps/hills.tubes.toml");
}

}  // namespace
}  // namespace wayside::viewer
