// The shape of a tube.
#include "ground.hpp"

namespace wayside::testing {
namespace {

/// It is finite, and each edge is shared by triangles that run it opposite ways. Gives the volume inside.
double closed_volume(const Tube& tube) {
  const Mesh mesh = tube.object().mesh();
  const auto positions = mesh.positions();
  std::map<std::array<float, 6>, int> edges;
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles()) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3f a = positions[triangle[i]];
      const Vec3f b = positions[triangle[(i + 1) % 3]];
      ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
    volume += dot(to_double(positions[triangle[0]]),
                  cross(to_double(positions[triangle[1]]), to_double(positions[triangle[2]]))) /
              6;
  }
  EXPECT_TRUE(std::all_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.second == 0; }));
  for (const Vec3f normal : mesh.normals()) EXPECT_NEAR(length(normal), 1, 1e-5);
  EXPECT_TRUE(std::isfinite(volume));
  return volume;
}

std::uint32_t turn_triangles(const Tube& tube) {
  const Mesh mesh = tube.object().mesh();
  return mesh.surfaces().back().material == 1 ? mesh.surfaces().back().count : 0;
}

class TubeMesh : public TubeTest {
 protected:
  Tube along(std::vector<double> path, const Parameters& more = {{"width", 2}}) {
    return Tube(*open(level, more).query({{"path", Numbers{std::move(path), 3}}}));
  }

  const Ground level{{21, 21, 10, 10}};
};

TEST_F(TubeMesh, StraightIsABoxOfTwelveTrianglesOverTheGround) {
  Session session = open(level, {{"width", 2}, {"ground_gap", 0.5}});
  const Tube tube = ask(session, {{1, 3}, {9, 3}});
  EXPECT_EQ(tube.object().mesh().triangles().size(), 12U);
  EXPECT_EQ(Transform::translation(tube.origin()).box(tube.object().mesh().bounds()),
            (Box{{10, 0.5, 29}, {90, 2.5, 31}}));
  EXPECT_NEAR(closed_volume(tube), 2 * 2 * 80, 1e-3);
}

TEST_F(TubeMesh, StaircaseBecomesOneStraight) {
  Session session = open(level);
  const Tube tube = ask(session, {{0, 0}, {19, 7}});
  EXPECT_NEAR(tube.length(), 120 + 70 * std::numbers::sqrt2, 1e-9);
  ASSERT_EQ(tube.center_line().size(), 2U);
  EXPECT_NEAR(length(tube.center_line()[1] - tube.center_line()[0]), std::hypot(190, 70), 1e-9);
}

TEST_F(TubeMesh, OnlyACornerPastTheThresholdIsCutByAnAccordion) {
  const auto bent = [&](double angle) {
    return along({10, 9, 100, 100, 9, 100, 100 + 50 * std::cos(angle), 9, 100 + 50 * std::sin(angle)},
                 {{"width", 2}, {"turn_angle", 0.5}, {"turn_radius", 8}});
  };
  EXPECT_EQ(turn_triangles(bent(0.49)), 0U);
  EXPECT_NEAR(closed_volume(bent(0.49)), 4 * 140, 1e-2) << "a mitre keeps the width";
  EXPECT_GT(turn_triangles(bent(0.51)), 0U);

  const Tube square = bent(pi / 2);
  EXPECT_EQ(turn_triangles(square), 6 * 8U);
  for (const Vec3d point : square.center_line().subspan(1, 7)) EXPECT_NEAR(length(point - Vec3d{92, 9, 108}), 8, 1e-9);
  const auto materials = square.object().materials();
  EXPECT_EQ(materials[1].name, "tube_turn");
  EXPECT_NE(digest(materials[0].texture), digest(materials[1].texture));
  EXPECT_TRUE(square.crossings().empty());
}

TEST_F(TubeMesh, TakesAnyProfileInEitherOrder) {
  const std::vector<double> u_shape{-2, 0, 2, 0, 2, 3, 1, 3, 1, 1, -1, 1, -1, 3, -2, 3};
  const std::vector<double> clockwise{0, 2, 1, 0, 0, 0, -1, 0};
  for (const auto& [profile, area] : {std::pair(u_shape, 8.0), std::pair(clockwise, 2.0)}) {
    const Tube tube = along({10, 9, 10, 10, 9, 60}, {{"profile", Numbers{profile, 2}}});
    EXPECT_NEAR(closed_volume(tube), area * 50, 1e-3);
    // A cap with a triangle outside the outline would have more area than the section.
    const Mesh mesh = tube.object().mesh();
    double caps = 0;
    for (const auto& [a, b, c] : mesh.triangles()) {
      caps +=
          std::abs(cross(mesh.positions()[b] - mesh.positions()[a], mesh.positions()[c] - mesh.positions()[a]).z) / 2;
    }
    EXPECT_NEAR(caps, 2 * area, 1e-4);
  }
}

TEST_F(TubeMesh, SurvivesRepeatedPointsAndVerticalRuns) {
  const Tube shaft = along({50, 5, 50, 50, 5, 50, 50, 25, 50, 50, 25, 50, 50, 45, 50});
  EXPECT_NEAR(closed_volume(shaft), 4 * 40, 1e-3);
  EXPECT_FALSE(along({50, 5, 50, 50, 5, 50}).object());

  // Up a shaft and out another way. With a twist, some side would face between the axes.
  const Tube stepped = along({10, 5, 50, 50, 5, 50, 50, 45, 50, 50, 45, 90});
  const Mesh mesh = stepped.object().mesh();
  EXPECT_GT(closed_volume(stepped), 4 * 110);
  for (const Triangle& triangle : mesh.triangles().first(mesh.surfaces()[0].count)) {
    const Vec3f facing = unit(cross(mesh.positions()[triangle[1]] - mesh.positions()[triangle[0]],
                                    mesh.positions()[triangle[2]] - mesh.positions()[triangle[0]]));
    EXPECT_NEAR(std::max({std::abs(facing.x), std::abs(facing.y), std::abs(facing.z)}), 1, 1e-5);
  }
}

TEST_F(TubeMesh, FloorStaysLevelUpASpiral) {
  std::vector<double> path;
  for (int i = 0; i < 16; ++i) {
    path.insert(path.end(), {100 + 40 * std::cos(i * pi / 2), 5 + 12.0 * i, 100 + 40 * std::sin(i * pi / 2)});
  }
  const Tube tube = along(path);
  const Mesh mesh = tube.object().mesh();
  for (std::size_t ring = 0; ring < tube.center_line().size(); ++ring) {
    EXPECT_NEAR(mesh.positions()[8 * ring].y, mesh.positions()[8 * ring + 1].y, 1e-4) << ring;
  }
  EXPECT_TRUE(tube.crossings().empty());
}

TEST_F(TubeMesh, PassingThroughItselfIsFlaggedWithThePlace) {
  const auto loop = [&](double height) {
    return along({10, 5, 50, 90, 5, 50, 90, height, 90, 50, height, 90, 50, height, 10});
  };
  const Tube through = loop(6);
  ASSERT_EQ(through.crossings().size(), 1U);
  EXPECT_NEAR(length(through.crossings()[0] - Vec3d{50, 5.5, 50}), 0, 1e-6);
  EXPECT_TRUE(loop(7.5).crossings().empty());

  const Tube doubled_back = along({10, 5, 50, 90, 5, 50, 10, 5, 50});
  EXPECT_FALSE(doubled_back.crossings().empty());
  (void)closed_volume(doubled_back);
  EXPECT_EQ(along({10, 5, 50, 90, 5, 50, 90, 5, 50.5}).crossings().size(), 1U) << "too tight a turn";
}

TEST_F(TubeMesh, OnRandomGroundIsClosedClearsItAndKeepsToLegalGround) {
  int built = 0;
  for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    const Ground ground = Ground::random(random, 20, 0.06);
    const Heightfield terrain = *make_heightfield(host, ground.grid, ground.heights);
    const double width = seed % 4 == 0 ? 14 : random.uniform(0.5, 4);
    const Vec2d middle = ground.place({10, 8});
    const Numbers building{{middle.x, middle.y, random.uniform(2, 60), random.uniform(2, 20), random.uniform(0, 7)}};
    const Outline walls = Outline::building(building.values, 0);
    Session session =
        open(ground, {{"width", width}, {"buildings", building}, {"ground_gap", 0.25}, {"partial", true}});
    for (int i = 0; i < 4; ++i) {
      const Tube tube = ask(session, {ground.any_cell(random), ground.any_cell(random)});
      if (!tube.object()) continue;
      ++built;
      EXPECT_GT(closed_volume(tube), 0);
      EXPECT_GE(least_height(tube, terrain), 0.25 - 1e-4);
      const auto line = tube.center_line();
      EXPECT_LT(length(plan(line.front()) - ground.place(tube.cells().front())), 1e-6);
      EXPECT_LT(length(plan(line.back()) - ground.place(tube.cells().back())), 1e-6);
      for (std::size_t k = 1; k < line.size(); ++k) {
        EXPECT_GE(walls.distance(plan(line[k - 1]), plan(line[k])), 0.73 * width);
        for (int part = 0; part < 8 && width < 5; ++part) {
          const Vec3d at = line[k - 1] + (line[k] - line[k - 1]) * ((part + 0.37) / 8);
          EXPECT_FALSE(std::isnan(ground.height({static_cast<std::uint32_t>(std::lround(ground.grid.column(at.x))),
                                                 static_cast<std::uint32_t>(std::lround(ground.grid.row(at.z)))})));
        }
      }
    }
  }
  EXPECT_GT(built, 60);
}

TEST_F(TubeMesh, SmoothingDoesNotCutAcrossGroundThatIsTooSteep) {
  Ground ground = level;
  for (std::uint32_t row = 0; row < 15; ++row) ground.heights[ground.index({10, row})] = 30;
  Session session = open(ground, {{"width", 2}});
  const Tube tube = ask(session, {{2, 2}, {18, 2}});
  ASSERT_GT(tube.center_line().size(), 2U);
  const auto line = tube.center_line();
  for (std::size_t i = 1; i < line.size(); ++i) {
    EXPECT_GT(distance_between(plan(line[i - 1]), plan(line[i]), {100, 0}, {100, 140}), 5);
  }
}

}  // namespace
}  // namespace wayside::testing
