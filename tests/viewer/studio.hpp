// Drawing content that a test makes, and reading the picture.
#pragma once

#include <gtest/gtest.h>

#include <wayside/testing.hpp>
#include <wayside/world.hpp>

#include "offscreen.hpp"
#include "renderer.hpp"

namespace wayside::viewer {

inline constexpr Color red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1}, white{1, 1, 1}, black{0, 0, 0};

/// A material that looks the same in any light.
inline Material glowing(Color color) { return {.color = color, .emissive = white}; }

/// `x` and `y` are fractions of the picture, from its top left.
inline Pixel8 pixel_at(const Texture& picture, double x = 0.5, double y = 0.5) {
  const auto row = static_cast<std::size_t>(y * picture.height());
  return picture.pixels<std::uint8_t>()[row * picture.width() + static_cast<std::size_t>(x * picture.width())];
}

inline ::testing::AssertionResult looks(Pixel8 pixel, Color color, double tolerance = 3) {
  const std::array wanted{color.r * 255, color.g * 255, color.b * 255};
  bool close = true;
  for (std::size_t i = 0; i < wanted.size(); ++i) close = close && std::abs(pixel[i] - double{wanted[i]}) <= tolerance;
  return (close ? ::testing::AssertionSuccess() : ::testing::AssertionFailure())
         << ::testing::PrintToString(std::array{+pixel[0], +pixel[1], +pixel[2]}) << " against "
         << ::testing::PrintToString(wanted);
}

/// Unless a test moves it, the camera is at z = 1 and sees the square from -1 to 1 in the plane z = 0.
class Studio : public ::testing::Test {
 protected:
  static constexpr Size size{64, 64};

  /// Faces +Z.
  static MeshData square(float half = 1, float z = 0) {
    return {.positions = {{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}},
            .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
            .triangles = {{0, 1, 2}, {0, 2, 3}}};
  }

  /// One row of texels.
  Reference texture(const std::vector<Pixel8>& texels) {
    TextureBuilder<> builder(host, static_cast<std::uint32_t>(texels.size()), 1);
    std::copy(texels.begin(), texels.end(), builder.pixels().begin());
    return *make_reference(host, *builder.seal());
  }

  Reference object(const MeshData& mesh, const Material& material) {
    return *make_reference(host, *make_object(host, mesh, std::array{material}));
  }
  void place(const MeshData& mesh, const Material& material, const Transform& transform = {}) {
    world.placements.push_back({object(mesh, material), transform});
  }
  void place_wall(Color color) { place(square(9, -2), glowing(color)); }

  std::unique_ptr<Renderer> renderer_for(const Content& content) {
    const Reporter report = [this](const Diagnostic& problem) { problems.push_back(to_string(problem)); };
    return std::make_unique<Renderer>(host, make_subject(host, content, "content", report), report);
  }
  Texture shoot(Renderer& renderer, Patience patience = Patience::wait) {
    renderer.draw(Camera(renderer.subject(), camera, size.aspect()), display, size, patience);
    return renderer.canvas().read(host);
  }
  Texture shoot(const Content& content) { return shoot(*renderer_for(content)); }
  Texture shoot() { return shoot(*make_world(host, world)); }

  OffscreenContext context;
  /// Each scene holds only what its test places, so a bare railway gets no rails.
  testing::TestHost host{{.configuration = Configuration{.plugins = {{"railway-model", {.enabled = false}}}}}};
  WorldData world;
  CameraOptions camera{.position = Vec3d{0, 0, 1}, .look_at = Vec3d(), .vertical_angle = std::numbers::pi / 2};
  Display display;
  std::vector<std::string> problems;
};

}  // namespace wayside::viewer
