// The viewer draws the example's layer, by way of the example's `model` generator.
#include "support/paths.hpp"
#include "viewer/studio.hpp"

namespace wayside::viewer {
namespace {

TEST_F(Studio, DrawsTheWiresOfAPowerLine) {
  Host with_example({.plugin_folders = {testing::build_folder() / "tests/examples"},
                     .user_plugins = false,
                     .configuration = Configuration()});
  const Parameters span{{"route", Numbers{{-40, 0, 40, 0}, 2}}};
  const Content line = *with_example.generate({.kind = "power-lines", .parameters = span});
  const Reporter report = [](const Diagnostic& problem) { ADD_FAILURE() << to_string(problem); };
  Renderer renderer(with_example, make_subject(with_example, line, "line", report), report);

  // The top wire hangs from 24 m, and sags by 4% of 80 m. It is nearly black, against the sky.
  camera.position = Vec3d{0, 20.8, 1};
  camera.look_at = Vec3d{0, 20.8, 0};
  const Texture picture = shoot(renderer);
  EXPECT_TRUE(looks(pixel_at(picture), black, 40));
  EXPECT_FALSE(looks(pixel_at(picture, 0.5, 0.2), black, 40));
}

}  // namespace
}  // namespace wayside::viewer
