// What each setting does, on ground simple enough to know the answer.
#include <gtest/gtest.h>

#include <wayside/object.hpp>
#include <wayside/texture.hpp>

#include "inspection.hpp"

namespace wayside::testing {
namespace {

Numbers points(std::vector<double> values) { return {std::move(values), 2}; }

class RoadGenerator : public ::testing::Test {
 protected:
  /// 480 x 320 m, which is 6 x 4 tiles of 80 m.
  void shape(const std::function<double(double, double)>& height) {
    terrain = make_ground(host, {49, 33, 10, 10}, height);
  }
  void SetUp() override {
    shape([](double, double) { return 50; });
  }

  Outcome<World> run(Parameters parameters) {
    if (!parameters.contains("tile_size")) parameters.set("tile_size", 80);
    return generate_roads(host, parameters.set("terrain", terrain));
  }
  /// Without earthworks, which take most of the time.
  Roads graph(Parameters parameters) { return run(parameters.set("earthworks", false))->layer<Roads>().value(); }
  /// The tile planner by itself, which joins `connect` points through the tiles' doors.
  Outcome<Roads> tiles(Parameters parameters) {
    parameters.set("tile_size", 80).set("terrain", terrain);
    return host.generate<Roads>({.kind = "road-tiles", .parameters = parameters});
  }
  void expect_refusal(const Parameters& parameters, const std::string& words) { expect_error(run(parameters), words); }
  template <class Planned>
  static void expect_error(const Outcome<Planned>& outcome, const std::string& words) {
    EXPECT_FALSE(outcome);
    EXPECT_NE(messages(outcome).find(words), std::string::npos) << messages(outcome);
  }

  static Box bounds(const Roads& roads) {
    Box box;
    for (const RoadEdge& edge : roads.edges()) {
      for (const Vec3d point : roads.center_line(edge)) box.add(point);
    }
    return box;
  }
  static double distance_to_node(const Roads& roads, double x, double z) {
    double least = Box::unbounded;
    for (const Vec3d node : roads.nodes()) least = std::min(least, run_between(node, {x, 0, z}));
    return least;
  }
  /// A straight road along z = 120, from x = 40 to x = 440.
  static Parameters straight() { return {{"connect", points({40, 120, 440, 120})}, {"coverage", 0}, {"jitter", 0}}; }

  TestHost host;
  Heightfield terrain;
};

TEST_F(RoadGenerator, NoSeedDiesEarlyEvenWhenDeadEndsAreLikeliest) {
  for (int seed = 0; seed < 10; ++seed) {
    const Roads roads = graph({{"seed", seed}, {"coverage", 0.75}, {"dead_end_weight", 100}});
    EXPECT_EQ(roads.nodes().size(), 18U);
    EXPECT_EQ(roads.component_count(), 1U);
  }
}

TEST_F(RoadGenerator, AnotherSeedGivesAnotherNetwork) {
  EXPECT_NE(digest(graph({{"seed", 1}})), digest(graph({{"seed", 2}})));
}

TEST_F(RoadGenerator, WeightsDecideTheTiles) {
  // With only crossings to choose from, the inner 4 x 2 tiles are all crossings.
  const auto counts = degrees(graph({{"coverage", 1}, {"crossing_weight", 1e6}, {"junction_weight", 1e3}}));
  EXPECT_EQ(std::count(counts.begin(), counts.end(), 4), 8);
}

TEST_F(RoadGenerator, LoopsAddShortcutsBetweenTheSameTiles) {
  const auto with = [&](double loops) {
    return graph({{"tile_size", 40}, {"coverage", 1}, {"dead_end_weight", 100}, {"loops", loops}});
  };
  const Roads without = with(0);
  const Roads looped = with(1);
  EXPECT_EQ(looped.nodes().size(), without.nodes().size());
  EXPECT_GT(looped.edges().size(), without.edges().size() + 5);
}

TEST_F(RoadGenerator, CentredJunctionsStandInTheMiddleOfTheirTiles) {
  for (const bool centred : {true, false}) {
    const Roads roads = graph({{"coverage", 1}, {"junction_weight", 50}, {"centered_junctions", centred}});
    const auto counts = degrees(roads);
    int in_middle = 0;
    int junctions = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] < 3) continue;
      ++junctions;
      if (std::fmod(roads.nodes()[i].x, 80) == 40 && std::fmod(roads.nodes()[i].z, 80) == 40) ++in_middle;
    }
    EXPECT_GT(junctions, 0);
    EXPECT_EQ(in_middle, centred ? junctions : 0);
  }
}

TEST_F(RoadGenerator, StartsInTheLargestAreaAndSaysWhyCoverageIsShort) {
  shape([](double x, double) { return x <= 160 ? 300 : 50; });
  const auto outcome = run({{"coverage", 1}});
  const Roads roads = outcome->layer<Roads>().value();
  EXPECT_EQ(roads.nodes().size(), 16U);
  EXPECT_GT(bounds(roads).min.x, 160);
  ASSERT_EQ(roads.findings().size(), 1U);
  EXPECT_EQ(roads.findings().front().code, "coverage");
  EXPECT_NE(messages(outcome).find("16 of the 24 tiles"), std::string::npos) << messages(outcome);
  EXPECT_NE(messages(outcome).find("8 are cut off"), std::string::npos);
}

TEST_F(RoadGenerator, KeepsOffNoDataAndWater) {
  shape([](double x, double z) {
    if (std::hypot(x - 160, z - 130) < 35) return double{Heightfield::no_data};
    return std::hypot(x - 330, z - 200) < 45 ? 49.5 : 50;
  });
  for (int seed = 0; seed < 2; ++seed) {
    const World world = *run({{"seed", seed}, {"coverage", 1}, {"sea_level", 49.9}, {"junction_weight", 20}});
    EXPECT_GE(world.layer<Roads>()->nodes().size(), 16U);
    const Sheet road(host, world, "road");
    for (const auto& [a, b, c] : road.faces()) ASSERT_GE(terrain.height_at(a.x, a.z).value_or(0), 49.9);
    EXPECT_EQ(world.layer<Heightfield>()->statistics().no_data, terrain.statistics().no_data);
    EXPECT_TRUE(Sheet(host, world, "terrain").heights_at(160, 130).empty());
  }
}

TEST_F(RoadGenerator, ConnectOnLevelGroundIsTheStraightLine) {
  const Roads roads = *tiles(straight());
  EXPECT_EQ(roads.edges().size(), 5U);
  EXPECT_NEAR(bounds(roads).size().x, 400, 1e-9);
  EXPECT_NEAR(bounds(roads).size().z, 0, 1e-9);
}

TEST_F(RoadGenerator, ConnectGoesRoundBrokenGroundThatItCouldCross) {
  // The way round is 160 m longer. Crossing takes 300 m of cut and fill some 3 m deep, which costs about 450.
  const auto furrows = [](double x) { return x > 90 && x < 390 && std::fmod(x, 20) != 0 ? 62 : 50; };
  const Parameters parameters = straight().set("max_cut", 20).set("max_fill", 20);
  shape([&](double x, double z) { return z > 70 ? furrows(x) : 50; });
  EXPECT_LT(bounds(run(parameters)->layer<Roads>().value()).min.z, 80);
  shape([&](double x, double) { return furrows(x); });
  EXPECT_NEAR(bounds(run(parameters)->layer<Roads>().value()).size().z, 0, 1e-9);
}

TEST_F(RoadGenerator, EveryConnectPointGetsANode) {
  const std::vector<double> towns{33, 47, 455, 290, 60, 270, 250, 130, 430, 30};
  for (const double coverage : {0.0, 0.9}) {
    const Roads roads = *tiles({{"connect", points(towns)}, {"coverage", coverage}});
    EXPECT_EQ(roads.component_count(), 1U);
    for (std::size_t i = 0; i < towns.size(); i += 2) EXPECT_EQ(distance_to_node(roads, towns[i], towns[i + 1]), 0);
    EXPECT_EQ(roads.edges().size() + 1 == roads.nodes().size(), coverage == 0) << "the routes alone are a tree";
  }
}

TEST_F(RoadGenerator, PointsOnBordersAndCornersAreReached) {
  const std::vector<double> towns{0, 0, 480, 320, 240, 160, 239, 159, 0, 240};
  const Roads roads = graph({{"connect", points(towns)}, {"coverage", 0}});
  for (std::size_t i = 0; i < towns.size(); i += 2) EXPECT_LT(distance_to_node(roads, towns[i], towns[i + 1]), 7.5);
  EXPECT_TRUE(roads.findings().empty());
}

TEST_F(RoadGenerator, TwoPointsInOneTileAreReported) {
  const Roads roads = *tiles({{"connect", points({100, 100, 140, 130})}, {"coverage", 0}});
  ASSERT_EQ(roads.findings().size(), 1U);
  EXPECT_NE(roads.findings().front().message.find("50 m away"), std::string::npos);
}

TEST_F(RoadGenerator, AnUnreachablePointIsAnErrorThatNamesIt) {
  expect_refusal({{"connect", points({40, 40, 481, 40})}}, "[481, 40] is off the terrain");
  shape([](double x, double) { return x <= 160 ? 300 : 50; });
  expect_refusal(straight(), "[440, 120]: steep ground near [");
  expect_error(tiles(straight()), "[440, 120]: steep ground, water or no-data cuts it off from [40, 120]");
  expect_refusal(straight().set("sea_level", 60), "[440, 120]: it is at no-data or below 'sea_level'");
}

TEST_F(RoadGenerator, BanksHaveTheirSlopesAndTheRestOfTheGroundIsUntouched) {
  shape([](double, double z) { return 50 + 0.4 * (z - 120); });
  const World world = *run(straight().set("cut_slope", 1.2).set("fill_slope", 0.9).set("ground_detail", 1.3));
  const Sheet ground(host, world, "terrain");
  const auto height = [&](double z) { return ground.heights_at(160, z).at(0); };
  EXPECT_NEAR(height(120), 50, 0.1);
  EXPECT_NEAR((height(127.5) - height(126.25)) / 1.25, 1.2, 0.1);
  EXPECT_NEAR((height(113.75) - height(112.5)) / 1.25, 0.9, 0.1);
  EXPECT_NEAR(height(140), 58, 1e-4);
  EXPECT_NEAR(height(100), 42, 1e-4);
}

TEST_F(RoadGenerator, ANetworkInsideOneCellClearsTheGround) {
  terrain = make_ground(host, {2, 2, 640, 640}, [](double x, double z) { return 0.06 * x + 0.04 * z; });
  const World world = *run({{"coverage", 0.9}, {"ground_detail", 5}});
  EXPECT_GT(Sheet(host, world, "road").least_height_over(Sheet(host, world, "terrain")), 0.145);
}

TEST_F(RoadGenerator, CutGroundIsAHeightfieldThatTheNextStepCanUse) {
  shape([](double x, double) { return x == 140 ? 53 : 50; });
  const World world = *run(straight().set("max_grade", 0.05));
  const Heightfield ground = world.layer<Heightfield>().value();
  EXPECT_EQ(ground.grid(), terrain.grid());
  EXPECT_LT(ground.sample(14, 12), 52);
  EXPECT_EQ(ground.sample(14, 20), 53);
  const Sheet drawn(host, world, "terrain");
  EXPECT_NEAR(drawn.heights_at(140, 120).at(0), ground.sample(14, 12), 1e-4);
  // Only the cells at the road are refined: all of them would be 16 times as many triangles.
  EXPECT_GT(drawn.faces().size(), 2U * 48 * 32);
  EXPECT_LT(drawn.faces().size(), 4 * 2U * 48 * 32);

  terrain = ground;
  EXPECT_EQ(messages(run({{"coverage", 0.2}})), "");
}

TEST_F(RoadGenerator, WithoutEarthworksTheRoadClimbsOverUnchangedGround) {
  shape([](double x, double) { return x == 160 ? 52 : 50; });
  const World world = *run(straight().set("earthworks", false));
  EXPECT_EQ(digest(world.layer<Heightfield>().value()), digest(terrain));
  EXPECT_GT(Sheet(host, world, "road").heights_at(160, 123.4).at(0), 52);
  EXPECT_LE(steepest_grade(world.layer<Roads>().value()), 0.12);
}

TEST_F(RoadGenerator, EarthworksStayWithinTheirLimits) {
  shape([](double x, double) { return x == 140 ? 58 : 50; });
  const Parameters shallow = straight().set("max_cut", 1).set("max_fill", 1);
  expect_error(tiles(shallow), "raise 'max_grade', 'max_cut' or 'max_fill'");
  EXPECT_TRUE(tiles(straight().set("max_cut", 8)));
}

TEST_F(RoadGenerator, CrossSectionFollowsWidthCamberAndProfile) {
  const World world = *run(straight().set("width", 10).set("camber", 0.04).set("profile", points({0, 0.15, 2, 0.15})));
  const Sheet road(host, world, "road");
  const double crown = road.heights_at(150, 120).at(0);
  EXPECT_NEAR(road.heights_at(150, 125).at(0), crown - 0.2, 1e-4);
  EXPECT_TRUE(road.heights_at(150, 125.1).empty());
  EXPECT_NEAR(Sheet(host, world, "verge").heights_at(150, 113.5).at(0), crown - 0.2 + 0.15, 1e-4);
}

TEST_F(RoadGenerator, TextureRunsKerbToKerbAndRepeatsWholeAlongARoad) {
  const Roads roads = graph(straight().set("texture_length", 10.1));
  const Object block(roads.placements()[0].reference.wrapped());
  const Texture texture(block.material(0).texture.wrapped());
  const auto row = texture.pixels<std::uint8_t>().subspan(std::size_t{texture.height() / 2} * texture.width());
  EXPECT_GT(row[texture.width() / 2][0], 2 * row[texture.width() / 4][0]) << "a white dash on dark asphalt";

  // The road runs 400 m from x = 40, and so has 40 repeats. Its ends have no centre line.
  const Vec3d origin = roads.placements().transform(0).origin;
  const Mesh mesh = block.mesh();
  int seen = 0;
  for (const Triangle& triangle : mesh.triangles().first(mesh.surfaces().front().count)) {
    for (const std::uint32_t i : triangle) {
      const Vec3d at = origin + to_double(mesh.positions()[i]);
      if (at.x < 41 || at.x > 439) continue;
      ++seen;
      EXPECT_NEAR(mesh.uvs()[i].x, 0.5 + (at.z - 120) / 7, 1e-6);
      EXPECT_NEAR(mesh.uvs()[i].y, (at.x - 40) / 10, 1e-3);
    }
  }
  EXPECT_GT(seen, 400);
}

TEST_F(RoadGenerator, AGivenTextureTakesThePlaceOfTheGeneratedOne) {
  TextureBuilder<> builder(host, 1, 1);
  builder.pixels()[0] = {120, 90, 60, 255};
  const Texture dirt = *builder.seal();
  const Object block(graph(straight().set("texture", dirt)).placements()[0].reference.wrapped());
  EXPECT_EQ(digest(block.material(0).texture.wrapped()), digest(dirt));
}

TEST_F(RoadGenerator, WithoutTerrainItAsksTheTerrainGenerator) {
  const World world = *generate_roads(host, {{"seed", 4}, {"earthworks", false}, {"tile_size", 400}});
  EXPECT_EQ(digest(world.layer<Heightfield>().value()),
            digest(*host.generate({.kind = "terrain", .parameters = {{"seed", 4}}})));
}

TEST_F(RoadGenerator, ImpossibleSettingsSayWhatToChange) {
  expect_refusal({{"tile_size", 20}}, "at least 27.6 m");
  expect_refusal({{"tile_size", 400}}, "lower 'tile_size' to 240");
  expect_refusal({{"profile", points({1, 0, 0.5, -1})}}, "[0.5, -1] does not lead on from [1, 0]");
  expect_refusal({{"sea_level", 60}}, "all no-data or below 'sea_level'");
  shape([](double x, double z) { return x + z; });
  expect_refusal({}, "too steep");
  terrain = make_ground(host, {1, 1}, [](double, double) { return 0; });
  expect_refusal({}, "no room for two tiles");
}

TEST_F(RoadGenerator, LimitsAreCheckedBeforeBuilding) {
  host.configure({.limits = {.vertices = 1000}});
  expect_refusal({}, "limits.vertices");
  host.configure({.limits = {.samples = 20'000}});
  expect_refusal({{"step", 0.25}, {"coverage", 1}}, "cells within 'bank_width' of a road");
  host.configure({.limits = {.placements = 23}});
  expect_refusal({}, "24 road tiles of 80 m are over the limit");
}

TEST_F(RoadGenerator, AVastNetworkIsRefusedWithoutASurvey) {
  terrain = make_ground(host, {2, 2, 80'000, 80'000}, [](double, double) { return 0; });
  bool surveyed = false;
  const auto outcome =
      host.generate({.kind = "roads", .parameters = {{"terrain", terrain}, {"tile_size", 160}, {"step", 4}}},
                    {.progress = [&](double, std::string_view) { surveyed = true; }});
  EXPECT_NE(messages(outcome).find("estimated for the roads of 150000 tiles"), std::string::npos) << messages(outcome);
  EXPECT_FALSE(surveyed);
  expect_refusal({{"connect", points(std::vector<double>(20'002))}}, "'connect' has 10001 points; at most 10000");
}

TEST_F(RoadGenerator, CancellingStopsTheWork) {
  std::stop_source stop;
  const auto outcome =
      host.generate({.kind = "roads", .parameters = {{"terrain", terrain}, {"tile_size", 40}}},
                    {.cancel = stop.get_token(), .progress = [&](double, std::string_view) { stop.request_stop(); }});
  EXPECT_EQ(outcome.status(), Status::cancelled);
}

}  // namespace
}  // namespace wayside::testing
