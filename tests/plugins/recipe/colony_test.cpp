// Colonies of domes and tubes: the sample, and two on a real mountainside.
#include <gmock/gmock.h>

#include <wayside/testing.hpp>
#include <wayside/tubes.hpp>
#include <wayside/world.hpp>

#include "support/paths.hpp"

namespace wayside::testing {
namespace {

class Colony : public ::testing::Test {
 protected:
  /// Gives how many were built.
  static int expect_sound_tubes(const World& world, double max_grade) {
    int built = 0;
    for (const Tube& tube : world.layer<Tubes>().value().tubes()) {
      built += tube.found() ? 1 : 0;
      EXPECT_TRUE(tube.crossings().empty());
      const auto line = tube.center_line();
      EXPECT_LE(line.size(), tube.cells().size()) << "a bend in each cell takes several rings";
      for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec3d way = line[i] - line[i - 1];
        EXPECT_LE(std::abs(way.y), max_grade * std::hypot(way.x, way.z) + 1e-9);
      }
    }
    return built;
  }

  Host host{{.user_plugins = false, .configuration = Configuration()}};
};

class ColonyCorpus : public Colony {
 protected:
  void SetUp() override {
    if (corpus_folder().empty()) GTEST_SKIP() << "there is no corpus";
  }
  Outcome<World> load(const std::string& name) {
    return host.load<World>(corpus_folder() + "/generators/cases/" + name);
  }
};

TEST_F(Colony, SampleIsBuiltWithNoWarning) {
  const auto world = host.load<World>("sdk/samples/colony.toml");
  ASSERT_EQ(messages(world), "");
  EXPECT_EQ(expect_sound_tubes(*world, 0.25), 2);
}

TEST(ColonyRecipe, AGeneratorsWarningNamesEachRecipeThatRanIt) {
  TestHost host;
  for (const std::string name : {"first.toml", "second.toml"}) {
    host.write(name, R"(format = 1
        [[step]]
        name = "ground"
        generate = "terrain"
        [[step]]
        generate = "tube"
        parameters = { terrain = { step = "ground" }, links = [[5, 0, 9, 9]], airlocks = [[5, 0, 0]] })");
    EXPECT_THAT(messages(host.load<World>(name)), ::testing::HasSubstr(name + ": warning: link 1,"));
  }
}

TEST_F(ColonyCorpus, EachBlockedLinkIsWarnedOf) {
  const std::string text = messages(load("tube_blocked_airlocks.toml"));
  for (const std::string number : {"1", "2", "3", "4", "5"}) {
    EXPECT_THAT(text, ::testing::ContainsRegex("warning: link " + number + ",[^\n]*cell[^\n]*blocked by ground"));
  }
}

TEST_F(ColonyCorpus, SlopeIsTakenInTraversesThatHoldTheGrade) {
  EXPECT_GT(expect_sound_tubes(*load("tube_on_slopes.toml"), 0.4), 0);
}

}  // namespace
}  // namespace wayside::testing
