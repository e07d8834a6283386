// Riding a train: its cab, its outside, and what its animations are told.
#include "boarding.hpp"
#include "studio.hpp"

namespace wayside::viewer {
namespace {

class Trains : public Studio {
 protected:
  void SetUp() override {
    // Two cars of 20 m. The eye is 1 m left of the middle, 2 m up, and 2 m behind the front.
    host.write("/t/train.dat", "#CAR\n40\n1\n40\n1\n20\n#CAB\n-1000\n2000\n-2000\n#HANDLE\n0\n4\n5\n#PRESSURE\n300");
    host.write("/t/extensions.cfg", "[Exterior]\n0 = body.csv\n1 = body.csv");
    host.write("/t/body.csv", box("1.5, 2, 10", "0, 2, 0", "255, 0, 0"));
    camera = {.track_position = 100, .vertical_angle = std::numbers::pi / 2};
  }

  /// A CSV object that looks the same in any light, from inside too.
  static std::string box(const std::string& half, const std::string& at, const std::string& color) {
    return "CreateMeshBuilder\nCube," + half + "\nAddFace2,4,5,6,7\nTranslate," + at + "\nSetColor," + color +
           "\nSetEmissiveColor,255,255,255\n";
  }

  void write_picture(const std::string& path, Pixel8 pixel) {
    TextureBuilder<> picture(host, 16, 16);
    std::fill(picture.pixels().begin(), picture.pixels().end(), pixel);
    host.write(path, host.encode({.source = "a.png", .input = *picture.seal()})->data());
  }

  Subject board() {
    WorldData all = world;
    all.layers = {*make_railway(host, railway)};
    const Reporter report = [this](const Diagnostic& problem) { problems.push_back(to_string(problem)); };
    return make_subject_with_train(host, *make_world(host, all), {.source = "line"}, choice, report);
  }
  Texture ride() {
    Renderer renderer(host, board(), [](const Diagnostic& problem) { ADD_FAILURE() << problem.message; });
    return shoot(renderer);
  }

  RailwayData railway{.rails = {{0, {{.start = 0, .end = 500, .run = 500}}}}};
  TrainChoice choice{"/t"};
};

TEST_F(Trains, TheCabIsDrawnOverTheSceneryAndFollowsTheSpeed) {
  host.write("/t/green.csv", box("0.2, 0.2, 0.01", "-1, 2, 11", "0, 255, 0"));
  host.write("/t/panel.animated", "[Object]\nStates = green.csv\nTranslateXFunction = speedometer / 10");
  place(square(9), glowing(blue), Transform::translation({0, 0, -99}));  // Between the eye and the green square.
  EXPECT_TRUE(looks(pixel_at(ride()), green));
  camera.speed = 15;  // It moves 1.5 m right, 3 m ahead of the eye.
  const Texture moving = ride();
  EXPECT_TRUE(looks(pixel_at(moving), blue));
  EXPECT_TRUE(looks(pixel_at(moving, 0.75), green));
  EXPECT_EQ(problems, std::vector<std::string>());
}

TEST_F(Trains, ItsOutsideShowsFromTheCabOnlyIfItSaysSo) {
  EXPECT_FALSE(looks(pixel_at(ride()), red));
  EXPECT_EQ(problems.back(), "/t: warning: this train has no cab that Wayside reads, so none is drawn");
  host.write("/t/extensions.cfg", "[Car0]\nObject = body.csv\nVisibleFromInterior = True");
  EXPECT_TRUE(looks(pixel_at(ride()), red));
}

TEST_F(Trains, AFlatPanelFillsThePictureAndTheTrackRunsToItsOrigin) {
  write_picture("/t/green.png", {0, 255, 0, 255});
  host.write("/t/panel.animated", "");
  host.write("/t/panel2.cfg",
             "[This]\nResolution = 64\nRight = 64\nBottom = 64\nCenter = 32, 32\nOrigin = 48, 16\n"
             "[PilotLamp]\nDaytimeImage = green.png\nLocation = 0, 48");
  choice.prefer_panel = true;
  place(square(8), glowing(blue), Transform::translation({-1, 2, -400}));
  const Texture picture = ride();
  EXPECT_TRUE(looks(pixel_at(picture, 47.5 / 64, 16.5 / 64), blue, 80));
  EXPECT_TRUE(looks(pixel_at(picture, 0, 63.0 / 64), green));
  EXPECT_TRUE(looks(pixel_at(picture, 15.0 / 64, 48.0 / 64), green));
  EXPECT_FALSE(looks(pixel_at(picture, 17.0 / 64, 48.0 / 64), green));

  const Camera flying(board(), {.position = Vec3d(), .angle = Vec2d{std::numbers::pi / 2, 0}}, 1);
  EXPECT_NEAR(flying.eye().z.x, -1, 1e-9) << "a free camera is not held to the panel's bounds";
}

TEST(PanelViews, StayWithinTheirBounds) {
  const PanelLayout wide{.min = {-1, -0.25}, .max = {1, 0.25}};
  const double right_angle = std::numbers::pi / 2;
  EXPECT_NEAR(PanelView(wide, right_angle, 2, {9, 9}).transform().origin.x, -0.5, 1e-9);
  EXPECT_NEAR(PanelView(wide, right_angle, 2, {9, 9}).transform().origin.y, 0, 1e-9);
  // A square picture has room for only half of the usual width.
  EXPECT_NEAR(PanelView(wide, right_angle, 1, {}).transform().origin.z, -0.25, 1e-9);
}

TEST_F(Trains, FromOutsideItsCarsStandOnTheCurve) {
  constexpr double radius = 60;
  railway.rails[0] = {{.start = 0, .end = 150, .turn = 150 / radius, .run = 150}};
  const auto on_curve = [&](double position) {
    return Vec3d{radius * (1 - std::cos(position / radius)), 0, -radius * std::sin(position / radius)};
  };
  const auto from_above = [&](double position) {
    camera.look_at = on_curve(position);
    camera.position = on_curve(position) + Vec3d{0, 10, 0};
    return pixel_at(ride());
  };
  EXPECT_TRUE(looks(from_above(98), red));
  EXPECT_TRUE(looks(from_above(62), red));
  EXPECT_FALSE(looks(from_above(103), red));
  EXPECT_FALSE(looks(from_above(57), red));
  camera = {.track_position = 100, .outside = true};
  EXPECT_TRUE(looks(pixel_at(ride()), red));
}

TEST_F(Trains, HandlesAndDoorsFollowTheRide) {
  railway.stations = {
      {.name = "Halt", .stops = {{.position = 80, .cars = 1}, {.position = 120, .cars = 2}}, .doors = Doors::left}};
  Camera rider(board(), {}, 1);
  const auto value = [&](std::string_view name) { return rider.ride()->value(name, {}, 0); };
  EXPECT_EQ(rider.track_position(), 120);
  EXPECT_EQ(std::tuple(value("left_doors"), value("right_doors"), value("brake_notch"), value("brake_cylinder")),
            std::tuple(1, 0, 5, 300'000));
  rider.steer({0, 0, -1}, 1.25);
  EXPECT_EQ(std::tuple(value("left_doors"), value("power_notch"), value("brake_cylinder")), std::tuple(0.5, 4, 0));
  EXPECT_EQ(value("speedometer"), rider.speed());
  rider.steer({0, 0, 1}, 0.1);
  EXPECT_EQ(std::pair(value("power_notch"), value("brake_notch")), std::pair(0.0, 5.0));
  EXPECT_EQ(rider.ride()->value("speed", -1, 0), rider.speed());
  EXPECT_EQ(rider.ride()->value("speed", 2, 0), 0);
}

TEST_F(Trains, TheRoutesOwnTrainIsTakenOrItsAbsenceExplained) {
  const auto refusal = [&] {
    try {
      return std::to_string(board().train->consist.car_count());
    } catch (const Failure& failure) {
      return failure.error().message;
    }
  };
  choice = {};
  EXPECT_EQ(refusal(), "this route names no train; give one with --train");
  railway.service.train = "Gone";
  EXPECT_EQ(refusal(), "this route's train 'Gone' is not found; give one with --train");
  railway.service.train = "/t";
  EXPECT_EQ(refusal(), "2");
}

}  // namespace
}  // namespace wayside::viewer
