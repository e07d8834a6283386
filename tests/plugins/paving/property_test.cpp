// What holds for whatever is paved, on seeded lines and ground. WAYSIDE_ROAD_SEEDS=1000 tries more.
#include <cstdlib>
#include <numbers>

#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

constexpr double degree = std::numbers::pi / 180;

Vec3d towards(double angle) { return {std::cos(angle), 0, std::sin(angle)}; }

class PavingProperty : public ::testing::TestWithParam<std::uint64_t> {
 protected:
  /// 400 x 400 m, about the height 100.
  Heightfield hills(double relief) {
    const auto cells = static_cast<std::uint32_t>(random.between(8, 30));
    return make_ground(host, {cells + 1, cells + 1, 400.0 / cells, 400.0 / cells}, [&](double x, double z) {
      return 100 + relief * sdk::fractal_noise(GetParam(), x / 300, z / 300);
    });
  }
  Vec3d anywhere() { return {random.uniform(30, 370), 0, random.uniform(30, 370)}; }

  /// 3 to 8 arms from the middle, at any angles of 6 degrees or more.
  Plan star(bool final_heights) {
    Plan plan{.final_heights = final_heights};
    std::vector<double> angles;
    while (angles.size() < 3 + GetParam() % 6) {
      const double angle = random.uniform(0, 360 * degree);
      const auto crowds = [&](double other) { return std::cos(other - angle) > std::cos(6 * degree); };
      if (std::none_of(angles.begin(), angles.end(), crowds)) angles.push_back(angle);
    }
    const Vec3d middle{200, 100, 200};
    for (const double angle : angles) {
      const auto kind = static_cast<std::uint32_t>(GetParam() % 4 == 0 ? random.between(0, 2) : 0);
      const Vec3d end =
          middle + (towards(angle) + Vec3d{0, 0.05 * std::cos(angle) + random.uniform(-0.004, 0.004), 0}) * 190.0;
      plan.add(random.uniform() < 0.5 ? Line{middle, end} : Line{end, middle}, kind);
    }
    return plan;
  }

  static bool mixes_widths() { return GetParam() % 2 == 0; }
  /// Lines that cross, turn sharply, repeat and have no length.
  Plan tangle(bool final_heights) {
    Plan plan{.final_heights = final_heights};
    for (int i = 0; i < 5; ++i) {
      Line line;
      for (auto points = random.between(2, 4); points > 0; --points) line.push_back(anywhere() + Vec3d{0, 100, 0});
      plan.add(line, static_cast<std::uint32_t>(mixes_widths() ? random.between(0, 2) : 0));
      if (i == 0) plan.add({line[1], line[0]}).add({line[0], line[0]});
    }
    return plan;
  }

  sdk::Random random{GetParam()};
  TestHost host;
};

std::uint64_t seed_count() {
  const char* wanted = std::getenv("WAYSIDE_ROAD_SEEDS");
  return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 6;
}

INSTANTIATE_TEST_SUITE_P(Seeds, PavingProperty, ::testing::Range<std::uint64_t>(1, seed_count() + 1));

TEST_P(PavingProperty, AJunctionOfAnyArmsIsOneSheet) {
  for (const bool final_heights : {true, false}) {
    const Plan plan = star(final_heights);
    const Paved paved(host, plan, hills(8));
    EXPECT_EQ(paved.codes(), Texts());
    EXPECT_EQ(paved.roads.edges().size(), plan.data.edges.size());
    paved.expect_seamless();
  }
}

TEST_P(PavingProperty, ATangleIsReportedAndHasNoFold) {
  for (const bool final_heights : {true, false}) {
    const Paved paved(host, tangle(final_heights), hills(10));
    const Texts codes = paved.codes();
    for (const char* code : {"no_length", "repeated"})
      EXPECT_NE(std::find(codes.begin(), codes.end(), code), codes.end()) << code;
    // Roads that run side by side may lie on one another, but only with a finding.
    if (std::find(codes.begin(), codes.end(), "overlap") == codes.end()) {
      // A narrow stub that ends near the kerb of an avenue lies above it by the camber of those 7 m.
      paved.expect_seamless(mixes_widths() ? 0.02 + 7 * 0.02 : 0.02);
    } else {
      paved.expect_sound();
    }
  }
}

TEST_P(PavingProperty, FittedRoadsHoldTheirGradeAndLeaveTheGroundOnlyOnStructures) {
  // A gorge and a ridge cross the way, in ground that is otherwise gentle.
  const double gorge = random.uniform(100, 140);
  const double ridge = random.uniform(260, 300);
  const double depth = random.uniform(30, 70);
  const auto cells = static_cast<std::uint32_t>(random.between(20, 60));
  const Heightfield terrain =
      make_ground(host, {cells + 1, cells + 1, 400.0 / cells, 400.0 / cells}, [&](double x, double z) {
        const auto peak = [&](double at) { return depth * std::max(0.0, 1 - std::abs(x - at) / 45); };
        return 100 + 6 * sdk::fractal_noise(GetParam(), x / 200, z / 200) + peak(ridge) - peak(gorge);
      });
  Line line;
  for (const double x : {20, 140, 260, 380}) line.push_back({x, 0, random.uniform(150, 250)});
  const double grade = random.uniform(0.06, 0.14);
  const Paved paved(host, Plan().add(line), terrain, {{"max_grade", grade}});
  EXPECT_EQ(paved.codes(), Texts());
  EXPECT_LE(steepest_grade(paved.roads), grade);
  paved.expect_seamless();

  const Line bridge = paved.points_on(SpanKind::bridge);
  const Line tunnel = paved.points_on(SpanKind::tunnel);
  ASSERT_FALSE(bridge.empty() || tunnel.empty());
  for (const Vec3d point : paved.roads.center_line(paved.roads.edges()[0])) {
    const double fill = point.y - terrain.height_at(point.x, point.z).value();
    EXPECT_TRUE(fill <= 10 || std::find(bridge.begin(), bridge.end(), point) != bridge.end());
    EXPECT_TRUE(fill >= -10 || std::find(tunnel.begin(), tunnel.end(), point) != tunnel.end());
  }
  for (const auto& [a, b, c] : paved.road.faces()) ASSERT_GE(paved.headroom((a + b + c) / 3.0), 4.55);
}

TEST_P(PavingProperty, BridgesAndTunnelsClearTheRoadsThatTheyCross) {
  const Vec3d middle{random.uniform(195, 205), 0, random.uniform(195, 205)};
  const double angle = random.uniform(0, 180 * degree);
  const Vec3d along = towards(angle);
  const Vec3d across = towards(angle + random.uniform(35, 145) * degree);
  for (const SpanKind kind : {SpanKind::bridge, SpanKind::tunnel}) {
    const double reach = random.uniform(40, 60);
    Plan plan;
    plan.add({middle - across * 180.0, middle + across * 180.0}, static_cast<std::uint32_t>(random.between(0, 2)));
    plan.add({middle - along * 180.0, middle - along * reach})
        .add({middle - along * reach, middle + along * reach}, kind);
    plan.add({middle + along * reach, middle + along * 180.0});
    const Paved paved(host, plan, hills(4));
    EXPECT_EQ(paved.codes(), Texts());
    EXPECT_EQ(paved.roads.component_count(), 2U);
    EXPECT_LE(steepest_grade(paved.roads), 0.12);
    EXPECT_EQ(paved.road.heights_at(middle.x + 0.1, middle.z + 0.1).size(), 2U);
    paved.expect_seamless();
    for (const auto& [a, b, c] : paved.road.faces()) ASSERT_GE(paved.headroom((a + b + c) / 3.0), 4.55);
  }
}

TEST_P(PavingProperty, WithoutEarthworksFittedRoadsRideOverTheGround) {
  const Heightfield terrain = hills(10);
  const Paved paved(host, star(false), terrain, {{"earthworks", false}});
  EXPECT_EQ(digest(paved.world.layer<Heightfield>().value()), digest(terrain));
  EXPECT_LE(steepest_grade(paved.roads), 0.12);
  paved.expect_seamless();
}

TEST_P(PavingProperty, TheBytesAreTheSameAtAnyThreadCount) {
  const Parameters parameters{{"roads", tangle(false).seal(host)}, {"terrain", hills(90)}};
  const auto with = [&](std::uint64_t threads) {
    TestHost other({.configuration = Configuration{.limits = {.threads = threads}}});
    return digest(*other.generate({.kind = "paving", .parameters = parameters}));
  };
  EXPECT_EQ(with(1), with(3));
}

}  // namespace
}  // namespace wayside::testing
