// `roads` with places: routes, and the tiles that grow from them.
#include <gmock/gmock.h>

#include <wayside/road_spans.hpp>
#include <wayside/sdk/georeference.hpp>
#include <wayside/sdk/noise.hpp>

#include "inspection.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class RoutedRoads : public ::testing::Test {
 protected:
  /// Rolling ground of 1,200 x 900 m, with a river from north to south.
  Heightfield valley(std::uint64_t seed) {
    return make_ground(host, {81, 61, 15, 15}, [&](double x, double z) {
      return std::abs(x - 600) < 20 ? -3 : 14 + 10 * sdk::fractal_noise(seed, x / 400, z / 400, {.octaves = 2});
    });
  }
  Parameters job(std::uint64_t seed, double coverage) {
    return {{"terrain", valley(seed)},
            {"seed", seed},
            {"sea_level", 0},
            {"coverage", coverage},
            {"tile_size", seed % 2 == 0 ? 70 : 150},
            {"connect", Numbers{{places.begin(), places.end()}, 2}}};
  }

  static bool has_point(const Roads& roads, Vec3d point) {
    const auto points = roads.array<Vec3d>("points");
    return std::ranges::find(points, point) != points.end();
  }
  static std::vector<Vec3d> span_ends(const Roads& roads) {
    std::vector<Vec3d> ends;
    for (const RoadSpan& span : road_spans(roads)) {
      const auto line = roads.center_line(roads.edges()[span.edge]);
      ends.insert(ends.end(), {line[span.from], line[span.to]});
    }
    return ends;
  }

  static constexpr std::array places{80.0, 100.0, 1130.0, 700.0, 300.0, 820.0};
  TestHost host;
};

TEST_F(RoutedRoads, WithNoCoverageTheRoutesAloneArePaved) {
  const auto world = generate_roads(host, job(1, 0));
  EXPECT_EQ(messages(world), "");
  const Roads roads = world->layer<Roads>().value();
  EXPECT_EQ(roads.edges().size() + 1, roads.nodes().size());
  EXPECT_LE(roads.nodes().size(), 4U);
  EXPECT_EQ(road_spans(roads).size(), 1U);
  EXPECT_EQ(roads.count("tiles"), 0U);
  EXPECT_GT(Sheet(host, *world, "road").least_height_over(Sheet(host, *world, "terrain")), 0.1);
}

TEST_F(RoutedRoads, TheSameParametersGiveTheSameRouteFromThePlannerAlone) {
  const Parameters given = job(1, 0).set("clearance", 0.4).set("camber", 0.05).set("profile", Numbers{{4, 0}, 2});
  const Roads planned = *host.generate<Roads>({.kind = "road-routes", .parameters = given, .hints = true});
  const Roads paved = generate_roads(host, given)->layer<Roads>().value();
  EXPECT_TRUE(std::ranges::equal(planned.array<Vec3d>("points"), paved.array<Vec3d>("points")));
}

TEST_F(RoutedRoads, TilesGrowFromTheRoutesOnBothBanksAndLeaveThemAsTheyAre) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    const Roads routes = generate_roads(host, job(seed, 0))->layer<Roads>().value();
    const auto world = generate_roads(host, job(seed, 0.6));
    EXPECT_EQ(messages(world), "") << "paving reports roads that cross or touch";
    const Roads roads = world->layer<Roads>().value();
    EXPECT_EQ(roads.component_count(), 1U);
    EXPECT_LE(steepest_grade(roads), 0.12);
    EXPECT_GE(static_cast<double>(roads.nodes().size()), 0.6 * static_cast<double>(roads.count("dry_tiles").value()));
    EXPECT_GT(std::ranges::count_if(roads.nodes(), [](Vec3d node) { return node.x < 600; }), 5);
    EXPECT_GT(std::ranges::count_if(roads.nodes(), [](Vec3d node) { return node.x > 600; }), 5);
    EXPECT_TRUE(std::ranges::all_of(routes.array<Vec3d>("points"), [&](Vec3d at) { return has_point(roads, at); }));
    EXPECT_EQ(span_ends(roads), span_ends(routes));
    EXPECT_GT(Sheet(host, *world, "road").least_height_over(Sheet(host, *world, "terrain")), 0.1);
  }
}

TEST_F(RoutedRoads, TilesKeepOutOfAForbiddenAreaToo) {
  Parameters with_places = job(2, 1).set("earthworks", false).set("forbidden", Numbers{{400, 400, 100}, 3});
  with_places.set("terrain", make_ground(host, {81, 61, 15, 15}, [](double, double) { return 5; }));
  for (const Parameters& parameters : {with_places, Parameters(with_places).erase("connect")}) {
    double nearest = Box::unbounded;
    const World world = *generate_roads(host, parameters);
    for (const Vec3d point : world.layer<Roads>()->array<Vec3d>("points")) {
      nearest = std::min(nearest, run_between(point, {400, 0, 400}));
    }
    EXPECT_GT(nearest, 100 + 3.5);
    EXPECT_LT(nearest, 150);
  }
}

TEST_F(RoutedRoads, AnUnreachablePlaceIsWarnedOfOnceAndKeepsItsMark) {
  for (const double coverage : {0.0, 0.2}) {
    const auto world = generate_roads(host, job(1, coverage).set("bridges", false));
    ASSERT_EQ(world.diagnostics().size(), 1U) << messages(world);
    EXPECT_THAT(messages(world), HasSubstr("[1130, 700]: water near"));
    const auto findings = world->layer<Roads>()->findings();
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(run_between(findings[0].position, {1130, 0, 700}), 0);
  }
}

TEST_F(RoutedRoads, TilesGrowFromOnePlaceAndFromRoadsThatAreGiven) {
  const Roads from_one =
      generate_roads(host, job(1, 0.2).set("connect", Numbers{{80, 100, 81, 100}, 2}))->layer<Roads>().value();
  EXPECT_EQ(std::ranges::count_if(from_one.nodes(), [](Vec3d node) { return node.x == 80 && node.z == 100; }), 1);

  const Roads routes = *host.generate<Roads>({.kind = "road-routes", .parameters = job(1, 0), .hints = true});
  const Roads grown = generate_roads(host, job(1, 0.5).erase("connect").set("roads", routes))->layer<Roads>().value();
  EXPECT_EQ(span_ends(grown), span_ends(routes));
  EXPECT_GT(grown.edges().size(), 15U);
  const Content unfinished = *Builder(host, routes).remove("final_heights").seal();
  EXPECT_THAT(messages(generate_roads(host, job(1, 0.5).set("roads", unfinished))), HasSubstr("final heights"));
}

TEST_F(RoutedRoads, TheGeoreferenceOutlastsTheEarthworks) {
  const Heightfield bare = valley(1);
  sdk::Georeference place = sdk::georeference_of_grid(bare.grid(), {7, 46}, {0.001, 0}, {0, -0.001});
  place.degrees = lattice_coordinates(place, 2);
  Builder located(host, bare);
  const World world = *generate_roads(host, {{"terrain", *set_georeference(located, place).seal()},
                                             {"places", Numbers{{7.01, 45.99, 7.03, 45.96}, 2}},
                                             {"coverage", 0}});
  const sdk::Georeference kept = sdk::georeference_of(world.layer<Heightfield>().value()).value();
  const Vec3d end = world.layer<Roads>()->nodes().back();
  EXPECT_LT(run_between(end, {450, 0, 600}), 1e-6);
  EXPECT_LT(length(*to_degrees(kept, {end.x, end.z}) - Vec2d{7.03, 45.96}), 1e-9);
}

TEST_F(RoutedRoads, TheBytesAreTheSameAtAnyThreadCount) {
  const auto with = [&](std::uint64_t threads) {
    host.configure({.limits = {.threads = threads, .cache_bytes = 0}});
    return digest(*generate_roads(host, job(1, 0.5)));
  };
  EXPECT_EQ(with(1), with(3));
}

}  // namespace
}  // namespace wayside::testing
