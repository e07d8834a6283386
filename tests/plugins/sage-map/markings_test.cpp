// What generated textures show of a segment's direction.
#include "fixture.hpp"
#include "road_surface.hpp"

namespace wayside::testing {
namespace {

class SageMarkings : public SageTest {
 protected:
  /// How much paint lies along a line from x = 100 to 140.
  static int paint_along(const RoadSurface& surface, const std::string& name, double y) {
    int count = 0;
    for (int i = 0; i < 400; ++i) count += surface.shows(name, {100.05 + i / 10.0, y}) ? 1 : 0;
    return count;
  }
};

TEST_F(SageMarkings, WordsStandOnTheLeftAndTurnWithAlignment) {
  // The one at y = 200 is drawn westwards like that at 100, but is joined to an earlier one that runs east.
  map.road("WordStop", {{140, 100}, {100, 100}}).road("WordStop", {{60, 200}, {100, 200}});
  map.road("WordStop", {{140, 200}, {100, 200}});
  const RoadSurface surface(roads());
  EXPECT_GT(paint_along(surface, "WordStop", 97), 0);
  EXPECT_EQ(paint_along(surface, "WordStop", 103), 0);
  EXPECT_EQ(paint_along(surface, "WordStop", 197), 0);
  EXPECT_GT(paint_along(surface, "WordStop", 203), 0);
}

TEST_F(SageMarkings, LettersAreThoseOfTheNameAndNotMirrored) {
  map.road("WordL", {{100, 100}, {140, 100}});
  // The letter is 1.35 wide and 2.34 high, with its corner 0.56 along and 1.8 to the left.
  const RoadSurface surface(roads());
  EXPECT_TRUE(surface.shows("WordL", {100.56, 104}));
  EXPECT_TRUE(surface.shows("WordL", {101.8, 101.8}));
  EXPECT_FALSE(surface.shows("WordL", {101.8, 104}));
}

TEST_F(SageMarkings, ArrowheadsPointToASegmentsEnd) {
  host.write("Roads.ini", "Road Unheard\nRoadWidth = 10\nRoadWidthInTexture = 3\nEnd\n");
  map.road("Unheard", {{100, 100}, {140, 100}});
  // The first tip is 7 along. Its barbs go 4.5 back, and 3 to each side.
  const RoadSurface surface(roads());
  for (const double side : {-1.0, 1.0}) {
    EXPECT_TRUE(surface.shows("Unheard", {102.5, 100 + 3 * side}));
    EXPECT_TRUE(surface.shows("Unheard", {104.75, 100 + 1.5 * side}));
    EXPECT_FALSE(surface.shows("Unheard", {107, 100 + 3 * side}));
  }
}

TEST_F(SageMarkings, ThousandsOfWordsDoNotTakeThousandsOfTextures) {
  const auto name = [](int i) {
    return "Word" + std::string{static_cast<char>('A' + i / 26), static_cast<char>('A' + i % 26)};
  };
  for (int i = 0; i < 66; ++i) map.road(name(i), {{0, static_cast<float>(5 * i)}, {40, static_cast<float>(5 * i)}});
  const RoadSurface surface(roads());
  EXPECT_NE(surface.material(name(63)).texture, surface.material(name(64)).texture);
  EXPECT_EQ(surface.material(name(64)).texture, surface.material(name(65)).texture);
}

}  // namespace
}  // namespace wayside::testing
