#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/territories.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>

#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::uint32_t sea = TerritoryMap::water;
constexpr Pixel8 red{255, 0, 0, 255};
constexpr Pixel8 green{0, 255, 0, 255};
constexpr Pixel8 blue{0, 0, 255, 255};
constexpr Pixel8 white{255, 255, 255, 255};

class Territories : public ::testing::Test {
 protected:
  Outcome<TerritoryMap> read(std::string_view text, Parameters parameters = {}) {
    host.write("map.txt", text);
    return host.load<TerritoryMap>({.source = "map.txt", .parameters = std::move(parameters)});
  }
  Outcome<TerritoryMap> read(std::uint32_t width, const std::vector<Pixel8>& pixels, Parameters parameters = {}) {
    TextureBuilder image(host, width, static_cast<std::uint32_t>(pixels.size() / width));
    std::copy(pixels.begin(), pixels.end(), image.pixels().begin());
    host.write("map.png", host.encode({.source = "map.png", .input = *image.seal()})->data());
    return host.load<TerritoryMap>({.source = "map.png", .parameters = std::move(parameters)});
  }
  Outcome<TerritoryMap> generate(Parameters parameters) {
    return host.generate<TerritoryMap>({.kind = "territories", .parameters = std::move(parameters)}, {.cache = false});
  }

  TestHost host;
};

TEST_F(Territories, EachCharacterOfATextGridIsOneTerritory) {
  const TerritoryMap map = *read("B.é\nBA.\n");
  EXPECT_THAT(map.cells(), ElementsAre(1, sea, 2, 1, 0, sea));
  EXPECT_EQ(map.territories()[2].name, "é");
  EXPECT_THAT(map.borders(), ElementsAre(TerritoryPair{0, 1}));
  EXPECT_THAT(map.graph().continents(), ElementsAre(0, 0, 1));
}

TEST_F(Territories, ADecomposedGridReadsLikeTheComposedOne) {
  const std::string composed = digest(*read("\u00E9\uAC01.\n\u304Ce\u00E9\n"));
  EXPECT_EQ(digest(*read("e\u0301\u1100\u1161\u11A8.\n\u304B\u3099e\u00E9\n")), composed);
  EXPECT_EQ(digest(*read("e\u0301,\u1100\u1161\u11A8,.\n\u304B\u3099,e,e\u0301\n")), composed);
  EXPECT_THAT(read("q\u0307q")->cells(), ElementsAre(1, 0)) << "a mark that has no composed form";
}

TEST_F(Territories, LineEndsMarksAndBlankLinesMakeNoDifference) {
  using namespace std::string_view_literals;
  const std::string clean = digest(*read("A.\n.B\n"));
  for (const auto text : {"A.\r\n.B"sv, "A.\r.B\r"sv, "\xEF\xBB\xBF\nA. \n\n.B\t\n\n"sv,
                          "\xFF\xFE"
                          "A\0.\0\n\0.\0B\0"sv}) {
    EXPECT_EQ(digest(*read(text)), clean);
  }
}

TEST_F(Territories, ASpreadsheetsSeparatorsAreNoCells) {
  const std::string clean = digest(*read("A.é\n.BB\n"));
  for (const char* text :
       {"A,.,é\n.,B,B\n", "A;.;é;\n;;;\n.;B;B\n", "A\t.\té\n.\tB\tB\n", "A . é\n. B B\n", "A.é,,\n,,\n.BB,\n"}) {
    EXPECT_EQ(digest(*read(text)), clean) << text;
    EXPECT_EQ(messages(read(text)), "") << text;
  }
}

TEST_F(Territories, ASeparatorThatMayBeATerritoryIsOneWithAWarning) {
  const auto map = read("AA.\n,,A\n");
  EXPECT_THAT(map->cells(), ElementsAre(1, 1, sea, 0, 0, 1));
  EXPECT_THAT(messages(map), HasSubstr("map.txt:2: warning: the character ',' is read as a territory"));
}

TEST_F(Territories, IslandsCountAgainstThePlacementLimit) {
  host.configure({.limits = {.placements = 2}});
  EXPECT_THAT(messages(read("A.A.A", {{"islands", true}})), HasSubstr("3 separate pieces of land are over the limit"));
}

TEST_F(Territories, ARaggedRowIsAnErrorAtItsLine) {
  EXPECT_THAT(messages(read("\nAA.\nA..\nA.\n")),
              HasSubstr("map.txt:4: error: this row has 2 cells, but the first has 3"));
  EXPECT_THAT(messages(read("\n")), HasSubstr("there are no rows"));
}

TEST_F(Territories, TheyAreLoadedOnlyWhenAskedFor) {
  ASSERT_TRUE(read(2, {red, blue}));
  EXPECT_EQ(host.probe({.source = "map.png", .kind = "territories", .guessing = true}).status(), Status::declined);
}

TEST_F(Territories, IslandsSplitsATerritoryIntoPiecesThatShareSides) {
  const TerritoryMap map = *read("AA.A\n..A.\n", {{"islands", true}});
  EXPECT_THAT(map.cells(), ElementsAre(0, 0, sea, 1, sea, sea, 2, sea));
  EXPECT_EQ(map.territories()[2].name, "A/3");
}

TEST_F(Territories, WaterIsTheGivenColourElseClearElseBlueElseThatOfTheRim) {
  EXPECT_THAT(read(3, {red, green, blue}, {{"water", "#ff0000"}})->cells(), ElementsAre(sea, 1, 0));
  EXPECT_THAT(read(3, {red, {9, 9, 9, 0}, blue})->cells(), ElementsAre(1, sea, 0));
  EXPECT_THAT(read(3, {red, red, blue})->cells(), ElementsAre(0, 0, sea));
  const auto guessed = read(3, {white, red, white});
  EXPECT_THAT(guessed->cells(), ElementsAre(sea, 0, sea));
  EXPECT_EQ(guessed->territories()[0], (Territory{"#ff0000", {255, 0, 0}}));
  EXPECT_THAT(messages(guessed), HasSubstr("took #ffffff"));
  EXPECT_THAT(messages(read(1, {red}, {{"water", "#0000ff"}})), HasSubstr("no pixel has the water colour #0000ff"));
}

TEST_F(Territories, ABorderClosesOnlyBetweenDifferentTerritoriesAndUpToItsWidth) {
  EXPECT_THAT(read("A..B...C..C", {{"border_width", 2}})->cells(),
              ElementsAre(0, 0, 1, 1, sea, sea, sea, 2, sea, sea, 2));
  const TerritoryMap crossroads = *read("A.B\n...\nC.D\n", {{"border_width", 1}});
  EXPECT_THAT(crossroads.cells(), ::testing::Not(::testing::Contains(sea)));
}

TEST_F(Territories, StrayColoursGetAWarningAndMinPatchDropsThem) {
  std::vector<Pixel8> pixels;
  for (unsigned row = 0; row < 300; ++row) {
    pixels.insert(pixels.end(), 4, red);
    pixels.push_back({static_cast<std::uint8_t>(row / 2), static_cast<std::uint8_t>(row % 2), 77, 255});
    pixels.insert(pixels.end(), {blue, green, green, green, green});
  }
  EXPECT_THAT(messages(read(10, pixels)), ::testing::AllOf(HasSubstr("300 of the 302"), HasSubstr("anti-aliased")));
  const auto cleaned = read(10, pixels, {{"min_patch", 4}, {"border_width", 2}});
  EXPECT_EQ(messages(cleaned), "");
  EXPECT_EQ(cleaned->territory_count(), 2U);
  EXPECT_THAT(cleaned->borders(), ElementsAre(TerritoryPair{0, 1}));
}

TEST_F(Territories, TheGeneratorGivesTheLandAndTheTerritoriesAskedForInClusters) {
  Parameters parameters{{"width", 100}, {"height", 50}, {"territories", 20}, {"clusters", 4}, {"land", 0.25}};
  const TerritoryMap map = *generate(parameters);
  EXPECT_NEAR(static_cast<double>(std::count(map.cells().begin(), map.cells().end(), sea)), 3750, 50);
  ASSERT_EQ(map.territory_count(), 20U);
  for (std::uint32_t territory = 0; territory < 20; ++territory)
    EXPECT_THAT(map.cells(), ::testing::Contains(territory));
  EXPECT_THAT(map.graph().continent_count(), ::testing::AllOf(::testing::Ge(2U), ::testing::Le(8U)));
  EXPECT_EQ(digest(*generate(parameters)), digest(map));
  EXPECT_NE(digest(*generate(parameters.set("seed", 2))), digest(map));
}

TEST_F(Territories, TheGeneratorCopesWithNoLandAllLandAndOneCell) {
  const auto one = generate({{"width", 1}, {"height", 1}});
  EXPECT_THAT(one->cells(), ElementsAre(0));
  EXPECT_THAT(messages(one), HasSubstr("only 1 cells of land"));
  EXPECT_EQ(generate({{"width", 9}, {"height", 9}, {"land", 0}})->territory_count(), 0U);
  EXPECT_EQ(generate({{"width", 9}, {"height", 9}, {"land", 1}})->graph().continent_count(), 1U);
  EXPECT_EQ(generate({{"width", 1000000}, {"height", 1000000}}).status(), Status::over_limit);
}

TEST_F(Territories, ATerrainsLandAboveSeaLevelIsDividedWhereItLies) {
  const Heightfield ground =
      *make_heightfield(host, {7, 1, 30, 20, 100, 200}, std::array<float, 7>{9, 9, 5, Heightfield::no_data, 9, 1, 9});
  const TerritoryMap map = *generate({{"terrain", ground}, {"sea_level", 5}, {"territories", 1}});
  EXPECT_THAT(map.cells(), ElementsAre(0, 0, sea, sea, 0, sea, 0));
  EXPECT_EQ(map.grid().position(4, 0), (Vec3d{220, 5, 200}));
}

TEST_F(Territories, TheValidatorRefusesACellOfAnUnknownTerritory) {
  EXPECT_EQ(make_territory_map(host, {{2, 1}, {0, sea}, {{"A"}}}).status(), Status::ok);
  EXPECT_EQ(make_territory_map(host, {{2, 1}, {1, sea}, {{"A"}}}).status(), Status::invalid);
  EXPECT_EQ(make_territory_map(host, {{3, 1}, {0, sea}, {{"A"}}}).status(), Status::invalid);
}

class TerritoriesCorpus : public CorpusTest {
 protected:
  TerritoryMap load(const std::string& name, Parameters parameters) {
    return *host.load<TerritoryMap>(
        {.source = corpus("generators/territories/" + name), .parameters = std::move(parameters)});
  }
  TestHost host{{.files = native_file_system()}};
};

TEST_F(TerritoriesCorpus, RealMapsHaveTheExpectedTerritoriesBordersAndPieces) {
  for (Row row : table("generators/territories/expected.tsv")) {
    SCOPED_TRACE(row["file"]);
    Parameters parameters{{"min_patch", row["file"].starts_with("ksirk") ? 4 : 1}};
    const TerritoryMap map = load(row["file"], parameters);
    EXPECT_EQ(map.territory_count(), std::stoul(row["territories"]));
    EXPECT_EQ(map.borders().size(), std::stoul(row["adjacent_pairs"]));
    EXPECT_EQ(map.graph().continent_count(), std::stoul(row["continents"]));
    EXPECT_EQ(load(row["file"], parameters.set("islands", true)).territory_count(),
              std::stoul(row["territory_pieces"]));
  }
}

TEST_F(TerritoriesCorpus, AnAntiAliasedMaskReadsWithItsLandNeighbours) {
  const TerritoryMap map = load("ksirk_world_mask.png", {{"min_patch", 4}, {"border_width", 6}});
  ASSERT_EQ(map.territory_count(), 41U);
  const TerritoryGraph graph = map.graph();
  const auto neighbors = [&](MapCell cell) { return graph.neighbors(map.at(cell)); };
  // Alaska, then Brazil, then Iceland.
  EXPECT_THAT(neighbors({50, 210}), ::testing::UnorderedElementsAre(map.at({150, 215}), map.at({160, 270})));
  EXPECT_THAT(neighbors({345, 500}), ::testing::UnorderedElementsAre(map.at({285, 480}), map.at({310, 570})));
  EXPECT_TRUE(neighbors({408, 225}).empty());
}

}  // namespace
}  // namespace wayside::testing
