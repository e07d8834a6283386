#include <wayside/animator.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

class Animating : public ::testing::Test {
 protected:
  Reference still() {
    return *make_reference(host, *make_object(host, MeshData{{{}, {}, {}}, {}, {}, {}, {}, {{0, 1, 2}}}));
  }
  Result<AnimatedObject> seal(const std::vector<Part>& parts) {
    return make_animated_object(host, *make_object(host, MeshData()), *program.seal(host), parts);
  }
  Rig sliding(Function function, Damping damping = {}) {
    const Part part{.states = {still()}, .motions = {{Drive::translate, function, {1, 0, 0}, damping}}};
    return *make_rig(host, *seal({part}));
  }
  static double advance(Animator& animator, double seconds, double input = 0) {
    animator.update(seconds, [&](const Variable&) { return input; });
    return animator.poses()[0].transform.origin.x;
  }
  std::string refusal(const AnimationBuilder& builder) {
    const auto sealed = builder.seal(host);
    return sealed ? "" : sealed.error().message;
  }

  TestHost host;
  AnimationBuilder program;
};

TEST_F(Animating, EachCopyHasItsOwnPast) {
  const Rig rig = sliding(
      program.apply(Op::previous).apply(Op::delta).variable("speed").apply(Op::multiply).apply(Op::add).end_function());
  Animator first(rig);
  Animator second(rig);
  EXPECT_EQ(advance(first, 2, 3), 6);
  EXPECT_EQ(advance(second, 1, 1), 1);
  EXPECT_EQ(advance(first, 1, 4), 10);
}

TEST_F(Animating, TheSeedAloneDecidesRandomNumbers) {
  const Rig rig = sliding(program.constant(2).constant(4).apply(Op::random).end_function());
  Animator a(rig, 1);
  Animator b(rig, 1);
  Animator c(rig, 2);
  double sum = 0;
  for (int i = 0; i < 1000; ++i) {
    const double drawn = advance(a, 1);
    ASSERT_EQ(drawn, advance(b, 1));
    ASSERT_NE(drawn, advance(c, 1));
    ASSERT_TRUE(drawn >= 2 && drawn < 4);
    sum += drawn;
  }
  EXPECT_NEAR(sum / 1000, 3, 0.1);
}

TEST_F(Animating, ASpringFollowsItsEquationAtAnyFrameRate) {
  const Function input = program.variable("input").end_function();
  for (const double ratio : {0.0, 0.3, 1.0, 2.5}) {
    constexpr double frequency = 4;
    constexpr int steps = 200'000;
    double x = 0;
    double v = 0;
    for (int i = 0; i < steps; ++i) {
      v += (frequency * frequency * (1 - x) - 2 * ratio * frequency * v) / steps;
      x += v / steps;
    }
    for (const int frames : {1, 60}) {
      Animator animator(sliding(input, {frequency, ratio}));
      double got = advance(animator, 0, 0);
      for (int frame = 0; frame < frames; ++frame) got = advance(animator, 1.0 / frames, 1);
      EXPECT_NEAR(got, x, 1e-4) << "ratio " << ratio << " in " << frames << " frames";
    }
  }
}

TEST_F(Animating, AStepCountsTheThresholdsReached) {
  Animator animator(sliding(program.variable("input").step(std::array{1.0, 2.0, 5.0}).end_function()));
  EXPECT_EQ(advance(animator, 1, 0.9), 0);
  EXPECT_EQ(advance(animator, 1, 2), 2);
  EXPECT_EQ(advance(animator, 1, 99), 3);
  EXPECT_EQ(advance(animator, 1, std::nan("")), 0);
}

TEST_F(Animating, AnAnimatedStateMovesWithItsPartAndSharesItsVariables) {
  const Function inner_input = program.variable("b").end_function();
  const AnimatedObject inner = *seal({{.states = {still()}, .motions = {{Drive::translate, inner_input, {0, 1, 0}}}}});
  program = {};
  const Function state = program.variable("a").end_function();
  const Function slide = program.variable("b").end_function();
  const Part outer{{Reference(), *make_reference(host, inner)}, state, {{Drive::translate, slide, {1, 0, 0}}}};
  Animator animator(*make_rig(host, *seal({outer})));
  ASSERT_EQ(animator.rig().variables().size(), 2U);

  std::array values{1.0, 5.0};
  const auto read = [&](const Variable& variable) { return values.at(variable.number); };
  animator.update(1, read);
  ASSERT_EQ(animator.poses().size(), 1U);
  EXPECT_EQ(animator.poses()[0].transform.origin, (Vec3d{5, 5, 0}));
  values[0] = 0;
  animator.update(1, read);
  EXPECT_TRUE(animator.poses().empty());
}

TEST_F(Animating, StatesThatNestWithoutEndAreRefused) {
  Reference state = still();
  for (std::size_t i = 0; i <= Rig::most_depth; ++i) state = *make_reference(host, *seal({{.states = {state}}}));
  EXPECT_EQ(make_rig(host, Object(state.wrapped())).status(), Status::over_limit);
}

TEST_F(Animating, TheRestPoseIsAPlainObjectWithTheSameMesh) {
  const Object plain(still().wrapped());
  const AnimatedObject animated = *make_animated_object(host, plain, *program.seal(host), std::array{Part()});
  EXPECT_EQ(animated.mesh(), plain.mesh());
  EXPECT_EQ(digest(*rest_pose(host, animated)), digest(plain));
}

TEST_F(Animating, CodeThatWouldLeaveItsStackOrTablesIsNotSealed) {
  const auto ended = [&](AnimationBuilder builder) { return builder.end_function(), refusal(builder); };
  EXPECT_TRUE(mentions(ended(AnimationBuilder().constant(1).apply(Op::add)), "too few operands"));
  EXPECT_TRUE(mentions(ended(AnimationBuilder().constant(1).constant(2)), "exactly one value"));
  EXPECT_TRUE(mentions(ended(AnimationBuilder().apply(Op::variable)), "code"));
  EXPECT_TRUE(mentions(ended(AnimationBuilder().apply(Op::constant)), "code"));
  EXPECT_TRUE(mentions(ended(AnimationBuilder().constant(9).apply(Op::step)), "count of thresholds"));
  EXPECT_TRUE(mentions(ended(AnimationBuilder().constant(1).step(std::array{2.0, 1.0})), "do not ascend"));
  EXPECT_TRUE(mentions(ended(AnimationBuilder().apply(static_cast<Op>(999))), "unknown operation"));
  EXPECT_TRUE(mentions(refusal(AnimationBuilder().constant(1)), "after the last function"));
  for (std::size_t i = 0; i <= Animation::stack_size; ++i) program.constant(1);
  EXPECT_TRUE(mentions(ended(program), "too deep a stack"));
}

TEST_F(Animating, ALaterVersionOrAMissingFunctionIsNotSealed) {
  EXPECT_TRUE(mentions(Builder(host, *program.seal(host)).value("version", 2U).seal().error().message, "version is 2"));
  EXPECT_TRUE(mentions(seal({{.state_function = Function{1}}}).error().message, "a function that its animation lacks"));
}

}  // namespace
}  // namespace wayside::testing
