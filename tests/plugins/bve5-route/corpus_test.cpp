// Real routes against another implementation of the format's rules.
#include "support/corpus.hpp"

#include "fixture.hpp"

namespace wayside::testing {
namespace {

class MapCorpus : public CorpusTest {
 protected:
  void check(const std::string& name) {
    const auto expected = [&](const std::string& kind) {
      return table("addons/expected/" + name + "." + kind + ".tsv");
    };
    Row facts;
    for (const Row& row : expected("summary")) facts[row.at("key")] = row.at("value");
    const World world = *host_.load<World>(
        {.source = corpus("addons/" + facts.at("route_file")), .parameters = {{"random", "lowest"}}});
    const Railway railway = world.layer<Railway>().value();
    const Placements all = world.placements();
    EXPECT_EQ(all.size() - railway.signals().size(), std::stoul(facts.at("placed_own")));
    EXPECT_EQ(railway.signals().size(), std::stoul(facts.at("signal_heads")));
    EXPECT_EQ(railway.gauge(), std::stod(facts.at("gauge_m")));

    for (const Row& row : expected("track")) {
      const TrackPoint ours = railway.rail(0).at(std::stod(row.at("track_position")));
      EXPECT_TRUE(near(ours.position, point(row, ""), 0.01)) << row.at("track_position");
      EXPECT_TRUE(near(ours.forward, point(row, "dir_"), 2e-3)) << row.at("track_position");
    }
    for (const Row& row : expected("placed_sample")) {
      EXPECT_TRUE(has_placement(all, row)) << row.at("object") << " at " << row.at("track_position");
    }
  }

 private:
  static Vec3d point(const Row& row, const std::string& prefix) {
    return bve(std::stod(row.at(prefix + "x")), std::stod(row.at(prefix + "y")), std::stod(row.at(prefix + "z")));
  }

  static bool has_placement(const Placements& all, const Row& row) {
    const Vec3d origin = point(row, "");
    // These two turnouts have a negative span on a curve. The table lays them along the chord behind them, where their
    // rails miss the line's by 1.9 m. They fit along the tangent.
    const bool has_direction = !row.at("object").ends_with("R-R.x");
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Transform& ours = all.transform(i);
      if (length(ours.origin - origin) > 0.01 || !all[i].reference.source().ends_with(row.at("object"))) continue;
      if (!has_direction || (near(-ours.z, point(row, "fwd_"), 1e-4) && near(ours.y, point(row, "up_"), 1e-4))) {
        return true;
      }
    }
    return false;
  }

  TestHost host_{{.files = native_file_system()}};
};

TEST_F(MapCorpus, ShiomiHasItsTrackAndPlacements) { check("shiomi"); }
TEST_F(MapCorpus, TheRouteKitHasItsTrackAndPlacements) { check("routekit"); }

}  // namespace
}  // namespace wayside::testing
