// The sea over a terrain whose water lies at sea level, as in real elevation files.
#include <map>

#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/sdk/random.hpp>
#include <wayside/testing.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

class WaterCoast : public ::testing::Test {
 protected:
  // 40 by 30 cells of 100 m: open water, a large island, and specks of land that is barely above the sea.
  WaterCoast() {
    HeightfieldBuilder builder(host, {.width = 40, .height = 30, .cell_x = 100, .cell_z = 100});
    sdk::Random random(1);
    for (std::size_t i = 0; i < builder.heights().size(); ++i) {
      const bool island = i % 40 > 25 && i / 40 > 18;
      builder.heights()[i] = island || (i / 40 < 10 && random.chance(0.2)) ? 0.001F : 0;
    }
    ground = *builder.seal();
  }

  /// By the names of their materials.
  std::map<std::string, Mesh> meshes(Parameters parameters) {
    const Content map =
        *host.generate({.kind = "territories", .parameters = {{"terrain", ground}, {"territories", 6}}});
    const World world = *host.generate<World>({.kind = "water-routes", .parameters = parameters.set("map", map)});
    const Placements placed = world.layer<WaterRoutes>()->placements();
    std::map<std::string, Mesh> found;
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const Object object(placed.reference(i).wrapped());
      found.emplace(object.material(0).name, object.mesh());
    }
    return found;
  }

  static std::vector<double> heights_over(const Mesh& mesh, Vec2d at) {
    std::vector<double> heights;
    for (const Triangle& triangle : mesh.triangles()) {
      const auto plan = [&](std::size_t i) {
        return Vec2d{mesh.positions()[triangle[i % 3]].x, mesh.positions()[triangle[i % 3]].z} - at;
      };
      const Vec3d weights{cross(plan(2), plan(1)), cross(plan(0), plan(2)), cross(plan(1), plan(0))};
      if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
      const auto y = [&](std::size_t i) { return double{mesh.positions()[triangle[i]].y}; };
      heights.push_back(dot(weights, {y(0), y(1), y(2)}) / (weights.x + weights.y + weights.z));
    }
    return heights;
  }

  TestHost host;
  Heightfield ground;
};

TEST_F(WaterCoast, TheSeaIsClearAboveAllWaterAndBelowAllLand) {
  constexpr double gap = 4000.0 / 20'000;
  for (const char* wanted : {"sea", "all"}) {
    const Mesh sea = meshes({{"meshes", wanted}}).at("sea");
    for (std::uint32_t i = 0; i < 40 * 30; ++i) {
      const std::uint32_t column = i % 40;
      const std::uint32_t row = i / 40;
      const auto heights = heights_over(sea, {column * 100.0, row * 100.0});
      ASSERT_FALSE(heights.empty()) << column << ", " << row;
      for (const double height : heights) {
        ASSERT_NEAR(height, ground.sample(column, row) > 0 ? -2 * gap : gap, 1e-6) << column << ", " << row;
      }
    }
  }
}

TEST_F(WaterCoast, TheSeaCoversTheMapOnceWithNoCrackOrSliver) {
  const Mesh sea = meshes({{"meshes", "sea"}}).at("sea");
  const auto points = sea.positions();
  double area = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  for (const auto& [a, b, c] : sea.triangles()) {
    const double up = cross(points[b] - points[a], points[c] - points[a]).y / 2;
    const double longest =
        std::max({length(points[a] - points[b]), length(points[b] - points[c]), length(points[c] - points[a])});
    ASSERT_GT(up, longest * longest / 200);
    area += up;
    for (const auto& edge : {std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)}) ++uses[edge];
  }
  EXPECT_EQ(area, 4000.0 * 3000);
  double open_edges = 0;
  for (const auto& [edge, count] : uses) {
    const Vec3f way = points[edge.first] - points[edge.second];
    if (count == 1) open_edges += std::abs(way.x) + std::abs(way.z);
  }
  EXPECT_EQ(open_edges, 2 * (4000.0 + 3000));
  EXPECT_LT(points.size(), 40U * 30 * 2 / 3);
}

TEST_F(WaterCoast, StripsSeaAndFlatLandKeepTheGivenLiftApart) {
  const auto found = meshes({{"sea_lift", 3}, {"strip_width", 1}});
  EXPECT_EQ(found.at("water-route").bounds().min.y, 6);
  EXPECT_EQ(found.at("sea").bounds().max.y, 3);
  EXPECT_EQ(found.at("territory").bounds().max.y, -3);
  EXPECT_EQ(found.at("sea").bounds().min.y, -6);
}

}  // namespace
}  // namespace wayside::testing
