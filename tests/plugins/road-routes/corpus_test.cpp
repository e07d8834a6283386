// Routes over real mountains.
#include "support/corpus.hpp"

#include "audit.hpp"

namespace wayside::testing {
namespace {

class RoutesCorpus : public CorpusTest {
 protected:
  Host host{{.user_plugins = false, .configuration = Configuration()}};
};

TEST_F(RoutesCorpus, EachQueryArrivesAndIsNoLongerThanTheGridsWayAllows) {
  std::ifstream table(corpus("generators/terrain/roads.queries.tsv"));
  std::string file;
  std::getline(table, file);
  int count = 0;
  Vec2d cell;
  Vec2d from;
  Vec2d to;
  for (double grade = 0, grid_way = 0;
       table >> file >> cell.x >> cell.y >> grade >> from.x >> from.y >> to.x >> to.y >> grid_way; ++count) {
    const Heightfield terrain = *host.load<Heightfield>(
        {.source = corpus("generators/terrain/" + file), .parameters = {{"cell_size", Numbers{{cell.x, cell.y}}}}});
    const Parameters job{{"terrain", terrain},
                         {"max_grade", grade},
                         {"connect", Numbers{{from.x * cell.x, from.y * cell.y, to.x * cell.x, to.y * cell.y}, 2}}};
    const Audit found = audit(*plan_routes(host, job), job);
    EXPECT_EQ(found.faults, "") << count;
    EXPECT_LT(found.length, 1.1 * grid_way) << count;
    EXPECT_LT(found.bridges + found.tunnels, 0.1 * found.length) << count;
  }
  EXPECT_EQ(count, 8);
}

TEST_F(RoutesCorpus, FiveVillagesOfAndorraAreJoined) {
  const Parameters job{
      {"terrain", *host.load<Heightfield>(corpus("generators/terrain/N42E001.hgt"))},
      {"places", Numbers{{1.5233, 42.5075, 1.5332, 42.5562, 1.5997, 42.5669, 1.4755, 42.5452, 1.5801, 42.5360}, 2}}};
  const auto roads = plan_routes(host, job);
  EXPECT_EQ(messages(roads), "");
  EXPECT_EQ(audit(*roads, job).faults, "");
  EXPECT_EQ(roads->component_count(), 1U);
  // The tile's first sample is at 1 east and 43 north, and 1,200 cells make a degree.
  const HeightGrid grid = job.content<Heightfield>("terrain").grid();
  EXPECT_LT(node_distance(*roads, grid.x(0.5233 * 1200), grid.z(0.4925 * 1200)), 1e-3);
}

}  // namespace
}  // namespace wayside::testing
