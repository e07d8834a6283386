// The lanes of SAGE maps. A map's (x, y) is the world's (x, -z).
#include <wayside/heightfield.hpp>
#include <wayside/sdk/random.hpp>

#include "fixture.hpp"
#include "plugins/sage-map/map_writer.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

class SageLanes : public ::testing::Test {
 protected:
  World load(const Parameters& parameters = {}) {
    host.write("test.map", map.bytes());
    return *host.load<World>({.source = "test.map", .parameters = parameters});
  }
  Lanes lanes(const Parameters& parameters = {}) { return lanes_of(*load(parameters).layer<Roads>()); }
  /// Between the lanes that are nearest to two points of the map.
  std::optional<LaneRoute> route(Vec2d from, Vec2d to) {
    const LaneMap index(load());
    EXPECT_TRUE(can_be_followed(index.lanes()));
    return index.route(*index.nearest({from.x, 10, -from.y}), *index.nearest({to.x, 10, -to.y}));
  }

  TestHost host;
  MapWriter map;
};

TEST_F(SageLanes, OnlyRoadsForVehiclesHaveLanes) {
  host.write("Roads.ini",
             "Road Stones\nRoadWidth = 40\nRoadWidthInTexture = 3\nEnd\nRoad Ruts\nRoadWidth = 9\nEnd\n"
             "Road WideSidewalk\nRoadWidth = 40\nEnd\nRoad CrossRoad\nRoadWidth = 40\nEnd\n"
             "Road CityRoadMarking06\nRoadWidth = 35\nEnd\nRoad ParkingLines\nRoadWidth = 35\nEnd\n");
  const auto lanes_on = [&](const char* name) {
    map = MapWriter().road(name, {{50, 50}, {500, 50}});
    return lanes().turns().size();  // One for each lane, at the end where it turns round.
  };
  for (const char* name : {"Stones", "Ruts", "WideSidewalk", "CityRoadMarking06", "ParkingLines", "TrainTrack",
                           "RailRoad", "DirtPath2", "SnowFootPrints", "snowfootprints01", "TireMarks01", "CrossWalk"}) {
    EXPECT_EQ(lanes_on(name), 0U) << name;
  }
  for (const char* name : {"TwoLane", "DirtRoadTracks", "Cobblestone", "CrossRoad", "RiverRoad", "NarrowStreet"}) {
    EXPECT_EQ(lanes_on(name), 2U) << name;
  }
  EXPECT_EQ(lanes_on("FourLaneDark"), 4U);
}

TEST_F(SageLanes, ARoadThatEndsAtTheKerbOfAnotherKindJoinsIt) {
  // The street's kerb is 27 from its middle, and the dirt road is 31.5 wide.
  map.road("FourLane", {{0, 100}, {600, 100}}).road("DirtRoad", {{200, 135}, {200, 500}});
  map.road("DirtRoad", {{400, 170}, {400, 500}});
  EXPECT_EQ(load().layer<Roads>()->component_count(), 3U);
  EXPECT_NEAR(route({50, 80}, {190, 300}).value().length, 150 + 400 + 200, 60);
  EXPECT_FALSE(route({50, 80}, {410, 300}));
}

TEST_F(SageLanes, RoadsJoinEndToEndAndWhereTheyCross) {
  map.road("TwoLane", {{0, 100}, {200, 100}}).road("GravelRoad", {{215, 104}, {600, 104}});
  map.road("DirtRoad", {{400, 0}, {400, 500}});
  EXPECT_NEAR(route({50, 90}, {410, 400}).value().length, 350 + 300, 20);
  EXPECT_EQ(lanes().ways().size(), 5U);
}

TEST_F(SageLanes, APavementJoinsNothing) {
  map.road("TwoLane", {{0, 100}, {600, 100}}).road("TwoLane", {{0, 300}, {600, 300}});
  map.road("Sidewalk", {{300, 100}, {300, 300}});
  EXPECT_FALSE(route({50, 90}, {550, 290}));
}

TEST_F(SageLanes, ABridgeJoinsItsTwoRoadsButNotTheOneBeneathIt) {
  map.sample = [](std::uint32_t i, std::uint32_t /*j*/) { return i > 26 && i < 38 ? 0U : 64U; };
  map.road("TwoLane", {{0, 300}, {170, 300}}).road("DirtRoad", {{430, 300}, {600, 300}});
  map.road("GravelRoad", {{300, 0}, {300, 600}});
  const MapWriter without = map;
  map.bridge("Concrete", {200, 300}, {400, 300});
  const LaneRoute across = route({50, 290}, {550, 290}).value();
  EXPECT_NEAR(across.length, 500, 2);
  for (const Vec3d point : across.points) EXPECT_NEAR(point.y, 40.2, 0.15);
  EXPECT_FALSE(route({50, 290}, {310, 500}));
  EXPECT_THAT(lanes().array<std::uint32_t>("way.edges"), ::testing::Contains(3U));

  map = MapWriter(without).bridge("MonumentTrainBridge", {200, 300}, {400, 300});
  EXPECT_FALSE(route({50, 290}, {550, 290}));
}

TEST_F(SageLanes, LanesLieOnTheHillsideAndKeepToTheSideThatIsAskedFor) {
  map.sample = [](std::uint32_t i, std::uint32_t j) { return 3 * j + i % 2; };
  map.star("TwoLane", {300, 300}, {0, 100, 200});
  const World world = load({{"traffic", "left"}});
  const Lanes laid = lanes_of(*world.layer<Roads>());
  EXPECT_TRUE(laid.left_hand());
  EXPECT_EQ(laid.turns().size(), 9U);
  const Heightfield ground = *world.layer<Heightfield>();
  for (const Vec3d point : laid.array<Vec3d>("points")) {
    EXPECT_NEAR(point.y, ground.height_at(point.x, point.z).value() + 0.1, 1e-9);
  }
}

TEST_F(SageLanes, AMapLoadsWithoutTheGenerator) {
  Configuration configuration;
  configuration.plugins["lanes"].enabled = false;
  host.configure(configuration);
  map.road("TwoLane", {{0, 100}, {600, 100}});
  EXPECT_EQ(load().layer<Roads>()->edges().size(), 1U);
  EXPECT_FALSE(lanes());
}

TEST_F(SageLanes, EveryLaneOfARandomMapCanBeFollowed) {
  constexpr std::array names{"TwoLane", "FourLane", "DirtRoad", "Sidewalk"};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    const auto point = [&] {
      return RoadPoint{50.0F * static_cast<float>(random.below(12)), 50.0F * static_cast<float>(random.below(12)),
                       std::array{0U, angled, tight, capped}[random.below(4)]};
    };
    map = MapWriter();
    for (std::size_t i = 0; i < 6; ++i) map.road(names[i % 4], {point(), point(), point()});
    const std::array ends{point(), point()};
    map.bridge("Concrete", ends[0], ends[1]);
    const Lanes laid = lanes();
    ASSERT_FALSE(laid.lanes().empty());
    EXPECT_TRUE(can_be_followed(laid));
    EXPECT_TRUE(has_no_loose_end(laid));
  }
}

class SageLanesCorpus : public CorpusTest {
 protected:
  Roads load(const std::string& file) {
    const bool later = file.starts_with("maps/tw") || file.starts_with("maps/kw");
    const std::string templates = corpus(later ? "sage/templates/Roads_tiberium_wars.xml" : "sage/templates/Roads.ini");
    return *host.load<World>({.source = corpus("sage/" + file), .parameters = {{"templates", templates}}})
                ->layer<Roads>();
  }

  Host host{{.user_plugins = false, .configuration = Configuration()}};
};

TEST_F(SageLanesCorpus, EveryLaneOfEveryMapCanBeFollowed) {
  for (const Row& row : table("sage/expected.tsv")) {
    SCOPED_TRACE(row.at("file"));
    const Lanes lanes = lanes_of(load(row.at("file")));
    ASSERT_TRUE(lanes);
    EXPECT_TRUE(can_be_followed(lanes));
    EXPECT_TRUE(has_no_loose_end(lanes));
  }
}

TEST_F(SageLanesCorpus, MostOfTournamentCityCanBeReachedFromItsMainStreet) {
  const LaneMap map(load("maps/zh_tournament_city.map"));
  const std::vector<bool> reached = reachable_from(map.lanes(), map.nearest({2000, 0, -3300})->lane);
  EXPECT_GT(std::count(reached.begin(), reached.end(), true), std::ssize(reached) * 9 / 10);
}

}  // namespace
}  // namespace wayside::testing
