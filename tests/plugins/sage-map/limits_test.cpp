// Maps that ask for much, or that crowd their points together.
#include "fixture.hpp"
#include "road_surface.hpp"

namespace wayside::testing {
namespace {

using SageLimits = SageTest;

TEST_F(SageLimits, RoadsFarAcrossTheMapAreRefusedBeforeAnyIsBuilt) {
  for (int i = 0; i < 300; ++i) map.road("A", {{-1e6F, static_cast<float>(i)}, {1e6F, static_cast<float>(i)}});
  EXPECT_TRUE(holds(messages(load_bytes(map.bytes())), "road vertices, by estimate, are over the limit"));
}

TEST_F(SageLimits, ALevelRoadCountsByItsWidthToo) {
  host.write("Roads.ini", "Road A\nRoadWidth = 1000\nRoadWidthInTexture = 10\nEnd\n");
  map.road("A", {{-1e6F, 0}, {1e6F, 0}});
  EXPECT_TRUE(holds(messages(load_bytes(map.bytes(), {{"drape", "level"}})), "by estimate, are over the limit"));
}

TEST_F(SageLimits, ObjectsCountAgainstThePlacementLimit) {
  host.configure({.limits = {.placements = 3}});
  EXPECT_TRUE(load_bytes(map.object("Tree", {}).road("A", {{0, 0}, {90, 0}}).bytes()));
  EXPECT_TRUE(holds(messages(load_bytes(map.object("Tree", {}).bytes())), "4 objects are over the limit of 3"));
}

TEST_F(SageLimits, FindingsOfOneCodeAreListedUpToTenThousand) {
  for (int i = 0; i < 10'002; ++i) map.object("A", {1, 1, 0x02});
  const auto world = load_bytes(map.bytes());
  EXPECT_EQ(world->layer<Roads>()->findings().size(), 10'000U);
  EXPECT_EQ(world->layer<Roads>()->count("stray_road_points"), 10'002U);
  EXPECT_TRUE(holds(messages(world), "only the first 10000 of the 10002 'stray_point' findings"));
}

TEST_F(SageLimits, ThousandsOfTemplatesAreRefused) {
  for (int i = 0; i <= 4096; ++i) map.road("T" + std::to_string(i), {{0, 0}, {static_cast<float>(i + 1), 0}});
  EXPECT_TRUE(holds(messages(load_bytes(map.bytes())), "with 'T4096' the map uses more than 4096 road templates"));
}

TEST_F(SageLimits, TemplatesThatAreNearlyAlikeShareAGeneratedTexture) {
  host.write(
      "Roads.ini",
      "Road A\nRoadWidth = 9\nRoadWidthInTexture = 2.01\nEnd\nRoad B\nRoadWidth = 9\nRoadWidthInTexture = 2.2\nEnd\n");
  map.road("A", {{0, 0}, {100, 0}}).road("B", {{0, 90}, {100, 90}});
  const RoadSurface surface(roads());
  EXPECT_EQ(surface.material("A").texture, surface.material("B").texture);
}

TEST_F(SageLimits, EveryNearMissOfALongColumnIsFound) {
  for (int i = 0; i < 100; ++i) {
    const auto y = static_cast<float>(10 * i);
    map.road("A", {{0, y}, {0, y + 9}}).road("B", {{0.25F, y}, {0.25F, y + 5}});
  }
  EXPECT_EQ(roads().findings().size(), 99U);
  EXPECT_TRUE(holds(findings("near_miss"), "at (0, 509): an end of 'A' misses the point at (0, 510) by 1,"));
}

TEST_F(SageLimits, OfManyCapsOnlyThoseOnAnotherTemplateJoin) {
  // The street reaches 0.55 * 35 = 19.25 to each side, which is 27.2 along y.
  map.road("Street", {{0, 0}, {600, 600}}).road("Street", {{305, 295, capped}, {400, 200}});
  for (int i = 0; i < 100; ++i) {
    const auto x = static_cast<float>(50 + 5 * i);
    map.road("Lane", {{x, x + (i % 2 == 0 ? 27.0F : 27.5F), capped}, {x, x + 100}});
  }
  map.road("Lane", {{-5, -5, capped}, {-50, -5}});
  EXPECT_EQ(roads().count("caps"), 102U);
  EXPECT_EQ(roads().count("joins"), 50U);
}

}  // namespace
}  // namespace wayside::testing
