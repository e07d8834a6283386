#include <numbers>

#include <gmock/gmock.h>

#include <wayside/line.hpp>
#include <wayside/testing.hpp>

namespace wayside {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

double apart(Vec3d a, Vec3d b) { return length(a - b); }

Vec3d toward(double heading) { return {std::sin(heading), 0, -std::cos(heading)}; }

std::vector<double> positions(std::span<const TrackEvent> events) {
  std::vector<double> list;
  for (const TrackEvent& event : events) list.push_back(event.position);
  return list;
}

class Line : public ::testing::Test {
 protected:
  Line() { data.rails[0] = {{.start = 0, .end = 1000, .run = 1000}}; }

  Railway made() { return *make_railway(host, data); }

  /// Two blocks of 25 m that meet at an angle, at (0, 0, -25).
  void lay_kink(double angle, double second_turn = 0) {
    data.rails[0] = {{.start = 0, .end = 25, .run = 25},
                     {.start = 25, .end = 50, .origin = {0, 0, -25}, .heading = angle, .turn = second_turn, .run = 25}};
  }

  /// Rail 0 bends right around (100, 0, 0), and rail 1 runs 4 m outside it, in two segments.
  void lay_circle(double cant = 0) {
    data.rails[0] = {{.start = 0, .end = 200, .turn = 2, .run = 200, .start_cant = cant, .end_cant = cant}};
    data.rails[1] = {{.start = 0, .end = 100, .origin = {-4, 0, 0}, .turn = 1, .run = 104},
                     {.start = 100, .end = 200, .origin = on_circle(104, 1), .heading = 1, .turn = 1, .run = 104}};
  }
  static Vec3d on_circle(double radius, double angle) {
    return {100 - radius * std::cos(angle), 0, -radius * std::sin(angle)};
  }

  /// Two cars of 20 m with a gap of 1 m. Each bogie has a wheelbase of 2 m.
  Consist two_cars(Axles axles = {-7, 7}) {
    const Bogie bogie{.axles = {-1, 1}};
    const Car car = *make_car(
        host,
        {.length = 20, .width = 3, .height = 4, .mass = 1, .axles = axles, .front_bogie = bogie, .rear_bogie = bogie});
    return *make_consist(host, {{car, car}, {{0.8, 1.2}}});
  }

  /// Sections start at 0, 200, 400 and 600, and the station's stop is at 380.
  void lay_station(Station station) {
    for (const double start : {0, 200, 400, 600}) data.sections.push_back({start, {0, 2, 4}});
    station.track_position = 300;
    if (station.stops.empty()) station.stops = {{380}};
    data.stations = {station};
  }

  testing::TestHost host{{.bundled_plugins = false}};
  RailwayData data;
  std::vector<CarPose> poses;
};

TEST_F(Line, AFollowerMeetsEachEventOnceInEitherDirection) {
  for (const double position : {10, 20, 30}) data.events.push_back({position, EventKind::speed_limit, 0, position});
  Follower follower(made(), 0);
  EXPECT_THAT(positions(follower.move(20)), ElementsAre(10));
  EXPECT_THAT(positions(follower.move(0)), IsEmpty());
  EXPECT_THAT(positions(follower.move(15)), ElementsAre(20, 30));
  EXPECT_EQ(follower.point().position, (Vec3d{0, 0, -35}));
  EXPECT_THAT(positions(follower.move(-15)), ElementsAre(30, 20));
  EXPECT_THAT(positions(follower.move_to(-5)), ElementsAre(10));
  EXPECT_EQ(follower.track_position(), -5);
}

TEST_F(Line, AnotherRailHasItsOwnEventsAndThoseOfTheWholeLine) {
  lay_circle();
  data.stations = {{.name = "Halt", .track_position = 40}};
  data.switches = {{"ours", 0, 1}, {"theirs", 2, 3}};
  data.events = {{10, EventKind::speed_limit}, {60, EventKind::rail_switch, 0}, {70, EventKind::rail_switch, 1}};
  const Railway railway =
      *Builder(host, made())
           .copy("side_event.key", std::vector<TrackKey<double>>{{20, 8}, {30, 9}})
           .copy("side_event.link", std::vector<detail::EventLink>{{EventKind::speed_limit}, {EventKind::buffer}})
           .copy("side_event.rail", std::vector<std::uint32_t>{1, 2})
           .seal<Railway>();
  Follower follower(railway, 0, 1);
  const auto passed = follower.move_to(100);
  ASSERT_THAT(positions(passed), ElementsAre(20, 40, 60));
  EXPECT_EQ(passed[0], (TrackEvent{20, EventKind::speed_limit, 0, 8}));
  follower.set_rail(0);
  EXPECT_THAT(positions(follower.move_to(0)), ElementsAre(60, 40, 10));
}

TEST_F(Line, SideEventsAreHeldToTheRulesOfEvents) {
  Builder builder(host, made());
  builder.value("side_event.key", TrackKey<double>{20, 0}).value("side_event.link", detail::EventLink{});
  EXPECT_THAT(builder.seal().error().message, ::testing::HasSubstr("side_event.rail"));
  EXPECT_TRUE(builder.value("side_event.rail", 1U).seal());
  builder.value("side_event.link", detail::EventLink{EventKind::sound, 0});
  EXPECT_THAT(builder.seal().error().message, ::testing::HasSubstr("side_event.link"));
}

TEST_F(Line, ARailOnTheOutsideOfACurveIsLonger) {
  lay_circle();
  Follower follower(made(), 50, 1);
  follower.move(104);
  EXPECT_NEAR(follower.track_position(), 150, 1e-9);
  EXPECT_LT(apart(follower.point().position, on_circle(104, 1.5)), 1e-9);
  follower.move(-130);
  EXPECT_NEAR(follower.track_position(), 25, 1e-9);
}

TEST_F(Line, AMissingRailOrABadNumberIsRefusedAndChangesNothing) {
  EXPECT_THROW(Follower(made(), 0, 3), Failure);
  EXPECT_THROW(Follower(made(), std::nan("")), Failure);
  Follower follower(made(), 7);
  EXPECT_THROW(follower.set_rail(3), Failure);
  EXPECT_THROW(follower.move(Box::unbounded), Failure);
  EXPECT_EQ(follower.rail(), 0U);
  EXPECT_EQ(follower.track_position(), 7);
  EXPECT_THROW(Signalling(made(), 1).aspects(0, 0, std::nan("")), Failure);
}

TEST_F(Line, AKinkBecomesTheCircleThatTouchesTheTrackFiveMetresEachWay) {
  constexpr double angle = 0.1;
  lay_kink(angle);
  const double radius = 5 / std::tan(angle / 2);
  const Railway railway = made();
  for (const double position : {20.5, 23.0, 25.0, 27.0, 29.5}) {
    const TrackPoint point = Follower(railway, position).point();
    EXPECT_NEAR(apart(point.position, {radius, 0, -20}), radius, 1e-9) << position;
    EXPECT_NEAR(point.curvature, 1 / radius, 1e-9) << position;
    EXPECT_LT(apart(point.forward, toward(angle * (position - 20) / 10)), 1e-9) << position;
  }
  for (const double position : {19.9, 30.1}) {
    EXPECT_EQ(Follower(railway, position).point().position, railway.rail(0).at(position).position);
  }
}

TEST_F(Line, AKinkIntoACurveLeavesNoJolt) {
  lay_kink(-0.2, 0.25);
  Follower follower(made(), 15);
  for (int step = 0; step < 2000; ++step) {
    const TrackPoint before = follower.point();
    follower.move(0.01);
    ASSERT_NEAR(apart(follower.point().position, before.position), 0.01, 1e-4) << follower.track_position();
    ASSERT_LT(apart(follower.point().forward, before.forward), 0.01 / 30) << follower.track_position();
  }
}

TEST_F(Line, ASlightKinkAndABreakInTheRailStay) {
  lay_kink(0.009);
  EXPECT_EQ(Follower(made(), 25).point().position, (Vec3d{0, 0, -25}));
  lay_kink(0.1);
  data.rails[0][1].origin.x = 4;
  EXPECT_EQ(Follower(made(), 25).point().position, (Vec3d{4, 0, -25}));
}

TEST_F(Line, OnStraightTrackCarsStandAsTheConsistPlacesThem) {
  const Consist train = two_cars({-8, 4});
  Follower(made(), 100).place(train, poses);
  ASSERT_EQ(poses.size(), 2U);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_LT(apart(poses[i].body.origin, train.placements()[i].transform.origin + Vec3d{0, 0, -100}), 1e-9);
  }
  EXPECT_LT(apart(poses[0].front_bogie.origin, {0, 0, -94}), 1e-9);
  EXPECT_LT(apart(poses[0].rear_bogie.origin, {0, 0, -82}), 1e-9);
  EXPECT_LT(apart(poses[0].coupler.origin, {0, 0, -79.5}), 1e-9);
  EXPECT_LT(apart(poses[1].coupler.origin, {0, 0, -59}), 1e-9);
  EXPECT_EQ(poses[1].track_position, 69);
}

TEST_F(Line, OnACurveABodyIsAChordAndEachBogieTurnsUnderIt) {
  lay_circle();
  Follower(made(), 100).place(two_cars(), poses);
  EXPECT_LT(apart(poses[0].body.origin, on_circle(100 * std::cos(0.07), 0.9)), 1e-9);
  EXPECT_LT(apart(-poses[0].body.z, toward(0.9)), 1e-9);
  EXPECT_LT(apart(poses[0].front_bogie.origin, on_circle(100 * std::cos(0.01), 0.97)), 1e-9);
  EXPECT_LT(apart(-poses[0].front_bogie.z, toward(0.97)), 1e-9);
  EXPECT_LT(apart(-poses[1].rear_bogie.z, toward(0.62)), 1e-9);
  EXPECT_LT(apart(-poses[0].coupler.z, toward(0.795)), 1e-9);

  Follower(made(), 120, 1).place(two_cars(), poses);
  EXPECT_LT(apart(poses[1].body.origin, on_circle(104 * std::cos(7.0 / 104), 1.2 - 31.0 / 104)), 1e-9);
}

TEST_F(Line, ATrainThatFacesBackwardsLiesAtHigherPositionsAndStillLeansInward) {
  lay_circle(0.1);
  Follower(made(), 100).place(two_cars({0, 0}), poses, Facing::backwards);
  EXPECT_EQ(poses[1].track_position, 131);
  const Transform& body = poses[0].body;
  EXPECT_LT(apart(body.z, toward(1.1)), 1e-9);
  EXPECT_NEAR(dot(body.y, toward(1.1 + std::numbers::pi / 2)), std::sin(std::atan(0.1 / 1.435)), 1e-9);
  EXPECT_FALSE(body.mirrors());
}

TEST_F(Line, AStationHoldsItsSignalUntilTheTrainIsThereAndDueToLeave) {
  lay_station({.departure = 1000, .holds_signal = true});
  Signalling signalling(made(), 2);
  EXPECT_THAT(signalling.aspects(100, 60, 2000), ElementsAre(0, 2, 0, 4));
  EXPECT_THAT(signalling.aspects(374, 334, 2000), ElementsAre(2, 0, 0, 4));
  EXPECT_THAT(signalling.aspects(375, 335, 984), ElementsAre(2, 0, 0, 4));
  EXPECT_THAT(signalling.aspects(375, 335, 985), ElementsAre(2, 0, 4, 4));
  EXPECT_THAT(signalling.aspects(410, 370, 1010), ElementsAre(2, 0, 0, 4));
  EXPECT_THAT(signalling.aspects(380, 340, 990, std::array{3U}), ElementsAre(2, 0, 2, 0));
}

TEST_F(Line, WithoutADepartureTheArrivalCountsAndATerminusNeverClears) {
  lay_station({.arrival = 500, .holds_signal = true});
  EXPECT_EQ(Signalling(made(), 2).aspects(380, 340, 499)[2], 0U);
  EXPECT_EQ(Signalling(made(), 2).aspects(380, 340, 500)[2], 4U);
  data.stations[0].onward = Onward::terminate;
  EXPECT_EQ(Signalling(made(), 2).aspects(380, 340, 1e6)[2], 0U);
  data.stations[0].holds_signal = false;
  EXPECT_EQ(Signalling(made(), 2).aspects(380, 340, 0)[2], 4U);
}

TEST_F(Line, TheHeldSignalIsTheOneAfterTheTrainsOwnStopAndBeforeTheNextStation) {
  lay_station({.stops = {{380, 5, 5, 2}, {450}}, .departure = 1000, .holds_signal = true});
  EXPECT_THAT(Signalling(made(), 2).aspects(100, 60, 0), ElementsAre(0, 2, 0, 4));
  EXPECT_THAT(Signalling(made(), 8).aspects(100, 60, 0), ElementsAre(0, 4, 2, 0));
  data.stations.push_back({.track_position = 500});
  EXPECT_THAT(Signalling(made(), 8).aspects(100, 60, 0), ElementsAre(0, 4, 4, 4));
  data.sections.clear();
  EXPECT_THAT(Signalling(made(), 8).aspects(100, 60, 0), IsEmpty());
}

}  // namespace
}  // namespace wayside
