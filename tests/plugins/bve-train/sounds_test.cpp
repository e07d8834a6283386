// sound.cfg, and the names that sounds have without it.
#include <wayside/driving.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

class BveSounds : public ::testing::Test {
 protected:
  /// The files are empty, so that loading any of them would fail.
  TrainSounds load(std::initializer_list<std::string> files) {
    host.write("/t/train.dat", "#CAR\n40\n1");
    for (const std::string& name : files) host.write("/t/" + name, "");
    const auto consist = host.load<Consist>("/t");
    EXPECT_EQ(messages(consist), "");
    const auto sounds = host.resolve<TrainSounds>(driving_of(*consist).sounds);
    said = messages(sounds);
    problems = problem_lines(sounds);
    return *sounds;
  }
  static std::string listed(const TrainSounds& sounds) {
    std::string text;
    for (const TrainSound& each : sounds.list()) {
      text += each.purpose + " " + std::to_string(each.index) + " " + std::string(file_name(each.sound.source())) +
              (each.loops ? " loops\n" : "\n");
    }
    return text;
  }

  TestHost host;
  std::string said;
  std::string problems;
};

TEST_F(BveSounds, WithoutSoundCfgFilesAreKnownByTheirNames) {
  const TrainSounds sounds = load({"Run12.WAV", "run.wav", "motor0.wav", "Klaxon.wav", "Klaxon2.wav", "DoorOpn.wav",
                                   "DoorOpnR.wav", "Point.wav", "Ding.wav", "Air.wav", "Air.txt", "other.wav"});
  EXPECT_EQ(said, "");
  EXPECT_EQ(listed(sounds),
            "brake.release 0 Air.wav\ndoor.open_left 0 DoorOpn.wav\ndoor.open_right 0 DoorOpnR.wav\n"
            "horn 0 Klaxon.wav\nhorn 2 Klaxon2.wav loops\nmotor 0 motor0.wav loops\npoints 0 Point.wav\n"
            "run 12 Run12.WAV loops\nsafety 2 Ding.wav\n");
  EXPECT_FALSE(sounds.find("run"));
  const TrainSound door = *sounds.find("door.open_left");
  EXPECT_EQ(std::tuple(door.anchor, door.offset.x, door.radius), std::tuple(SoundAnchor::each_car, -1.3, 5));
}

TEST_F(BveSounds, SoundCfgReplacesTheUsualNamesButForThoseOfTheSafetySystem) {
  host.write("/shared/b.wav", "");
  host.write("/t/Sound.cfg",
             "Version 1.0\n[Run]\n3 = a.wav\n3 = ..\\Shared\\B.wav ; the last counts\n[ATS]\n0 = a.wav\n"
             "[Master Controller]\nUp Fast = a.wav\nDown =\n[brake]\nBC Release Full = a.wav\n"
             "[Horn]\nPrimary = a.wav\nSecondaryLoop = a.wav\nSecondaryEnd = a.wav");
  EXPECT_EQ(listed(load({"a.wav", "Run0.wav", "ats.wav", "eb.wav"})),
            "brake.release_full 0 a.wav\nhorn 0 a.wav\nhorn 1 a.wav loops\nhorn.end 1 a.wav\n"
            "power_handle.up_fast 0 a.wav\nrun 3 b.wav loops\nsafety 0 a.wav\nsafety 5 eb.wav\n");
  EXPECT_EQ(said, "");
  EXPECT_EQ(host.load<TrainSounds>("/t")->list().size(), 8U);
}

TEST_F(BveSounds, EachBadLineIsReportedWhenTheSoundsAreAskedFor) {
  host.write("/t/sound.cfg", "[Run]\n0 = gone.wav\n-1 = a.wav\n1 = a.wav\n[Door]\nSlam = a.wav\na.wav\n[Bell]\n[]");
  EXPECT_EQ(listed(load({"a.wav"})), "run 1 a.wav loops\n");
  EXPECT_EQ(problems, "E2 W3 W6 W7 W8 W9 ");
  EXPECT_TRUE(mentions(said, "/t/sound.cfg:2: error: the sound 'gone.wav' is not found"));
}

TEST_F(BveSounds, ATrainInMemoryHasNone) {
  const auto consist = host.load<Consist>({.source = "train.dat", .input = *make_bytes(host, "#CAR\n40\n1")});
  ASSERT_EQ(messages(consist), "");
  EXPECT_FALSE(driving_of(*consist).sounds);
}

TEST_F(BveSounds, ASoundNeedsAPurposeAndAFile) {
  const Reference file = load({"air.wav"}).list().at(0).sound;
  const auto refusal = [&](const TrainSound& sound) { return make_train_sounds(host, {&sound, 1}).error().message; };
  EXPECT_TRUE(mentions(refusal({.sound = file}), "it has no 'purpose'"));
  EXPECT_TRUE(mentions(refusal({.purpose = "bell"}), "it has no 'sound'"));
}

}  // namespace
}  // namespace wayside::testing
