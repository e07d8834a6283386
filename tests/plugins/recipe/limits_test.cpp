// Recipes that ask for too much.
#include "fixture.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

/// Files 1.toml to 30.toml, each of which has `use` twice with the name of the one before in it.
void write_doubling(TestHost& host, const std::string& use, const std::string& first) {
  host.write("0.toml", "format = 1\n" + first);
  for (int level = 1; level <= 30; ++level) {
    std::string text = use;
    text.replace(text.find('*'), 1, std::to_string(level - 1) + ".toml");
    host.write(std::to_string(level) + ".toml", "format = 1\n" + repeated(text, 2));
  }
}

TEST_F(Recipe, RecipesThatLoadEachOtherTwiceAreStoppedEarly) {
  Configuration small;
  small.limits.file_bytes = 1 << 20;
  TestHost capped({.configuration = small});
  capped.write("hut.csv", host.read("hut.csv"));
  write_doubling(capped, "[[step]]\nload = '*'\n", "[[place]]\nobject = 'hut.csv'\nat = [0, 0, 0]\n");
  EXPECT_EQ(capped.load<World>("5.toml")->placements().size(), 32);
  const auto refused = capped.load("30.toml");
  EXPECT_EQ(refused.status(), Status::over_limit);
  EXPECT_THAT(messages(refused), HasSubstr("bring over 65536 bytes besides the largest"));
}

TEST_F(Recipe, RecipesThatPlaceEachOtherTwiceAreRefusedBeforeTheyExpand) {
  write_doubling(host, "[[place]]\nobject = '*'\nat = [0, 0, 0]\n", "[[step]]\nload = 'hut.csv'\n");
  EXPECT_EQ(host.traverse(*host.load("30.toml")).status(), Status::over_limit);
}

TEST_F(Recipe, ARecipeThatPlacesItselfIsDrawnOnce) {
  const auto drawn =
      host.traverse(*cook("[[step]]\nload = 'hut.csv'\n[[place]]\nobject = 'recipe.toml'\nat = [5, 0, 0]\n"));
  EXPECT_THAT(messages(drawn), HasSubstr("the content refers to itself"));
  EXPECT_EQ(drawn->placements().size(), 1);
}

TEST_F(Recipe, AbsurdCountsAndDistancesAreRefusedOnTheirLine) {
  const std::string place = ground + "[[place]]\nobject = 'hut.csv'\n";
  EXPECT_THAT(problem(place + "scatter = { count = 9223372036854775807 }"),
              HasSubstr(":7: error: 9223372036854775807 placements are over the limit"));
  EXPECT_THAT(problem(place + "at = [1e300, 0, 0]"), HasSubstr(":7: error: 'at' must be within 1e9 m"));
  EXPECT_THAT(problem(place + "at = [1, 1]\nscale = 1e300"), HasSubstr(":8: error: 'scale' must be above 0, and at"));
  std::string many = ground + "[step.parameters]\n";
  for (int i = 0; i <= 1000; ++i) many += "key" + std::to_string(i) + " = 1\n";
  EXPECT_THAT(problem(many), HasSubstr("at most 1000 parameters"));
}

TEST_F(Recipe, DeepKeysAreRefusedAndDotsElsewhereAreNot) {
  for (const std::string& deep : {repeated("a.", 200'000) + "a = 1", "[" + repeated("'='.", 200'000) + "a]",
                                  "x = { y = '''a'''', " + repeated(R"("\"".)", 200'000) + "a = 1 }"}) {
    EXPECT_THAT(problem(ground + deep), HasSubstr(":5: error: a key has more than 64 parts"));
  }
  EXPECT_THAT(problem(ground + "x = " + repeated("[", 200'000)), HasSubstr(":5: error: this is not valid TOML"));
  const std::string dots(40, '.');
  EXPECT_EQ(cook("title = '''it's\n" + dots + "''' # it's " + dots + "\n" + ground)->title(), "it's\n" + dots);
}

TEST_F(Recipe, ALongChainKeepsOnlyItsLastGround) {
  std::string text = "[[step]]\nname = '0'\ngenerate = 'terrain'\n";
  for (int i = 1; i <= 500; ++i) {
    text += "[[step]]\ngenerate = 'terrain'\nname = '" + std::to_string(i) + "'\nparameters.over.step = '";
    text += std::to_string(i - 1) + "'\n";
  }
  const auto world = cook(text);
  ASSERT_EQ(world->layers().size(), 1);
  EXPECT_EQ(world->layer<Heightfield>()->sample(0, 0), 2500);
}

}  // namespace
}  // namespace wayside::testing
