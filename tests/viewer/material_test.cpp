// Each field of a material, as pixels.
#include "studio.hpp"

namespace wayside::viewer {
namespace {

using Materials = Studio;

constexpr Pixel8 red_texel{255, 0, 0, 255}, green_texel{0, 255, 0, 255}, clear_blue{0, 0, 255, 0};

TEST_F(Materials, ABackFaceIsHiddenUnlessItIsTwoSided) {
  place_wall(green);
  const Transform about = Transform::rotation({0, 1, 0}, std::numbers::pi);
  place(square(), glowing(red), about);
  EXPECT_TRUE(looks(pixel_at(shoot()), green));
  place(square(), {.color = blue, .emissive = white, .two_sided = true}, about);
  EXPECT_TRUE(looks(pixel_at(shoot()), blue));
}

TEST_F(Materials, AMirroredObjectKeepsItsFrontWhetherSmallOrLarge) {
  for (const std::size_t vertices : {4U, 5000U}) {
    MeshData mesh = square();
    mesh.positions.resize(vertices);
    mesh.uvs.resize(vertices);
    world.placements.clear();
    place(mesh, {.emissive = white, .texture = texture({red_texel, red_texel, green_texel, green_texel})},
          {.x = {-1, 0, 0}});
    const Texture picture = shoot();
    EXPECT_TRUE(looks(pixel_at(picture, 0.25), green)) << vertices;
    EXPECT_TRUE(looks(pixel_at(picture, 0.75), red)) << vertices;
  }
}

TEST_F(Materials, AClearTexelIsSeeThroughAndLeavesNoFringeNearOrFar) {
  place_wall(green);
  std::vector<Pixel8> fine(512, clear_blue);
  for (std::size_t i = 0; i < fine.size(); i += 2) fine[i] = red_texel;
  place(square(), {.emissive = white, .texture = texture(fine)});
  const Texture far = shoot();
  EXPECT_TRUE(looks(pixel_at(far), {0.5, 0.5, 0}, 65)) << "half covered, give or take one sample of four";
  EXPECT_EQ(pixel_at(far)[2], 0);

  world.placements.pop_back();
  place(square(), {.emissive = white, .texture = texture({red_texel, clear_blue})});
  const Texture near = shoot();
  EXPECT_TRUE(looks(pixel_at(near, 0.25), red));
  EXPECT_TRUE(looks(pixel_at(near, 0.75), green));
  for (const Pixel8& pixel : near.pixels<std::uint8_t>()) ASSERT_EQ(pixel[2], 0);
}

TEST_F(Materials, AnOpaqueOneIgnoresAlpha) {
  place_wall(green);
  place(square(),
        {.color = {1, 1, 1, 0.2F}, .emissive = white, .texture = texture({clear_blue}), .blend = Blend::opaque});
  EXPECT_TRUE(looks(pixel_at(shoot()), blue));
}

TEST_F(Materials, PanesBlendFromFarToNearInWhateverOrderTheyArePlaced) {
  place(square(1, 0), glowing({1, 0, 0, 0.5}));
  place(square(1, -1), {.emissive = white, .texture = texture({{0, 0, 255, 128}})});
  place_wall(green);
  EXPECT_TRUE(looks(pixel_at(shoot()), {0.5, 0.25, 0.25}));
  std::reverse(world.placements.begin(), world.placements.end());
  EXPECT_TRUE(looks(pixel_at(shoot()), {0.5, 0.25, 0.25}));
}

TEST_F(Materials, TheFacesOfOneSurfaceAreSortedToo) {
  MeshData panes = square();
  for (const Vec3f corner : square(1, -1).positions) panes.positions.push_back(corner);
  panes.uvs.clear();
  panes.triangles.insert(panes.triangles.end(), {{4, 5, 6}, {4, 6, 7}});
  panes.colors.assign(4, {1, 0, 0, 0.5});
  panes.colors.resize(8, {0, 0, 1, 0.5});
  place(panes, glowing(white));
  place_wall(green);
  EXPECT_TRUE(looks(pixel_at(shoot()), {0.5, 0.25, 0.25}));
}

TEST_F(Materials, AnAdditiveGlowIsAtHalfStrengthAtItsHalfDistance) {
  place_wall(green);
  place(square(), {.color = red, .emissive = white, .blend = Blend::additive});
  EXPECT_TRUE(looks(pixel_at(shoot()), {1, 1, 0}));
  world.placements.pop_back();
  place(square(), {.color = red, .emissive = white, .blend = Blend::additive, .glow = {1, 4}});
  EXPECT_TRUE(looks(pixel_at(shoot()), {0.5, 1, 0}));
}

TEST_F(Materials, DecalsLieOnDistantGroundInTheirOrder) {
  const Transform ground = Transform::translation({2e5, 0, 0}) * Transform::rotation({1, 0, 0}, -1.4);
  place(square(300), {.color = blue, .emissive = white, .draw_order = 2}, ground);
  place(square(1200), {.color = red, .emissive = white, .draw_order = 1}, ground);
  place(square(3000), glowing(green), ground);
  camera = {.position = Vec3d{2e5, 1500, 4000}, .look_at = Vec3d{2e5, 0, 0}};
  const Texture picture = shoot();
  for (const double x : {0.45, 0.5, 0.55}) EXPECT_TRUE(looks(pixel_at(picture, x), blue));
  for (const double x : {0.25, 0.3, 0.35, 0.7}) EXPECT_TRUE(looks(pixel_at(picture, x), red));
  EXPECT_TRUE(looks(pixel_at(picture, 0.05), green));
}

TEST_F(Materials, LightFollowsGivenNormalsAndOtherwiseTheFace) {
  RailwayData line{.rails = {{0, {{.start = 0, .end = 100, .run = 100}}}}};
  line.ambience = {
      .ambient_light = {0.2F, 0.2F, 0.2F}, .directional_light = {0.5, 0.5, 0.5}, .light_direction = {0, 0, -1}};
  world.layers = {*make_railway(host, line)};
  const auto grey = [&](Vec3f normal, Shading shading, Color emissive = black) {
    MeshData mesh = square();
    mesh.normals.assign(4, normal);
    mesh.surfaces = {{0, 2, 0, shading}};
    world.placements.clear();
    place(mesh, {.emissive = emissive});
    return pixel_at(shoot());
  };
  EXPECT_TRUE(looks(grey({0, 0.8F, 0.6F}, Shading::smooth), {0.5, 0.5, 0.5}));
  EXPECT_TRUE(looks(grey({0, 0.8F, 0.6F}, Shading::flat), {0.7F, 0.7F, 0.7F}));
  EXPECT_TRUE(looks(grey({}, Shading::smooth), {0.7F, 0.7F, 0.7F}));
  EXPECT_TRUE(looks(grey({0, 1, 0}, Shading::smooth, {0.3F, 0, 0}), {0.5, 0.2F, 0.2F}));
}

TEST_F(Materials, EachWrapModeContinuesTheTextureItsOwnWay) {
  MeshData mesh = square();
  for (Vec2f& uv : mesh.uvs) uv.x *= 2;
  const auto second_copy = [&](Wrap wrap) {
    world.placements.clear();
    place(mesh,
          {.emissive = white, .texture = texture({red_texel, red_texel, green_texel, green_texel}), .wrap_u = wrap});
    const Texture picture = shoot();
    return std::pair(pixel_at(picture, 0.625), pixel_at(picture, 0.875));
  };
  EXPECT_EQ(second_copy(Wrap::repeat), std::pair(red_texel, green_texel));
  EXPECT_EQ(second_copy(Wrap::clamp), std::pair(green_texel, green_texel));
  EXPECT_EQ(second_copy(Wrap::mirror), std::pair(green_texel, red_texel));
}

TEST_F(Materials, ANightTextureShowsInTheDarkAndALightMapMultiplies) {
  MeshData mesh = square();
  mesh.light_uvs.assign(4, {0.75, 0.5});
  place(mesh, {.emissive = white,
               .texture = texture({red_texel}),
               .night_texture = texture({green_texel}),
               .light_map = texture({{0, 0, 0, 255}, {128, 128, 128, 255}})});
  EXPECT_TRUE(looks(pixel_at(shoot()), {0.5, 0, 0}));
  display.night = true;
  EXPECT_TRUE(looks(pixel_at(shoot()), {0, 0.5, 0}));
}

TEST_F(Materials, ATextureThatFailsIsReportedAndLeftOff) {
  host.write("/broken.png", "not a picture");
  place(square(), {.color = red,
                   .emissive = white,
                   .texture = *host.register_content({.source = "/broken.png", .kind = "texture"})});
  EXPECT_TRUE(looks(pixel_at(shoot()), red));
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_TRUE(problems[0].starts_with("/broken.png")) << problems[0];
}

TEST_F(Materials, AnAnimatedTextureShowsTheFrameForTheTimeAndRestsAfterItsPlays) {
  TextureBuilder<> frames(host, 1, 1, 2);
  frames.pixels(0)[0] = red_texel;
  frames.pixels(1)[0] = green_texel;
  frames.animate(std::array{1.0F, 0.5F}, 2);
  place(square(), {.emissive = white, .texture = *make_reference(host, *frames.seal())});
  const auto renderer = renderer_for(*make_world(host, world));
  for (const auto& [time, color] : {std::pair(0.9, red), {1.2, green}, {1.6, red}, {3.1, green}}) {
    display.clock = time;
    EXPECT_TRUE(looks(pixel_at(shoot(*renderer)), color)) << time;
  }
}

}  // namespace
}  // namespace wayside::viewer
