#include <numbers>

#include <gmock/gmock.h>

#include <wayside/sdk/georeference.hpp>
#include <wayside/testing.hpp>

namespace wayside::sdk {
namespace {

constexpr double degree = std::numbers::pi / 180;

/// The stereographic projection of a sphere from its south pole, backwards.
Vec2d around_the_pole(Vec2d metres) {
  return {std::atan2(metres.x, -metres.y) / degree, 90 - 2 * std::atan(length(metres) / (2 * 6371000.0)) / degree};
}

/// 11 x 21 samples 50 m apart, and 0.1 degrees apart from `first`.
Georeference in_degrees(Vec2d first) {
  Georeference place = georeference_of_grid({11, 21, 50, 50, 1000, 2000}, first, {0.1, 0}, {0, -0.1});
  place.degrees = lattice_coordinates(place, 2);
  return place;
}

TEST(Georeference, AGridInDegreesIsLinearBothWays) {
  const Georeference place = in_degrees({7, 46});
  EXPECT_LT(length(*to_degrees(place, {1500, 2250}) - Vec2d{8, 45.5}), 1e-12);
  EXPECT_LT(length(*from_degrees(place, {8, 45.5}) - Vec2d{1500, 2250}), 1e-9);
  EXPECT_LT(length(to_coordinates(place, {1000, 2000}) - Vec2d{7, 46}), 1e-12);
  EXPECT_LT(length(from_coordinates(place, {7, 44}) - Vec2d{1000, 3000}), 1e-9);
}

TEST(Georeference, LongitudesWrapAtThe180thMeridian) {
  const Georeference place = in_degrees({179.5, -16});
  EXPECT_NEAR(to_degrees(place, {1500, 2000})->x, -179.5, 1e-12);
  EXPECT_NEAR(from_degrees(place, {-179.5, -16})->x, 1500, 1e-9);
}

TEST(Georeference, AProjectionOf1000KilometresAroundAPoleIsGoodToACentimetre) {
  Georeference place = georeference_of_grid({1001, 1001, 1000, 1000}, {-400e3, 450e3}, {1000, 0}, {0, -1000});
  for (const Vec2d point : lattice_coordinates(place, 17)) place.degrees.push_back(around_the_pole(point));
  for (const Vec2d point : {Vec2d{0, 0}, {1e6, 1e6}, {31e3, 970e3}, {400.1e3, 449e3}, {399e3, 12e3}}) {
    const Vec2d degrees = around_the_pole({point.x - 400e3, 450e3 - point.y});
    EXPECT_LT(length(*from_degrees(place, degrees) - point), 0.01);
    const Vec2d miss = *to_degrees(place, point) - degrees;
    EXPECT_LT(length(Vec2d{miss.x * std::cos(degrees.y * degree), miss.y}) * 111e3, 0.01);
  }
  EXPECT_FALSE(from_degrees(place, {20, -80}));
}

TEST(Georeference, WithoutDegreesOnlyTheSourcesCoordinatesAreKnown) {
  const Georeference place = georeference_of_grid({2, 2, 10, 10}, {500, 900}, {10, 0}, {0, -10});
  EXPECT_EQ(to_coordinates(place, {10, 10}), (Vec2d{510, 890}));
  EXPECT_FALSE(to_degrees(place, {0, 0}));
  EXPECT_FALSE(from_degrees(place, {0, 0}));
}

TEST(Georeference, ContentKeepsItAndNonsenseIsRefused) {
  testing::TestHost host;
  const Heightfield bare = *make_heightfield(host, {1, 1}, std::array{5.0F});
  const auto stored = [&](const Georeference& place) {
    Builder builder(host, bare);
    return georeference_of(*set_georeference(builder, place).seal());
  };
  EXPECT_FALSE(georeference_of(bare));
  Georeference place = in_degrees({7, 46});
  place.system = "GEOGCRS[]";
  EXPECT_EQ(stored(place)->system, place.system);
  EXPECT_EQ(stored(place)->corners, place.corners);
  EXPECT_EQ(stored(place)->coordinates, place.coordinates);
  EXPECT_EQ(stored(place)->degrees, place.degrees);
  for (const std::size_t points : {1U, 5U, 9U}) {
    place.degrees.resize(points);
    EXPECT_THROW(stored(place), Failure);
  }
  EXPECT_THROW(stored({}), Failure);
}

}  // namespace
}  // namespace wayside::sdk
