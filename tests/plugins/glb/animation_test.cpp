// Plays exported animations as the glTF specification says, beside an Animator.
#include <numbers>

#include <wayside/animator.hpp>

#include "glb_test.hpp"

namespace wayside::testing {
namespace {

constexpr double pi = std::numbers::pi;

class GlbAnimation : public Glb {
 protected:
  GlbAnimation() {
    for (const std::string name : {"a.csv", "b.csv", "c.csv"}) {
      host.write(name, "CreateMeshBuilder\nAddVertex,0,0,0\nAddVertex,1,0,0\nAddVertex,0,1,0\nAddFace,0,1,2\n");
    }
  }

  /// One part that shows a.csv, unless `lines` say more.
  Object animated(const std::string& lines) {
    host.write("part.animated", "[Object]\nStates = a.csv\n" + lines + "\n");
    const auto object = host.load<Object>({.source = "part.animated"});
    EXPECT_EQ(messages(object), "");
    return *object;
  }

  Doubles durations() {
    Doubles all;
    for (const tinygltf::Animation& clip : model.animations) {
      all.push_back(at(model.accessors, clip.samplers.at(0).input).maxValues.at(0));
      for (const auto& sampler : clip.samplers) EXPECT_EQ(at(model.accessors, sampler.input).maxValues[0], all.back());
    }
    return all;
  }

  template <std::size_t Width>
  Doubles sample(const tinygltf::AnimationSampler& sampler, double time) {
    const std::vector<float> times = values<float>(sampler.input);
    const auto keys = values<std::array<float, Width>>(sampler.output);
    time = std::fmod(time, times.back());
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const double share =
        sampler.interpolation == "STEP" ? 0 : (time - times[next - 1]) / (times[next] - times[next - 1]);
    Doubles blend(Width);
    for (std::size_t i = 0; i < Width; ++i)
      blend[i] = std::lerp(double{keys[next - 1][i]}, double{keys[next][i]}, share);
    return blend;
  }

  /// Where the meshes that are not scaled to nothing stand.
  std::vector<Transform> shown() {
    std::vector<Transform> found;
    gather(model.scenes.at(0).nodes, {}, found);
    std::erase_if(found, [](const Transform& each) { return length(each.x) + length(each.y) + length(each.z) == 0; });
    return found;
  }

  /// Sets the nodes as all animations have them, each on a loop.
  void play_to(double time) {
    for (const tinygltf::Animation& clip : model.animations) {
      for (const tinygltf::AnimationChannel& channel : clip.channels) {
        tinygltf::Node& node = model.nodes.at(static_cast<std::size_t>(channel.target_node));
        const tinygltf::AnimationSampler& sampler = at(clip.samplers, channel.sampler);
        if (channel.target_path == "rotation") {
          node.rotation = sample<4>(sampler, time);
        } else {
          (channel.target_path == "scale" ? node.scale : node.translation) = sample<3>(sampler, time);
        }
      }
    }
  }

  void expect_poses(const Animator& animator, double time) {
    const std::vector<Transform> found = shown();
    ASSERT_EQ(found.size(), animator.poses().size()) << "at " << time << " s";
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const Vec3d point : {Vec3d{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}}) {
        ASSERT_LT(length(found[i].point(point) - animator.poses()[i].transform.point(point)), 0.01) << time << " s";
      }
    }
  }

  /// Compares the nodes as stored with the first update, and then 50 s of playing from `settled` on.
  void expect_plays_as_simulated(const Object& object, double settled = 0) {
    EXPECT_EQ(write(object), "");
    Animator animator(*make_rig(host, object));
    constexpr double step = 1.0 / 30;
    for (int frame = 0; frame * step < settled + 50 && !HasFatalFailure(); ++frame) {
      // The clock is read just after each frame, so that it is never on a jump.
      const double time = frame == 0 ? 0 : frame * step + 0.0023;
      animator.update(frame == 0 ? 0 : step, [&](const Variable& asked) { return asked.name == "time" ? time : 0.0; });
      if (frame > 0 && (time < settled || frame % 7 != 0)) continue;
      if (frame > 0) play_to(time);
      expect_poses(animator, time);
    }
  }
};

TEST_F(GlbAnimation, EachFormulaIsSampledOverItsPeriod) {
  for (const auto& [lines, period] : std::vector<std::pair<std::string, double>>{
           {"RotateZFunction = 1.5707963 * time", 4},
           {"RotateXFunction = 2 - time * 40", pi / 20},
           {"RotateYFunction = mod[time, 2 * pi]", 2 * pi},
           {"RotateYFunction = 5 * sin[time] + time / 2", 4 * pi},
           {"RotateYFunction = time * pi / 21600", 43200},
           {"RotateZFunction = second * pi / 30", 60},
           {"TranslateYFunction = sin[time] + cos[1.5 * time]", 4 * pi},
           {"TranslateXFunction = mod[20 * time, 300]", 15},
           {"TranslateXFunction = if[speed > 0, value, abs[mod[time, 6] - 3]] + speed * time", 6},
           {"ScaleYFunction = 2 + sin[3 * time]", 2 * pi / 3},
           {"ScaleXFunction = 2 + sin[time]\nScaleXDirection = -1, 2, 3", 2 * pi},
           {"States = a.csv, b.csv\nStateFunction = floor[mod[time * 1.5, 3]]", 2},
           {"RotateZFunction = value + 0.7 * delta", 2 * pi / 0.7},
           {"TranslateXFunction = time", 60}}) {
    SCOPED_TRACE(lines);
    expect_plays_as_simulated(animated(lines));
    ASSERT_EQ(durations().size(), 1U);
    EXPECT_NEAR(durations()[0], period, 1e-5 * period);
  }
}

TEST_F(GlbAnimation, StillAndMovingMotionsKeepTheirOrder) {
  expect_plays_as_simulated(
      animated("Position = 1, 2, 3\nScaleXFunction = 2\nRotateXFunction = time\n"
               "RotateYFunction = 0.5 + doors\nRotateZFunction = sin[time]\nTranslateXFunction = 4\n"
               "TranslateZFunction = cos[time]\n[Object]\nStates = b.csv\nPosition = 5, 0, 0"));
}

TEST_F(GlbAnimation, ASpringIsShownOnceItIsInStep) {
  expect_plays_as_simulated(animated("RotateZFunction = If[Mod[time, 20] < 10, 0, 1.4]\nRotateZDamping = 1.5, 1"), 20);
  EXPECT_EQ(durations(), Doubles{20});
}

TEST_F(GlbAnimation, AFormulaWithAPastLoopsWhereItRepeats) {
  write(animated("States = a.csv, b.csv, c.csv\nStateFunction = mod[value + 1, 3]\nRefreshRate = 0.5"));
  EXPECT_EQ(durations(), Doubles{1.5});
  // Its first run gives 1.
  for (const auto& [time, name] : {std::pair{0.2, "b.csv"}, {0.7, "c.csv"}, {1.2, "a.csv"}, {1.7, "b.csv"}}) {
    play_to(time);
    for (const tinygltf::Node& node : model.nodes) {
      if (node.mesh >= 0) {
        EXPECT_EQ(node.scale, Doubles(3, node.name == name ? 1 : 0)) << node.name << " at " << time;
      }
    }
  }
}

TEST_F(GlbAnimation, PartsShareAnAnimationIfTheirPeriodsFitIntoOne) {
  const std::string first = "RotateZFunction = time * pi / 2\n[Object]\nStates = b.csv\n";
  expect_plays_as_simulated(animated(first + "RotateXFunction = time * pi / 3"));
  EXPECT_EQ(durations(), Doubles{12});

  expect_plays_as_simulated(animated(first + "RotateXFunction = time * pi / 1800"));
  EXPECT_EQ(durations(), (Doubles{4, 3600}));
  EXPECT_NE(model.animations[0].name, model.animations[1].name);
}

TEST_F(GlbAnimation, AWorldsLoopsShareItsFirstAnimation) {
  WorldData data;
  for (const std::string lines :
       {"TranslateXFunction = time", "TranslateXFunction = mod[time, 20]", "RotateZFunction = time"}) {
    data.placements.push_back({*make_reference(host, animated(lines), "/" + std::to_string(data.placements.size()))});
  }
  write(*make_world(host, data));
  // 220 s are 35.01 turns, and no smaller multiple of 20 s is within 0.2% of whole turns.
  EXPECT_EQ(durations(), (Doubles{220, 60}));
  EXPECT_EQ(model.animations[0].name, "scene");
  EXPECT_EQ(model.animations[1].name, "0");
  play_to(207);
  EXPECT_NEAR(shown().at(1).origin.x, 7, 1e-3);
  EXPECT_NEAR(shown().at(2).x.x, std::cos(2 * pi * 35 * 207 / 220), 0.01);
}

TEST_F(GlbAnimation, APartsStatesAreNeverInDifferentAnimations) {
  // Repeated 1,200 times, the first state's three keys would be few enough, and the second's four too many.
  write(
      animated("States = a.csv, b.csv, c.csv\nStateFunction = floor[mod[time * 30, 3]]\n"
               "[Object]\nStates = a.csv\nTranslateXFunction = mod[time, 120]"));
  ASSERT_EQ(model.animations.size(), 2U);
  EXPECT_EQ(model.animations[1].channels.size(), 3U);
}

TEST_F(GlbAnimation, WhatDoesNotMoveWithTimeIsOneMeshAtRest) {
  for (const std::string lines :
       {"RotateXFunction = value + speed * delta", "TranslateXFunction = min[value + delta, 1]",
        "TextureShiftXFunction = time", "StateFunction = time > 18:30", "TranslateXFunction = time - time"}) {
    const Object object = animated(lines);
    EXPECT_EQ(digest(*encode(object)), digest(*encode(object, {{"animations", false}}))) << lines;
  }
  write(animated("RotateZFunction = time\n[Object]\nStates = b.csv"), {{"animations", false}});
  EXPECT_TRUE(model.animations.empty());
  EXPECT_EQ(model.nodes.size(), 1U);
}

TEST_F(GlbAnimation, CopiesShareTheirKeysAndAreNeverInstances) {
  const Reference mill = *make_reference(host, animated("RotateZFunction = time"), "/mill.animated");
  write(*make_world(host, {.placements = {{mill}, {mill, Transform::translation({9, 0, 0})}}}), {{"instancing", true}});
  ASSERT_EQ(model.animations.size(), 1U);
  EXPECT_EQ(model.animations[0].name, "mill.animated");
  EXPECT_EQ(model.animations[0].samplers.size(), 1U);
  ASSERT_EQ(model.animations[0].channels.size(), 2U);
  EXPECT_EQ(at(model.nodes, model.animations[0].channels[1].target_node).name, "a.csv");
  EXPECT_TRUE(model.extensionsUsed.empty());
}

TEST_F(GlbAnimation, AStateMayMoveInTurn) {
  const Object wheel = animated("RotateZFunction = time * pi");
  AnimationBuilder code;
  const Part arm{.states = {*make_reference(host, wheel)},
                 .motions = {{Drive::rotate,
                              code.variable("time").constant(pi / 4).apply(Op::multiply).end_function(),
                              {0, 1, 0}}},
                 .transform = {.y = {0.5, 1, 0}}};
  expect_plays_as_simulated(*make_animated_object(host, wheel, *code.seal(host), std::array{arm}));
  EXPECT_EQ(durations(), Doubles{8});
}

TEST_F(GlbAnimation, StatesBelowSixteenLevelsStandAtRestAndThoseThatMultiplyAreRefused) {
  const auto nested = [&](std::size_t parts) {
    Object object = *make_object(host, triangle());
    for (int level = 0; level < 20; ++level) {
      AnimationBuilder code;
      const Part part{.states = {*make_reference(host, object)},
                      .motions = {{Drive::rotate, code.variable("time").end_function(), {0, 1, 0}}}};
      object = *make_animated_object(host, object, *code.seal(host), std::vector(parts, part));
    }
    return object;
  };
  write(nested(1));
  EXPECT_EQ(model.animations.at(0).channels.size(), 16U);
  EXPECT_NE(messages(encode(nested(10))).find("set animations=false"), std::string::npos);
}

TEST_F(GlbAnimation, ExtremeFormulasGiveAFile) {
  for (const std::string formula : {"time * 1e30", "time / 1e30", "exp[time * 20]", "tan[time]", "random[0, 9]"}) {
    for (const char* key : {"RotateXFunction = ", "TranslateXFunction = "}) {
      EXPECT_EQ(write(animated(key + formula)), "") << key << formula;
    }
  }
}

TEST_F(GlbAnimation, OurLoaderShowsOnlyTheStateAtTheStart) {
  const Object lamp = animated("States = a.csv, b.csv\nStateFunction = floor[mod[time, 2]]\nPosition = 4, 0, 0");
  host.write("lamp.glb", encode(lamp)->data());
  const Mesh mesh = host.load<Object>({.source = "lamp.glb"})->mesh();
  EXPECT_EQ(mesh.triangles().size(), 1U);
  EXPECT_EQ(mesh.bounds(), lamp.mesh().bounds());
}

TEST_F(GlbAnimation, SamplesAndPartsAreHeldToTheLimits) {
  std::string lines;
  for (int i = 0; i < 50; ++i) lines += "[Object]\nStates = a.csv\nRotateXFunction = random[0, 1]\n";
  const Reference object = *make_reference(host, animated(lines));
  const World world = *make_world(host, {.placements = {{object}, {object}}});
  host.configure({.limits = {.samples = 1000}});
  EXPECT_NE(messages(encode(world)).find("samples of animations are over"), std::string::npos);
  host.configure({.limits = {.placements = 101}});
  EXPECT_NE(messages(encode(world)).find("102 parts of animated objects are over"), std::string::npos);
}

}  // namespace
}  // namespace wayside::testing
