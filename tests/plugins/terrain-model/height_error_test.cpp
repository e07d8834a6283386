// Terrain in fewer triangles, measured afresh against the heightfield.
#include <map>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside {
namespace {

/// Corners as column, height and row.
using Facet = std::array<Vec3d, 3>;

/// Twice the area on the grid, above 0 for a triangle that faces up.
double area_of(Vec3d a, Vec3d b, Vec3d c) { return cross(b - a, c - a).y; }

class HeightError : public ::testing::Test {
 protected:
  /// Hills with a cliff and some noise. With `holes`, a lake of no-data and one sample in so many besides.
  Heightfield country(std::uint32_t width, std::uint32_t height, unsigned holes = 0) {
    const HeightGrid grid{width, height, 68.3, 92.6, 500'000, -4'000'000};
    std::mt19937 random(width);
    std::vector<float> heights;
    for (std::size_t i = 0; i < grid.size(); ++i) {
      const auto x = static_cast<double>(i % width);
      const double z = std::floor(static_cast<double>(i) / width);
      const double noise = static_cast<double>(random() % 100) / 100;
      heights.push_back(static_cast<float>(40 * std::sin(x / 17) * std::cos(z / 13) + (x > z + 30 ? 25 : 0) + noise));
      if (holes != 0 && (std::hypot(x - 20, z - 14) < 9 || random() % holes == 0))
        heights.back() = Heightfield::no_data;
    }
    return *make_heightfield(host, grid, heights);
  }

  static Request model(const Heightfield& ground, double error, int chunk_cells = 64) {
    return {.kind = "model",
            .parameters = {{"content", Content(ground)}, {"chunk_cells", chunk_cells}, {"height_error", error}}};
  }

  /// Also checks that a sample has the very same position in each chunk.
  std::vector<Facet> facets(const Heightfield& ground, double error, int chunk_cells = 64) {
    return facets(ground, model(ground, error, chunk_cells));
  }
  std::vector<Facet> facets(const Heightfield& ground, const Request& request) {
    const Placements chunks = host.generate<World>(request)->placements();
    std::map<std::pair<double, double>, Vec3d> positions;
    std::vector<Facet> list;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      const Mesh mesh = Object(chunks[i].reference.wrapped()).mesh();
      const auto corner = [&](std::uint32_t vertex) {
        const Vec3d at = chunks.transform(i).point(to_double(mesh.positions()[vertex]));
        const Vec3d on_grid{std::round(ground.grid().column(at.x)), at.y, std::round(ground.grid().row(at.z))};
        EXPECT_EQ(positions.try_emplace({on_grid.x, on_grid.z}, at).first->second, at);
        return on_grid;
      };
      for (const Triangle& each : mesh.triangles()) list.push_back({corner(each[0]), corner(each[1]), corner(each[2])});
    }
    return list;
  }

  /// Infinite if a triangle lies over no-data.
  static double worst_miss(const Heightfield& ground, const std::vector<Facet>& surface) {
    double worst = 0;
    for (const auto& [a, b, c] : surface) {
      const auto [west, east] = std::minmax({a.x, b.x, c.x});
      const auto [north, south] = std::minmax({a.z, b.z, c.z});
      for (auto row = static_cast<std::uint32_t>(north); row <= south; ++row) {
        for (auto column = static_cast<std::uint32_t>(west); column <= east; ++column) {
          const Vec3d at{column * 1.0, ground.sample(column, row), row * 1.0};
          const Vec3d shares = Vec3d{area_of(at, b, c), area_of(a, at, c), area_of(a, b, at)} / area_of(a, b, c);
          if (std::min({shares.x, shares.y, shares.z}) < 0) continue;
          if (std::isnan(at.y)) return Box::unbounded;
          worst = std::max(worst, std::abs(dot(shares, {a.y, b.y, c.y}) - at.y));
        }
      }
    }
    return worst;
  }

  /// The edges with a triangle on one side only, in steps of one sample. A crack or a T-junction would be among them.
  static std::multiset<std::array<double, 4>> outline(const std::vector<Facet>& surface) {
    std::multiset<std::array<double, 4>> edges;
    for (const Facet& facet : surface) {
      EXPECT_GT(area_of(facet[0], facet[1], facet[2]), 0);
      for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d from = facet[i];
        const Vec3d to = facet[(i + 1) % 3];
        if (edges.erase({to.x, to.z, from.x, from.z}) == 0) edges.insert({from.x, from.z, to.x, to.z});
      }
    }
    std::multiset<std::array<double, 4>> steps;
    for (const auto& [x, z, to_x, to_z] : edges) {
      const auto count = static_cast<int>(std::max(std::abs(to_x - x), std::abs(to_z - z)));
      const double east = (to_x - x) / count;
      const double south = (to_z - z) / count;
      for (int i = 0; i < count; ++i) steps.insert({x + i * east, z + i * south, east, south});
    }
    return steps;
  }

  void expect_faithful(const Heightfield& ground, int chunk_cells) {
    const auto full_outline = outline(facets(ground, 0));
    for (const double error : {1e-30, 0.4, 2.0, 1000.0}) {
      SCOPED_TRACE(::testing::Message() << error << " m in chunks of " << chunk_cells);
      const std::vector<Facet> surface = facets(ground, error, chunk_cells);
      EXPECT_LE(worst_miss(ground, surface), error + 1e-9);
      EXPECT_TRUE(outline(surface) == full_outline);
    }
  }

  /// A layer with one triangle, whose box goes from column `west` to `west` + 50 and from row 61.5 to 65.5.
  Content road(const Heightfield& ground, double west) {
    const MeshData mesh{.positions = {{0, 0, 0}, {0, 0, 4 * 92.6F}, {50 * 68.3F, 0, 0}}, .triangles = {{0, 1, 2}}};
    const Transform at = Transform::translation({ground.grid().x(west), 0, ground.grid().z(61.5)});
    return *make_world(host, {.placements = {{*make_reference(host, *make_object(host, mesh)), at}}});
  }

  Outcome<Bytes> exported(const Content& content, const Parameters& parameters) {
    return host.encode({.source = "out.glb", .parameters = parameters, .input = content});
  }

  testing::TestHost host;
};

TEST_F(HeightError, HoldsAtEverySampleWithNoCrack) {
  for (const int chunk_cells : {1, 7, 64, 4096}) expect_faithful(country(90, 71), chunk_cells);
  expect_faithful(country(2, 2), 64);
  expect_faithful(country(130, 2), 64);
}

TEST_F(HeightError, HolesKeepTheirOutline) {
  for (const unsigned one_in : {2U, 9U, 300U}) {
    for (const int chunk_cells : {1, 5, 16, 64}) expect_faithful(country(67, 45, one_in), chunk_cells);
  }
  EXPECT_TRUE(facets(country(5, 5, 1), 2).empty());
}

TEST_F(HeightError, ASlopeTakesTwoTrianglesForEachChunk) {
  const HeightGrid grid{129, 100};
  std::vector<float> heights;
  heights.reserve(grid.size());
  for (int i = 0; i < 129 * 100; ++i) heights.push_back(static_cast<float>(i % 129 * 3 - (i - i % 129)));
  EXPECT_EQ(facets(*make_heightfield(host, grid, heights), 0.001).size(), 2U * 4U);
}

TEST_F(HeightError, OnlyTheVerticesThatAreKeptCountAgainstTheLimit) {
  const Heightfield ground = country(129, 129);
  host.configure({.limits = {.vertices = 129 * 129 / 5}});
  EXPECT_TRUE(host.generate(model(ground, 2)));
  EXPECT_NE(testing::messages(host.generate(model(ground, 0.1))).find("terrain vertices are over"), std::string::npos);
}

TEST_F(HeightError, ReachesATerrainInAWorldFromTheExporterAndIsOffByDefault) {
  const Content world = *make_world(host, {.layers = {country(129, 129)}});
  const Bytes full = *exported(world, {});
  const auto simplified = exported(world, {{"height_error", 2}});
  EXPECT_EQ(testing::messages(simplified), "");
  EXPECT_GT(full.data().size(), 129U * 129U * 40U);
  EXPECT_LT(simplified->data().size(), full.data().size() / 5);
  EXPECT_EQ(digest(*exported(world, {{"height_error", 0}})), digest(full));
  EXPECT_NE(testing::messages(exported(world, {{"height_error", -1}})).find("height_error"), std::string::npos);
}

TEST_F(HeightError, TheGroundUnderWhatIsDrapedKeepsItsOwnTriangles) {
  const Heightfield ground = country(100, 90);
  for (const double west : {30.5, -20.5, 70.5}) {
    const auto under_road = [&](const std::vector<Facet>& surface) {
      std::set<std::pair<double, double>> middles;
      for (const auto& [a, b, c] : surface) {
        const Vec3d middle = (a + b + c) / 3.0;
        if (std::abs(middle.x - west - 25) < 25.5 && std::abs(middle.z - 63.5) < 2.5)
          middles.emplace(middle.x, middle.z);
      }
      return middles;
    };
    Request request = model(ground, 5);
    request.parameters.set("draped", road(ground, west));
    const std::vector<Facet> surface = facets(ground, request);
    const std::vector<Facet> full = facets(ground, 0);
    EXPECT_EQ(under_road(surface), under_road(full));
    EXPECT_LT(surface.size(), full.size() / 5);
    EXPECT_LE(worst_miss(ground, surface), 5);
    EXPECT_TRUE(outline(surface) == outline(full));
  }
}

TEST_F(HeightError, TheExporterDrapesAWorldsOtherLayers) {
  const Heightfield ground = country(100, 90);
  const Content layer = road(ground, 30.5);
  Request request = model(ground, 5);
  request.parameters.set("draped", layer);
  const auto file = exported(*make_world(host, {.layers = {ground, layer}}), {{"height_error", 5}});
  EXPECT_EQ(testing::messages(file), "");
  const Placements chunks(*host.generate(request));
  std::vector<Placement> placed(chunks.size());
  for (std::size_t i = 0; i < placed.size(); ++i) placed[i] = chunks[i];
  Builder meshed(host, ground);
  set_placements(meshed, placed);
  EXPECT_EQ(digest(*file), digest(*exported(*make_world(host, {.layers = {*meshed.seal(), layer}}), {})));
}

TEST_F(HeightError, TheBytesAreTheSameOnAnyNumberOfThreads) {
  const Heightfield ground = country(600, 530, 5000);
  host.configure({.limits = {.threads = 1}});
  const std::string on_one = digest(*exported(ground, {{"height_error", 2}}));
  host.configure({.limits = {.threads = 5}});
  EXPECT_EQ(digest(*exported(ground, {{"height_error", 2}})), on_one);
}

}  // namespace
}  // namespace wayside
