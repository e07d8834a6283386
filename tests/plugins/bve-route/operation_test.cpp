// What a simulator reads from a route: signalling, events and ambience.
#include <wayside/animator.hpp>
#include <wayside/line.hpp>
#include <wayside/texture.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using Aspects = std::vector<std::uint32_t>;

class RouteOperation : public RouteTest {
 protected:
  void add_picture(const std::string& name, Pixel8 color) {
    TextureBuilder<> picture(host, 3, 3);
    std::fill(picture.pixels().begin(), picture.pixels().end(), color);
    host.write("/Railway/Object/" + name, host.encode({.source = name, .input = *picture.seal()})->data());
  }

  /// What a signal head shows in an aspect.
  std::vector<Object> shown(const Placement& head, double aspect) {
    Animator animator(*make_rig(host, Object(head.reference.wrapped())));
    animator.update(0, [&](const Variable& variable) { return variable.name == "section" ? aspect : 0.0; });
    std::vector<Object> objects;
    for (const Pose& pose : animator.poses()) objects.push_back(animator.rig().objects()[pose.object]);
    return objects;
  }
};

TEST_F(RouteOperation, SectionsCountClearOnesOrStepAboveTheNext) {
  const std::string track = "100, .Section 0;4;2\n200, .Section 0;4;2\n300, .SectionS 3;0;1\n400, .Signal 2";
  load_track(track);
  EXPECT_EQ(railway.aspects(Aspects{3}), (Aspects{4, 2, 4, 0, 2}));
  EXPECT_EQ(railway.aspects(Aspects{4}), (Aspects{4, 2, 2, 1, 0}));
  EXPECT_TRUE(railway.signals().empty());
  load_track(track, "Options.SectionBehavior 1");
  EXPECT_EQ(railway.aspects(Aspects{3}), (Aspects{4, 4, 2, 0, 2}));
}

TEST_F(RouteOperation, HeadsCarryTheirSectionAndMayStandOnAPost) {
  load_track("90, .Relay 2;3\n100, .Signal 3;;-3;-1\n110, .SigF 4;1;-2;5\n200, .Section 0;4\n210, .SigF 3;7;2;5");
  const std::vector<Placement> built = placed("");
  ASSERT_EQ(built.size(), 5U);
  EXPECT_EQ(built[1].role, Role::stock);
  EXPECT_TRUE(near(built[1].transform.origin, bve(-3, 0, 100)));
  EXPECT_TRUE(near(railway.signals()[1].position, bve(-3, 4.8, 100)));
  Aspects tags;
  for (const Placement& each : built) {
    if (each.role == Role::signal) tags.push_back(each.tag);
  }
  EXPECT_EQ(tags, (Aspects{1, 1, 2, 2}));
  EXPECT_TRUE(reported("line.csv:6: warning", "section never starts"));
}

TEST_F(RouteOperation, ABuiltInHeadLightsTheLampOfItsAspect) {
  load_track(".Signal 3;;-3;5");
  const auto lit = [&](double aspect) {
    const std::vector<Material> materials = shown(placed("").at(0), aspect).at(0).materials();
    const auto found = std::find_if(materials.begin(), materials.end(), [](auto& each) { return each.emissive.r > 0; });
    return std::pair{found->color.r > 0.5, found->color.g > 0.5};
  };
  EXPECT_EQ(lit(0), std::pair(true, false));
  EXPECT_EQ(lit(2), std::pair(true, true));
  EXPECT_EQ(lit(3), std::pair(true, true)) << "an aspect that it lacks shows as the next lower one";
  EXPECT_EQ(lit(4), std::pair(false, true));
}

TEST_F(RouteOperation, ATexturedHeadShowsThePictureAndGlowOfItsAspect) {
  for (const char* name : {"A0.png", "a2.png", "a2x.png"}) add_picture(name, {0, 0, 0, 255});
  add_picture("b2.png", {255, 153, 153, 255});
  load_track(".Section 0;2, .SigF 9;0;-3;4", "Signal(9).Load a; b");
  EXPECT_EQ(problems, "");
  const Placement head = placed("a").at(0);
  const std::vector<Object> at_stop = shown(head, 0);
  ASSERT_EQ(at_stop.size(), 1U);
  EXPECT_EQ(file_name(at_stop[0].material(0).texture.source()), "A0.png");
  EXPECT_EQ(host.resolve<Texture>(at_stop[0].material(0).texture)->to_pixels8()[0][3], 0) << "black is clear";

  const std::vector<Object> at_caution = shown(head, 2);
  ASSERT_EQ(at_caution.size(), 2U);
  EXPECT_EQ(file_name(at_caution[0].material(0).texture.source()), "a2.png");
  const Material glow = at_caution[1].material(0);
  EXPECT_EQ(glow.blend, Blend::additive);
  // Pale red at a lightness of 0.8 becomes red of 0.4, which is then squared.
  EXPECT_EQ(host.resolve<Texture>(glow.texture)->to_pixels8()[4], (Pixel8{41, 0, 0, 255}));
}

TEST_F(RouteOperation, AnAnimatedHeadIsPlacedAsItIs) {
  host.write("/Railway/Object/head.animated", "[Object]\nStates = a.csv, b.csv\nStateFunction = section");
  load_track(".SigF 1;0\n.SigF 2;0\n.SigF 9;0", "Signal(1) head.animated, Signal(2) a");
  EXPECT_EQ(world.placements()[0].reference.source(), "/Railway/Object/head.animated");
  EXPECT_EQ(world.placements().role(0), Role::signal);
  EXPECT_TRUE(reported("line.csv:1: error", "no picture is named after 'a.csv'"));
  EXPECT_TRUE(reported("line.csv:4: error", "Signal(9) is not declared"));
}

TEST_F(RouteOperation, SignalsUpToEightThatAreMissingGetBuiltInHeads) {
  load_track(
      ".Signal 2;;3;5, .Signal -2;;3;5, .Signal 3;;3;5, .Signal 4;;3;5, .Signal -4;;3;5, .Signal 5;;3;5, "
      ".Signal -5;;3;5, .Signal 6;;3;5, .Relay 3;5\n"
      ".SigF 0, .SigF 1, .SigF 2, .SigF 3, .SigF 4, .SigF 5, .SigF 6, .SigF 7, .SigF 8",
      "Signal(1) gone.animated");
  const std::vector<Placement> heads = placed("");
  ASSERT_EQ(heads.size(), 18U);
  for (std::size_t i = 0; i < 9; ++i) EXPECT_EQ(heads[9 + i].reference, heads[i].reference) << i;
  EXPECT_TRUE(reported("line.csv:3: warning", "Signal(1) is not declared; a built-in head"));
}

TEST_F(RouteOperation, APermissiveSectionCountsAndAMinusSixSignalHasSixAspects) {
  load_track(".SectionP 0;4\n100, .Signal -6");
  EXPECT_EQ(railway.sections()[1].aspects, (Aspects{0, 4}));
  EXPECT_EQ(railway.sections()[2].aspects, (Aspects{0, 1, 2, 3, 4, 5}));
}

TEST_F(RouteOperation, BeaconsAndTranspondersSendMessages) {
  load_track("10, .Beacon 44;0;1;-7;1\n20, .Beacon 5;-1;-1\n30, .AtsP\n40, .Tr 1;0;-1\n50, .PLimit 45\n100, .Section 0",
             ".Beacon(0) a.csv");
  EXPECT_EQ(problems, "");
  using Message = std::tuple<double, std::int32_t, std::int32_t, std::optional<std::uint32_t>>;
  std::vector<Message> sent;
  for (const TrackEvent& event : events(EventKind::beacon)) {
    const Beacon beacon = railway.beacons()[event.index];
    sent.emplace_back(event.position, beacon.type, beacon.data, beacon.section);
  }
  EXPECT_EQ(sent, (std::vector<Message>{
                      {10, 44, -7, 1}, {20, 5, 0, {}}, {30, 3, 0, 1}, {40, 1, -1, 1}, {50, -16777212, 45, {}}}));
  EXPECT_TRUE(near(placed("a").at(0).transform.origin, bve(1, 0, 10)));
  EXPECT_EQ(positions(""), (Positions{30, 40}));
}

TEST_F(RouteOperation, EventsComeInTrackOrderAndSiUnits) {
  load_track(
      "70, .Buffer\n10, .Limit 72;-1\n20, .Adhesion 85\n30, .Accuracy 9\n40, .PreTrain 1.00\n50, .RailType 0;1\n"
      "60, .Limit 0\n80, .Rain 50\n90, .HornBlow 2;-1\n95, .Destination 0;-1;6",
      ".Rail(1) a.csv, Train.Run(1) 3, Train.Flange(1).Set 2, Route.Signal(2) 36");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.events(), (std::vector<TrackEvent>{{10, EventKind::speed_limit, 0, 20},
                                                       {20, EventKind::adhesion, 0, 0.85},
                                                       {30, EventKind::roughness, 0, 1},
                                                       {40, EventKind::preceding_train, 0, 3600},
                                                       {50, EventKind::run_sound, 3},
                                                       {50, EventKind::flange_sound, 2},
                                                       {60, EventKind::speed_limit},
                                                       {70, EventKind::buffer},
                                                       {80, EventKind::rain, 0, 0.5},
                                                       {90, EventKind::horn, 2},
                                                       {95, EventKind::destination, 6}}));
  EXPECT_TRUE(near(placed("").at(0).transform.origin, bve(-2.2, 0, 10)));
  EXPECT_DOUBLE_EQ(railway.aspect_speed(2), 10);
  EXPECT_TRUE(std::isinf(railway.aspect_speed(4)));
}

TEST_F(RouteOperation, SoundsMarkersViewsAndSwitchesKeepTheirDetails) {
  host.write("/Railway/Sound/bell.wav", "");
  add_picture("sign.png", {});
  load_track(
      ".Rail 1;4\n10, .Announce bell.wav;36\n20, .Doppler bell.wav;3;1\n100, .Marker sign.png;30, .TextMarker "
      "Slow;-50;red\n"
      "210, .POI 1;1;2;90;0;0;Bridge\n300, .SwitchT 0;1;1;;East");
  EXPECT_EQ(problems, "");
  EXPECT_DOUBLE_EQ(railway.sounds()[0].natural_speed, 10);
  EXPECT_FALSE(railway.sounds()[0].position);
  EXPECT_TRUE(near(railway.sounds()[1].position.value(), bve(3, 1, 20)));
  EXPECT_EQ(railway.events(60, 200), (std::vector<TrackEvent>{{70, EventKind::marker_start, 0},
                                                              {100, EventKind::marker_end, 0},
                                                              {100, EventKind::marker_start, 1},
                                                              {150, EventKind::marker_end, 1}}));
  EXPECT_EQ(railway.markers()[1].color, (Color{1, 0, 0}));
  const PointOfInterest bridge = railway.points_of_interest()[0];
  EXPECT_EQ(bridge.text, "Bridge");
  EXPECT_TRUE(near(bridge.view.point({0, 0, -1}), bve(6, 2, 210)));
  const Switch east = railway.switches()[0];
  EXPECT_EQ(std::tuple(east.name, east.branch, east.setting, east.trailing), std::tuple("East", 1U, 1U, true));
}

TEST_F(RouteOperation, FogBlendsOverOneBlockOrBetweenCommands) {
  const std::string track = ".Fog 0;100;255;0;0\n100, .Fog 0;300;255;0;0\n200, .Fog 0;0";
  load_track(track);
  EXPECT_EQ(railway.fog_at(50), (Fog{1, 0, 100, {1, 0, 0}}));
  EXPECT_DOUBLE_EQ(railway.fog_at(112.5).end, 200);
  EXPECT_EQ(railway.fog_at(225).strength, 0);
  load_track(track, "Options.FogBehavior 1");
  EXPECT_DOUBLE_EQ(railway.fog_at(50).end, 200);
  EXPECT_EQ(railway.fog_at(200).strength, 0);
}

TEST_F(RouteOperation, LightAndBackgroundsFollowTheLine) {
  add_picture("near.png", {});
  add_picture("far.png", {});
  load_track(
      "100, .Brightness 255\n110, .Brightness 0\n210, .Back 1\n.Back 2",
      "Route.AmbientLight 255;0, Route.LightDirection 0;90, Route.Gauge 1067, Route.Temperature 10, With Texture, "
      ".Background(0) near.png, .Background(1).X 2, .Background(1).Aspect 1, .Background(1).Load far.png");
  EXPECT_EQ(railway.ambience().ambient_light, (Color{1, 0, 1}));
  EXPECT_TRUE(near(railway.ambience().light_direction, {1, 0, 0}));
  EXPECT_DOUBLE_EQ(railway.ambience().temperature, 283.15);
  EXPECT_DOUBLE_EQ(railway.gauge(), 1.067);
  EXPECT_DOUBLE_EQ(railway.brightness_at(102.5), 0.75);
  EXPECT_EQ(file_name(railway.background_at(199)->texture.source()), "near.png");
  const Background far = railway.background_at(200).value();
  EXPECT_EQ(std::tuple(file_name(far.texture.source()), far.repeats, far.keep_aspect), std::tuple("far.png", 2, true));
  EXPECT_TRUE(reported("line.csv:5: error", "Texture.Background(2) is not declared"));
}

TEST_F(RouteOperation, AFollowerMeetsTheCommandsOfItsOwnRail) {
  host.write("/Railway/Sound/a.wav", "");
  load_track(
      "0, .RailStart 1; 4, 10, .RailLimit 1; 36, 20, .RailAdhesion 1; 50, 30, .RailAccuracy 1; 4\n"
      "40, .RailAnnounce 1; a.wav, 50, .RailBuffer 1, 60, .RailBuffer 2, 70, .RailLimit 0; 72");
  EXPECT_EQ(problems, "");
  Follower follower(railway, 0, 1);
  const auto passed = follower.move(100);
  EXPECT_EQ(std::vector(passed.begin(), passed.end()), (std::vector<TrackEvent>{{10, EventKind::speed_limit, 0, 10},
                                                                                {20, EventKind::adhesion, 0, 0.5},
                                                                                {30, EventKind::roughness, 0, 1},
                                                                                {40, EventKind::sound},
                                                                                {50, EventKind::buffer}}));
  EXPECT_EQ(railway.events(), (std::vector<TrackEvent>{{70, EventKind::speed_limit, 0, 20}}));
}

TEST_F(RouteOperation, ATurnIsAKinkInTheRailAndACurveForAFollower) {
  load_track("50, .Turn 0.1");
  EXPECT_TRUE(near(railway.rail(0).at(50).position, bve(0, 0, 50)));
  EXPECT_NEAR(Follower(railway, 50).point().curvature, std::tan(std::atan(0.1) / 2) / 5, 1e-9);
}

}  // namespace
}  // namespace wayside::testing
