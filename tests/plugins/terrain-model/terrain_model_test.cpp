#include <map>

#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside {
namespace {

class TerrainModel : public ::testing::Test {
 protected:
  // Rough ground in cells whose size no float holds exactly.
  Heightfield hills(std::uint32_t width, std::uint32_t height, const std::vector<std::size_t>& holes = {}) {
    const HeightGrid grid{width, height, 68.3, 92.6, 500'000, -4'000'000};
    std::vector<float> heights(grid.size());
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = static_cast<float>(i * i % 97);
    for (const std::size_t i : holes) heights[i] = Heightfield::no_data;
    return *make_heightfield(host, grid, heights);
  }
  Placements model(const Heightfield& ground, int chunk_cells) {
    const Parameters parameters{{"content", Content(ground)}, {"chunk_cells", chunk_cells}};
    return host.generate<World>({.kind = "model", .parameters = parameters})->placements();
  }
  static Mesh mesh_of(const Placement& chunk) { return Object(chunk.reference.wrapped()).mesh(); }

  testing::TestHost host;
};

TEST_F(TerrainModel, DrawsTheTrianglesThatTheLookUpUses) {
  const Heightfield ground = hills(11, 8);
  const Placements chunks = model(ground, 4);
  EXPECT_EQ(chunks.size(), 3U * 2U);
  std::size_t triangles = 0;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const Mesh mesh = mesh_of(chunks[i]);
    for (const Triangle& triangle : mesh.triangles()) {
      const auto corner = [&](std::size_t k) {
        return chunks.transform(i).point(to_double(mesh.positions()[triangle[k]]));
      };
      const Vec3d middle = (corner(0) + corner(1) + corner(2)) / 3.0;
      const GroundPoint found = ground.ground_at(middle.x, middle.z).value();
      EXPECT_NEAR(found.position.y, middle.y, 1e-3);
      EXPECT_LT(length(found.normal - unit(cross(corner(1) - corner(0), corner(2) - corner(0)))), 1e-4);
      ++triangles;
    }
  }
  EXPECT_EQ(triangles, 2U * 10U * 7U);
}

TEST_F(TerrainModel, ChunksAgreeExactlyAlongTheirBorders) {
  const Placements chunks = model(hills(23, 17), 5);
  std::map<std::array<double, 3>, std::pair<Vec3f, Color>> samples;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const Mesh mesh = mesh_of(chunks[i]);
    for (std::size_t v = 0; v < mesh.positions().size(); ++v) {
      const Vec3d at = chunks.transform(i).point(to_double(mesh.positions()[v]));
      const std::pair look(mesh.normals()[v], mesh.colors()[v]);
      EXPECT_EQ(samples.try_emplace({at.x, at.y, at.z}, look).first->second, look);
    }
  }
  EXPECT_EQ(samples.size(), 23U * 17U);
}

TEST_F(TerrainModel, NoDataTakesItsSixTrianglesAndEmptyChunksAway) {
  const Placements holed = model(hills(5, 5, {12}), 8);
  EXPECT_EQ(mesh_of(holed[0]).triangles().size(), 32U - 6U);
  EXPECT_EQ(mesh_of(holed[0]).positions().size(), 24U);
  EXPECT_EQ(model(hills(3, 2, {0, 3}), 1).size(), 1U);
  EXPECT_TRUE(model(hills(2, 2, {0, 1, 2, 3}), 1).empty());
}

TEST_F(TerrainModel, WholeChunksShareOneArrayOfTriangles) {
  const Placements chunks = model(hills(33, 17), 16);
  ASSERT_EQ(chunks.size(), 2U);
  EXPECT_EQ(mesh_of(chunks[0]).triangles().data(), mesh_of(chunks[1]).triangles().data());
}

TEST_F(TerrainModel, TraversingAWorldMeshesItsTerrainLayer) {
  const auto instances = host.traverse(*make_world(host, {.layers = {hills(70, 3)}}));
  ASSERT_EQ(testing::messages(instances), "");
  ASSERT_EQ(instances->placements().size(), 2U);
  EXPECT_EQ(Object(instances->placements()[0].reference.wrapped()).material(0).name, "terrain");
}

TEST_F(TerrainModel, AllChunksCountTogetherAgainstTheLimits) {
  // 3 x 2 chunks, which have 13 x 9 vertices between them.
  const Request request{.kind = "model", .parameters = {{"content", Content(hills(11, 8))}, {"chunk_cells", 4}}};
  host.configure({.limits = {.vertices = 116}});
  EXPECT_NE(testing::messages(host.generate(request)).find("117 terrain vertices are over"), std::string::npos);
  host.configure({.limits = {.placements = 5}});
  EXPECT_NE(testing::messages(host.generate(request)).find("6 terrain chunks are over"), std::string::npos);
  host.configure({.limits = {.vertices = 117, .placements = 6}});
  EXPECT_TRUE(host.generate(request));
}

TEST_F(TerrainModel, OneLargeChunkCanBeCancelledPartWay) {
  const Request request{.kind = "model", .parameters = {{"content", Content(hills(1000, 500))}, {"chunk_cells", 1000}}};
  const std::stop_source stop;
  std::vector<double> reported;
  const auto cancel = [&](double fraction, std::string_view /*stage*/) {
    reported.push_back(fraction);
    if (fraction > 0) stop.request_stop();
  };
  EXPECT_EQ(host.generate(request, {.cancel = stop.get_token(), .progress = cancel}).status(), Status::cancelled);
  ASSERT_EQ(reported.size(), 2U);
  EXPECT_LT(reported.back() * 500'000, 100'000) << "samples meshed";
}

TEST_F(TerrainModel, IsNotAskedAboutOtherContent) {
  const Content other = *make_bytes(host, "no ground");
  const auto instances = host.traverse(other);
  ASSERT_EQ(testing::messages(instances), "");
  EXPECT_TRUE(instances->placements().empty());
  const auto asked = host.generate({.kind = "model", .parameters = {{"content", other}}});
  EXPECT_NE(testing::messages(asked).find("must be content of kind 'heightfield'"), std::string::npos);
}

}  // namespace
}  // namespace wayside
