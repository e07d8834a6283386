// Triangulating, filling and extruding.
#include <wayside/sdk/random.hpp>

#include "measures.hpp"

namespace wayside::testing {
namespace {

using Ring = std::vector<Vec2d>;

Ring square(double x, double y, double side) { return {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}; }

double shoelace(const Ring& ring) {
  double sum = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) sum += cross(ring[i], ring[(i + 1) % ring.size()]) / 2;
  return sum;
}

/// Triangles that all run anticlockwise, and whose edges cancel but for the rings, cover the polygon exactly once.
void expect_covered(const sdk::Polygon& polygon) {
  const std::vector<Triangle> triangles = *sdk::triangulate(polygon);
  Ring points;
  std::map<std::pair<std::size_t, std::size_t>, int> edges;
  const auto add_edge = [&](std::size_t a, std::size_t b, int times) {
    edges[std::minmax(a, b)] += a < b ? times : -times;
  };
  const auto add_ring = [&](const Ring& ring, bool outer) {
    const int times = (shoelace(ring) > 0) == outer ? -1 : 1;
    for (std::size_t i = 0; i < ring.size(); ++i)
      add_edge(points.size() + i, points.size() + (i + 1) % ring.size(), times);
    points.insert(points.end(), ring.begin(), ring.end());
  };
  add_ring(polygon.outline, true);
  for (const Ring& hole : polygon.holes) add_ring(hole, false);
  ASSERT_EQ(triangles.size(), points.size() + 2 * polygon.holes.size() - 2) << "Euler's formula";
  for (const auto& [a, b, c] : triangles) {
    ASSERT_GT(cross(points[b] - points[a], points[c] - points[a]), 0);
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) add_edge(from, to, 1);
  }
  for (const auto& [edge, times] : edges) ASSERT_EQ(times, 0) << edge.first << " to " << edge.second;
}

TEST(Triangulate, CoversAConcaveOutlineThatRunsEitherWay) {
  Ring comb{{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1}};
  expect_covered({comb});
  std::reverse(comb.begin(), comb.end());
  expect_covered({comb});
}

TEST(Triangulate, CoversAGridOfHolesWhoseCornersAreInLine) {
  sdk::Polygon polygon{square(0, 0, 21)};
  for (int x = 1; x < 20; x += 2) {
    for (int y = 1; y < 20; y += 2) polygon.holes.push_back(square(x, y, 1));
  }
  expect_covered(polygon);
}

// Small whole numbers put many corners in line with one another.
TEST(Triangulate, CoversRandomPolygonsWithHoles) {
  sdk::Random random(1);
  const auto whole = [&](double low, double high) { return std::round(random.uniform(low, high)); };
  std::size_t holes = 0;
  std::size_t corners = 0;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    sdk::Polygon polygon{square(0, 0, 16)};
    for (int change = 0; change < 40; ++change) {
      sdk::Polygon changed = polygon;
      const Vec2d at{whole(0, 16), whole(0, 16)};
      const auto which = static_cast<std::size_t>(whole(0, static_cast<double>(changed.holes.size())));
      Ring& ring = which == 0 ? changed.outline : changed.holes[which - 1];
      if (change % 3 == 0) {
        changed.holes.push_back({at, at + Vec2d{whole(1, 2), whole(-2, 2)}, at + Vec2d{whole(-2, 0), whole(1, 2)}});
      } else if (std::find(ring.begin(), ring.end(), at) == ring.end()) {
        ring.insert(ring.begin() + static_cast<int>(whole(0, static_cast<double>(ring.size()))), at);
      }
      const std::string said = refusal(sdk::triangulate(changed));
      ASSERT_THAT(said, ::testing::Not(HasSubstr("cannot be")));
      if (said != "not refused") continue;
      polygon = changed;
      expect_covered(polygon);
    }
    holes += polygon.holes.size();
    corners += polygon.outline.size();
  }
  EXPECT_GT(holes, 300U);
  EXPECT_GT(corners, 900U);
}

TEST(Triangulate, CoversALongSpiral) {
  Ring spiral(4000);
  for (std::size_t i = 0; i < 2000; ++i) {
    const double angle = static_cast<double>(i) / 20;
    const Vec2d way{std::cos(angle), std::sin(angle)};
    spiral[i] = way * (angle + 5);
    spiral[3999 - i] = way * (angle + 2);
  }
  expect_covered({spiral});
}

TEST(Triangulate, SaysWhatIsWrongWithAPolygon) {
  const auto said = [](const sdk::Polygon& polygon) { return refusal(sdk::triangulate(polygon)); };
  const Ring outer = square(0, 0, 10);
  EXPECT_EQ(said({}), "the outline needs at least 3 different corners, but has 0");
  EXPECT_EQ(said({{{0, 0}, {1, 0}, {1, 0}, {0, 0}}}), "the outline needs at least 3 different corners, but has 2");
  EXPECT_EQ(said({{{0, 0}, {1, 1}, {3, 3}, {2, 2}}}), "the outline encloses no area");
  EXPECT_THAT(said({{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}), HasSubstr("the outline touches or crosses itself"));
  EXPECT_THAT(said({{{0, 0}, {4, 0}, {2, 0}, {2, 2}}}), HasSubstr("itself")) << "a spike";
  EXPECT_THAT(said({{{0, 0}, {1, nan}, {1, 0}}}), HasSubstr("not finite: (1, nan)"));
  EXPECT_THAT(said({{{-1e308, 0}, {1e308, 0}, {0, 1}}}), HasSubstr("must be a finite number"));
  EXPECT_THAT(said({outer, {square(9, 4, 2)}}), HasSubstr("hole 0 touches or crosses the outline"));
  EXPECT_THAT(said({outer, {square(1, 1, 2), square(3, 3, 2)}}), HasSubstr("hole 1 touches or crosses hole 0"));
  EXPECT_EQ(said({outer, {square(20, 0, 2)}}), "hole 0 lies outside the outline");
  EXPECT_EQ(said({outer, {square(1, 1, 8), square(3, 3, 2)}}), "hole 1 lies inside hole 0");
  EXPECT_THAT(said({Ring(65'537)}), HasSubstr("at most 65,536 corners"));
}

TEST(Fill, FacesUpAndLeavesOutItsHoles) {
  const MeshData mesh = *sdk::fill({square(0, 0, 10), {square(2, 2, 3)}}, 7, {}, {2, 5});
  EXPECT_DOUBLE_EQ(area_from_above(mesh), 91);
  EXPECT_NEAR(texture_area(mesh), 9.1, 1e-5);
  EXPECT_EQ(bounds(mesh), (Box{{0, 7, 0}, {10, 7, 10}}));
  EXPECT_TRUE(is_faceted(mesh));
}

TEST(Extrude, ACourtyardHouseIsClosedWhicheverWayItsRingsRun) {
  sdk::Polygon plan{square(0, 0, 10), {square(2, 2, 3)}};
  plan.outline.push_back(plan.outline.front());
  for (Ring* ring : {&plan.outline, plan.holes.data(), &plan.outline, plan.holes.data()}) {
    std::reverse(ring->begin(), ring->end());
    const MeshData mesh = *sdk::extrude(plan, -1, 5);
    EXPECT_NEAR(volume(mesh), 91 * 6, 1e-9);
    EXPECT_NEAR(area(mesh), 2 * 91 + 52 * 6, 1e-9);
    EXPECT_TRUE(is_faceted(mesh));
  }
}

TEST(Extrude, WallsAreTiledFromTheBottomAndTheRoofHasItsOwnMaterial) {
  const MeshData mesh = *sdk::extrude({square(0, 0, 8)}, 10, 16, {.tile = {4, 3}, .floor = false, .roof_material = 2});
  EXPECT_THAT(mesh.surfaces, ::testing::ElementsAre(Surface{0, 8, 0}, Surface{8, 2, 2}));
  EXPECT_NEAR(texture_area(mesh), (32 * 6 + 64) / 12.0, 1e-5);
  for (std::size_t i = 0; i < 16; ++i) EXPECT_EQ(mesh.uvs[i].y, mesh.positions[i].y == 10 ? 1 : -1);
}

TEST(Extrude, KeepsMillimetresAtMapCoordinates) {
  const MeshData mesh = *sdk::extrude({square(500'000.001, -5e6, 0.002)}, 0, 1, {.origin = {500'000, 0, -5e6}});
  EXPECT_NEAR(volume(mesh), 4e-6, 1e-11);
}

TEST(Extrude, RefusesWhatHasNoHeightOrNoTile) {
  EXPECT_EQ(refusal(sdk::extrude({square(0, 0, 1)}, 3, 2)), "the height from bottom to top must be above 0, but is -1");
  EXPECT_THAT(refusal(sdk::extrude({square(0, 0, 1)}, 0, 1, {.tile = {1, 0}})), HasSubstr("tile's height"));
  EXPECT_THAT(refusal(sdk::fill({square(0, 0, 1)}, nan)), HasSubstr("the height must be a finite number"));
}

}  // namespace
}  // namespace wayside::testing
