// Streaming terrain in tiles.
#include <random>

#include <wayside/heightfield.hpp>
#include <wayside/plugin.hpp>

#include "support/stream_client.hpp"

namespace wayside::testing {
namespace {

/// Models any heightfield as one board.
class BoardModeller final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& /*request*/) override {
    return make_world(host, {.placements = {board_at(host, {})}});
  }
};

class StreamedTerrain : public ::testing::Test {
 protected:
  /// Its sides are no multiples of a tile's, and its east edge leaves one cell over.
  static constexpr HeightGrid grid{2050, 600, 2, 3, -500, 100};
  static inline const StreamSettings coarse{.scene = {.viewing_distance = Box::unbounded}, .terrain_detail = 0.05};

  /// With no data east of column `data_columns`.
  static Heightfield hills(Host& host, std::uint32_t data_columns = grid.width) {
    HeightfieldBuilder builder(host, grid);
    float* height = builder.heights().data();
    for (std::uint32_t row = 0; row < grid.height; ++row) {
      for (std::uint32_t column = 0; column < grid.width; ++column) {
        *height++ = column < data_columns ? static_cast<float>((column * 7 + row * row) % 23) : Heightfield::no_data;
      }
    }
    return *builder.seal();
  }

  /// Whole ground has each edge once each way, except on the grid's rim, and faces up over just the grid's area.
  static void expect_no_crack(const StreamClient& client) {
    using Corner = std::array<float, 3>;
    std::vector<std::array<Corner, 2>> open;
    double area = 0;
    for (const StreamBlock* block : client.stream.blocks()) {
      const StreamMesh& mesh = client.meshes.at(block->parts.at(0).meshes[0]);
      const auto on_rim = [&](Vec3f a, Vec3f b) {
        const Vec3f low = to_float(mesh.bounds.min);
        const Vec3f high = to_float(mesh.bounds.max);
        return (a.x == b.x && (a.x == low.x || a.x == high.x)) || (a.z == b.z && (a.z == low.z || a.z == high.z));
      };
      for (const Triangle& triangle : mesh.triangles) {
        const auto at = [&](std::size_t k) { return mesh.vertices[triangle[k % 3]].position; };
        const std::array corners{at(0), at(1), at(2), at(0)};
        const double upward = cross(corners[1] - corners[0], corners[2] - corners[0]).y / 2;
        ASSERT_GT(upward, 0);
        area += upward;
        for (std::size_t k = 0; k < 3; ++k) {
          const Vec3f a = corners[k];
          const Vec3f b = corners[k + 1];
          if (on_rim(a, b)) open.push_back({Corner{a.x, a.y, a.z}, Corner{b.x, b.y, b.z}});
        }
      }
    }
    EXPECT_EQ(area, 2049 * 2 * 599 * 3);
    std::sort(open.begin(), open.end());
    const auto unmatched = std::count_if(open.begin(), open.end(), [&](const auto& edge) {
      return !std::binary_search(open.begin(), open.end(), std::array{edge[1], edge[0]});
    });
    EXPECT_EQ(unmatched, 2 * (2049 + 599));
  }

  TestHost host;
};

TEST_F(StreamedTerrain, ARideWithJumpsLeavesNoCrackOnTheWayAndEndsAsAFreshStart) {
  const Heightfield ground = hills(host);
  StreamClient client(host, ground, coarse);
  std::mt19937 random(11);  // NOLINT(bugprone-random-generator-seed): the same ride each time.
  Vec3d camera{0, 40, 500};
  client.settle(camera);
  for (int frame = 1; frame <= 24; ++frame) {
    const double way = random() % 3 == 0 ? -90 : 90;
    camera.x = random() % 5 == 0 ? static_cast<double>(random() % 4000) - 500 : camera.x + way;
    client.frame(camera);
    if (frame % 8 == 0) expect_no_crack(client);
    client.stream.wait();
  }
  client.settle(camera);
  expect_no_crack(client);
  StreamClient fresh(host, ground, coarse);
  fresh.settle(camera);
  EXPECT_EQ(client.blocks, fresh.blocks);
  EXPECT_TRUE(client.problems.empty());
}

TEST_F(StreamedTerrain, TheGroundUnderTheCameraHasEverySampleAndTheRestFewer) {
  const Heightfield ground = hills(host);
  StreamClient client(host, *make_world(host, {.layers = {ground}}), coarse);
  client.settle(ground.position(100, 100));
  std::size_t vertices = 0;
  std::size_t near = 0;
  for (const StreamBlock* block : client.stream.blocks()) {
    const StreamPart& part = block->parts.at(0);
    for (const StreamVertex& vertex : client.meshes.at(part.meshes[0]).vertices) {
      const Vec3d at = part.transform.point(to_double(vertex.position));
      ++vertices;
      if (std::abs(grid.column(at.x) - 100) > 10 || std::abs(grid.row(at.z) - 100) > 10) continue;
      ++near;
      ASSERT_EQ(at.y, ground.height_at(at.x, at.z));
    }
  }
  EXPECT_EQ(near, 21U * 21);
  EXPECT_LT(vertices, grid.size() / 8);
}

TEST_F(StreamedTerrain, ASmallBudgetMakesItCoarserAndStillWhole) {
  StreamSettings settings = coarse;
  settings.budget_bytes = 3'000'000;
  StreamClient client(host, hills(host), settings);
  client.settle({0, 40, 500});
  EXPECT_GT(client.stream.statistics().blocks_left_out, 0U);
  EXPECT_LE(client.bytes(), settings.budget_bytes);
  expect_no_crack(client);
}

TEST_F(StreamedTerrain, NoDataIsLeftOut) {
  StreamClient client(host, hills(host, 70), coarse);
  client.settle({-400, 40, 500});
  Box all;
  for (const auto& [id, mesh] : client.meshes) all.add(mesh.bounds);
  EXPECT_EQ(all.max.x, 69 * 2);
  EXPECT_TRUE(client.problems.empty());
}

TEST_F(StreamedTerrain, AnOverrideOfTheModelIsUsedAndSoAreAHeightfieldsOwnMeshes) {
  const auto triangles_in = [](Host& in, const Content& content) {
    StreamClient client(in, content, coarse);
    client.settle({});
    std::size_t count = 0;
    for (const auto& [id, mesh] : client.meshes) count += mesh.triangles.size();
    return count;
  };
  constexpr const char* manifest =
      "format = 1\nid = 'board'\nversion = '1'\n[[generator]]\nname = 'model'\nkind = 'world'\npriority = 5\n"
      "[parameters.content]\ntype = 'content'\nkind = 'heightfield'";
  TestHost overridden({.linked_plugins = {{manifest, plugin_entry<BoardModeller>}}});
  const Heightfield ground = hills(host);
  EXPECT_EQ(triangles_in(overridden, ground), 2U);

  Builder meshed(host, ground);
  EXPECT_EQ(triangles_in(host, *set_placements(meshed, std::array{board_at(host, {})}).seal()), 2U);
}

}  // namespace
}  // namespace wayside::testing
