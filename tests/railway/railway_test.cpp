#include <numbers>

#include <gtest/gtest.h>

#include <wayside/railway.hpp>
#include <wayside/testing.hpp>

namespace wayside {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

double gap(Vec3d a, Vec3d b) { return length(a - b); }

class RailwayTest : public ::testing::Test {
 protected:
  RailwayTest() { data.rails[0] = {{.start = 0, .end = 1000, .run = 1000}}; }

  Railway made() { return *make_railway(host, data); }
  /// Why the railway is refused.
  std::string fault() {
    const auto railway = make_railway(host, data);
    return railway.status() == Status::invalid ? railway.error().message : "accepted";
  }

  testing::TestHost host{{.bundled_plugins = false}};
  RailwayData data;
};

TEST(TrackPoint, AnArcEndsWhereItsCircleDoesAndThenRunsStraightOn) {
  const TrackSegment left_bend{
      .start = 10, .end = 20, .origin = {1, 2, 3}, .turn = -quarter_turn, .run = 100 * quarter_turn};
  const TrackPoint end = track_point(left_bend, 20, 1.435);
  EXPECT_LT(gap(end.position, {-99, 2, -97}), 1e-9);
  EXPECT_LT(gap(end.forward, {-1, 0, 0}), 1e-9);
  EXPECT_DOUBLE_EQ(end.curvature, -0.01);
  EXPECT_LT(gap(track_point(left_bend, 30, 1.435).position, {-99 - left_bend.run, 2, -97}), 1e-9);
  EXPECT_LT(gap(track_point(left_bend, 0, 1.435).position, {1, 2, 3 + left_bend.run}), 1e-9);
}

TEST(TrackPoint, PositiveCantLowersTheRightRail) {
  const TrackPoint point = track_point({.end = 10, .run = 10, .end_cant = 1.5}, 5, 1);
  EXPECT_LT(gap(point.right, {0.8, -0.6, 0}), 1e-12);
  EXPECT_LT(gap(point.up, {0.6, 0.8, 0}), 1e-12);
  EXPECT_FALSE(point.transform().mirrors());
}

TEST_F(RailwayTest, ARailIsFoundByNumberAndMayHaveGaps) {
  data.rails[9] = {{.start = 100, .end = 200, .origin = {4, 0, -100}, .run = 100},
                   {.start = 300, .end = 400, .origin = {8, 0, -300}, .run = 100}};
  const Rail rail = made().rail(9);
  EXPECT_EQ(rail.at(350).position, (Vec3d{8, 0, -350}));
  for (const double position : {100, 200, 300, 400}) EXPECT_TRUE(rail.runs_at(position)) << position;
  for (const double position : {99, 250, 401}) EXPECT_FALSE(rail.runs_at(position)) << position;
  EXPECT_TRUE(made().rail(5).empty());
  EXPECT_EQ(made().rails().size(), 2U);
  EXPECT_EQ(made().end(), 1000);
}

TEST_F(RailwayTest, StepsInEitherDirectionMeetEachEventOnce) {
  data.events = {{200, EventKind::buffer}, {100, EventKind::speed_limit, 0, 20}};
  data.stations = {{.name = "A", .track_position = 120, .stops = {{150}}}};
  const Railway railway = made();
  std::vector<TrackEvent> met;
  for (int step = 0; step < 6; ++step) {
    for (const TrackEvent& event : railway.events(step * 50, step * 50 + 50)) met.push_back(event);
  }
  EXPECT_EQ(met, (std::vector<TrackEvent>{
                     data.events[1], {120, EventKind::station}, {150, EventKind::stop}, data.events[0]}));
  std::reverse(met.begin(), met.end());
  EXPECT_EQ(railway.events(300, 0), met);
  EXPECT_FALSE(railway.last_event(EventKind::speed_limit, 99));
  EXPECT_EQ(railway.last_event(EventKind::speed_limit, 500), data.events[1]);
}

TEST_F(RailwayTest, AspectsStepDownTowardABlockedSection) {
  for (const double position : {0, 100, 200, 300}) data.sections.push_back({position, {0, 2, 4}});
  const Railway railway = made();
  using Numbers32 = std::vector<std::uint32_t>;
  EXPECT_EQ(railway.aspects(), (Numbers32{4, 4, 4, 4}));
  EXPECT_EQ(railway.aspects(Numbers32{railway.section_at(250)}), (Numbers32{4, 2, 0, 4}));
  EXPECT_EQ(railway.section_at(99), 0U);
}

TEST(Station, ATrainStopsAtTheFirstStopThatIsLongEnough) {
  const Station station{.stops = {{.position = 10, .cars = 4}, {.position = 20, .cars = 6}}};
  EXPECT_EQ(station.stop_for(4)->position, 10);
  EXPECT_EQ(station.stop_for(5)->position, 20);
  EXPECT_EQ(station.stop_for(9)->position, 20);
  EXPECT_EQ(Station().stop_for(1), nullptr);
}

TEST_F(RailwayTest, AmbienceHasDefaultsAndHoldsBeyondItsKeys) {
  EXPECT_EQ(made().brightness_at(5), 1);
  EXPECT_EQ(made().fog_at(5).strength, 0);
  EXPECT_FALSE(made().background_at(5));
  data.brightness = {{10, 0.5}, {20, 1}, {20, 0}};
  EXPECT_EQ(made().brightness_at(0), 0.5);
  EXPECT_EQ(made().brightness_at(15), 0.75);
  EXPECT_EQ(made().brightness_at(20), 0);
}

TEST_F(RailwayTest, BrokenDataIsRefusedWithItsReason) {
  const RailwayData sound = data;
  const std::vector<std::pair<std::string, std::function<void()>>> faults{
      {"no rail 0", [&] { data.rails.clear(); }},
      {"has a gap", [&] { data.rails[0].push_back({.start = 2000, .end = 3000}); }},
      {"overlap", [&] { data.rails[1] = {{.end = 5}, {.start = 4, .end = 6}}; }},
      {"end after", [&] { data.rails[1] = {{}}; }},
      {"gauge", [&] { data.gauge = 0; }},
      {"event.link", [&] { data.events = {{0, EventKind::beacon}}; }},
      {"section", [&] { data.signals = {{}}; }},
      {"no aspects", [&] { data.sections = {{}}; }},
      {"ascending", [&] { data.sections = {{0, {2, 0}, AspectRule::above_next}}; }},
      {"jump_to", [&] { data.stations = {{.jump_to = 1}}; }},
      {"doors", [&] { data.stations = {{.doors = static_cast<Doors>(data.rails.size() + 3)}}; }},
      {"track order", [&] { data.stations = {{.track_position = 5}, {.track_position = 4}}; }},
      {"fog", [&] { data.fog = {{0, {1, 5, 5}}}; }}};
  for (const auto& [reason, spoil] : faults) {
    data = sound;
    spoil();
    EXPECT_NE(fault().find(reason), std::string::npos) << reason << ": " << fault();
  }
}

}  // namespace
}  // namespace wayside
