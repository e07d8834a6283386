// Stations, signalling, and what the driver sees, hears and feels.
#include <wayside/animator.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

class MapOperation : public MapTest {
 protected:
  MapOperation() {
    host.write("/line/bell.wav", "");
    host.write("/line/sounds.txt", "BveTs Sound List 2.00\nbell, bell.wav, 1\n");
    host.write("/line/signals.txt", "BveTs Signal Aspects List 2.00\nhead, a, , b, , c\n, , , d\n");
  }
};

TEST_F(MapOperation, AStationTakesItsRowAndStartsBeforeItsStop) {
  host.write("/line/stations.txt",
             "BveTs Station List 2.00\none, First, , 9:00:30, 20, 8:59:00, 1, 5, 0.4, , Bell, 0, 0\n"
             "two, Second, P, 25:00\nthree, Third, 9:10:00, T\nfour, Fourth, soon\n");
  load_map(
      "50; Station['one'].Put(-1, -2, 3); 700; Station['two'].Put(0); 900; Station['three'].Put(1);"
      "990; Station['four'].Put(1); Station.Load('stations.txt'); Sound.Load('sounds.txt');");
  const auto stations = railway.stations();
  ASSERT_EQ(stations.size(), 4U);
  const Station first = stations[0];
  EXPECT_EQ(first.name, "First");
  EXPECT_EQ(first.track_position, 0);
  EXPECT_EQ(first.stops, (std::vector<Stop>{{50, 2, 3}}));
  EXPECT_FALSE(first.arrival);
  EXPECT_EQ(first.departure, 9 * 3600 + 30);
  EXPECT_TRUE(first.holds_signal && first.dwell == 20 && first.load == 0.4 && first.doors == Doors::left);
  EXPECT_EQ(first.departure_sound.source(), "/line/bell.wav");
  EXPECT_EQ(railway.service().start_time, 9 * 3600 - 60);
  EXPECT_EQ(stations[1].track_position, 500);
  EXPECT_EQ(stations[1].departure, 25 * 3600);
  EXPECT_TRUE(stations[1].calling == Calling::none && stations[1].doors == Doors::none);
  EXPECT_TRUE(stations[2].onward == Onward::terminate && stations[2].doors == Doors::right);
  EXPECT_EQ(stations[3].onward, Onward::terminate);
  EXPECT_TRUE(reported("stations.txt:5: error", "'soon' is not a time"));
}

TEST_F(MapOperation, ALineBreakInAQuotedCellIsReported) {
  host.write("/line/stations.txt", "BveTs Station List 2.00\none, \"\"\"A\"\"\"\ntwo, \"Gorse\nHalt\", , 9:00:00\n");
  load_map("Station.Load('stations.txt');");
  EXPECT_TRUE(reported("stations.txt:3: warning", "closing quotation mark"));
  EXPECT_EQ(std::count(problems.begin(), problems.end(), '\n'), 1) << problems;
}

TEST_F(MapOperation, SectionsShowAnAspectForEachNumberOfClearSections) {
  load_map(
      "Section.SetSpeedLimit(0, 36, null, 72); 100; Section.Begin(0, 1, 3); 200; Section.BeginNew(0, 2);"
      "300; Section.Begin(0, 3);");
  EXPECT_EQ(railway.aspects(std::array{3U}), (std::vector<std::uint32_t>{3, 3, 2, 0}));
  EXPECT_EQ(railway.aspects(std::array{2U})[1], 1U);
  EXPECT_DOUBLE_EQ(railway.aspect_speed(1), 10);
  EXPECT_EQ(railway.aspect_speed(2), Box::unbounded);
  EXPECT_DOUBLE_EQ(railway.aspect_speed(3), 20);
}

TEST_F(MapOperation, SignalsAndBeaconsCountSectionsInTheOrderOfTheText) {
  load_map(
      "Signal.Load('signals.txt'); 100; Signal['head'].Put(1, 0, -2, 4); Beacon.Put(3, 1, 77); Section.Begin(0, 4);"
      "Signal['head'].Put(0, 0, 2, 4); Beacon.Put(4, -1, 0); Beacon.Put(5, 9, 0); 200; Section.Begin(0, 4);\n"
      "Signal['head'].Put(3, 0, 0, 0);");
  ASSERT_EQ(railway.signals().size(), 3U);
  EXPECT_EQ(railway.signals()[0].section, 1U);
  EXPECT_TRUE(near(railway.signals()[0].position, bve(-2, 4, 100)));
  EXPECT_EQ(railway.signals()[1].section, 1U);
  EXPECT_EQ(railway.signals()[2].section, 2U);
  EXPECT_TRUE(reported("map.txt:3: warning", "section does not exist"));
  EXPECT_TRUE(placed("a").at(2).role == Role::signal && placed("a").at(2).tag == 2);
  const Beacon beacon = railway.beacons()[0];
  EXPECT_TRUE(beacon.type == 3 && beacon.data == 77 && beacon.section == 1U);
  EXPECT_FALSE(railway.beacons()[1].section);
  EXPECT_FALSE(railway.beacons()[2].section);
}

TEST_F(MapOperation, ListsBoundWhatEachUseWouldCopy) {
  std::string list = "BveTs Signal Aspects List 2.00\nhead, a\n";
  for (int glow = 1; glow <= 17; ++glow) list += ", b\n";
  host.write("/line/signals.txt", list + "long, " + std::string(4097, 'x'));
  load_map("Signal.Load('signals.txt'); Signal['head'].Put(0, 0);");
  EXPECT_TRUE(reported("signals.txt:19: error", "16 rows of glows"));
  EXPECT_TRUE(reported("signals.txt:20: error", "more than 4096 bytes"));
  EXPECT_EQ(std::count(problems.begin(), problems.end(), '\n'), 2) << problems;
  EXPECT_EQ(railway.signals().size(), 1U);
}

TEST_F(MapOperation, AHeadShowsTheStructureAndTheGlowOfItsAspect) {
  for (const auto& [name, size] : {std::pair("a", "1"), {"b", "2"}, {"c", "3"}, {"d", "4"}}) {
    host.write(std::string("/Railway/Object/") + name + ".csv", std::string("CreateMeshBuilder\nCube, ") + size);
  }
  load_map("Signal.Load('signals.txt'); Signal['head'].Put(0, 0, 0, 0);");
  const Rig rig = *make_rig(host, *host.resolve<Object>(placed("a").at(0).reference));
  const auto sizes = [&](double aspect) {
    Animator animator(rig, 0);
    animator.update(0.1, [&](const Variable& /*variable*/) { return aspect; });
    std::vector<double> shown;
    for (const Pose& pose : animator.poses()) shown.push_back(rig.objects()[pose.object].mesh().bounds().max.x);
    return shown;
  };
  EXPECT_EQ(sizes(0), std::vector{1.0});
  EXPECT_EQ(sizes(1), std::vector{1.0});
  EXPECT_EQ(sizes(2), (std::vector{2.0, 4.0}));
  EXPECT_EQ(sizes(4), std::vector{3.0});
}

TEST_F(MapOperation, LimitsAndTheStateOfTheTrackBecomeEvents) {
  load_map(
      "SpeedLimit.Begin(90); Adhesion.Change(0.175, 0, 0.01); Irregularity.Change(0.0018, 0, 0, 50, 50, 50);"
      "PreTrain.Pass('10:00:05'); 100; SpeedLimit.End(); PreTrain.Pass(36100); RollingNoise.Change(2);"
      "FlangeNoise.Change(3); JointNoise.Play(0); DrawDistance.Change(500); Curve.SetCenter(0.5);");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(values(EventKind::speed_limit), (std::vector{25.0, 0.0}));
  EXPECT_EQ(values(EventKind::preceding_train), (std::vector{36005.0, 36100.0}));
  EXPECT_NEAR(values(EventKind::adhesion).at(0), 0.5, 1e-9);
  EXPECT_NEAR(values(EventKind::roughness).at(0), 0.5, 1e-9);
  EXPECT_EQ(events(EventKind::run_sound).at(0), (TrackEvent{100, EventKind::run_sound, 2}));
  EXPECT_EQ(events(EventKind::flange_sound).at(0), (TrackEvent{100, EventKind::flange_sound, 3}));
}

TEST_F(MapOperation, SoundsPlayInTheCabOrStandByTheLine) {
  load_map(
      "Sound.Load('sounds.txt'); Sound3D.Load('sounds.txt'); 10; Sound['bell'].Play(); 20; Sound3D['bell'].Put(3, 2);");
  ASSERT_EQ(events(EventKind::sound).size(), 2U);
  EXPECT_FALSE(railway.sounds()[0].position);
  EXPECT_TRUE(near(railway.sounds()[1].position.value(), bve(3, 2, 20)));
  EXPECT_EQ(railway.sounds()[1].sound.source(), "/line/bell.wav");
}

TEST_F(MapOperation, LightAndTheCabsBrightnessAreKept) {
  load_map(
      "Light.Ambient(0.25, 0.5, 2); Light.Diffuse(1, 0, 0); Light.Direction(30, 90); CabIlluminance.Set(1);"
      "100; CabIlluminance.Interpolate(); 200; CabIlluminance.Interpolate(0);");
  EXPECT_EQ(railway.ambience().ambient_light, (Color{0.25F, 0.5F, 1}));
  EXPECT_EQ(railway.ambience().directional_light, (Color{1, 0, 0}));
  EXPECT_TRUE(near(railway.ambience().light_direction, bve(std::sqrt(0.75), -0.5, 0)));
  EXPECT_EQ(railway.brightness_at(50), 1);
  EXPECT_EQ(railway.brightness_at(175), 0.25);
}

TEST_F(MapOperation, FogChangesEvenlyInDensity) {
  load_map(
      "Fog.Interpolate(0, 1, 0, 0); 100; Fog.Interpolate(); 200; Fog.Set(0.02, 0, 0, 1); 300; Fog.Interpolate(0.04);"
      "400; Legacy.Fog(10, 90, 255, 51, 0);");
  EXPECT_EQ(railway.fog_at(100).strength, 0);
  EXPECT_EQ(railway.fog_at(150), (Fog{1, 0, 200, {0.5, 0, 0.5}}));
  EXPECT_EQ(railway.fog_at(399), (Fog{1, 0, 50, {0, 0, 1}}));
  EXPECT_EQ(railway.fog_at(400), (Fog{1, 10, 90, {1, 0.2, 0}}));
}

TEST_F(MapOperation, OtherTrainsAreAcceptedAndTheirMissingFilesReported) {
  load_map(
      "Train.Add('a', 'sounds.txt', 1, -1); Train['a'].Enable('9:00:00'); Train['a'].Stop(3, 30, 3, 90);\n"
      "Train['b'].Load('gone.txt', 1, 1); Train['b'].SetTrack(2, 1);");
  EXPECT_TRUE(reported("map.txt:3: warning", "'gone.txt' does not exist"));
  EXPECT_EQ(std::count(problems.begin(), problems.end(), '\n'), 1) << problems;
}

}  // namespace
}  // namespace wayside::testing
