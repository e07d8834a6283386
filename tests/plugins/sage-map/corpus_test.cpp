// Real maps, against the values of independent readers.
#include "support/corpus.hpp"

#include <wayside/testing.hpp>
#include <wayside/world.hpp>

#include "road_surface.hpp"

namespace wayside::testing {
namespace {

class SageCorpus : public CorpusTest {
 protected:
  static std::vector<Row> maps() {
    std::vector<Row> rows;
    for (const std::string folder : {"sage/", "sage/cases/"}) {
      for (Row& row : table(folder + "expected.tsv")) {
        row["file"] = corpus(folder + row["file"]);
        rows.push_back(row);
      }
    }
    return rows;
  }
  static Parameters stock_templates() { return {{"templates", corpus("sage/templates/Roads.ini")}}; }
  World load(const std::string& path, const Parameters& parameters = {}) {
    return *host.load<World>({.source = path, .parameters = parameters}, {.cache = false});
  }
  // Pairs of a column and the count that it stands for.
  static void expect_counts(const Row& row, const Roads& roads, const std::map<std::string, std::string>& names) {
    for (const auto& [column, name] : names) EXPECT_EQ(roads.count(name), std::stoull(row.at(column))) << column;
  }

  Host host{{.user_plugins = false, .configuration = Configuration()}};
};

TEST_F(SageCorpus, ContainersAndHeightsMatch) {
  for (const Row& row : maps()) {
    SCOPED_TRACE(row.at("file"));
    const Parameters facts = *host.describe({.source = row.at("file")});
    EXPECT_EQ(facts.text("compression"), row.at("compression"));
    EXPECT_EQ(facts.integer("unpacked_bytes"), std::stoll(row.at("raw_bytes")));
    EXPECT_EQ(facts.integer("unpacked_crc32"), std::stoll(row.at("raw_crc32"), nullptr, 16));
    EXPECT_EQ(facts.integer("height_map_version"), std::stoll(row.at("hm_version")));
    for (const char* name : {"width", "height", "border", "objects"}) {
      EXPECT_EQ(facts.integer(name), std::stoll(row.at(name))) << name;
    }
    const HeightStatistics heights = host.load<Heightfield>(row.at("file"))->statistics();
    EXPECT_EQ(heights.min, std::stod(row.at("min_z")));
    EXPECT_EQ(heights.max, std::stod(row.at("max_z")));
  }
}

TEST_F(SageCorpus, GraphsMatchUnderTheGamesFlagRule) {
  for (const Row& row : maps()) {
    SCOPED_TRACE(row.at("file"));
    const Roads roads = load(row.at("file")).layer<Roads>().value();
    for (const char* name : {"pairs", "unnamed", "zero_length", "duplicates", "flipped", "corner_angled",
                             "corner_broad", "corner_tight", "caps"}) {
      expect_counts(row, roads, {{name, name}});
    }
    expect_counts(row, roads, {{"stray_road", "stray_road_points"}, {"stray_bridge", "stray_bridge_points"}});

    std::map<std::string, std::size_t> found{{"bridges", roads.bridges().size()},
                                             {"templates", roads.templates().size()},
                                             {"edges", roads.edges().size()},
                                             {"nodes", roads.nodes().size()},
                                             {"components", roads.component_count()}};
    std::vector<int> degrees(roads.nodes().size());
    for (const RoadEdge& edge : roads.edges()) {
      ++degrees[edge.start];
      ++degrees[edge.end];
    }
    for (const char* name : {"deg1", "deg2", "deg3", "deg4", "deg5p"}) found[name] = 0;
    for (const int degree : degrees) ++found[degree >= 5 ? "deg5p" : "deg" + std::to_string(degree)];
    for (const auto& [name, count] : found) EXPECT_EQ(count, std::stoull(row.at(name))) << name;
  }
}

TEST_F(SageCorpus, CornersMatchWhenFlagsStayAndCrossingsByTheirGaps) {
  for (const Row& row : maps()) {
    SCOPED_TRACE(row.at("file"));
    const World world = load(row.at("file"), {{"corner_flags", "stay"}, {"crossings", "gaps"}, {"drape", "level"}});
    expect_counts(row, world.layer<Roads>().value(),
                  {{"seed_angled", "corner_angled"},
                   {"seed_broad", "corner_broad"},
                   {"seed_tight", "corner_tight"},
                   {"caps_seed", "caps"},
                   {"cross_T", "crossing_t"},
                   {"cross_Y", "crossing_y"},
                   {"cross_AY", "crossing_asymmetric_y"},
                   {"cross_X", "crossing_x"}});
  }
}

TEST_F(SageCorpus, PiecesAreWithinOnePercentOfThoseThatTheGameBuilds) {
  double expected = 0;
  double apart = 0;
  for (const Row& row : maps()) {
    if (row.at("ea_edges") == "-") continue;
    const Roads roads = load(row.at("file"), stock_templates()).layer<Roads>().value();
    for (const auto& [column, name] : {std::pair{"ea_broad", "curve_broad"},
                                       {"ea_tight", "curve_tight"},
                                       {"ea_T", "crossing_t"},
                                       {"ea_Y", "crossing_y"},
                                       {"ea_AY", "crossing_asymmetric_y"},
                                       {"ea_X", "crossing_x"},
                                       {"ea_caps", "caps"}}) {
      expected += std::stod(row.at(column));
      apart += std::abs(static_cast<double>(roads.count(name).value()) - std::stod(row.at(column)));
    }
  }
  EXPECT_LT(apart, expected * 0.01);
}

TEST_F(SageCorpus, TheFifthArmThatCannotBeSeenIsNamedFirst) {
  const auto findings = load(corpus("sage/maps/gen_usa02.map")).layer<Roads>()->findings();
  ASSERT_FALSE(findings.empty());
  EXPECT_EQ(findings.front().code, "many_arms");
  EXPECT_NE(findings.front().message.find("a zero-length segment of 'TwoLaneOld2' adds an arm to the 4 that"),
            std::string::npos);
}

TEST_F(SageCorpus, BothKindsOfTemplateFileReadCleanly) {
  for (const auto& [name, roads] : {std::pair{"Roads.ini", 63U}, {"Roads_tiberium_wars.xml", 101U}}) {
    const auto file = host.load(corpus("sage/templates/") + name);
    EXPECT_EQ(messages(file), "");
    EXPECT_EQ(file->texts("road.name").size(), roads);
  }
}

TEST_F(SageCorpus, RoadsHaveNoGapsOrSpikesAndLieOnTheGround) {
  for (const char* name : {"gen_alpine_assault", "zh_tournament_city", "gen_usa02", "gen_gla05_intro_001c"}) {
    SCOPED_TRACE(name);
    const World world = load(corpus("sage/maps/") + name + ".map", stock_templates());
    const RoadSurface drawn(world.layer<Roads>().value());
    EXPECT_EQ(drawn.off_the_ground(world.layer<Heightfield>().value(), 0.07, 0.12), "");
    EXPECT_EQ(drawn.gap(0), "");
    EXPECT_EQ(drawn.spike(1.2), "");
  }
}

}  // namespace
}  // namespace wayside::testing
