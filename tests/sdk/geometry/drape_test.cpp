// Laying lines and meshes on the ground, checked against the heightfield's own queries.
#include <wayside/testing.hpp>

#include "measures.hpp"

namespace wayside::testing {
namespace {

class Drape : public ::testing::Test {
 protected:
  /// From (1000, -500) to (1070, -452).
  Heightfield rough(const std::vector<std::size_t>& holes = {}) {
    const HeightGrid grid{8, 7, 10, 8, origin.x, origin.z};
    std::vector<float> heights(grid.size());
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = static_cast<float>(i * i % 13);
    for (const std::size_t i : holes) heights[i] = Heightfield::no_data;
    return *make_heightfield(host, grid, heights);
  }
  static double height(const Heightfield& ground, Vec3d at) {
    return ground.height_at(std::clamp(at.x, 1000.0, 1070.0), std::clamp(at.z, -500.0, -452.0)).value();
  }

  TestHost host;
  const Vec3d origin{1000, 0, -500};
};

TEST_F(Drape, ALineLiesOnTheGroundBetweenItsPointsAndBeyondTheEdge) {
  const Heightfield ground = rough();
  const Line line{{970, 99, -510}, {1063, 0, -459}, {1063, 0, -459}, {1010, 0, -460}, {1010, 0, -530}};
  const Line draped = *sdk::drape(line, ground, 0.5);
  double run = 0;
  for (std::size_t i = 1; i < draped.size(); ++i) {
    const Vec3d way = draped[i] - draped[i - 1];
    run += std::hypot(way.x, way.z);
    for (const double part : {0.0, 0.3, 0.8, 1.0}) {
      const Vec3d at = draped[i - 1] + way * part;
      EXPECT_NEAR(at.y, height(ground, at) + 0.5, 1e-6);
    }
  }
  EXPECT_NEAR(run, std::hypot(93, 51) + std::hypot(53, 1) + 70, 1e-9);
}

TEST_F(Drape, ALineThroughSamplesGetsEachOnce) {
  // It crosses the diagonal of each of three cells.
  EXPECT_EQ(sdk::drape(Line{origin, {1030, 0, -476}}, rough())->size(), 4U + 3U);
}

TEST_F(Drape, ALineMayRunAlongTheRimOfNoDataButNotOverIt) {
  const Heightfield ground = rough({3 * 8 + 3});
  EXPECT_TRUE(sdk::drape(Line{{1020, 0, -500}, {1020, 0, -452}}, rough({3 * 8 + 1})));
  EXPECT_THAT(refusal(sdk::drape(Line{{1000, 0, -474}, {1070, 0, -474}}, ground)), HasSubstr("no data under the line"));
  EXPECT_TRUE(std::isnan(sdk::ground_height(ground, {1031, -475})));
  EXPECT_EQ(refusal(sdk::drape(Line{{}, {}}, Heightfield())), "the ground has no samples");
}

TEST_F(Drape, AMeshKeepsItsPlanTextureAndMaterialsAndLosesItsWalls) {
  const Heightfield ground = rough();
  const sdk::Polygon plan{{{990, -495}, {1064, -505}, {1030, -480}, {1050, -455}}};
  const MeshData flat = *sdk::extrude(plan, 0, 3, {origin, {4, 5}, false, 2});
  const MeshData mesh = *sdk::drape(flat, ground, 0.25, origin);
  EXPECT_NEAR(area_from_above(mesh), area_from_above(flat), 1e-3);
  EXPECT_THAT(mesh.surfaces, ::testing::ElementsAre(Surface{0, static_cast<std::uint32_t>(mesh.triangles.size()), 2}));
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3d middle = (corner(mesh, triangle, 0) + corner(mesh, triangle, 1) + corner(mesh, triangle, 2)) / 3.0;
    EXPECT_NEAR(middle.y, height(ground, origin + middle) + 0.25, 1e-4);
  }
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    EXPECT_LT(length(mesh.uvs[i] - Vec2f{mesh.positions[i].x / 4, mesh.positions[i].z / 5}), 1e-4);
  }
}

TEST_F(Drape, ADecalLosesTheSixTrianglesAroundASampleWithNoData) {
  MeshData mesh;
  const sdk::Decal crossed{.corners{{{1000, -500}, {1070, -452}, {1070, -500}, {1000, -452}}}};
  sdk::add_decal(mesh, crossed, rough({3 * 8 + 3}), 0, origin).value();
  EXPECT_NEAR(area_from_above(mesh), 70 * 48 - 6 * 40, 1e-3);
  EXPECT_TRUE(make_mesh(host, mesh));
  EXPECT_THAT(refusal(sdk::add_decal(mesh, {.anchor{nan, 0}}, rough())), HasSubstr("not finite"));
}

}  // namespace
}  // namespace wayside::testing
