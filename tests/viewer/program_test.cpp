// `wayside render` and `wayside view`, run as a user runs them.
#include <wayside/tubes.hpp>

#include "child.hpp"
#include "huts.hpp"
#include "studio.hpp"
#include "support/caps.hpp"

namespace wayside::viewer {
namespace {

constexpr const char* valley = "sdk/samples/railway/Route/valley.csv";

/// A green wall, and in front of it a card whose left half is red and whose right half is the colour key.
constexpr std::string_view keyed_card = R"(
[MeshBuilder]
Vertex -9, 9, 1
Vertex 9, 9, 1
Vertex 9, -9, 1
Vertex -9, -9, 1
Face 0, 1, 2, 3
Color 0, 255, 0
EmissiveColor 255, 255, 255
[MeshBuilder]
Vertex -1, 1, 0
Vertex 1, 1, 0
Vertex 1, -1, 0
Vertex -1, -1, 0
Face 0, 1, 2, 3
EmissiveColor 255, 255, 255
Load halves.png
Transparent 0, 0, 255
Coordinates 0, 0, 0
Coordinates 1, 1, 0
Coordinates 2, 1, 1
Coordinates 3, 0, 1
)";

using Words = std::vector<std::string>;

class Program : public ::testing::Test {
 protected:
  void SetUp() override {
    TextureBuilder<> halves(host, 2, 1);
    halves.pixels()[0] = {255, 0, 0, 255};
    halves.pixels()[1] = {0, 0, 255, 255};
    host.save({.source = folder / "halves.png", .input = *halves.seal()}).value();
    std::ofstream(folder / "card.b3d") << keyed_card;
  }

  /// `settings` are for env(1).
  static Words wayside(const Words& arguments, const Words& settings = {}) {
    Words command{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
    command.insert(command.end(), settings.begin(), settings.end());
    command.push_back(program("wayside"));
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
  }

  Texture render(const std::string& file, Words options = {}) {
    const std::string output = folder / (std::to_string(++pictures) + ".png");
    options.insert(options.begin(), {"render", file, "-o", output, "--size", "96x64"});
    Child child(wayside(options));
    EXPECT_EQ(child.wait(), 0);
    EXPECT_EQ(child.errors(), "");
    return *host.load<Texture>(output);
  }

  /// What it printed, on failing with `status`.
  static std::string refusal(int status, const Words& arguments, const Words& settings = {}) {
    Child child(wayside(arguments, settings));
    EXPECT_EQ(child.wait(), status) << child.errors();
    return child.errors();
  }

  /// What rendering to old.png printed, on failing after the shell commands in `limits`. Mesa's threads each take
  /// address space, so their number is fixed.
  std::string refusal_under(const std::string& limits, const std::string& file) {
    Child child({"bash", "-c", limits + R"(LP_NUM_THREADS=1 exec "$@")", "-", program("wayside"), "render", file, "-o",
                 folder / "old.png", "--size", "96x64", "--jobs", "1"});
    EXPECT_EQ(child.wait(), 1) << child.errors();
    return child.errors();
  }

  const Words face_on{"--camera", "0,0,1", "--look-at", "0,0,0", "--fov", "90"};
  testing::ScratchFolder folder;
  Host host{{.user_plugins = false, .configuration = Configuration()}};
  int pictures = 0;
};

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

TEST_F(Program, ATrainNeedsARailwayUnlessItIsTheFileItself) {
  const std::string railcar = "sdk/samples/railcar";
  const std::string output = folder / "x.png";
  EXPECT_NE(digest(render(railcar, {"--view", "cab"})), digest(render(railcar, {"--view", "cab", "--speed", "90"})));
  EXPECT_TRUE(holds(refusal(2, {"render", folder / "card.b3d", "--train", railcar, "-o", output}), "need a railway"));
  EXPECT_TRUE(holds(refusal(1, {"render", valley, "--train", "no-such-train", "-o", output}), "no-such-train"));
  EXPECT_TRUE(holds(refusal(2, {"render", valley, "--view", "roof", "-o", output}), "cab, panel or outside"));
}

TEST_F(Program, AKeyedTexelIsSeeThroughAndTheTextureIsNotMirrored) {
  const Texture picture = render(folder / "card.b3d", face_on);
  ASSERT_EQ(picture.width(), 96U);
  ASSERT_EQ(picture.height(), 64U);
  EXPECT_TRUE(looks(pixel_at(picture, 0.35), red));
  EXPECT_TRUE(looks(pixel_at(picture, 0.65), green));
  for (const Pixel8& pixel : picture.pixels<std::uint8_t>()) ASSERT_EQ(pixel[2], 0);
}

TEST_F(Program, FromBehindOnlyTheNeutralSkyAndGroundShow) {
  const Texture picture = render(folder / "card.b3d", {"--camera", "0,0,-3", "--angle", "180,0"});
  EXPECT_GT(pixel_at(picture, 0.5, 0.1)[2], pixel_at(picture, 0.5, 0.9)[2]);
  for (const Pixel8& pixel : picture.pixels<std::uint8_t>()) ASSERT_LT(std::abs(pixel[0] - pixel[1]), 40);
}

TEST_F(Program, AnAnimationIsWhereItsFormulaPutsItAtEachTime) {
  std::ofstream(folder / "slide.animated") << "[Object]\nStates = card.b3d\nTranslateXFunction = time / 60\n";
  const auto at = [&](const char* time) {
    Words options = face_on;
    options.insert(options.end(), {"--time", time});
    return render(folder / "slide.animated", options);
  };
  EXPECT_TRUE(looks(pixel_at(at("0"), 0.35), red));
  const Texture later = at("0:01:00");
  EXPECT_TRUE(looks(pixel_at(later, 0.35), green));
  EXPECT_TRUE(looks(pixel_at(later, 0.65), red));
}

TEST_F(Program, TheGroundShowsBetweenThePalesOfTheSampleFence) {
  constexpr Color ground{0.47F, 0.48F, 0.45F};
  const Texture picture =
      render("sdk/samples/hut/hut.b3d", {"--camera", "3,1.2,3.5", "--look-at", "3,0.5,2", "--fov", "20"});
  const auto pixels = picture.pixels<std::uint8_t>();
  const auto gaps = std::count_if(pixels.begin(), pixels.end(),
                                  [&](Pixel8 pixel) { return static_cast<bool>(looks(pixel, ground)); });
  EXPECT_GT(gaps, std::ssize(pixels) / 4);
  EXPECT_LT(gaps, std::ssize(pixels) * 3 / 4);
  for (const Pixel8& pixel : pixels) ASSERT_LE(pixel[2], pixel[1]);
}

TEST_F(Program, TheSampleBarrierIsAcrossTheRoadOnlyForTheFirstTenSeconds) {
  constexpr Color horizon{0.8F, 0.84F, 0.88F};
  const auto at = [&](const char* time) {
    return pixel_at(render("sdk/samples/crossing/crossing.animated",
                           {"--camera", "2,1,3", "--angle", "0,0", "--fov", "1", "--time", time}),
                    0.5, 0.49);
  };
  EXPECT_FALSE(looks(at("5"), horizon, 10));
  EXPECT_TRUE(looks(at("15"), horizon, 10));
}

TEST_F(Program, TheSampleRouteIsSeenFromItsFirstStop) {
  const Railway railway = *host.load<World>(valley)->layer<Railway>();
  const std::string usual = digest(render(valley));
  EXPECT_EQ(digest(render(valley, {"--track", std::to_string(railway.stations()[0].stops.at(0).position)})), usual);
  EXPECT_NE(digest(render(valley, {"--station", "2"})), usual);
}

TEST_F(Program, BadOptionsAreWrongUsageAndWriteNothing) {
  const std::string output = folder / "never.png";
  for (const auto& [option, value] : {std::pair("--size", "0x10"),
                                      {"--size", "640"},
                                      {"--camera", "1,2"},
                                      {"--camera", "1,2,nan"},
                                      {"--fov", "180"},
                                      {"--distance", "-1"},
                                      {"--time", "9:xx"}}) {
    EXPECT_TRUE(holds(refusal(2, {"render", folder / "card.b3d", "-o", output, option, value}), option)) << value;
  }
  EXPECT_TRUE(holds(refusal(2, {"render", folder / "card.b3d", "-o", output, "--track", "5"}), "need a railway"));
  EXPECT_TRUE(holds(refusal(2, {"render", folder / "card.b3d", "-o", folder / "x.pgn"}), "no plugin exports"));
  EXPECT_TRUE(holds(refusal(1, {"render", folder / "missing.b3d", "-o", output}), "missing.b3d"));
  EXPECT_FALSE(std::filesystem::exists(output));
}

TEST_F(Program, ObjectsThatMultiplyAreRefusedBeforeTheyAreBuilt) {
  std::ofstream(folder / "0.csv") << "CreateMeshBuilder\nCylinder, 1000, 1, 1, 1\n";
  for (int level = 1; level <= 30; ++level) {
    std::ofstream(folder / (std::to_string(level) + ".toml"))
        << "format = 1\n[[place]]\nat = [[0, 0, 0], [1, 0, 0]]\nobject = '" << level - 1
        << (level == 1 ? ".csv'" : ".toml'");
  }
  // 2,000 vertices, 32,768 times.
  EXPECT_TRUE(holds(refusal_under(testing::caps(2048), folder / "15.toml"), "65536000 vertices in view are over"));
  EXPECT_TRUE(holds(refusal_under(testing::caps(2048), folder / "30.toml"), "limits.placements"));
}

TEST_F(Program, AFullDiskLeavesTheOldPictureWhole) {
  std::ofstream(folder / "old.png") << "old";
  EXPECT_TRUE(holds(refusal_under("export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 1; ", valley), "File too large"));
  EXPECT_EQ(read_file(folder / "old.png"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
}

TEST_F(Program, ATextureOutsideTheRootIsNotDrawn) {
  std::filesystem::create_directory(folder / "inner");
  std::filesystem::copy(folder / "card.b3d", folder / "inner");
  std::filesystem::create_symlink("../halves.png", folder / "inner/halves.png");
  Words words{"render", folder / "inner/card.b3d", "-o", folder / "a.png", "--size", "96x64",
              "--root", folder / "inner"};
  words.insert(words.end(), face_on.begin(), face_on.end());
  EXPECT_EQ(Child(wayside(words)).wait(), 0);
  EXPECT_TRUE(looks(pixel_at(*host.load<Texture>(folder / "a.png"), 0.35), white));
}

TEST_F(Program, WithNoDisplayItPointsToRender) {
  EXPECT_TRUE(holds(refusal(1, {"view", folder / "card.b3d"}), "wayside render"));
}

TEST_F(Program, WithNoOpenGlItSaysWhatToInstall) {
  const std::string no_drivers = "__EGL_VENDOR_LIBRARY_FILENAMES=" + folder / "none.json";
  EXPECT_TRUE(holds(refusal(1, {"render", folder / "card.b3d", "-o", folder / "a.png"}, {no_drivers}), "libegl-mesa0"));
}

/// An X server of the test's own, whose screen is a file.
class RealWindow : public Program {
 protected:
  void start_server(const Words& extra = {}) {
    // Without -noreset the server restarts each time that xdotool leaves it with no client, and turns the viewer away.
    Words command{"Xvfb",    "-noreset", "-displayfd", "1",      "-nolisten",  "tcp",
                  "-screen", "0",        "320x200x24", "-fbdir", folder.path()};
    command.insert(command.end(), extra.begin(), extra.end());
    server.emplace(command);
    ASSERT_TRUE(eventually([&] { return server->output().ends_with('\n'); })) << server->errors();
    display = "DISPLAY=:" + std::to_string(std::stoi(server->output()));
  }

  void open(const std::string& file, Words options = {}) {
    start_server();
    options.insert(options.begin(), {"view", file, "--size", "320x200"});
    viewer.emplace(wayside(options, {display}));
  }

  std::string xdotool(Words arguments) {
    arguments.insert(arguments.begin(), {"env", display, "xdotool"});
    Child child(arguments);
    child.wait();
    return child.output();
  }

  bool title_shows(const std::string& part) {
    return eventually(
        [&] { return holds(xdotool({"search", "--onlyvisible", "--name", "Wayside", "getwindowname"}), part); });
  }

  /// The screen's file ends with its pixels: blue, green, red and a spare byte.
  bool screen_shows(std::size_t x, std::size_t y, Color color) {
    return eventually([&] {
      const std::string screen = read_file(folder / "Xvfb_screen0");
      const auto* pixel = reinterpret_cast<const std::uint8_t*>(&screen[screen.size() - 4 * (320 * (200 - y) - x)]);
      return static_cast<bool>(looks({pixel[2], pixel[1], pixel[0]}, color));
    });
  }

  std::optional<Child> server;
  std::optional<Child> viewer;
  std::string display;
};

TEST_F(RealWindow, KeysChangeTheCameraAndJumpBetweenStations) {
  const auto stations = host.load<World>(valley)->layer<Railway>()->stations();
  open(valley);
  ASSERT_TRUE(title_shows("ride at " + stations[0].name)) << viewer->errors();
  for (const auto& [key, title] : {std::pair("n", "ride at " + stations[1].name),
                                   {"2", "(fly)"},
                                   {"1", "(orbit)"},
                                   {"3", "ride at " + stations[1].name},
                                   {"Home", "ride at " + stations[0].name}}) {
    xdotool({"key", key});
    ASSERT_TRUE(title_shows(title)) << key;
  }
  xdotool({"key", "Escape"});
  EXPECT_EQ(viewer->wait(), 0) << viewer->errors();
}

TEST_F(RealWindow, KeysGoBetweenATrainsCabAndItsOutside) {
  const Color cab_wall{0x27 / 255.0F, 0x47 / 255.0F, 0x3A / 255.0F};
  open(valley, {"--view", "outside"});
  ASSERT_TRUE(title_shows("outside at Alderford")) << viewer->errors();
  xdotool({"key", "h", "key", "3"});
  EXPECT_TRUE(screen_shows(160, 3, cab_wall));
  xdotool({"key", "4", "key", "n"});
  EXPECT_TRUE(title_shows("outside at Fernhill"));
  xdotool({"key", "Escape"});
  EXPECT_EQ(viewer->wait(), 0) << viewer->errors();
}

TEST_F(RealWindow, ItShowsTheContentAndFollowsItsFilesByItself) {
  open(folder / "card.b3d", face_on);
  ASSERT_TRUE(title_shows("card.b3d")) << viewer->errors();
  xdotool({"key", "h"});
  EXPECT_TRUE(screen_shows(100, 20, red));
  EXPECT_TRUE(screen_shows(220, 20, green));

  TextureBuilder<> plain(host, 1, 1);
  plain.pixels()[0] = {255, 255, 255, 255};
  host.save({.source = folder / "halves.png", .input = *plain.seal()}).value();
  EXPECT_TRUE(screen_shows(220, 20, white));

  std::filesystem::remove(folder / "card.b3d");
  EXPECT_TRUE(eventually([&] { return holds(viewer->errors(), "card.b3d"); }));
  EXPECT_TRUE(screen_shows(220, 20, white)) << "a load that fails leaves the picture";

  std::ofstream(folder / "card.b3d") << keyed_card << "ColorAll 0, 0, 255\n";
  EXPECT_TRUE(screen_shows(220, 20, blue));
  xdotool({"key", "Escape"});
  EXPECT_EQ(viewer->wait(), 0) << viewer->errors();
}

TEST_F(RealWindow, ATubeIsDraggedFromAirlockToAirlockAndSavedAsARecipe) {
  for (const auto& [name, bytes] : hut_files()) std::ofstream(folder / name, std::ios::binary) << bytes;
  std::ofstream(folder / "huts.tubes.toml") << "someone else's";
  // From straight above, a metre is a pixel, and the airlocks are 60 to each side of the middle.
  open(folder / "huts.toml", {"--camera", "100,100,100.01", "--look-at", "100,0,100", "--fov", "90"});
  ASSERT_TRUE(title_shows("huts.toml")) << viewer->errors();
  const std::string saved = folder / "huts.tubes-2.toml";
  const auto expect_tube = [&](Vec3d start, Vec3d goal) {
    xdotool({"key", "F2"});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(saved); })) << viewer->errors();
    const auto world = host.load<World>({.source = saved}, {.cache = false});
    ASSERT_EQ(testing::messages(world), "");
    const Tube tube = Tubes(world->layers().back()).tubes().at(0);
    EXPECT_NEAR(length(tube.center_line().front() - start), 0, 0.01);
    EXPECT_NEAR(length(tube.center_line().back() - goal), 0, 0.01);
    for (const Vec3d point : tube.center_line()) {
      EXPECT_GT(std::max(std::abs(point.x - 100), std::abs(point.z - 100)), 12.5) << "it is in the middle hut";
    }
    std::filesystem::remove(saved);
  };
  const Vec3d west{40, 3, 100};
  const Vec3d east{160, 5.5, 100};

  // Each place is nearer to another cell than to the airlock's own, so only snapping gets there.
  xdotool({"mousemove", "106", "103", "mousedown", "1", "mousemove", "160", "60", "mousemove", "213", "97", "mouseup",
           "1"});
  expect_tube(west, east);
  xdotool({"key", "BackSpace", "click", "1", "mousemove", "160", "140", "mousemove", "106", "103", "click", "1"});
  expect_tube(east, west);

  EXPECT_EQ(read_file(folder / "huts.tubes.toml"), "someone else's");
  xdotool({"key", "Escape"});
  EXPECT_EQ(viewer->wait(), 0) << viewer->errors();
}

TEST_F(RealWindow, ADisplayWithNoOpenGlSaysWhatToInstall) {
  start_server({"-extension", "GLX"});
  EXPECT_TRUE(holds(refusal(1, {"view", folder / "card.b3d"}, {display}), "libgl1-mesa-dri"));
}

}  // namespace
}  // namespace wayside::viewer
