// What holds for every seed, and for real maps.
#include <wayside/road_spans.hpp>
#include <wayside/sdk/random.hpp>

#include "checks.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

double length_of_spans(const Roads& roads) {
  double sum = 0;
  for (const RoadSpan& span : road_spans(roads)) {
    const auto line = roads.center_line(roads.edges()[span.edge]);
    for (std::size_t i = span.from; i < span.to; ++i)
      sum += std::hypot(line[i + 1].x - line[i].x, line[i + 1].z - line[i].z);
  }
  return sum;
}

class OpenDriveProperty : public OpenDriveTest {
 protected:
  /// Gives the length of its bridges and tunnels.
  double expect_smooth_and_true(const Parameters& parameters) {
    const World world = *host.generate<World>({.kind = "roads", .parameters = parameters});
    const xodr::File file = exported(world);
    EXPECT_TRUE(is_continuous(file));
    const Quality quality = quality_of(file, lanes_of(*world.layer<Roads>()));
    EXPECT_LT(quality.curvature_step, 0.02);
    EXPECT_LT(quality.tightness, 1);
    EXPECT_LT(quality.aside, 0.1);
    EXPECT_LT(quality.above, 0.03);
    const double structures =
        pugi::xpath_query("sum(road[@junction = -1]/objects/*/@length)").evaluate_number(file.root);
    EXPECT_NEAR(structures, length_of_spans(*world.layer<Roads>()), 0.005 * structures);
    return structures;
  }
};

TEST_F(OpenDriveProperty, ATileNetworkIsSmoothAndLiesOnItsLanes) {
  for (int seed = 1; seed <= 2; ++seed) {
    SCOPED_TRACE(seed);
    expect_smooth_and_true({{"seed", seed}, {"earthworks", false}, {"traffic", seed % 2 == 0 ? "left" : "right"}});
  }
}

TEST_F(OpenDriveProperty, RoutedRoadsAreSmoothAndLieOnTheirLanes) {
  double structures = 0;
  for (std::uint64_t seed = 2; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    Numbers places{.columns = 2};
    for (int i = 0; i < 8; ++i) places.values.push_back(random.uniform(150, 1850));
    const Content hills = *host.generate({.kind = "terrain", .parameters = {{"seed", seed}, {"relief", 100 * seed}}});
    structures += expect_smooth_and_true(
        {{"terrain", hills}, {"connect", places}, {"coverage", 0}, {"bridge_cost", 2}, {"tunnel_cost", 2}});
  }
  EXPECT_GT(structures, 100);
}

TEST_F(OpenDriveProperty, AnyTangleOfLinesIsContinuous) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Roads roads = *generate(random_sketch(seed, 10).seal(host),
                                  {{"traffic", seed % 3 == 0 ? "left" : "right"}, {"join_touching", seed % 4 < 2}});
    const xodr::File file = exported(roads);
    EXPECT_TRUE(is_continuous(file));
    EXPECT_LT(quality_of(file, lanes_of(roads)).aside, 0.25);
  }
}

TEST_F(OpenDriveProperty, TheChecksFindABrokenFile) {
  sketch.road({{0, 0}, {100, 0}, {150, 50}});
  const Bytes bytes = *encode(sketch.seal(host));
  EXPECT_TRUE(is_continuous(xodr::File(bytes.chars())));
  for (const char* path : {"road/planView/geometry[2]/@x", "road/planView/geometry/@hdg", "road//width/@a",
                           "road[2]//elevation/@a", "road//superelevation/@a", "road[2]//lane/link/successor/@id",
                           "junction//laneLink/@from", "road/link/successor/@elementId"}) {
    const xodr::File file(bytes.chars());
    pugi::xml_attribute changed = file.root.select_node(path).attribute();
    ASSERT_TRUE(changed.set_value(changed.as_double() + 2)) << path;
    std::ostringstream text;
    file.document.save(text);
    EXPECT_FALSE(is_continuous(xodr::File(text.str()))) << path;
  }
}

using OpenDriveCorpus = CorpusTest;

TEST_F(OpenDriveCorpus, EverySageMapIsContinuousAndLiesOnItsLanes) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  std::size_t written = 0;
  for (const Row& row : table("sage/expected.tsv")) {
    const std::string& name = row.at("file");
    SCOPED_TRACE(name);
    const bool later = name.starts_with("maps/tw") || name.starts_with("maps/kw");
    const std::string templates = corpus(later ? "sage/templates/Roads_tiberium_wars.xml" : "sage/templates/Roads.ini");
    const World world = *host.load<World>({.source = corpus("sage/" + name), .parameters = {{"templates", templates}}});
    const Lanes lanes = lanes_of(*world.layer<Roads>());
    if (lanes.ways().empty()) continue;
    const xodr::File file(host.encode({.source = "map.xodr", .input = world})->chars());
    EXPECT_TRUE(is_continuous(file));
    const Quality quality = quality_of(file, lanes);
    EXPECT_LT(quality.tightness, 1);
    EXPECT_LT(quality.aside, 0.25);
    EXPECT_LT(quality.above, 0.3);
    ++written;
  }
  EXPECT_GT(written, 15U);
}

}  // namespace
}  // namespace wayside::testing
