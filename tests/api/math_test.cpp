#include <numbers>

#include <gtest/gtest.h>

#include <wayside/math.hpp>

namespace wayside {
namespace {

constexpr double tolerance = 1e-12;

TEST(Transform, AQuarterTurnAboutYTakesZToXBeforeTheOuterMove) {
  const Transform both = Transform::translation({10, 0, 0}) * Transform::rotation({0, 1, 0}, std::numbers::pi / 2);
  EXPECT_LT(length(both.point({0, 0, 1}) - Vec3d{11, 0, 0}), tolerance);
  EXPECT_LT(length(both.direction({1, 0, 0}) - Vec3d{0, 0, -1}), tolerance);
}

TEST(Transform, NormalsStaySquareToAStretchedOrMirroredSurface) {
  const Transform squashed{.x = {-2, 0, 0}};
  EXPECT_TRUE(squashed.mirrors());
  EXPECT_LT(length(squashed.normal({1, 1, 0}) - Vec3d{-1, 2, 0} / std::sqrt(5.0)), tolerance);
  EXPECT_EQ(squashed.normal({}), Vec3d());
}

TEST(Transform, ABoxGrowsAroundItsTurnedCornersAndAnEmptyOneStaysEmpty) {
  const Transform turn = Transform::rotation({0, 1, 0}, std::numbers::pi / 4);
  EXPECT_LT(length(turn.box({{-1, 0, -1}, {1, 3, 1}}).max - Vec3d{std::numbers::sqrt2, 3, std::numbers::sqrt2}),
            tolerance);
  EXPECT_TRUE(turn.box({}).empty());
}

}  // namespace
}  // namespace wayside
