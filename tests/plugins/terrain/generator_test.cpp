#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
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

}  // namespace
}  // namespace wayside::testing
