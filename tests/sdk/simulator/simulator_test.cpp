// The example simulator, run as the manual says.
#include <gtest/gtest.h>

#include <wayside/host.hpp>
#include <wayside/railway.hpp>
#include <wayside/scene.hpp>
#include <wayside/world.hpp>

#include "viewer/child.hpp"

namespace wayside {
namespace {

using viewer::Child;
using viewer::program;

TEST(ExampleSimulator, PassesEveryStationInOrderAndMeetsEveryBlock) {
  constexpr const char* valley = "sdk/samples/railway/Route/valley.csv";
  Child simulator({program("example-simulator"), valley});
  ASSERT_EQ(simulator.wait(), 0) << simulator.errors();
  const std::string output = simulator.output();
  EXPECT_TRUE(output.starts_with("loading: ")) << output;

  Host host({.user_plugins = false, .configuration = Configuration()});
  const World world = *host.load<World>(valley);
  const Railway railway = world.layer<Railway>().value();
  ASSERT_GE(railway.stations().size(), 2U);
  std::size_t at = 0;
  for (const Station& station : railway.stations()) {
    at = output.find(" m: " + station.name + ",", at);
    ASSERT_NE(at, std::string::npos) << station.name << " in " << output;
  }

  std::istringstream last(output.substr(output.rfind('\n', output.size() - 2)));
  std::size_t entered = 0;
  std::size_t left = 0;
  std::size_t held = 0;
  std::string word;
  last >> entered >> word >> word >> left >> word >> held;
  EXPECT_GT(left, 0U);
  EXPECT_EQ(entered, left + held);
  // Scenery runs on beyond the end of the line, where a block or two may stay out of sight.
  EXPECT_NEAR(static_cast<double>(entered), static_cast<double>(Scene(*host.traverse(world)).block_count()), 3);
}

TEST(ExampleSimulator, NamesARouteThatIsMissing) {
  Child simulator({program("example-simulator"), "nowhere.csv"});
  EXPECT_EQ(simulator.wait(), 1);
  EXPECT_NE(simulator.errors().find("nowhere.csv"), std::string::npos) << simulator.errors();
}

}  // namespace
}  // namespace wayside
