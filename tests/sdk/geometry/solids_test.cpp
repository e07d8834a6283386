// Boxes, joining meshes, and smooth normals.
#include "measures.hpp"

namespace wayside::testing {
namespace {

MeshData cube() { return *sdk::box({{-1, -1, -1}, {1, 1, 1}}); }

TEST(Boxes, ABoxIsClosedAndItsTextureIsInMetres) {
  const Box wanted{{1, 2, 3}, {3, 5, 8}};
  const MeshData mesh = *sdk::box(wanted);
  EXPECT_EQ(bounds(mesh), wanted);
  EXPECT_DOUBLE_EQ(volume(mesh), 30);
  EXPECT_DOUBLE_EQ(texture_area(mesh), 2 * (6 + 10 + 15));
  EXPECT_TRUE(is_faceted(mesh));
}

TEST(Boxes, ABeamReachesFromEndToEndInAnyDirection) {
  EXPECT_NEAR(volume(*sdk::beam({1, 1, 1}, {3, 4, 7}, 0.5, 2)), 7, 1e-5);
  EXPECT_EQ(bounds(*sdk::beam({}, {5, 0, 0}, 2, 1)), (Box{{0, -0.5, -1}, {5, 0.5, 1}}));
  EXPECT_EQ(bounds(*sdk::beam({}, {0, -5, 0}, 2, 1)), (Box{{-1, -5, -0.5}, {1, 0, 0.5}}));
}

TEST(Boxes, WhatHasNoVolumeIsRefused) {
  EXPECT_EQ(refusal(sdk::box({{0, 1, 0}, {1, 1, 1}})), "a box's size along Y must be above 0, but is 0");
  EXPECT_THAT(refusal(sdk::box({})), HasSubstr("along X"));
  EXPECT_THAT(refusal(sdk::beam({}, {}, 1, 1)), HasSubstr("has no length"));
  EXPECT_THAT(refusal(sdk::beam({}, {1, 0, 0}, -1, 1)), HasSubstr("width must be above 0"));
}

TEST(Append, AMirroredAndShearedCopyStillFacesOutwards) {
  MeshData mesh = cube();
  sdk::append(mesh, cube(), 3, {{-2, 0, 0}, {1, 1, 0}, {0, 0, 3}, {10, 0, 0}});
  EXPECT_NEAR(volume(mesh), 8 + 8 * 6, 1e-9);
  EXPECT_TRUE(is_faceted(mesh));
  EXPECT_THAT(mesh.surfaces, ::testing::ElementsAre(Surface{0, 12, 0}, Surface{12, 12, 3}));
}

TEST(Append, FillsInWhatOnlyOneMeshHas) {
  MeshData mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .colors = {{}, {}, {}}, .triangles = {{0, 1, 2}}};
  sdk::append(mesh, cube(), 1);
  EXPECT_EQ(mesh.normals.size(), 27U);
  EXPECT_EQ(mesh.normals[2], Vec3f());
  EXPECT_EQ(mesh.colors.at(26), (Color{1, 1, 1}));
  EXPECT_TRUE(mesh.light_uvs.empty());
  EXPECT_THAT(mesh.surfaces, ::testing::ElementsAre(Surface{0, 1, 0}, Surface{1, 12, 1}));
}

TEST(SmoothNormals, OnACubeTheyPointFromItsCentreHoweverItsFacesAreDivided) {
  const MeshData mesh = *sdk::smooth_normals(cube(), 1.6);
  ASSERT_EQ(mesh.positions.size(), 24U);
  for (std::size_t i = 0; i < 24; ++i) EXPECT_LT(length(mesh.normals[i] - unit(mesh.positions[i])), 1e-6);
}

TEST(SmoothNormals, AVertexOnACreaseIsSplitWithAllThatItHas) {
  // A tetrahedron, and a triangle with no area.
  const MeshData welded{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                        .uvs = {{0, 0}, {1, 0}, {0, 1}, {0, 0}},
                        .triangles = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}, {0, 1, 1}},
                        .surfaces = {{0, 5, 0, Shading::flat}}};
  MeshData mesh = *sdk::smooth_normals(welded);
  ASSERT_EQ(mesh.positions.size(), 12U);
  EXPECT_EQ(mesh.surfaces[0].shading, Shading::smooth);
  for (std::size_t i = 0; i < 12; ++i) EXPECT_EQ(mesh.uvs.at(i), (Vec2f{mesh.positions[i].x, mesh.positions[i].y}));
  mesh.triangles.pop_back();
  EXPECT_TRUE(is_faceted(mesh));
  EXPECT_NEAR(volume(mesh), 1 / 6.0, 1e-9);
}

TEST(SmoothNormals, ATowerIsRoundButKeepsItsRim) {
  const MeshData mesh = *sdk::smooth_normals(*sdk::extrude({sdk::circle(3, 16).points}, 0, 9));
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3d own = unit(facing(mesh, triangle));
    for (const std::uint32_t i : triangle) {
      const Vec3d radial{mesh.positions[i].x / 3, 0, mesh.positions[i].z / 3};
      EXPECT_LT(length(to_double(mesh.normals[i]) - (own.y == 0 ? radial : own)), 1e-5);
    }
  }
}

TEST(SmoothNormals, AConeMayHaveAnyNumberOfSides) {
  constexpr std::uint32_t sides = 60'000;
  MeshData cone{.positions = {{0, 1, 0}}};
  for (const Vec2d at : sdk::circle(1, sides).points) cone.positions.push_back(to_float({at.x, 0, -at.y}));
  for (std::uint32_t i = 0; i < sides; ++i) cone.add_triangle({0, 1 + i, 1 + (i + 1) % sides});
  const MeshData round = *sdk::smooth_normals(cone, 2);
  ASSERT_EQ(round.positions.size(), cone.positions.size());
  EXPECT_LT(length(round.normals[0] - Vec3f{0, 1, 0}), 1e-3);
  // At an angle of 0.1, each side of the tip is smoothed only with its neighbours to either hand.
  const MeshData pointed = *sdk::smooth_normals(cone, 0.1);
  for (const Triangle& triangle : pointed.triangles) {
    ASSERT_LT(length(to_double(pointed.normals[triangle[0]]) - unit(facing(pointed, triangle))), 0.02);
  }
}

TEST(SmoothNormals, AnUnsoundMeshIsRefused) {
  const auto said = [](const MeshData& mesh) { return refusal(sdk::smooth_normals(mesh)); };
  EXPECT_EQ(said({.positions = {{}, {}}, .triangles = {{0, 1, 2}}}), "a triangle uses vertex 2, but the mesh has 2");
  EXPECT_THAT(said({.positions = {{}, {}}, .uvs = {{}}}), HasSubstr("2 positions, but another array of 1"));
  EXPECT_THAT(said({.positions = {to_float({0, nan, 0})}}), HasSubstr("vertex 0 of the mesh is not finite"));
  EXPECT_THAT(said({.surfaces = {{0, 1}}}), HasSubstr("surfaces"));
  EXPECT_THAT(refusal(sdk::smooth_normals(cube(), 40)), HasSubstr("from 0 to pi radians, but is 40"));
}

}  // namespace
}  // namespace wayside::testing
