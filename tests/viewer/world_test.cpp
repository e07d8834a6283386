// Cameras, railways and the life of blocks.
#include <future>

#include <wayside/plugin.hpp>

#include "studio.hpp"

namespace wayside::viewer {
namespace {

class Worlds : public Studio {
 protected:
  /// A straight line that runs north from the origin.
  static RailwayData line(double metres) { return {.rails = {{0, {{.start = 0, .end = metres, .run = metres}}}}}; }
  /// Across the track at the driver's height, facing the driver.
  static Transform board_at(double position) { return Transform::translation({0, 2.7, -position}); }
};

TEST_F(Worlds, ThePictureIsTheSameAThousandKilometresOut) {
  const Transform tilted = Transform::rotation({0, 0, 1}, 0.3);
  place(square(0.013F), glowing(red), tilted);
  camera.position = Vec3d{0, 0, 0.03125};
  const Texture here = shoot();
  const Vec3d far{1e6, 0, -1e6};
  world.placements[0].transform = Transform::translation(far) * tilted;
  camera.position = *camera.position + far;
  camera.look_at = far;
  EXPECT_TRUE(looks(pixel_at(here), red));
  EXPECT_EQ(digest(shoot()), digest(here));
}

TEST_F(Worlds, AnythingIsFramedWholeAndLargeWhateverItsSize) {
  camera = {};
  for (const float half : {0.01F, 3.0F, 40'000.0F}) {
    world.placements.clear();
    place(square(half), glowing(red), Transform::translation({5000, 70, 0}));
    const Texture picture = shoot();
    Box covered;
    for (std::uint32_t y = 0; y < picture.height(); ++y) {
      for (std::uint32_t x = 0; x < picture.width(); ++x) {
        if (looks(picture.pixels<std::uint8_t>()[y * picture.width() + x], red))
          covered.add(Vec3d{1.0 * x, 1.0 * y, 0});
      }
    }
    EXPECT_GT(std::min(covered.min.x, covered.min.y), 0) << half;
    EXPECT_LT(std::max(covered.max.x, covered.max.y), 63) << half;
    EXPECT_GT(std::max(covered.size().x, covered.size().y), 50) << half;
  }
}

TEST_F(Worlds, ATextureIsShownUprightAndUnlit) {
  TextureBuilder<> quarters(host, 8, 8);
  for (std::size_t i = 0; i < 64; ++i) {
    quarters.pixels()[i] = i % 8 < 4 && i / 8 < 4 ? Pixel8{255, 0, 0, 255} : Pixel8{0, 0, 255, 255};
  }
  camera = {};
  const Texture picture = shoot(*quarters.seal());
  EXPECT_TRUE(looks(pixel_at(picture, 0.25, 0.25), red));
  EXPECT_TRUE(looks(pixel_at(picture, 0.75, 0.25), blue));
  EXPECT_TRUE(looks(pixel_at(picture, 0.25, 0.75), blue));
}

TEST_F(Worlds, OnceCancelledNothingMoreIsBuiltOrPainted) {
  place_wall(red);
  const std::stop_source stop;
  const Reporter fail = [](const Diagnostic& problem) { ADD_FAILURE() << to_string(problem); };
  const Subject subject = make_subject(host, *make_world(host, world), "world", fail, {.cancel = stop.get_token()});
  Renderer built(host, subject, fail);
  Renderer unbuilt(host, subject, fail);
  EXPECT_TRUE(looks(pixel_at(shoot(built)), red));

  stop.request_stop();
  EXPECT_THROW(shoot(built), Failure);
  EXPECT_FALSE(looks(pixel_at(built.canvas().read(host)), red));
  EXPECT_THROW(shoot(unbuilt), Failure);
  EXPECT_EQ(unbuilt.statistics().live_blocks, 0U);
}

TEST_F(Worlds, ContentWithNoShapeIsRefused) { EXPECT_THROW(shoot(*make_bytes(host, "words")), Failure); }

TEST_F(Worlds, ARailwayOnTerrainIsSeenWholeUnlessARideIsAskedFor) {
  const Heightfield ground = *make_heightfield(host, {2, 2}, std::array<float, 4>{});
  const Subject subject{.kind = "world", .railway = *make_railway(host, line(100)), .terrain = ground};
  EXPECT_EQ(Camera(subject, {}, 1).mode(), Camera::Mode::orbit);
  EXPECT_EQ(Camera(subject, {.track_position = 5}, 1).mode(), Camera::Mode::ride);
}

TEST_F(Worlds, ARailwayIsSeenFromItsFirstStopOrTheStationAskedFor) {
  RailwayData data = line(2000);
  data.stations = {{.name = "Marker", .track_position = 10},
                   {.name = "Upper Mill", .track_position = 100, .stops = {{150}}},
                   {.name = "Mill", .track_position = 900, .stops = {{950}}}};
  world.layers = {*make_railway(host, data)};
  place(square(), glowing(blue), board_at(145));
  place(square(), glowing(red), board_at(155));
  place(square(), glowing(green), board_at(955));
  camera = {};
  EXPECT_TRUE(looks(pixel_at(shoot()), red));
  for (const char* name : {"mill", "3"}) {
    camera.station = name;
    EXPECT_TRUE(looks(pixel_at(shoot()), green)) << name;
  }
  camera.station = "Harbour";
  EXPECT_THROW(shoot(), Failure);
}

TEST_F(Worlds, FogAndTheBackgroundAreThoseOfTheTrackPosition) {
  RailwayData data = line(2000);
  data.fog = {{100, {1, 0, 20, {0, 0, 1}}}, {200, {}}};
  data.backgrounds = {{0, texture({{255, 0, 0, 255}})}, {1000, texture({{0, 255, 0, 255}})}};
  world.layers = {*make_railway(host, data)};
  place(square(), glowing(red), board_at(60));
  camera = {.track_position = 50};
  const Texture foggy = shoot();
  EXPECT_TRUE(looks(pixel_at(foggy), {0.5, 0, 0.5}));
  EXPECT_TRUE(looks(pixel_at(foggy, 0.1), blue));
  camera.track_position = 990;
  EXPECT_TRUE(looks(pixel_at(shoot()), red));
  camera.track_position = 1010;
  EXPECT_TRUE(looks(pixel_at(shoot()), green));
}

TEST_F(Worlds, LegacySceneryIsGoneOnceItsBlockIsPassedButAFreeCameraSeesIt) {
  RailwayData data = line(2000);
  data.disposal = Disposal::legacy;
  world.layers = {*make_railway(host, data)};
  world.placements = {{object(square(40), glowing(red)), board_at(300), {0, 0, 25}},
                      {object(square(40), glowing(green)), board_at(310)}};
  camera = {.track_position = 20};
  EXPECT_TRUE(looks(pixel_at(shoot()), red));
  camera.track_position = 200;
  EXPECT_TRUE(looks(pixel_at(shoot()), green));
  camera = {.position = board_at(200).origin, .angle = Vec2d()};
  EXPECT_TRUE(looks(pixel_at(shoot()), red));
}

TEST_F(Worlds, RidingALongLineKeepsBlocksAndMemoryLevel) {
  world.layers = {*make_railway(host, line(30'000))};
  for (int metres = 0; metres < 30'000; metres += 100) {
    place(square(), {.texture = texture(std::vector<Pixel8>(256, {9, 9, 9, 255}))}, board_at(metres));
  }
  const auto renderer = renderer_for(*make_world(host, world));
  std::optional<std::size_t> level;
  for (int metres = 150; metres < 29'000; metres += 500) {
    camera = {.track_position = metres};
    shoot(*renderer);
    if (metres < 2000) continue;
    // A block for each 100 m, from 800 m behind to 600 m ahead.
    const Statistics figures = renderer->statistics();
    ASSERT_EQ(figures.live_blocks, 14U) << metres;
    ASSERT_EQ(figures.drawn_blocks, 6U) << metres;
    level = level.value_or(figures.bytes);
    ASSERT_EQ(figures.bytes, level) << metres;
  }
}

/// Gives a red texel, once the test lets it.
class SlowLoader final : public v1::IPlugin {
 public:
  static std::promise<void>& gate() {
    static std::promise<void> promise;
    return promise;
  }
  Result<Content> load(v1::IHost& host, const Request& /*request*/) override {
    gate().get_future().wait();
    TextureBuilder<> texel(host, 1, 1);
    texel.pixels()[0] = {255, 0, 0, 255};
    return texel.seal();
  }
};

TEST_F(Worlds, AFrameDoesNotWaitForATextureWhichAppearsOnceItHasLoaded) {
  constexpr const char* manifest = R"(
    format = 1
    id = "slow"
    version = "1.0.0"
    description = "Textures that take their time"
    [[loader]]
    kind = "texture"
    extensions = ["slow"]
  )";
  testing::TestHost slow({.linked_plugins = {{manifest, plugin_entry<SlowLoader>}}});
  slow.write("/a.slow", "x");
  place_wall(green);
  place(square(), {.emissive = white, .texture = *slow.register_content({.source = "/a.slow", .kind = "texture"})});
  const Reporter fail = [](const Diagnostic& problem) { ADD_FAILURE() << to_string(problem); };
  SlowLoader::gate() = {};
  Renderer renderer(slow, make_subject(slow, *make_world(slow, world), "world", fail), fail);

  EXPECT_TRUE(looks(pixel_at(shoot(renderer, Patience::draw_without)), green));
  EXPECT_EQ(renderer.statistics().loading_textures, 1U);
  SlowLoader::gate().set_value();
  EXPECT_TRUE(looks(pixel_at(shoot(renderer)), red));
  EXPECT_EQ(renderer.statistics().loading_textures, 0U);
}

TEST_F(Worlds, EachSignalShowsItsOwnSectionsAspect) {
  RailwayData data = line(2000);
  data.sections = {{0, {0, 1}}, {100, {0, 1}}};
  world.layers = {*make_railway(host, data)};
  AnimationBuilder program;
  const Part lamp{.states = {object(square(), glowing(red)), object(square(), glowing(green))},
                  .state_function = program.variable("section").end_function()};
  const Reference signal = *make_reference(
      host, *make_animated_object(host, *make_object(host, MeshData()), *program.seal(host), std::array{lamp}));
  world.placements = {{signal, board_at(60) * Transform::translation({-2, 0, 0}), {}, Role::signal, 0},
                      {signal, board_at(60) * Transform::translation({2, 0, 0}), {}, Role::signal, 1}};
  camera = {.track_position = 50};
  const Texture picture = shoot();
  EXPECT_TRUE(looks(pixel_at(picture, 0.25), red)) << "the camera's train is in section 0";
  EXPECT_TRUE(looks(pixel_at(picture, 0.75), green));
}

TEST_F(Worlds, WireframeBlocksAndOverlayEachChangeThePicture) {
  place(square(0.8F), glowing(red));
  const auto renderer = renderer_for(*make_world(host, world));
  const std::string plain = digest(shoot(*renderer));
  for (bool* toggle : {&display.wireframe, &display.blocks, &display.overlay}) {
    *toggle = true;
    EXPECT_NE(digest(shoot(*renderer)), plain);
    *toggle = false;
    EXPECT_EQ(digest(shoot(*renderer)), plain);
  }
}

}  // namespace
}  // namespace wayside::viewer
