// The example's type, which Wayside knows only from the example's manifest.
#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

/// With each plugin in the host's process, and again with each in a worker.
class PowerLines : public ::testing::TestWithParam<bool> {
 protected:
  static HostOptions with_example() {
    HostOptions options{.plugin_folders = {build_folder() / "tests/examples"}, .configuration = Configuration()};
    options.configuration->isolate = GetParam();
    return options;
  }
  /// Three pylons, from the origin to 100 m east.
  World line(const std::string& more = {}) {
    host.write("line.toml",
               "format = 1\n[[step]]\ngenerate = 'power-lines'\n"
               "parameters = { route = [[0, 0], [100, 0]], spacing = 50 }\n" +
                   more);
    const auto world = host.load<World>("line.toml");
    EXPECT_EQ(messages(world), "");
    return *world;
  }
  std::string exported(const std::string& name) {
    return std::string(host.encode({.source = name, .input = line()})->chars());
  }
  Box drawn(const World& world) {
    const Placements all = host.traverse(world)->placements();
    Box box;
    for (std::size_t i = 0; i < all.size(); ++i)
      box.add(all.transform(i).box(Object(all[i].reference.wrapped()).mesh().bounds()));
    return box;
  }

  TestHost host{with_example()};
};

TEST_P(PowerLines, ANanIsRefusedAsThePluginSeals) {
  HeightfieldBuilder hole(host, {2, 2, 500, 500});
  std::fill(hole.heights().begin(), hole.heights().end(), Heightfield::no_data);
  EXPECT_THAT(messages(host.generate({.kind = "power-lines", .parameters = {{"terrain", *hole.seal()}}})),
              HasSubstr("invalid content of type 'power-lines': array 'pylons' holds a number that is not finite"));
}

TEST_P(PowerLines, TheyAreSummarisedAndListed) {
  const std::string report = exported("line.json");
  EXPECT_THAT(report, HasSubstr(R"("power-lines.kilovolts":110.0,"power-lines.pylons":3,"power-lines.spans":2})"));
  EXPECT_THAT(report, HasSubstr(R"("pylons":[[0.0,0.0,0.0],[50.0,0.0,0.0],[100.0,0.0,0.0]],"spans":[[0,1],[1,2]])"));
}

TEST_P(PowerLines, ThePlanHasEachSpanAndPylon) {
  // 100 m fill 1,400 pixels, inside a margin of 170.
  const std::string plan = exported("line.svg");
  EXPECT_THAT(plan, HasSubstr("<path d=\"M170 360L870 360\"/>\n<path d=\"M870 360L1570 360\"/>\n</g>"));
  EXPECT_THAT(plan, HasSubstr(R"(<circle cx="1570" cy="360" r="3"/>)"));
}

TEST_P(PowerLines, ARecipeMovesAndTurnsTheDataAndWhatIsDrawn) {
  const World moved = line("at = [1000, 30, 500]\nyaw = 90\n");
  const Content layer = moved.layers().at(0);
  EXPECT_LT(length(layer.array<Vec3d>("pylons")[2] - Vec3d{1000, 30, 400}), 1e-9);
  EXPECT_LT(length(layer.array<Vec3d>("facing")[2] - Vec3d{0, 0, -1}), 1e-9);
  // A pylon is 24 m high, its arms reach 5 m to each side, and its feet 2 m.
  EXPECT_LT(length(drawn(line()).max - Vec3d{102, 24, 5}), 0.5);
  EXPECT_LT(length(drawn(moved).max - Vec3d{1005, 54, 502}), 0.5);
  EXPECT_LT(length(drawn(moved).min - Vec3d{995, 28, 398}), 0.5);
}

WAYSIDE_IN_BOTH_MODES(PowerLines);

}  // namespace
}  // namespace wayside::testing
