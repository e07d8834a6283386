#include <numbers>

#include <wayside/animator.hpp>
#include <wayside/driving.hpp>
#include <wayside/texture.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

/// One thing that a panel shows, in pixels of its background.
struct Shown {
  std::vector<Vec3d> corners;  ///< A rectangle's are bottom left, bottom right, top right and top left.
  std::vector<Vec2f> uvs;
  Vec2d shift;
  Material material;
};

class BvePanel : public ::testing::Test {
 protected:
  void SetUp() override {
    TextureBuilder<> picture(host, 10, 40);
    std::fill(picture.pixels().begin(), picture.pixels().end(), Pixel8{0, 0, 255, 255});
    const Bytes png = *host.encode({.source = "a.png", .input = *picture.seal()});
    for (const char* name : {"/t/a.png", "/t/night.png", "/t/plain.bmp"}) host.write(name, png.data());
  }

  /// The elements start at line 4.
  void load(const std::string& elements) {
    host.write("/t/panel2.cfg", "[This]\nResolution = 100\nCenter = 50, 30\n" + elements);
    const auto loaded = host.load<Object>({.source = "/t/panel2.cfg", .parameters = parameters});
    said = messages(loaded);
    problems = problem_lines(loaded);
    if (loaded) panel = *loaded;
  }

  /// A variable with an index is named as `plugin_state 3`.
  std::vector<Shown> show(std::map<std::string, double> values = {}) {
    Animator animator(*make_rig(host, panel));
    animator.update(0, [&](const Variable& variable) {
      return values[std::string(variable.name) + (variable.index ? " " + std::to_string(*variable.index) : "")];
    });
    std::vector<Shown> all;
    for (const Pose& pose : animator.poses()) {
      const Object& object = animator.rig().objects()[pose.object];
      const Mesh mesh = object.mesh();
      Shown shown{{}, {mesh.uvs().begin(), mesh.uvs().end()}, pose.texture_shift, object.material(0)};
      for (const Vec3f position : mesh.positions()) {
        const Vec3d point = pose.transform.point(to_double(position));
        shown.corners.push_back({50 + 100 * point.x, 30 - 100 * point.y, 0});
      }
      all.push_back(std::move(shown));
    }
    return all;
  }

  /// Which state a number of 40 states shows for a subject, or -1.
  int state_for(const std::string& subject, const std::map<std::string, double>& values) {
    load("[DigitalNumber]\nDaytimeImage = a.png\nInterval = 1\nSubject = " + subject);
    EXPECT_EQ(said, "");
    const std::vector<Shown> shown = show(values);
    return shown.empty() ? -1 : static_cast<int>(shown[0].uvs[0].y * 40);
  }

  /// Degrees clockwise from the top.
  double needle_angle(const std::map<std::string, double>& values) {
    const Shown needle = show(values).at(0);
    const Vec3d up = needle.corners[3] - needle.corners[0];
    return std::atan2(up.x, -up.y) * 180 / std::numbers::pi;
  }

  /// The area that shows, and the box around it.
  std::pair<double, Box> sector(double speed) {
    std::pair<double, Box> all;
    for (const Shown& each : show({{"speedometer", speed}})) {
      const double area = length(cross(each.corners[1] - each.corners[0], each.corners[2] - each.corners[0])) / 2;
      all.first += area;
      if (area < 1e-6) continue;
      for (const Vec3d corner : each.corners) all.second.add(corner);
    }
    return all;
  }

  TestHost host;
  Parameters parameters;
  Object panel;
  std::string said;
  std::string problems;
};

TEST_F(BvePanel, ALampShowsAtItsLocationWhileItsSubjectIsOne) {
  load(
      "[PilotLamp]\nSubject = ATS7\nLocation = 20, 5\nDaytimeImage = A.PNG\nNighttimeImage = night.png\n"
      "TransparentColor = #FF8000");
  EXPECT_EQ(said, "");
  EXPECT_TRUE(show({{"plugin_state 7", 2}}).empty());
  const Shown lamp = show({{"plugin_state 7", 1}}).at(0);
  EXPECT_TRUE(is_near(lamp.corners[3], {20, 5, 0}, 1e-4));
  EXPECT_TRUE(is_near(lamp.corners[1], {30, 45, 0}, 1e-4));
  EXPECT_EQ(lamp.uvs[3], (Vec2f{0, 0}));
  EXPECT_EQ(lamp.material.night_texture.source(), "/t/night.png");
  EXPECT_EQ(lamp.material.texture.parameters().numbers("color_key").values, (std::vector<double>{255, 128, 0}));
}

TEST_F(BvePanel, TheBackgroundIsClearWhereItIsBlueAndFacesTheDriver) {
  load("DaytimeImage = plain");
  EXPECT_EQ(said, "");
  EXPECT_EQ(host.resolve<Texture>(show().at(0).material.texture)->to_pixels8()[0][3], 0);
  EXPECT_TRUE(is_near(sides_of(panel).vector_area, {0, 0, 0.1 * 0.4}));
}

TEST_F(BvePanel, ANeedleTurnsClockwiseAboutItsOriginAndIsScaledToItsRadius) {
  const std::string needle =
      "[Needle]\nSubject = kmph\nDaytimeImage = a.png\nLocation = 60, 70\nOrigin = 0, 40\nRadius = 20\n"
      "InitialAngle = -90\nLastAngle = 90\nMinimum = 0\nMaximum = 72\n";
  load(needle);
  EXPECT_NEAR(needle_angle({{"speedometer", -5}}), -45, 1e-3);
  const Shown full = show({{"speedometer", 20}}).at(0);
  EXPECT_TRUE(is_near(full.corners[0], {60, 70, 0}, 1e-4));
  EXPECT_TRUE(is_near(full.corners[3], {80, 70, 0}, 1e-4));
  EXPECT_NEAR(needle_angle({{"speedometer", 25}}), 135, 1e-3);
  load(needle + "Backstop = true\nNaturalFreq = 9\nDampingRatio = 0.5");
  EXPECT_NEAR(needle_angle({{"speedometer", 25}}), 90, 1e-3);
  EXPECT_EQ(AnimatedObject(panel).part(0).motions.at(0).damping.frequency, 9);
}

TEST_F(BvePanel, AClockTicksUnlessItIsSmoothed) {
  const std::string hand =
      "[Needle]\nSubject = hour\nDaytimeImage = a.png\nInitialAngle = 0\nLastAngle = 360\nMaximum = 12\n";
  load(hand);
  EXPECT_NEAR(needle_angle({{"time", 14.5 * 3600}}), 60, 1e-3);
  load(hand + "Smoothed = 1");
  EXPECT_NEAR(needle_angle({{"time", 14.5 * 3600}}), 75, 1e-3);
}

TEST_F(BvePanel, SubjectsAreInTheFormatsUnits) {
  EXPECT_EQ(state_for("mph", {{"speedometer", 4.4704}}), 10);
  EXPECT_EQ(state_for("BC", {{"brake_cylinder", 25'000}}), 25);
  EXPECT_EQ(state_for("rev", {{"reverser_notch", -1}}), 0);
  EXPECT_EQ(state_for("door", {{"doors", 0}}), 1);
  EXPECT_EQ(state_for("power", {{"power_notch", 3}}), 3);
  EXPECT_EQ(state_for("power", {{"power_notch", 3}, {"brake_notch_linear", 1}}), 0);
  EXPECT_EQ(state_for("min", {{"time", 3600 + 17 * 60 + 50}}), 17);
  EXPECT_EQ(state_for("atc", {{"plugin_state 271", 6}}), 6);
  EXPECT_EQ(state_for("doorl1", {{"cars", 2}, {"left_doors 1", 0.2}}), 1);
  EXPECT_EQ(state_for("doorr2", {{"cars", 2}}), 2);
  EXPECT_EQ(state_for("PrimaryHorn", {{"primary_klaxon", 1}}), 1);
  EXPECT_EQ(state_for("ms", {{"speedometer", 40}}), -1);
}

TEST_F(BvePanel, ASuffixTakesOneDigitAndALeadingZeroIsTen) {
  const std::map<std::string, double> speed{{"speedometer", 87.9 / 3.6}};
  EXPECT_EQ(state_for("kmphd0", speed), 7);
  EXPECT_EQ(state_for("kmphd1", speed), 8);
  EXPECT_EQ(state_for("kmphd2", speed), 10);
  EXPECT_EQ(state_for("mrd2", {{"main_reservoir", 780'000}}), 7);
  EXPECT_EQ(state_for("ats12d1", {{"plugin_state 12", 305}}), 0);
}

TEST_F(BvePanel, OnlyCompatibilityKeepsAHandlesShortLastPicture) {
  const std::string handle = "[DigitalNumber]\nSubject = brake\nDaytimeImage = a.png\nInterval = 15";
  load(handle);
  EXPECT_TRUE(is_near(show({{"brake_notch_linear", 2}}).at(0).corners[0], {0, 10, 0}, 1e-4));
  parameters.set("compatibility", false);
  load(handle);
  EXPECT_TRUE(show({{"brake_notch_linear", 2}}).empty());
}

TEST_F(BvePanel, ADigitalGaugeShowsItsSquareFromThePresentAngleToTheLast) {
  const std::string gauge = "[DigitalGauge]\nSubject = ms\nLocation = 40, 40\nRadius = 10\nMaximum = 360\n";
  load(gauge + "InitialAngle = 0\nLastAngle = 360");
  EXPECT_EQ(said, "");
  EXPECT_NEAR(sector(0).first, 400, 1e-3);
  EXPECT_NEAR(sector(30).first, 400 - 50 / std::sqrt(3), 1e-3);
  EXPECT_NEAR(sector(999).first, 0, 1e-3);
  EXPECT_TRUE(is_near(sector(270).second.center(), {35, 35, 0}, 1e-3));
  load(gauge + "InitialAngle = 360\nLastAngle = 0\nStep = 90");
  EXPECT_NEAR(sector(359).first, 100, 1e-3);
  EXPECT_TRUE(is_near(sector(359).second.center(), {45, 35, 0}, 1e-3));
}

TEST_F(BvePanel, ALinearGaugeShiftsItsPictureAndStopsItsWidthFromTheEnd) {
  load("[LinearGauge]\nSubject = ms\nDaytimeImage = a.png\nMinimum = 10\nMaximum = 30\nWidth = 2\nDirection = -1, 0");
  EXPECT_EQ(show({{"speedometer", 5}}).at(0).shift.x, 0);
  EXPECT_DOUBLE_EQ(show({{"speedometer", 20}}).at(0).shift.x, -0.4);
  EXPECT_DOUBLE_EQ(show({{"speedometer", 99}}).at(0).shift.x, -0.8);
}

TEST_F(BvePanel, AFunctionTakesThePlaceOfTheSubject) {
  load("[Needle]\nDaytimeImage = a.png\nFunction = Pi / 2 * powerNotch");
  EXPECT_NEAR(needle_angle({{"power_notch", 1}}), 90, 1e-3);
  load("[PilotLamp]\nDaytimeImage = a.png\nFunction = If[1, 2");
  EXPECT_EQ(problems, "E6 ");
  EXPECT_EQ(show().size(), 1U);
}

TEST_F(BvePanel, LayersAreDrawnInOrderAndTheFileDecidesWithinOne) {
  const auto lamp = [](int x, int layer) {
    return "\n[PilotLamp]\nDaytimeImage = a.png\nLocation = " + std::to_string(x) +
           ",0\nLayer = " + std::to_string(layer);
  };
  load("DaytimeImage = a.png" + lamp(1, 5) + lamp(2, -1) + lamp(3, 5) + lamp(4, 0));
  std::map<std::uint32_t, double> by_order;
  for (const Shown& each : show()) by_order[each.material.draw_order] = std::round(each.corners[0].x);
  EXPECT_EQ(by_order, (decltype(by_order){{1, 2}, {2, 0}, {3, 4}, {4, 1}, {5, 3}}));
}

TEST_F(BvePanel, TheTimetableAndTheRainShowOnlyWhenTheSimulatorSaysSo) {
  load(
      "[Timetable]\nWidth = 5\nHeight = 5\n[Windscreen]\nNumberOfDrops = 4\nTopLeft = 0, 0\nBottomRight = 80, 50\n"
      "DaytimeDrops = a.png\nWipeSpeed = 2");
  EXPECT_EQ(said, "");
  EXPECT_TRUE(panel.mesh().triangles().empty());
  EXPECT_EQ(AnimatedObject(panel).part(0).texture_override, "timetable");
  EXPECT_EQ(show({{"timetable", 1}, {"snow_flake 0", 1}}).size(), 2U);
  EXPECT_NEAR(show({{"rain_drop 3", 1}}).at(0).corners[0].x, 60, 1e-4);
}

TEST_F(BvePanel, EachFaultIsReportedAtItsLineAndTheRestLoads) {
  host.write("/t/broken.png", "no picture");
  load(
      "[Dial]\n[PilotLamp]\nDaytimeImage = gone.png\n[PilotLamp]\nDaytimeImage = broken.png\n[Needle]\n"
      "[DigitalNumber]\nDaytimeImage = a.png\n[DigitalGauge]\n"
      "[Needle]\nDaytimeImage = a.png\nRadius = 2,5\nSubject = knots\nLocation = 5\nColor = red\nColour = #FF0000");
  EXPECT_EQ(problems, "W4 E6 E8 E9 E10 E12 E16 E17 W15 E18 W19 ");
  EXPECT_TRUE(mentions(said, "panel2.cfg:6: error: the texture 'gone.png' is not found"));
  EXPECT_EQ(show().size(), 1U);
}

TEST_F(BvePanel, OneWithNoThisSectionOrWithEndlessStatesFails) {
  std::string numbers;
  for (int i = 0; i < 501; ++i) numbers += "[DigitalNumber]\nDaytimeImage = a.png\nInterval = 1\n";
  load(numbers);
  EXPECT_TRUE(mentions(said, "over 20000 parts and states"));
  std::string rain;
  for (int i = 0; i < 11; ++i) rain += "[Windscreen]\nNumberOfDrops = 1000\n";
  load(rain);
  EXPECT_TRUE(mentions(said, "over 20000 parts and states"));
  host.write("/t/panel2.cfg", "Version 1.0\n[Needle]");
  EXPECT_TRUE(mentions(messages(host.load("/t/panel2.cfg")), "it has no [This] section"));
  host.write("/t/sound.cfg", "[Run]");
  EXPECT_FALSE(host.probe({.source = "/t/sound.cfg"}));
}

TEST_F(BvePanel, ATrainTakesItsThreeDimensionalCabUnlessAskedForTheFlatOne) {
  const auto cab = [&] { return driving_of(*host.load<Consist>({.source = "/t", .parameters = parameters})).cab; };
  host.write("/t/train.dat", "#CAR\n40\n1");
  EXPECT_FALSE(cab());
  load("Origin = 60, 10\nLeft = -50\nRight = 150\nBottom = 80");
  host.write("/t/desk.csv", "CreateMeshBuilder\nCube, 1");
  host.write("/t/Panel.animated", "[Object]\nStates = desk.csv\nRotateXFunction = powerNotch");
  const Cab solid = *host.resolve<Cab>(cab());
  EXPECT_FALSE(solid.panel());
  EXPECT_TRUE(host.resolve(solid.object())->is(AnimatedObject::type_name));
  EXPECT_EQ(host.traverse(solid)->placements().size(), 1U);

  parameters.set("cab", "2d");
  const PanelLayout flat = *host.resolve<Cab>(cab())->panel();
  EXPECT_EQ(std::tuple(flat.vanishing_point, flat.min, flat.max),
            std::tuple(Vec2d{0.1, 0.2}, Vec2d{-1, -0.5}, Vec2d{1, 0.3}));
}

}  // namespace
}  // namespace wayside::testing
