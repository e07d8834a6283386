#include <random>

#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/testing.hpp>

namespace wayside {
namespace {

constexpr float hole = Heightfield::no_data;

class Heightfields : public ::testing::Test {
 protected:
  Heightfield make(const HeightGrid& grid, const std::vector<float>& heights) {
    return *make_heightfield(host, grid, heights);
  }
  double between(double low, double high) { return low + (high - low) * static_cast<double>(random()) / 4294967296.0; }

  testing::TestHost host;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 random{7};
};

// Moeller and Trumbore's test, on every triangle.
std::optional<double> nearest_hit(const Heightfield& ground, Vec3d from, Vec3d way) {
  std::optional<double> nearest;
  const auto test = [&](Vec3d a, Vec3d b, Vec3d c) {
    const Vec3d p = cross(way, c - a);
    const Vec3d q = cross(from - a, b - a);
    const double scale = 1 / dot(b - a, p);
    const double u = dot(from - a, p) * scale;
    const double v = dot(way, q) * scale;
    const double distance = dot(c - a, q) * scale;
    if (u >= 0 && v >= 0 && u + v <= 1 && distance >= 0) nearest = std::min(distance, nearest.value_or(distance));
  };
  for (std::uint32_t row = 0; row + 1 < ground.height(); ++row) {
    for (std::uint32_t column = 0; column + 1 < ground.width(); ++column) {
      const Vec3d south_west = ground.position(column, row + 1);
      const Vec3d north_east = ground.position(column + 1, row);
      test(ground.position(column, row), south_west, north_east);
      test(ground.position(column + 1, row + 1), south_west, north_east);
    }
  }
  return nearest;
}

TEST_F(Heightfields, TheDiagonalRunsFromSouthWestToNorthEast) {
  const Heightfield ground = make({2, 2}, {0, 8, 8, 0});
  EXPECT_EQ(ground.height_at(0.5, 0.5), 8);
  EXPECT_EQ(ground.height_at(0.25, 0.25), 4);
  EXPECT_EQ(ground.height_at(0.75, 0.75), 4);
}

TEST_F(Heightfields, HeightAndNormalHoldInOblongCellsFarFromTheOrigin) {
  // The plane y = x / 2 + z / 4, from the grid's origin.
  const Heightfield ground = make({3, 2, 2, 8, 1e6, -2e6}, {0, 1, 2, 2, 3, 4});
  const auto point = ground.ground_at(1e6 + 3.5, -2e6 + 7);
  ASSERT_TRUE(point);
  EXPECT_DOUBLE_EQ(point->position.y, 3.5);
  EXPECT_LT(length(point->normal - unit(Vec3d{-0.5, 1, -0.25})), 1e-12);
  EXPECT_EQ(point->column, 1U);
  EXPECT_EQ(point->row, 0U);
}

TEST_F(Heightfields, ThereIsNoHeightOffTheGrid) {
  const Heightfield ground = make({2, 2}, {1, 1, 1, 1});
  EXPECT_EQ(ground.height_at(1, 1), 1);
  for (const double x : {-0.01, 1.01, 1e300, double{hole}}) EXPECT_FALSE(ground.height_at(x, 0.5)) << x;
  EXPECT_FALSE(Heightfield().height_at(0, 0));
  EXPECT_FALSE(make({1, 2}, {1, 1}).height_at(0, 0));
}

TEST_F(Heightfields, NoDataRemovesItsTrianglesButNotTheirNeighboursRims) {
  const Heightfield ground = make({3, 2, 68.3, 92.6}, {hole, 2, hole, 2, 2, hole});
  EXPECT_FALSE(ground.height_at(10, 10));
  EXPECT_FALSE(ground.height_at(69, 10));
  EXPECT_EQ(ground.height_at(60, 80), 2);
  EXPECT_EQ(ground.height_at(68.3, 40), 2);
  EXPECT_EQ(ground.height_at(68.3 / 2, 92.6 / 2), 2);
}

TEST_F(Heightfields, StatisticsLeaveNoDataOut) {
  const HeightStatistics found = make({2, 2}, {hole, -3, 4, 5}).statistics();
  EXPECT_EQ(found.min, -3);
  EXPECT_EQ(found.max, 5);
  EXPECT_EQ(found.mean, 2);
  EXPECT_EQ(found.no_data, 1U);
  EXPECT_TRUE(std::isnan(make({1, 1}, {hole}).statistics().mean));
}

TEST_F(Heightfields, RaysMeetWhatATestOfEveryTriangleFinds) {
  std::vector<float> heights(std::size_t{9} * 7);
  for (float& height : heights) height = random() % 12 == 0 ? hole : static_cast<float>(between(0, 6));
  const Heightfield ground = make({9, 7, 3, 5, -10, 40}, heights);
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec3d from{between(-30, 30), between(-4, 15), between(20, 90)};
    const Vec3d way = unit(Vec3d{between(-12, 16), between(0, 6), between(38, 72)} - from);
    const auto expected = nearest_hit(ground, from, way);
    const auto hit = ground.cast_ray(from, way * 3.0);
    ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
    if (!hit) continue;
    ++hits;
    EXPECT_LT(length(hit->position - (from + way * *expected)), 1e-6) << i;
  }
  EXPECT_GT(hits, 400);
  EXPECT_LT(hits, 950);
}

TEST_F(Heightfields, RaysAlongGridLinesAndThroughSamplesDoNotSlipThrough) {
  const Heightfield ground = make({3, 3, 0.1, 0.3}, {0, 0, 0, 0, 1, 0, 0, 0, 0});
  for (const Vec3d way : {Vec3d{0, -1, 0}, {0.01, -1, 0}, {0, -1, -0.1}, {0.01, -1, -0.03}, {0.01, -1, 0.03}}) {
    const auto hit = ground.cast_ray(ground.position(1, 1) - way * 5.0, way);
    ASSERT_TRUE(hit);
    EXPECT_LT(length(hit->position - ground.position(1, 1)), 1e-9);
  }
}

TEST_F(Heightfields, ARayStopsAtItsReachAndNeedsADirection) {
  const Heightfield ground = make({2, 2}, {0, 0, 0, 0});
  EXPECT_TRUE(ground.cast_ray({0.5, 10, 0.2}, {0, -1, 0}, 10.1));
  EXPECT_FALSE(ground.cast_ray({0.5, 10, 0.2}, {0, -1, 0}, 9.9));
  EXPECT_FALSE(ground.cast_ray({0.5, 10, 0.2}, {0, 1, 0}));
  EXPECT_FALSE(ground.cast_ray({0.5, 10, 0.2}, {}));
  EXPECT_FALSE(ground.cast_ray({hole, 10, 0.2}, {0, -1, 0}));
}

TEST_F(Heightfields, SealingRefusesWhatQueriesCouldNotTrust) {
  const std::vector<float> four(4);
  EXPECT_EQ(make_heightfield(host, {2, 3}, four).status(), Status::invalid);
  EXPECT_EQ(make_heightfield(host, {2, 2, 0, 1}, four).status(), Status::invalid);
  EXPECT_EQ(make_heightfield(host, {0, 2}, {}).status(), Status::invalid);
  EXPECT_EQ(make_heightfield(host, {1, 1}, std::array{std::numeric_limits<float>::infinity()}).status(),
            Status::invalid);
  EXPECT_EQ(Builder(host, make({2, 2}, four)).value("width", 3U).seal().status(), Status::invalid);
}

}  // namespace
}  // namespace wayside
