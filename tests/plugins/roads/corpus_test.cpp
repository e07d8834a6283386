// Roads on real elevation data, and on a ridge that lies between a road's height samples.
#include "support/corpus.hpp"

#include "inspection.hpp"

namespace wayside::testing {
namespace {

class RoadsCorpus : public CorpusTest {
 protected:
  Heightfield terrain(const std::string& name) { return *host.load<Heightfield>(corpus("generators/" + name)); }

  Host host{{.user_plugins = false, .configuration = Configuration()}};
};

TEST_F(RoadsCorpus, RoadClearsTheHiddenRidgeWithinItsGrade) {
  const Heightfield ridge = terrain("cases/road_hidden_ridge.asc");
  const Vec3d west = ridge.position(0, 2);
  const Vec3d east = ridge.position(16, 2);
  const Vec3d crest = ridge.position(6, 2);
  const World world = *generate_roads(
      host, {{"terrain", ridge}, {"max_grade", 0.08}, {"connect", Numbers{{west.x, west.z, east.x, east.z}, 2}}});
  EXPECT_LE(steepest_grade(world.layer<Roads>().value()), 0.08);

  const Sheet road(host, world, "road");
  const Sheet ground(host, world, "terrain");
  EXPECT_GT(road.least_height_over(ground), 0);
  int on_crest = 0;
  for (int i = -80; i <= 80; ++i) {
    for (const double deck : road.heights_at(crest.x, crest.z + i / 4.0)) {
      ++on_crest;
      EXPECT_GT(deck, ground.heights_at(crest.x, crest.z + i / 4.0).at(0));
    }
  }
  EXPECT_GE(on_crest, 7 * 4) << "the road crosses the ridge at its whole width";
}

TEST_F(RoadsCorpus, SteepRealGroundNeverShowsThrough) {
  for (const bool earthworks : {true, false}) {
    const World world = *generate_roads(host, {{"terrain", terrain("terrain/pre_runout_DEM.asc")},
                                               {"tile_size", 60},
                                               {"max_grade", 0.3},
                                               {"coverage", 0.1},
                                               {"earthworks", earthworks}});
    const Roads roads = world.layer<Roads>().value();
    EXPECT_GE(roads.edges().size(), 10U);
    EXPECT_EQ(roads.component_count(), 1U);
    EXPECT_LE(steepest_grade(roads), 0.3);
    EXPECT_GT(Sheet(host, world, "road").least_height_over(Sheet(host, world, "terrain")), 0.1);
  }
}

}  // namespace
}  // namespace wayside::testing
