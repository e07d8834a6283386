#include <gmock/gmock.h>

#include <wayside/object.hpp>
#include <wayside/railway.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside {
namespace {

using ::testing::HasSubstr;

/// Northwards.
TrackSegment straight(double start, double end, double x = 0) {
  return {.start = start, .end = end, .origin = {x, 0, -start}, .run = end - start};
}

class RailwayModel : public ::testing::Test {
 protected:
  Outcome<World> model(const RailwayData& data) {
    return host.generate<World>({.kind = "model", .parameters = {{"content", Content(*make_railway(host, data))}}});
  }

  /// Visits the triangles of one material, in the world's space.
  template <class Visit>
  static void for_each_triangle(const World& world, std::string_view material, const Visit& visit) {
    const Placements placed = world.placements();
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const Object object(placed[i].reference.wrapped());
      if (object.material(0).name != material) continue;
      const Mesh mesh = object.mesh();
      const auto positions = mesh.positions();
      const auto at = [&](std::uint32_t vertex) { return placed.transform(i).point(to_double(positions[vertex])); };
      for (const auto& [a, b, c] : mesh.triangles()) visit(at(a), at(b), at(c));
    }
  }

  /// The area of the level faces at one height.
  static double top_area(const World& world, std::string_view material, double height) {
    double sum = 0;
    for_each_triangle(world, material, [&](Vec3d a, Vec3d b, Vec3d c) {
      if (std::max({std::abs(a.y - height), std::abs(b.y - height), std::abs(c.y - height)}) > 1e-4) return;
      sum += cross(b - a, c - a).y / 2;
    });
    return sum;
  }

  testing::TestHost host;
};

TEST_F(RailwayModel, RailHeadsAreTheGaugeApartOnSleepersThatAreEvenlySpaced) {
  const World world =
      *model({.gauge = 1.067, .rails = {{0, {straight(0, 0.1), straight(0.1, 37), straight(37, 300)}}}});
  double inner = Box::unbounded;
  for_each_triangle(world, "rail", [&](Vec3d a, Vec3d, Vec3d) {
    if (a.y == 0) inner = std::min(inner, std::abs(a.x));
  });
  EXPECT_NEAR(inner, 1.067 / 2, 1e-6);
  EXPECT_NEAR(top_area(world, "rail", 0), 2 * 300 * 0.07, 1e-3);
  EXPECT_NEAR(top_area(world, "sleeper", -0.16), 500 * 0.24 * (1.067 + 1.1), 1e-2);
  for_each_triangle(world, "sleeper",
                    [](Vec3d a, Vec3d, Vec3d) { ASSERT_NEAR(std::abs(std::remainder(-a.z - 0.3, 0.6)), 0.12, 1e-5); });
}

TEST_F(RailwayModel, FollowsACurveAndLeansWithItsCant) {
  constexpr double radius = 200;
  const Vec3d center{500'000 + radius, 0, -4e6};
  const TrackSegment curve{0, 300, center - Vec3d{radius, 0, 0}, 0, 300 / radius, 300, 0, 0.1, 0.1};
  const World world = *model({.rails = {{0, {curve}}}});
  const double lean = std::atan(0.1 / 1.435);
  // In the leaning section: to the right, and up.
  const auto section = [&](Vec3d at) {
    const double right = radius - std::hypot(at.x - center.x, at.z - center.z);
    return Vec2d{right * std::cos(lean) - at.y * std::sin(lean), right * std::sin(lean) + at.y * std::cos(lean)};
  };
  int heads = 0;
  for_each_triangle(world, "rail", [&](Vec3d a, Vec3d b, Vec3d c) {
    if (std::min({section(a).y, section(b).y, section(c).y}) < -1e-3) return;
    ++heads;
    for (const Vec3d at : {a, (a + b) / 2.0, (b + c) / 2.0}) {
      ASSERT_NEAR(section(at).y, 0, 1e-3);
      ASSERT_NEAR(std::abs(section(at).x), (1.435 + 0.07) / 2, 0.035 + 0.0051);
    }
  });
  EXPECT_GT(heads, 100);
  for_each_triangle(world, "sleeper", [&](Vec3d a, Vec3d, Vec3d) {
    ASSERT_NEAR(std::abs(section(a).x), 1.435 / 2 + 0.55, 0.0051);
    ASSERT_NEAR(std::abs(section(a).y + 0.24), 0.08, 1e-3);
  });
}

TEST_F(RailwayModel, LaysEveryRailAndNothingWhereOneStopsOrJumps) {
  const World world = *model({.rails = {{0, {straight(0, 120)}},
                                        {3, {straight(0, 30, 4), straight(60, 90, 4), straight(90, 120, 8)}},
                                        {4, {{.start = 0, .end = 5}}}}});
  EXPECT_NEAR(top_area(world, "rail", 0), 2 * (120 + 90) * 0.07, 1e-3);
  for_each_triangle(world, "rail", [](Vec3d a, Vec3d b, Vec3d) { ASSERT_LT(std::abs(a.x - b.x), 0.15); });
}

TEST_F(RailwayModel, TwoHundredKilometresOfCurvesShareTheirSleepers) {
  RailwayData data;
  TrackSegment segment{.end = 1000, .turn = 1, .run = 1000};
  for (int i = 0; i < 200; ++i) {
    data.rails[0].push_back(segment);
    const Vec3d end = track_point(segment, segment.end, data.gauge).position;
    segment = {segment.end, segment.end + 1000, end, segment.heading + segment.turn, -segment.turn, 1000};
  }
  const Placements placed = model(data)->placements();
  std::size_t vertices = 0;
  for (std::size_t i = 0; i < placed.reference_count(); ++i) {
    const Mesh mesh = Object(placed.reference(i).wrapped()).mesh();
    vertices += mesh.positions().size();
    ASSERT_LT(length(mesh.positions().back()), 130) << "each piece lies near its own origin";
  }
  EXPECT_LT(vertices, 1'000'000U) << "its 333,333 sleepers alone would take 8,000,000";
  EXPECT_LT(placed.size(), 40'000U);
}

TEST_F(RailwayModel, IsWeighedAgainstTheLimitsBeforeAnyIsLaid) {
  EXPECT_THAT(testing::messages(model({.rails = {{0, {straight(0, 1e15)}}}})), HasSubstr("raise limits.vertices"));
  TrackSegment coil = straight(0, 1);
  coil.turn = 1e200;
  EXPECT_EQ(model({.rails = {{0, {coil}}}}).status(), Status::over_limit);
  host.configure({.limits = {.placements = 30}});
  EXPECT_THAT(testing::messages(model({.rails = {{0, {straight(0, 1000)}}}})), HasSubstr("pieces of track"));
}

TEST_F(RailwayModel, ATraversalReachesIt) {
  const auto instances = host.traverse(*make_railway(host, {.rails = {{0, {straight(0, 20)}}}}));
  ASSERT_EQ(testing::messages(instances), "");
  EXPECT_EQ(instances->placements().size(), 2U) << "a piece of rails and a panel of sleepers";
}

TEST_F(RailwayModel, OnlySceneryAlongTheTrackKeepsTheRailsAway) {
  const MeshData triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, -1}}, .triangles = {{0, 1, 2}}};
  const auto count_with = [&](TrackRange track) {
    const Placement placed{*make_reference(host, *make_object(host, triangle)), {}, track};
    const Railway railway = *make_railway(host, {.rails = {{0, {straight(0, 20)}}}});
    return host.traverse(*make_world(host, {.layers = {railway}, .placements = {placed}}))->placements().size();
  };
  EXPECT_EQ(count_with({0, 0, 25}), 1U);
  EXPECT_EQ(count_with({}), 3U);
}

}  // namespace
}  // namespace wayside
