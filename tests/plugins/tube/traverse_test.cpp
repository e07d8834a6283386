// Routes with a cost for turning, and airlocks with a height.
#include "ground.hpp"

namespace wayside::testing {
namespace {

/// The stretches of the centre line that bend in plan, where a straight of over 6 m parts two.
int bends_of(const Tube& tube) {
  const auto line = tube.center_line();
  int bends = 0;
  double straight = unreachable;
  for (std::size_t i = 2; i < line.size(); ++i) {
    straight += length(plan(line[i - 1] - line[i - 2]));
    if (length(unit(plan(line[i] - line[i - 1])) - unit(plan(line[i - 1] - line[i - 2]))) < 1e-4) continue;
    bends += std::exchange(straight, 0) > 6 ? 1 : 0;
  }
  return bends;
}

/// The least distance between points of the centre line that are over two widths apart along it.
double nearest_approach(const Tube& tube, double width) {
  const auto line = tube.center_line();
  std::vector<std::pair<Vec3d, double>> points;
  double along = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double size = length(line[i] - line[i - 1]);
    const int parts = 1 + static_cast<int>(2 * size / width);
    for (int k = 0; k < parts; ++k) {
      points.emplace_back(line[i - 1] + (line[i] - line[i - 1]) * (1.0 * k / parts), along + size * k / parts);
    }
    along += size;
  }
  double least = unreachable;
  for (const auto& [a, early] : points) {
    for (const auto& [b, late] : points) least = late - early > 2 * width ? std::min(least, length(b - a)) : least;
  }
  return least;
}

class TubeTraverse : public TubeTest {
 protected:
  /// It rises to the south at 0.5, with ripples, so that no tube can go straight up.
  static Ground hillside() {
    Ground ground{{41, 31, 10, 10}};
    ground.max_grade = 0.4;
    for (std::size_t i = 0; i < ground.heights.size(); ++i) {
      const TubeCell at = ground.cell(i);
      ground.heights[i] = static_cast<float>(5.0 * at.row + 0.2 * std::sin(2.1 * at.column + 1.3 * at.row));
    }
    return ground;
  }

  void expect_sound(const Tube& tube, const Ground& ground, double width) {
    EXPECT_LE(steepest(tube), ground.max_grade + 1e-9);
    EXPECT_TRUE(tube.crossings().empty());
    EXPECT_GE(nearest_approach(tube, width), 0.99 * width);
    EXPECT_GE(least_height(tube, *make_heightfield(host, ground.grid, ground.heights)), width / 10 - 1e-4);
    EXPECT_LT(length(plan(tube.center_line().front()) - ground.place(tube.cells().front())), 1e-6);
    EXPECT_LT(length(plan(tube.center_line().back()) - ground.place(tube.cells().back())), 1e-6);
  }

  const Ground level{{41, 41, 10, 10}};
  const Numbers uphill{{20, 2, 20, 28}};
};

TEST_F(TubeTraverse, HillsideIsClimbedInAFewLongLegsThatHoldTheGrade) {
  const Ground ground = hillside();
  const auto shortest = generate(ground, {{"links", uphill}, {"width", 4}, {"turn_cost", 0}});
  EXPECT_NEAR(first_tube(shortest).length(), ground.distances({20, 2})[ground.index({20, 28})], 1e-8);
  EXPECT_GT(bends_of(first_tube(shortest)), 6);

  for (const Numbers& link : {uphill, Numbers{{20, 28, 20, 2}}}) {
    const auto world = generate(ground, {{"links", link}, {"width", 4}, {"turn_cost", 40}});
    ASSERT_EQ(messages(world), "");
    const Tube tube = first_tube(world);
    expect_sound(tube, ground, 4);
    EXPECT_LE(bends_of(tube), 3);
    EXPECT_LT(tube.length(), 1.25 * std::hypot(130 / 0.4, 130)) << "against a steady climb at the limit";
  }
}

TEST_F(TubeTraverse, WithNoCostGivenOnlyAFaultyTubeFromAnAirlockIsRoutedAgain) {
  Ground ground = hillside();
  ground.grid = {4, 31, 10, 10};  // So narrow that the shortest route has to zigzag.
  ground.heights.resize(ground.grid.size());
  for (std::size_t i = 0; i < ground.heights.size(); ++i)
    ground.heights[i] = 5.5F * static_cast<float>(ground.cell(i).row);
  Parameters parameters{{"links", Numbers{{0, 2, 1, 9}}}, {"width", 4}};
  EXPECT_SAYS(generate(ground, parameters), "where 'max_grade' is 0.4; set a 'turn_cost'");

  parameters.set("links", uphill).set("airlocks", Numbers{{20, 2, pi / 2}});
  const auto mended = generate(hillside(), parameters);
  EXPECT_EQ(messages(mended), "");
  expect_sound(first_tube(mended), hillside(), 4);
  EXPECT_GT(steepest(first_tube(generate(hillside(), parameters.set("turn_cost", 0)))), 0.4);
}

TEST_F(TubeTraverse, LevelGroundIsCrossedInOneLeg) {
  Session session = open(level, {{"turn_cost", 25}});
  const Tube tube = ask(session, {{0, 0}, {37, 11}});
  EXPECT_EQ(tube.center_line().size(), 2U);
  EXPECT_NEAR(tube.length(), std::hypot(370, 110), 1e-9);
}

TEST_F(TubeTraverse, AnswerIsTheSameWhateverTheBudgetAndIsForgottenAfterAnEdit) {
  Session whole = open(hillside(), {{"turn_cost", 40}, {"budget", 0}});
  Session sliced = open(hillside(), {{"turn_cost", 40}, {"budget", 500}});
  const TubeQuery query{{20, 2}, {20, 28}};
  int frames = 1;
  Tube tube = ask(sliced, query);
  for (; tube.state() == TubeState::searching && frames < 10'000; ++frames) {
    EXPECT_EQ(tube.work(), 500U);
    tube = ask(sliced, query);
  }
  EXPECT_GT(frames, 5);
  ASSERT_TRUE(tube.found());
  EXPECT_EQ(digest(tube.object()), digest(ask(whole, query).object()));

  const Vec2d on_it = hillside().place(tube.cells()[tube.cells().size() / 2]);
  ASSERT_TRUE(whole.query({{"buildings", Numbers{{on_it.x, on_it.y, 20, 20, 0}}}, {"place", 1}}));
  EXPECT_NE(digest(tube.object()), digest(ask(whole, query).object()));
}

TEST_F(TubeTraverse, OnRandomGroundEveryTubeIsSoundAndFewThatHaveARouteAreLost) {
  int built = 0;
  int lost = 0;
  for (std::uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    Ground ground = Ground::random(random, 24, 0.02);
    ground.max_grade = random.uniform(0.2, 0.5);
    const double width = random.uniform(1, 4);
    const Vec2d middle = ground.place({12, 10});
    const Numbers building{{middle.x, middle.y, random.uniform(2, 60), random.uniform(2, 20), random.uniform(0, 7)}};
    const Outline walls = Outline::building(building.values, 0);
    Parameters parameters{{"width", width}, {"buildings", building}, {"budget", 0}};
    Session shortest = open(ground, parameters);
    Session session = open(ground, parameters.set("turn_cost", 10 * width));
    for (int i = 0; i < 4; ++i) {
      TubeQuery query{ground.any_cell(random), ground.any_cell(random)};
      if (i % 2 == 1) query.start_facing = random.uniform(0, 7);
      const Tube tube = ask(session, query);
      if (!tube.object()) {
        lost += ask(shortest, query).object() ? 1 : 0;
        EXPECT_TRUE(tube.found() || !tube.texts("problem.message").empty());
        continue;
      }
      ++built;
      expect_sound(tube, ground, width);
      const auto line = tube.center_line();
      for (std::size_t k = 1; k < line.size() && walls.distance(plan(line[0]), plan(line[0])) > width; ++k) {
        EXPECT_GE(walls.distance(plan(line[k - 1]), plan(line[k])), 0.73 * width);
      }
    }
  }
  EXPECT_GT(built, 70);
  EXPECT_LT(lost, built / 10);
}

TEST_F(TubeTraverse, TubeMeetsEachAirlockAtItsHeight) {
  Parameters parameters{{"links", Numbers{{5, 20, 30, 12}}},
                        {"width", 4},
                        {"airlocks", Numbers{{5, 20, pi / 2, 30, 12, 0}, 3}},
                        {"airlock_heights", Numbers{{12, 3}}}};
  for (const double cost : {0, 40}) {
    const auto world = generate(level, parameters.set("turn_cost", cost));
    ASSERT_EQ(messages(world), "");
    const Tube tube = first_tube(world);
    EXPECT_NEAR(tube.center_line().front().y, 12 + 2, 1e-6);
    EXPECT_NEAR(tube.center_line().back().y, 3 + 2, 1e-6);
    EXPECT_LE(steepest(tube), 0.25 + 1e-9);
  }
  EXPECT_SAYS(generate(level, parameters.set("airlock_heights", Numbers{{1, 2, 3}})), "3 numbers for 2 airlocks");
}

TEST_F(TubeTraverse, HeightThatTheShortestRouteCannotLoseTakesALongerOne) {
  Parameters parameters{{"links", Numbers{{20, 20, 24, 20}}},
                        {"airlocks", Numbers{{20, 20, pi / 2, 24, 20, -pi / 2}, 3}},
                        {"airlock_heights", Numbers{{20, 1}}}};
  EXPECT_SAYS(generate(level, parameters), "(cell [24, 20]): the shortest route cannot come down to the goal's height");
  const Tube tube = first_tube(generate(level, parameters.set("turn_cost", 25)));
  ASSERT_TRUE(tube.found());
  EXPECT_GT(tube.length(), 19 / 0.25);
  expect_sound(tube, level, 2.5);
}

TEST_F(TubeTraverse, AirlockThatFacesUphillNeedsAHeight) {
  Ground ground = hillside();
  for (float& height : ground.heights) height *= 1.1F;
  Parameters parameters{
      {"links", Numbers{{5, 5, 35, 12}}}, {"width", 2}, {"airlocks", Numbers{{5, 5, pi}}}, {"turn_cost", 20}};
  EXPECT_SAYS(generate(ground, parameters), "(cell [5, 5]): the ground in front of the start's airlock is too steep");
  expect_sound(first_tube(generate(ground, parameters.set("airlock_heights", Numbers{{5}}))), ground, 2);
}

}  // namespace
}  // namespace wayside::testing
