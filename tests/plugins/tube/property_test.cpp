// Routes on random ground, against plain Dijkstra.
#include "ground.hpp"

namespace wayside::testing {
namespace {

constexpr double width = 3;
constexpr double clearance = 0.8;

class TubeRoutes : public TubeTest {
 protected:
  Session open_with(const Ground& ground, int landmarks) {
    return open(ground, {{"landmarks", landmarks}, {"width", width}, {"clearance", clearance}, {"mesh", false}});
  }

  /// The nearest reachable cell's distance from the goal, and the least cost of those as near.
  static std::pair<double, double> nearest(const Ground& ground, std::span<const double> distances, TubeCell goal) {
    std::pair best{unreachable, unreachable};
    for (std::size_t i = 0; i < distances.size(); ++i) {
      const double away = std::round(length(ground.place(ground.cell(i)) - ground.place(goal)) * 1e6) / 1e6;
      if (distances[i] != unreachable) best = std::min(best, {away, distances[i]});
    }
    return best;
  }

  void check(Session& session, const Ground& ground, std::span<const double> distances, const TubeQuery& query) {
    Tube tube = ask(session, query);
    for (int frames = 0; tube.state() == TubeState::searching; ++frames) {
      ASSERT_LT(frames, 100'000);
      ASSERT_EQ(tube.work(), query.budget);
      tube = ask(session, query);
    }
    const bool reachable = distances[ground.index(query.goal)] != unreachable;
    ++(reachable ? found : cut_off);
    ASSERT_EQ(tube.state(), reachable ? TubeState::found : *query.partial ? TubeState::partial : TubeState::no_route);
    if (tube.state() == TubeState::no_route) return;

    const auto [away, cost] = nearest(ground, distances, query.goal);
    const auto cells = tube.cells();
    double walked = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) walked += ground.step(cells[i - 1], cells[i]);
    EXPECT_EQ(cells.front(), query.start);
    EXPECT_NEAR(length(ground.place(cells.back()) - ground.place(query.goal)), away, 1e-5);
    EXPECT_NEAR(tube.length(), cost, 1e-8);
    EXPECT_NEAR(walked, cost, 1e-8);
  }

  /// One start and several goals, some of them given up before the search ends.
  void drag(Session& session, const Ground& ground, TubeCell start, sdk::Random& random) {
    const std::vector<double> distances = ground.distances(start);
    for (int frame = 0; frame < 5 && !HasFailure(); ++frame) {
      if (random.chance(0.5)) (void)ask(session, {.start = start, .goal = ground.any_cell(random), .budget = 6});
      check(session, ground, distances,
            {.start = start,
             .goal = ground.any_cell(random),
             .partial = random.chance(0.5),
             .budget = random.chance(0.5) ? 0 : 25});
    }
  }

  void edit_terrain(Session& session, Ground& ground, sdk::Random& random) {
    const TubeCell corner = ground.any_cell(random);
    HeightGrid grid = ground.grid;
    grid.width = std::min(grid.width - corner.column, 1 + static_cast<std::uint32_t>(random.below(9)));
    grid.height = std::min(grid.height - corner.row, 1 + static_cast<std::uint32_t>(random.below(9)));
    grid.origin_x = ground.place(corner).x;
    grid.origin_z = ground.place(corner).y;
    const std::vector<float> level(grid.size(), std::array{1.5F, 1.5F, 40.0F, Heightfield::no_data}[random.below(4)]);
    for (std::uint32_t i = 0; i < grid.size(); ++i) {
      ground.heights[ground.index({corner.column + i % grid.width, corner.row + i / grid.width})] = level[i];
    }
    ASSERT_TRUE(session.query({{"patch", *make_heightfield(host, grid, level)}, {"budget", 3}}));
  }

  static void edit_obstacles(Session& session, Ground& ground, std::int64_t number, sdk::Random& random) {
    if (ground.obstacles.erase(number) != 0) {
      ASSERT_TRUE(session.query({{"remove", number}, {"budget", 3}}));
    } else if (random.chance(0.5)) {
      const Vec2d at = ground.place(ground.any_cell(random));
      const Numbers row{{at.x + 1, at.y, random.uniform(1, 150), random.uniform(1, 20), random.uniform(0, 7)}};
      ASSERT_TRUE(session.query({{"buildings", row}, {"place", number}, {"budget", 3}}));
      ground.obstacles[number] = Outline::building(row.values, width / 2 + clearance);
    } else {
      const TubeCell start = ground.any_cell(random);
      const Tube tube = ask(session, {.start = start, .goal = ground.any_cell(random), .mesh = true, .place = number});
      if (!tube.found()) return;
      Outline& outline = ground.obstacles[number] = {{}, width + clearance};
      for (const Vec3d point : tube.center_line()) outline.points.push_back(plan(point));
    }
  }

  /// Two cells have one colour just if a route joins them. There are too few networks for colours to repeat.
  static void check_networks(Session& session, const Ground& ground, TubeCell start) {
    const auto pixels = (*session.query({{"networks", true}}));
    const auto colors = pixels.array<std::array<std::uint8_t, 4>>("pixels");
    const std::vector<double> distances = ground.distances(start);
    if (std::count(distances.begin(), distances.end(), unreachable) + 1 == std::ssize(distances)) return;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      ASSERT_EQ(colors[i] == colors[ground.index(start)], distances[i] != unreachable) << "cell " << i;
    }
  }

  int found = 0;
  int cut_off = 0;
};

TEST_F(TubeRoutes, AreAsShortAsDijkstrasWhateverTheBudgetAndLandmarks) {
  for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    Ground ground = Ground::random(random, 24, seed % 2 == 0 ? 0.02 : 0.2);
    ground.max_grade = random.uniform(0.05, 0.3);
    Session session = open_with(ground, std::array{0, 3, 16}[seed % 3]);
    for (int i = 0; i < 3; ++i) drag(session, ground, ground.any_cell(random), random);
  }
  EXPECT_GT(std::min(found, cut_off), 50);
}

TEST_F(TubeRoutes, StayAsShortAsDijkstrasThroughEdits) {
  for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    Ground ground = Ground::random(random, 16, 0.04);
    Session session = open_with(ground, seed % 2 == 0 ? 0 : 4);
    TubeCell start = ground.any_cell(random);
    for (int edit = 0; edit < 24 && !HasFailure(); ++edit) {
      SCOPED_TRACE(edit);
      random.chance(0.4) ? edit_terrain(session, ground, random) : edit_obstacles(session, ground, edit % 2, random);
      if (random.chance(0.3)) continue;
      if (std::isnan(ground.height(start)) || random.chance(0.3)) start = ground.any_cell(random);
      drag(session, ground, start, random);
      if (random.chance(0.3)) check_networks(session, ground, start);
    }
  }
  EXPECT_GT(std::min(found, cut_off), 100);
}

TEST_F(TubeRoutes, StayRightAfterMoreSearchesAndEditsThanThereAreMarksAndLabels) {
  const Ground ground{{6, 5, 10, 10}};
  Session session = open_with(ground, 0);
  const Parameters wall{{"buildings", Numbers{{25, 20, 1, 100, 0}}}, {"place", 1}};
  for (int i = 0; i < 600; ++i) {
    ASSERT_TRUE(session.query(wall));
    ASSERT_EQ(ask(session, {.goal = {5, 0}}).work(), 0U);
    ASSERT_TRUE(session.query({{"remove", 1}}));
  }
  const std::array queries{TubeQuery{{0, 0}, {1, 0}}.parameters(), TubeQuery{{1, 0}, {0, 0}}.parameters()};
  ASSERT_EQ(ask(session, {{5, 4}, {5, 0}}).length(), 40);
  for (std::size_t i = 0; i < 0x8000; ++i) ASSERT_EQ(Tube(*session.query(queries[i % 2])).length(), 10);
  EXPECT_EQ(ask(session, {{5, 0}, {5, 4}}).length(), 40);
}

}  // namespace
}  // namespace wayside::testing
