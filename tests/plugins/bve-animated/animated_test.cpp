#include <map>
#include <numbers>
#include <set>

#include <wayside/animator.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

class BveAnimated : public ::testing::Test {
 protected:
  BveAnimated() {
    host.write("/o/one.csv", "CreateMeshBuilder\nCube,1");
    host.write("/o/two.csv", "CreateMeshBuilder\nCube,2");
    for (const char* name : {"/o/a.wav", "/o/b.wav"}) host.write(name, "");
  }

  Object load(const std::string& text) {
    host.write("/o/a.animated", text);
    const auto object = host.load<Object>({.source = "/o/a.animated", .parameters = parameters});
    said = messages(object);
    problems = problem_lines(object);
    return object ? *object : Object();
  }
  Animator start(const std::string& text) {
    Animator animator(*make_rig(host, load(text)));
    advance(animator, 0);
    return animator;
  }
  void advance(Animator& animator, double seconds) {
    animator.update(seconds, [&](const Variable& variable) {
      return values[std::string(variable.name) + (variable.index ? "#" + std::to_string(*variable.index) : "")];
    });
  }
  /// NaN if the formula was refused.
  double result(const std::string& formula, const std::string& key = "TranslateXFunction") {
    const Animator animator = start("[Object]\nStates = one.csv\n" + key + " = " + formula);
    return problems.starts_with('E') ? std::nan("") : animator.poses()[0].transform.origin.x;
  }
  /// The half size of the cube that shows, or 0.
  static double shown(const Animator& animator) {
    return animator.poses().empty() ? 0 : animator.rig().objects()[animator.poses()[0].object].mesh().bounds().max.x;
  }

  TestHost host;
  Parameters parameters;
  std::map<std::string, double> values;
  std::string said;
  std::string problems;
};

TEST_F(BveAnimated, OperatorsBindAsDocumented) {
  const std::map<std::string, double> cases{
      {"1 + 2 * 3", 7}, {"(1 + 2) * 3", 9}, {"7 - 2 - 1", 4}, {"8 / 4 / 2", 4}, {"8 / 4 * 2", 4}, {"2 * -3", -6},
      {"-2 + 5", 3},    {"!1 == 2", 1},     {"!0 & 0", 0},    {"1 | 1 ^ 1", 1}, {"1 ^ 1 & 0", 1}, {"3 > 1 + 1", 1},
      {"2 <= 2", 1},    {"2 != 2", 0},      {"1 >= 2", 0},    {"1e-1*10", 1},   {"3 - -.5", 3.5}};
  for (const auto& [formula, wanted] : cases) EXPECT_DOUBLE_EQ(result(formula), wanted) << formula << said;
}

TEST_F(BveAnimated, EveryFunctionGivesItsValue) {
  const std::map<std::string, double> cases{{"Plus[1,2,3]", 6},       {"subtract[1,3]", -2},
                                            {"Minus[2]", -2},         {"TIMES[2,3,4]", 24},
                                            {"Divide[1,4]", 0.25},    {"Reciprocal[4]", 0.25},
                                            {"Power[2,3,2]", 512},    {"Quotient[-7,2]", -4},
                                            {"Mod[-7,3]", 2},         {"Min[3,1,2]", 1},
                                            {"Max[3,5,2]", 5},        {"Abs[-2]", 2},
                                            {"Sign[-9]", -1},         {"Floor[-1.5]", -2},
                                            {"Ceiling[1.1]", 2},      {"Round[2.5]", 2},
                                            {"Log[Exp[2]]", 2},       {"Sqrt[9]", 3},
                                            {"Sin[pi/6]", 0.5},       {"Cos[pi/3]", 0.5},
                                            {"Tan[pi/4]", 1},         {"ArcTan[1]", std::numbers::pi / 4},
                                            {"If [0, 1, 2]", 2},      {"Equal[1,1]", 1},
                                            {"Unequal[1,1]", 0},      {"Less[1,2]", 1},
                                            {"Greater[1,2]", 0},      {"LessEqual[3,2]", 0},
                                            {"GreaterEqual[2,2]", 1}, {"Not[5]", 0},
                                            {"And[2,3]", 1},          {"Or[0,3]", 1},
                                            {"Xor[2,3]", 0},          {"RandomInt[4,5]", 4},
                                            {"Random[2,2]", 2}};
  for (const auto& [formula, wanted] : cases) EXPECT_NEAR(result(formula), wanted, 1e-12) << formula << said;
}

TEST_F(BveAnimated, AnUndefinedResultIsZero) {
  for (const std::string formula : {"1 / 0", "Mod[1, 0]", "Sqrt[-1]", "Log[0]", "Exp[1000]", "Power[-8, 0.5]"}) {
    EXPECT_EQ(result("5 + " + formula), 5) << formula;
  }
}

TEST_F(BveAnimated, VariablesReachTheSimulatorByTheirNeutralNames) {
  values = {
      {"time", 25 * 3600 + 2 * 60 + 3.5}, {"left_doors#-1", 4}, {"plugin_state#21", 5}, {"klaxon", 6}, {"fog", 7}};
  EXPECT_EQ(result("hour * 100 + minute * 10 + second"), 123);
  EXPECT_EQ(result("LeftDoors[-1] * 100 + pluginstate[20 + 1] * 10 + horn"), 456);
  EXPECT_EQ(said, "");
  EXPECT_EQ(result("Fog"), 7);
  EXPECT_TRUE(mentions(said, "a.animated:3: warning: TranslateXFunction: 'Fog' is not a known variable"));
}

TEST_F(BveAnimated, LaterVariablesAndTheirSynonymsAreKnown) {
  values = {{"wheelslip", 1}, {"enginepower#2", 2}, {"left_doors_button", 3}, {"dsd", 4}};
  EXPECT_EQ(result("wheelSlip * 1000 + enginePower[2] * 100 + doorButtonL * 10 + driverSupervisionDevice"), 1234);
  EXPECT_EQ(said, "");
}

TEST_F(BveAnimated, ATimeOfDayIsInSecondsAndEmptyCallsGiveTheirIdentities) {
  const std::map<std::string, double> cases{{"9:05", 32700}, {"9:5", 32700}, {"10:3015 - 10:30", 15}, {"Plus[]", 0},
                                            {"Times[ ]", 1}, {"And[]", 1},   {"Xor[1,1,1]", 1}};
  for (const auto& [formula, wanted] : cases) EXPECT_EQ(result(formula), wanted) << formula << said;
  EXPECT_TRUE(std::isnan(result("9:")));
}

TEST_F(BveAnimated, ARandomNumberWithAThirdArgumentIsDrawnOnce) {
  Animator animator = start("[Object]\nStates = one.csv\nTranslateXFunction = Random[-9, -5, 1]");
  const double first = animator.poses()[0].transform.origin.x;
  EXPECT_TRUE(first >= -9 && first < -5) << first;
  advance(animator, 1);
  EXPECT_EQ(animator.poses()[0].transform.origin.x, first);

  std::set<double> drawn;
  for (int file = 0; file < 40; ++file) drawn.insert(result("RandomInt[2, 5, 1] ; " + std::to_string(file)));
  EXPECT_EQ(drawn, (std::set<double>{2, 3, 4}));
  EXPECT_TRUE(std::isnan(result("Random[0, time, 1]")));
}

TEST_F(BveAnimated, AFormulaMayBeInReversePolishNotation) {
  values = {{"time", 7}, {"speed#1", 3}, {"plugin_state#2", 5}};
  const std::map<std::string, double> cases{{"time 4 MOD", 3},          {"1  8 <> /", 8},      {"time ~ * --", 48},
                                            {"2 3 -4 fma", 2},          {"0 1 2 ? minus", -2}, {"1 0 !&", 1},
                                            {"1 speedIndex 2 ats +", 8}};
  for (const auto& [formula, wanted] : cases) EXPECT_EQ(result(formula, "TranslateXFunctionRPN"), wanted) << said;

  std::string doubling = "time";
  for (int i = 0; i < 60; ++i) doubling += " ~ +";
  const std::map<std::string, std::string> faults{
      {"1 +", "'+' has too few values"}, {"1 2", "it leaves 2 values"}, {doubling, "'~' repeats too much"}};
  for (const auto& [formula, wanted] : faults) {
    EXPECT_TRUE(std::isnan(result(formula, "TranslateXFunctionRPN")));
    EXPECT_TRUE(mentions(said, ":3: error: TranslateXFunctionRPN: " + wanted));
  }
}

TEST_F(BveAnimated, RotationsByPlainNumbersBelongToTheRestPose) {
  host.write("/o/mast.csv", "CreateMeshBuilder\nAddVertex,0,2,0\nAddVertex\nAddVertex\nAddFace,0,1,2");
  const std::string turned =
      "[Object]\nStates = mast.csv\nPosition = 10, 0, 0\nRotateYFunction = 1.5707963\nRotateXFunction = 1.5707963\n";
  const auto tip = [&](const std::string& more) { return to_double(load(turned + more).mesh().positions()[0]); };
  // In openBVE's space +y is turned to +z about x, and then to +x about y.
  EXPECT_TRUE(is_near(tip(""), {12, 0, 0}));
  EXPECT_TRUE(is_near(tip("RotateYDirection = 0, -3, 0"), {8, 0, 0}));
  EXPECT_TRUE(is_near(tip("TranslateYFunction = 5"), {12, 0, 0}));
  EXPECT_TRUE(is_near(tip("RotateZFunction = time"), {10, 2, 0}));

  const Animator animator = start(turned + "TranslateYFunction = 5");
  const Pose& pose = animator.poses()[0];
  const Vec3d own = to_double(animator.rig().objects()[pose.object].mesh().positions()[0]);
  EXPECT_TRUE(is_near(pose.transform.point(own), {12, 5, 0}));
}

TEST_F(BveAnimated, ListsOfNumbersAreLoose) {
  const std::map<std::string, std::pair<Vec3d, std::string>> cases{{"5, 2m, - 1", {{5, 2, 1}, ""}},
                                                                   {"5, 2, 1, 9", {{5, 2, -1}, "W3 "}},
                                                                   {"5, , 1", {{5, 0, -1}, "W3 "}},
                                                                   {"5, 2", {{5, 2, 0}, "W3 "}}};
  for (const auto& [numbers, wanted] : cases) {
    const Object object = load("[Object]\nStates = one.csv\nPosition = " + numbers);
    EXPECT_TRUE(is_near(object.mesh().bounds().center(), wanted.first)) << numbers;
    EXPECT_EQ(problems, wanted.second) << numbers;
  }
}

TEST_F(BveAnimated, NamesMayHaveSpacesSectionsNumbersAndStatesNull) {
  const Animator animator = start("[Object 12]\nStates = NULL, two.csv\nState Function = 1");
  EXPECT_EQ(said, "");
  EXPECT_EQ(shown(animator), 2);
}

TEST_F(BveAnimated, APitchMayBeAFormulaAndAStateSoundFindsTheLatestObject) {
  values["speed"] = 10;
  const std::string text =
      "[Object]\nStates = one.csv\n[Sound]\nFileName = a.wav\nPitch = 1 + speed / 20\n"
      "[StateChangeSound]\nFileName = b.wav";
  const Animator animator = start(text);
  EXPECT_EQ(said, "");
  ASSERT_EQ(animator.voices().size(), 1U);
  EXPECT_EQ(animator.voices()[0].pitch, 1.5);
  EXPECT_EQ(AnimatedObject(load(text)).part(0).sounds.size(), 1U);
}

TEST_F(BveAnimated, ABadFormulaSaysWhereAndWhy) {
  const std::map<std::string, std::string> cases{{"1 +", "a number, a name or a bracket is expected at the end"},
                                                 {"time = 2", "a comparison is written == at '= 2'"},
                                                 {"If[1, 2]", "If takes 3 arguments, not 2"},
                                                 {"Sin(1)", "Sin takes its arguments in square brackets"},
                                                 {"(1", "a ) is expected"},
                                                 {"Wobble[1, 2]", "'Wobble' is not a function"},
                                                 {std::string(100'000, '(') + "1", "it nests more than 256 deep"},
                                                 {std::string(100'000, '-') + "1", "it nests more than 256 deep"}};
  for (const auto& [formula, wanted] : cases) {
    EXPECT_TRUE(std::isnan(result(formula)));
    EXPECT_TRUE(mentions(said, "/o/a.animated:3: error: TranslateXFunction: " + wanted));
  }
  EXPECT_EQ(result(std::string(256, '(') + "1" + std::string(256, ')')), 1);
}

TEST_F(BveAnimated, ScalingComesFirstThenRotationInOrderThenTranslation) {
  const Animator animator = start(
      "[Object]\nPosition = 10, 20, 30\nTranslateZFunction = 2\nTranslateZDirection = 0, 0, 3\nRotateYFunction = pi/2\n"
      "RotateXFunction = pi/2\nScaleYFunction = 5\nStates = one.csv");
  // In openBVE's space +y is scaled to 5, turned to +z about x, and then to +x about y.
  EXPECT_TRUE(is_near(animator.poses()[0].transform.point({0, 1, 0}), {15, 20, -36}));
}

TEST_F(BveAnimated, TheStateFunctionPicksOrHides) {
  Animator animator = start("[Object]\nStates = one.csv, gone.csv, two.csv\nStateFunction = section");
  EXPECT_EQ(said, "/o/a.animated:2: error: 'gone.csv' is not found; it is left out\n");
  for (const auto& [section, size] :
       std::map<double, double>{{-1, 0}, {0.4, 1}, {1, 0}, {1.6, 2}, {3, 0}, {1e300, 0}}) {
    values["section"] = section;
    advance(animator, 1);
    EXPECT_EQ(shown(animator), size) << section;
  }
}

TEST_F(BveAnimated, TheRefreshRateHoldsAResult) {
  Animator animator = start("[Object]\nStates = one.csv, two.csv\nStateFunction = currentState == 0\nRefreshRate = 1");
  std::string seen;
  for (int frame = 0; frame < 6; ++frame, advance(animator, 0.5)) seen += shown(animator) == 1 ? '1' : '2';
  EXPECT_EQ(seen, "221122");
}

TEST_F(BveAnimated, AShiftedTextureRepeatsAlongItsShift) {
  host.write("/o/t.bmp", "");
  host.write("/o/sign.csv", "CreateMeshBuilder\nCube,1\nLoadTexture,t.bmp");
  const Animator animator = start(
      "[Object]\nStates = sign.csv\nTextureShiftYFunction = 3.25\nTrackFollowerFunction = 7\nTextureOverride = "
      "Timetable");
  const Pose& pose = animator.poses()[0];
  EXPECT_EQ(pose.texture_shift, (Vec2d{0, 0.25}));
  EXPECT_EQ(pose.track_offset, 7);
  EXPECT_EQ(pose.texture_override, "timetable");
  const Material material = animator.rig().objects()[0].material(0);
  EXPECT_EQ(std::pair(material.wrap_u, material.wrap_v), std::pair(Wrap::clamp, Wrap::repeat));
}

TEST_F(BveAnimated, SoundsLoopOrFollowAChangeOfState) {
  Animator animator = start(
      "[Sound]\nFileName = a.wav\nPosition = 1, 2, 3\nPitch = 2\nRadius = 9\nVolumeFunction = 0.5\n"
      "[Object]\nStates = one.csv, two.csv\nStateFunction = section\n"
      "[StateChangeSound]\nFileNames = a.wav, b.wav\nPlayOnShow = false");
  EXPECT_EQ(said, "");
  ASSERT_EQ(animator.voices().size(), 1U);
  const Voice loop = animator.voices()[0];
  EXPECT_EQ(std::tuple(loop.position, loop.volume, loop.pitch, loop.sound->radius),
            std::tuple(Vec3d{1, 2, -3}, 0.5, 2, 9));
  std::string heard;
  for (const double section : {1, 1, 0, -1, 1}) {
    values["section"] = section;
    advance(animator, 1);
    heard += animator.voices().size() == 1 ? '-' : file_name(animator.voices()[1].sound->sound.source()).front();
  }
  EXPECT_EQ(heard, "b-a--");
}

TEST_F(BveAnimated, IncludesAddUpTheirOffsetsInTheRestPoseAndTheParts) {
  host.write("/o/sub/b.animated", "[Object]\nStates = ..\\one.csv, ..\\two.csv\nPosition = 0,0,5\nStateFunction = 1");
  const Object object = load("[Include]\nSUB\\b.animated\nPosition = 10, 0, 0\n[Include]\none.csv");
  EXPECT_EQ(said, "");
  EXPECT_EQ(object.mesh().bounds(), (Box{{-1, -1, -6}, {11, 1, 1}}));
  EXPECT_NEAR(sides_of(object).volume, 16, 1e-9);
  EXPECT_EQ(AnimatedObject(object).part(0).transform.origin, (Vec3d{10, 0, -5}));
}

TEST_F(BveAnimated, AFileInWhichNothingMovesIsAPlainObject) {
  EXPECT_EQ(load("[Include]\none.csv\n[Object]\nStates = two.csv").type(), "object");
}

TEST_F(BveAnimated, AnIncludeLoopIsReportedWhereItCloses) {
  host.write("/o/b.animated", "[Include]\none.csv\nA.ANIMATED");
  EXPECT_EQ(load("[Include]\nb.animated\nb.animated").mesh().triangles().size(), 24U);
  EXPECT_EQ(
      said,
      "/o/b.animated:3: error: this include makes a loop (a.animated -> b.animated -> a.animated); it is skipped\n");
}

TEST_F(BveAnimated, IncludesThatMultiplyFailWithAFileAndLine) {
  for (int level = 0; level < 40; ++level) {
    const std::string next = std::to_string(level + 1) + ".animated\n";
    host.write("/o/" + std::to_string(level) + ".animated", std::string("[Include]\n").append(next).append(next));
  }
  host.write("/o/40.animated", "[Include]\none.csv");
  EXPECT_FALSE(load("[Include]\n0.animated"));
  EXPECT_TRUE(mentions(said, ": error: the object has grown past 100000"));
  EXPECT_TRUE(said.find(".animated:2:") != std::string::npos || mentions(said, ".animated:3:"));
}

TEST_F(BveAnimated, CommasAtTheEndsOfLinesMeanNothing) {
  const Object object = load(",,\n[Object],,\nStates = one.csv,,\nPosition = 5,0,0\n,,\nRotateXFunction = time, ,");
  EXPECT_EQ(said, "");
  EXPECT_EQ(object.mesh().bounds(), (Box{{4, -1, -1}, {6, 1, 1}}));
}

TEST_F(BveAnimated, DecimalCommasAndSemicolonsAreNamedAsTheCause) {
  for (const std::string line : {"Position = 0,5, 0, 0", "RefreshRate = 0,5", "StateFunction = 0,5 * time"}) {
    load("[Object]\nStates = one.csv\n" + line);
    EXPECT_TRUE(mentions(said, "Decimals need a point"));
  }
  load("[Object]\nStates = one.csv\nPosition = 1;2;3");
  EXPECT_TRUE(mentions(said, "a semicolon starts a comment"));
}

TEST_F(BveAnimated, AnObjectThatFailsIsReportedAtEachUse) {
  host.write("/o/huge.csv", "CreateMeshBuilder\nCylinder,2e9");
  EXPECT_EQ(load("[Include]\nhuge.csv\none.csv\nhuge.csv").mesh().triangles().size(), 12U);
  EXPECT_TRUE(mentions(said, "a.animated:2: error: 'huge.csv' does not load"));
  EXPECT_TRUE(mentions(said, "a.animated:4: error: 'huge.csv' does not load"));
}

TEST_F(BveAnimated, EachBadLineIsReportedAndTheLoadGoesOn) {
  parameters.set("compatibility", false);
  const Object object = load(
      "[Object]\nStates = one.csv, a.animated\nPosition = 1, 2\nPosition = 1m, 0, 0\nSpin = 1\nwords\n"
      "RotateXDamping = -1, 1\nStateScript = a.cs\n[Thing]\n[StateChangeSound]\n[Include]\ngone.csv");
  EXPECT_EQ(problems, "E2 E3 E4 E5 E6 E7 W8 E9 E10 E12 ");
  EXPECT_EQ(object.mesh().triangles().size(), 12U);
}

}  // namespace
}  // namespace wayside::testing
