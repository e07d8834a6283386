#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/sdk/terrain.hpp>
#include <wayside/testing.hpp>

namespace wayside::testing {
namespace {

Outcome<Heightfield> generate(Parameters parameters) {
  if (!parameters.contains("width")) parameters.set("width", 40).set("height", 30);
  return TestHost().generate<Heightfield>({.kind = "terrain", .parameters = std::move(parameters)});
}

double steepest_step(const Heightfield& ground) {
  double steepest = 0;
  for (std::size_t i = ground.width(); i < ground.heights().size(); ++i) {
    steepest = std::max<double>(steepest, std::abs(ground.heights()[i] - ground.heights()[i - ground.width()]));
  }
  return steepest;
}

TEST(TerrainGenerator, SpansExactlyTheReliefAboveTheBase) {
  const Heightfield ground = *generate({{"base", -20}, {"relief", 70}, {"cell_size", Numbers{{5, 8}}}});
  EXPECT_EQ(ground.grid(), (HeightGrid{40, 30, 5, 8}));
  EXPECT_EQ(ground.statistics().min, -20);
  EXPECT_EQ(ground.statistics().max, 50);
}

TEST(TerrainGenerator, TheSeedAloneDecidesTheBytes) {
  EXPECT_EQ(digest(*generate({{"seed", 5}})), digest(*generate({{"seed", 5}})));
  EXPECT_NE(digest(*generate({{"seed", 5}})), digest(*generate({{"seed", 6}})));
}

TEST(TerrainGenerator, SmallerFeaturesMakeSteeperGround) {
  EXPECT_GT(steepest_step(*generate({{"feature_size", 40}})), 2 * steepest_step(*generate({{"feature_size", 2000}})));
}

TEST(TerrainGenerator, AnIslandsRimLiesAtTheBase) {
  const Heightfield ground = *generate({{"island", 1}, {"base", -5}});
  for (std::uint32_t row = 0; row < 30; ++row) EXPECT_EQ(std::max(ground.sample(0, row), ground.sample(39, row)), -5);
  EXPECT_EQ(ground.statistics().max, 95);
}

TEST(TerrainGenerator, OneSampleIsAtTheBaseAndTooManyAreRefused) {
  EXPECT_EQ(generate({{"width", 1}, {"height", 1}, {"base", 3}})->sample(0, 0), 3);
  EXPECT_EQ(generate({{"width", 1000000}, {"height", 1000000}}).status(), Status::over_limit);
}

TEST(TerrainGenerator, AHillHasItsHeightInTheMiddleAndStaysInItsOval) {
  const Heightfield ground = *generate({{"relief", 0}, {"base", 2}, {"hills", Numbers{{200, 100, 160, 100, 30}, 5}}});
  EXPECT_EQ(ground.sample(20, 10), 32);
  EXPECT_EQ(ground.statistics().max, 32);
  for (std::uint32_t row = 0; row < 30; ++row) {
    for (std::uint32_t column = 0; column < 40; ++column) {
      const double out = length(Vec2d{(column - 20.0) / 8, (row - 10.0) / 5});
      EXPECT_EQ(ground.sample(column, row) > 2, out < 1 - 1e-9) << column << ", " << row;
    }
  }
  EXPECT_NE(ground.sample(16, 10), ground.sample(24, 10));
}

TEST(TerrainGenerator, AFlatIsLevelAndItsBanksKeepNearTheirSlope) {
  const Heightfield ground =
      *generate({{"relief", 0}, {"flats", Numbers{{100, 100, 300, 100, 40, 10}, 6}}, {"bank_slope", 0.2}});
  for (std::uint32_t column = 10; column <= 30; ++column) {
    for (std::uint32_t row = 8; row <= 12; ++row) EXPECT_EQ(ground.sample(column, row), 10);
    EXPECT_NEAR(ground.sample(column, 14), 6, 2);
    EXPECT_EQ(ground.sample(column, 23), 0);
  }
}

TEST(TerrainGenerator, AShapeWithNoWidthIsRefused) {
  EXPECT_NE(messages(generate({{"hills", Numbers{{0, 0, 0, 9, 9}, 5}}})).find("row 1 of parameter 'hills'"),
            std::string::npos);
  EXPECT_NE(messages(generate({{"flats", Numbers{{0, 0, 9, 9, -1, 9}, 6}}})).find("row 1 of parameter 'flats'"),
            std::string::npos);
}

TEST(TerrainGenerator, OnlyGroundWithASeaLevelHasABeachAndASeaBed) {
  const Vec3f up{0, 1, 0};
  const sdk::TerrainColors coast(*generate({{"sea_level", 20}}));
  const sdk::TerrainColors inland(*generate({}));
  EXPECT_GT(coast.at(5, up).b, coast.at(5, up).g);
  EXPECT_GT(coast.at(20.5F, up).r, coast.at(20.5F, up).g);
  EXPECT_NEAR(coast.at(30, up).r, inland.at(30, up).r, 1e-6);
  EXPECT_GT(inland.at(5, up).g, std::max(inland.at(5, up).r, inland.at(5, up).b));
}

}  // namespace
}  // namespace wayside::testing
