#include <wayside/heightfield.hpp>
#include <wayside/testing.hpp>
#include <wayside/tubes.hpp>

#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

constexpr std::string_view sample = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

class GridMap : public ::testing::Test {
 protected:
  Outcome<Heightfield> load(std::string_view text, const Parameters& parameters = {}) {
    host.write("/a.map", text);
    return host.load<Heightfield>({.source = "/a.map", .parameters = parameters});
  }
  TestHost host;
};

TEST_F(GridMap, PassableCellsAreLevelAndTheRestAreNoData) {
  const Heightfield ground = *load(sample, {{"cell_size", Numbers{{2, 3}}}});
  EXPECT_EQ(ground.grid(), (HeightGrid{4, 2, 2, 3}));
  std::string cells;
  for (const float height : ground.heights()) cells += height == 0 ? '.' : std::isnan(height) ? '#' : '?';
  EXPECT_EQ(cells, "...####.");
}

TEST_F(GridMap, ReadsTheSameHoweverItWasSaved) {
  std::string wide = "\xFF\xFE";
  for (const char c : sample) wide.append({c, '\0'});
  const std::string expected = digest(*load(sample));
  EXPECT_EQ(digest(*load(wide)), expected);
  EXPECT_EQ(digest(*load("\xEF\xBB\xBF\r\nType Octile\r\nWIDTH\t4\rheight  2\r\n\r\nMap \r\n.GS@ \r\nOTW.")), expected);
  EXPECT_EQ(digest(*load(",,\ntype octile,,\nheight 2,,\nwidth 4;\nmap,,\n.GS@,,\n,,\nOTW.,,\n")), expected);
}

TEST_F(GridMap, FaultsAreNamedWithTheirLines) {
  const auto fault = [&](std::string_view rest) { return messages(load("type octile\n" + std::string(rest))); };
  EXPECT_EQ(fault("height 1\nwidth 2\nmap\n...\n"), "/a.map:5: error: this row has 3 cells, but the width is 2\n");
  EXPECT_EQ(fault("height 2\nwidth 2\nmap\n..\n"), "/a.map:5: error: the map has 1 rows, but its height is 2\n");
  EXPECT_EQ(fault("height 1\nwidth 2\nmap\n.x\n"), "/a.map:5: error: column 1 is none of the cells .GS@OTW, at 'x'\n");
  EXPECT_EQ(fault("height 1\nwidth 1\nmap\n.\n\n.\n"), "/a.map:7: error: the map has more rows than its height of 1\n");
  EXPECT_EQ(fault("height 1\nmap\n"), "/a.map:3: error: 'height' and 'width' must come before 'map'\n");
  EXPECT_EQ(fault("height -1\n"), "/a.map:2: error: '-1' is no size; it must be a whole number above 0\n");
  EXPECT_EQ(fault("height 1\n"), "/a.map:2: error: the file ends before its 'map' line\n");
  EXPECT_EQ(load("type octile\nheight 2000000000\nwidth 2000000000\nmap\n").status(), Status::over_limit);
}

TEST_F(GridMap, ProbingTellsItFromASageMap) {
  host.write("/grid.map", sample);
  host.write("/sage.map", std::string_view("CkMp\0\0\0\0", 8));
  EXPECT_EQ(host.probe({.source = "/grid.map"}).plugin(), "grid-map");
  EXPECT_EQ(host.probe({.source = "/sage.map"}).plugin(), "sage-map");
}

using GridMapCorpus = CorpusTest;

TEST_F(GridMapCorpus, TubesHaveThePublishedLengths) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  const std::string file = corpus("generators/grids/Aftershock.map");
  Session session = *host.open_session({.kind = "tube", .parameters = {{"terrain", file}, {"budget", 0}}});
  std::ifstream scenarios(file + ".scen");
  std::string skipped;
  std::getline(scenarios, skipped);
  TubeQuery query;
  int count = 0;
  for (double length = 0; scenarios >> skipped >> skipped >> skipped >> skipped >> query.start.column >>
                          query.start.row >> query.goal.column >> query.goal.row >> length;) {
    if (count++ % 100 != 0) continue;
    const Tube tube(*session.query(query.parameters()));
    EXPECT_NEAR(tube.length(), length, 1e-5 * std::max(length, 1.0));
    EXPECT_TRUE(tube.crossings().empty());
  }
  EXPECT_EQ(count, 1810);
}

}  // namespace
}  // namespace wayside::testing
