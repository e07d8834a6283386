// What holds for every network, on seeded terrain with seeded settings. WAYSIDE_ROAD_SEEDS=1000 tries more.
#include <cstdlib>

#include <gtest/gtest.h>

#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

#include "inspection.hpp"

namespace wayside::testing {
namespace {

/// A terrain of 5 x 4 tiles, and a network on it.
class Case {
 public:
  explicit Case(std::uint64_t seed) : random_(seed), earthworks(seed % 3 != 0) {
    const double hills = tile * max_grade * random_.uniform(0.5, 2.5);
    const auto cells = static_cast<std::uint32_t>(random_.between(3, 7));
    const HeightGrid grid{5 * cells + 1, 4 * (cells + 1) + 1, tile / cells, tile / (cells + 1)};
    terrain = make_ground(host, grid, [&](double x, double z) {
      return 500 + hills * sdk::fractal_noise(seed, x / tile / 2.5, z / tile / 2.5);
    });
    parameters = {{"terrain", terrain},     {"seed", seed},
                  {"tile_size", tile},      {"width", width},
                  {"max_grade", max_grade}, {"earthworks", earthworks},
                  {"coverage", 0.8},        {"jitter", seed % 2 == 0 ? 1 : random_.uniform()},
                  {"junction_weight", 2},   {"centered_junctions", seed % 5 == 0}};
    world = *generate_roads(host, parameters);
    roads = world.layer<Roads>().value();
  }

 private:
  sdk::Random random_;

 public:
  const bool earthworks;
  const double width = random_.uniform(4, 9);
  const double tile = width * random_.uniform(5.5, 14);
  const double max_grade = random_.uniform(0.06, 0.3);
  TestHost host;
  Heightfield terrain;
  Parameters parameters;
  World world;
  Roads roads;
};

class RoadProperty : public ::testing::TestWithParam<std::uint64_t> {};

std::uint64_t seed_count() {
  const char* wanted = std::getenv("WAYSIDE_ROAD_SEEDS");
  return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 6;
}

INSTANTIATE_TEST_SUITE_P(Seeds, RoadProperty, ::testing::Range<std::uint64_t>(1, seed_count() + 1));

/// The places on a centre line that lie on the border of a tile.
std::vector<std::size_t> doors_on(std::span<const Vec3d> line, double tile) {
  std::vector<std::size_t> doors;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const double off = std::min(std::abs(std::remainder(line[i].x, tile)), std::abs(std::remainder(line[i].z, tile)));
    if (off < 1e-9) doors.push_back(i);
  }
  return doors;
}

void expect_smooth_door(const Case& it, const RoadEdge& edge) {
  const auto line = it.roads.center_line(edge);
  EXPECT_EQ(line.front(), it.roads.nodes()[edge.start]);
  EXPECT_EQ(line.back(), it.roads.nodes()[edge.end]);
  const auto tiles_apart = [&](double a, double b) {
    return std::abs(std::floor(a / it.tile) - std::floor(b / it.tile));
  };
  EXPECT_EQ(tiles_apart(line.front().x, line.back().x) + tiles_apart(line.front().z, line.back().z), 1);

  const auto doors = doors_on(line, it.tile);
  ASSERT_EQ(doors.size(), 1U);
  const std::size_t door = doors.front();
  ASSERT_TRUE(door >= 2 && door + 2 < line.size());
  // Each side's tangent at the door comes from the parabola through its own three nearest points.
  const auto tangent = [&](Vec3d near, Vec3d far) {
    const double first = run_between(line[door], near);
    const double second = first + run_between(near, far);
    return unit((near - line[door]) * (second / first) - (far - line[door]) * (first / second));
  };
  EXPECT_LT(length(tangent(line[door + 1], line[door + 2]) + tangent(line[door - 1], line[door - 2])), 0.1);
}

TEST_P(RoadProperty, DoorsMatchAndTangentsAgreeAcrossTiles) {
  const Case it(GetParam());
  ASSERT_FALSE(it.roads.edges().empty());
  for (const RoadEdge& edge : it.roads.edges()) expect_smooth_door(it, edge);
}

TEST_P(RoadProperty, NetworkIsConnectedAndHoldsItsGrade) {
  const Case it(GetParam());
  EXPECT_EQ(it.roads.component_count(), 1U);
  EXPECT_LE(steepest_grade(it.roads), it.max_grade);
  EXPECT_EQ(it.roads.nodes().size() < 16, !it.roads.findings().empty()) << "80% of 20 tiles, or the reason why not";
}

TEST_P(RoadProperty, SurfaceHasNoFoldOrGapAndClearsTheGround) {
  Case it(GetParam());
  const Sheet road(it.host, it.world, "road");
  for (const auto& [a, b, c] : road.faces()) {
    const Vec3d normal = cross(b - a, c - a);
    ASSERT_TRUE(std::isfinite(normal.y) && normal.y > 0) << "at " << a.x << ", " << a.z;
    const Vec3d middle = (a + b + c) / 3.0;
    ASSERT_EQ(road.heights_at(middle.x, middle.z).size(), 1U) << "overlap at " << middle.x << ", " << middle.z;
  }
  // The only open sides are kerbs, and there the verge carries on. A door with no match would be open too.
  const Sheet verge(it.host, it.world, "verge");
  const auto open_verge = verge.open_sides();
  for (const auto& [from, to] : road.open_sides()) {
    ASSERT_NE(std::find(open_verge.begin(), open_verge.end(), std::array{to, from}), open_verge.end())
        << "gap at " << from.x << ", " << from.z;
  }
  for (const auto& [a, b, c] : verge.faces()) ASSERT_GT(unit(cross(b - a, c - a), {0, -1, 0}).y, -1e-6);

  const double clearance = road.least_height_over(Sheet(it.host, it.world, "terrain"));
  EXPECT_GT(clearance, 0.145);
  EXPECT_LT(clearance, 1);
}

TEST_P(RoadProperty, CentreLinesLieOnTheSurface) {
  Case it(GetParam());
  const Sheet road(it.host, it.world, "road");
  for (const RoadEdge& edge : it.roads.edges()) {
    for (const Vec3d point : it.roads.center_line(edge)) {
      const auto heights = road.heights_at(point.x, point.z);
      ASSERT_FALSE(heights.empty());
      ASSERT_NEAR(heights.front(), point.y, 0.005);
    }
  }
}

TEST_P(RoadProperty, GroundHasNoCracks) {
  Case it(GetParam());
  const Sheet ground(it.host, it.world, "terrain");
  double area = 0;
  for (const auto& [a, b, c] : ground.faces()) {
    ASSERT_GT(cross(b - a, c - a).y, 0);
    area += cross(b - a, c - a).y / 2;
  }
  EXPECT_NEAR(area / (it.tile * it.tile), 20, 1e-3);
  double rim = 0;
  for (const auto& [from, to] : ground.open_sides()) rim += run_between(from, to);
  EXPECT_NEAR(rim, 18 * it.tile, 0.01);
}

TEST_P(RoadProperty, SameSeedGivesTheSameBytesAtAnyThreadCount) {
  const Case it(GetParam());
  for (const std::uint64_t threads : {1U, 3U}) {
    TestHost host({.configuration = Configuration{.limits = {.threads = threads}}});
    EXPECT_EQ(digest(*generate_roads(host, it.parameters)), digest(it.world));
  }
}

}  // namespace
}  // namespace wayside::testing
