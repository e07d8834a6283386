// The promises hold on seeded mountains, under seeded settings.
#include <gtest/gtest.h>

#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

#include "audit.hpp"

namespace wayside::testing {
namespace {

Parameters seeded_job(Host& host, std::uint64_t seed) {
  sdk::Random random(seed);
  const auto one_of = [&](std::initializer_list<double> values) { return values.begin()[random.below(values.size())]; };
  const double cell = one_of({6, 15, 40});
  const double relief = one_of({2, 5, 8}) * cell;
  const HeightGrid grid{81, 71, cell, cell * one_of({1, 1.3}), one_of({0, -4e5}), one_of({0, 7e6})};
  const Heightfield terrain = sampled(host, grid, [&](double x, double z) {
    const bool hole = sdk::fractal_noise(seed + 1, grid.column(x) / 6, grid.row(z) / 6, {.octaves = 1}) > 0.75;
    return hole ? NAN : 2 * relief * sdk::fractal_noise(seed, grid.column(x) / 30, grid.row(z) / 30, {.octaves = 4});
  });
  Numbers places{{}, 2};
  for (auto left = random.between(3, 7); left > 0; --left) {
    places.values.insert(places.values.end(), {grid.x(random.uniform(0, 80)), grid.z(random.uniform(0, 70))});
  }
  return {{"terrain", terrain},
          {"connect", places},
          {"sea_level", one_of({-1e3, -0.4 * relief})},
          {"max_grade", one_of({0.06, 0.12, 0.25})},
          {"min_radius", one_of({0, 15, 15, 40})},
          {"max_cut", one_of({3, 10, 10})},
          {"max_fill", one_of({3, 10, 10})},
          {"width", one_of({3, 7, 12})},
          {"earthworks", random.chance(0.9)},
          {"bridges", random.chance(0.85)},
          {"tunnels", random.chance(0.85)},
          {"bridge_cost", one_of({2, 10})},
          {"tunnel_cost", one_of({2, 15})},
          {"max_bridge", one_of({100, 600})},
          {"max_tunnel", one_of({150, 2000})},
          {"forbidden", Numbers{{grid.x(random.uniform(0, 80)), grid.z(random.uniform(0, 70)), 8 * cell}, 3}}};
}

TEST(RouteProperties, LimitsHoldStructuresClearAndEveryPlaceIsReachedOrReported) {
  TestHost host;
  Audit total;
  std::size_t places = 0;
  std::size_t reached = 0;
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    SCOPED_TRACE(seed);
    const Parameters job = seeded_job(host, seed);
    const Numbers points = job.numbers("connect");
    places += points.rows();
    const auto roads = plan_routes(host, job);
    if (!roads) {
      EXPECT_TRUE(roads.error().message.starts_with("no road can reach")) << roads.error().message;
      continue;
    }
    const Audit found = audit(*roads, job);
    EXPECT_EQ(found.faults, "");
    EXPECT_EQ(roads->edges().size() + roads->component_count(), roads->nodes().size()) << "the roads have a loop";
    for (std::size_t i = 0; i < points.rows(); ++i) {
      const Vec3d place{points.row(i)[0], 0, points.row(i)[1]};
      const bool reported = std::ranges::any_of(
          roads->findings(), [&](const RoadFinding& finding) { return level_distance(finding.position, place) == 0; });
      EXPECT_TRUE(reported || node_distance(*roads, place.x, place.z) <= job.number("width") + 2.2);
      reached += reported ? 0 : 1;
    }
    total = {"", 0, total.bridges + found.bridges, total.tunnels + found.tunnels, total.hairpins + found.hairpins};
  }
  // The seeds must bring all of these about, or the checks above say little.
  EXPECT_GT(reached, places / 2);
  EXPECT_GT(total.bridges, 1000);
  EXPECT_GT(total.tunnels, 1000);
  EXPECT_GT(total.hairpins, 10);
}

TEST(RouteProperties, TheBytesAreTheSameAtAnyThreadCount) {
  for (const std::uint64_t seed : {3U, 4U}) {
    const auto planned = [&](std::uint64_t threads) {
      TestHost host({.configuration = Configuration{.limits = {.threads = threads}}});
      return digest(*plan_routes(host, seeded_job(host, seed)));
    };
    EXPECT_EQ(planned(1), planned(4));
  }
}

}  // namespace
}  // namespace wayside::testing
