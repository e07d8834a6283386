// The tube tool, on level ground 200 m square that a gap splits into west and east.
#include "tube_tool.hpp"

#include "studio.hpp"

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
  TubeTool tool{host, terrain, [](const Diagnostic& problem) { ADD_FAILURE() << to_string(problem); }};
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

}  // namespace
}  // namespace wayside::viewer
