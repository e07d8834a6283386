// The code of docs/geometry.md.
#include <wayside/object.hpp>
#include <wayside/testing.hpp>

#include "measures.hpp"

namespace wayside::testing {
namespace {

class GeometryPage : public ::testing::Test {
 protected:
  TestHost host;
  /// It rises by 1 in 10 to the east.
  const Heightfield ground = *make_heightfield(host, {2, 2, 1000, 1000}, std::array{0.0F, 100.0F, 0.0F, 100.0F});
};

TEST_F(GeometryPage, APylonIsMadeOfBoxes) {
  const std::array materials{Material{.name = "concrete"}, Material{.name = "steel"}};

  MeshData pylon = *sdk::box({.min = {-2, -1, -2}, .max = {2, 0, 2}});
  sdk::append(pylon, *sdk::beam({0, 0, 0}, {0, 20, 0}, 0.5, 0.5), 1);  // With material 1.
  sdk::append(pylon, *sdk::beam({-4, 18, 0}, {4, 18, 0}, 0.25, 0.25), 1);
  const Object object = *make_object(host, pylon, materials);

  EXPECT_NEAR(volume(pylon), 16 + 5 + 0.5, 1e-6);
  EXPECT_EQ(object.mesh().bounds(), (Box{{-4, -1, -2}, {4, 20, 2}}));
}

TEST_F(GeometryPage, AHouseHasACourtyard) {
  const sdk::Polygon plan{.outline = {{500, 300}, {530, 300}, {530, 320}, {500, 320}},
                          .holes = {{{510, 305}, {520, 305}, {520, 315}, {510, 315}}}};
  const Vec3d origin{500, sdk::ground_height(ground, {500, 300}), 300};
  const Result<MeshData> house = sdk::extrude(plan, origin.y, origin.y + 12, {.origin = origin, .roof_material = 1});

  EXPECT_NEAR(origin.y, 50, 1e-9);
  EXPECT_NEAR(volume(*house), (600 - 100) * 12, 1e-6);
}

TEST_F(GeometryPage, AWireSags) {
  const Vec3d from{0, 18, 0};
  const Vec3d to{100, 18, 0};

  std::vector<Vec3d> span = *sdk::resample(std::array{from, to}, 5);
  for (Vec3d& point : span) point.y -= length(point - from) * length(to - point) / 1000;
  const MeshData wire = *sdk::sweep(sdk::circle(0.02, 6), span, {.origin = from});

  EXPECT_NEAR(span.at(10).y, 18 - 2.5, 1e-9);
  // A parabola with a small sag d over a span s is s + 8 * d * d / (3 * s) long.
  EXPECT_NEAR(volume(wire), 1.5 * std::sqrt(3) * 0.02 * 0.02 * (100 + 8 * 2.5 * 2.5 / 300), 1e-5);
}

TEST_F(GeometryPage, ARoadLiesOnTheGround) {
  const Line line{{100, 0, 100}, {200, 0, 100}, {200, 0, 150}};
  const Vec3d origin = line.front();

  const sdk::Profile ribbon{.points = {{-3, 0}, {3, 0}}, .closed = false};
  const MeshData flat = *sdk::sweep(ribbon, line, {.origin = origin, .tile = {6, 10}});
  const MeshData road = *sdk::drape(flat, ground, 0.05, origin);

  EXPECT_NEAR(area(road), 6 * 150 * std::sqrt(1.01), 1e-3);
  EXPECT_NEAR(bounds(road).min.y, 10.05, 1e-5);
}

}  // namespace
}  // namespace wayside::testing
