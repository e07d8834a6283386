// Following, placing and signalling through the C API. tests/line has the rules themselves.
#include <wayside/railway.hpp>
#include <wayside/train.hpp>

#include "c/support.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::pair<std::uint32_t, EventKind> event_kinds[]{
    {WAYSIDE_EVENT_SPEED_LIMIT, EventKind::speed_limit},
    {WAYSIDE_EVENT_SECTION, EventKind::section},
    {WAYSIDE_EVENT_SIGNAL, EventKind::signal},
    {WAYSIDE_EVENT_BEACON, EventKind::beacon},
    {WAYSIDE_EVENT_STATION, EventKind::station},
    {WAYSIDE_EVENT_STOP, EventKind::stop},
    {WAYSIDE_EVENT_BUFFER, EventKind::buffer},
    {WAYSIDE_EVENT_SOUND, EventKind::sound},
    {WAYSIDE_EVENT_MARKER_START, EventKind::marker_start},
    {WAYSIDE_EVENT_MARKER_END, EventKind::marker_end},
    {WAYSIDE_EVENT_POINT_OF_INTEREST, EventKind::point_of_interest},
    {WAYSIDE_EVENT_RAIL_SWITCH, EventKind::rail_switch},
    {WAYSIDE_EVENT_ADHESION, EventKind::adhesion},
    {WAYSIDE_EVENT_ROUGHNESS, EventKind::roughness},
    {WAYSIDE_EVENT_RUN_SOUND, EventKind::run_sound},
    {WAYSIDE_EVENT_FLANGE_SOUND, EventKind::flange_sound},
    {WAYSIDE_EVENT_RAIN, EventKind::rain},
    {WAYSIDE_EVENT_SNOW, EventKind::snow},
    {WAYSIDE_EVENT_PRECEDING_TRAIN, EventKind::preceding_train},
    {WAYSIDE_EVENT_HORN, EventKind::horn},
    {WAYSIDE_EVENT_DESTINATION, EventKind::destination},
};
static_assert(std::ranges::all_of(event_kinds, [](auto each) { return EventKind{each.first} == each.second; }));

template <class T>
std::vector<T> column(const Content& record, std::string_view name) {
  return {record.array<T>(name).begin(), record.array<T>(name).end()};
}

class CLine : public ::testing::Test {
 protected:
  CLine() {
    RailwayData data{.events = {{50, EventKind::speed_limit, 0, 12}},
                     .stations = {{.track_position = 60, .stops = {{180}}, .departure = 1000, .holds_signal = true}},
                     .sections = {{0, {0, 4}}, {200, {0, 2, 4}}, {400, {0, 4}}},
                     .aspect_speeds = {{2, 15}}};
    data.rails[0] = {{.start = 0, .end = 1000, .run = 1000}};
    data.rails[3] = {{.start = 0, .end = 1000, .origin = {4, 0, 0}, .run = 1000}};
    railway = *make_railway(store, data);
    wayside_follower* made = nullptr;
    need(wayside_follower_create(railway.record(), 10, 0, &made));
    follower.reset(made);
  }

  LooseStore store;
  Railway railway;
  Owned<wayside_follower> follower;
};

TEST_F(CLine, AMoveGivesThePointAndTheEventsInTheirOrder) {
  const Content out = need(wayside_follower_move(follower.get(), 90));
  EXPECT_EQ(out.value<double>("track_position"), 100);
  EXPECT_EQ(out.child("point").value<Vec3d>("positions"), (Vec3d{0, 0, -100}));
  EXPECT_THAT(column<std::uint32_t>(out, "event.kinds"), ElementsAre(WAYSIDE_EVENT_SPEED_LIMIT, WAYSIDE_EVENT_STATION));
  EXPECT_THAT(column<double>(out, "event.values"), ElementsAre(12, 0));

  need(wayside_follower_set_rail(follower.get(), 3));
  const Content back = need(wayside_follower_move_to(follower.get(), 0));
  EXPECT_EQ(back.value<std::uint32_t>("rail"), 3U);
  EXPECT_EQ(back.child("point").value<Vec3d>("positions"), (Vec3d{4, 0, 0}));
  EXPECT_THAT(column<double>(back, "event.positions"), ElementsAre(60));
}

TEST_F(CLine, CarsStandBehindTheFollower) {
  const Car car = *make_car(store, {.length = 20, .width = 3, .height = 4, .mass = 1, .axles = {-7, 7}});
  const Consist train = *make_consist(store, {{car, car}, {{1, 1}}});
  const Content cars = need(wayside_follower_place(follower.get(), train.record(), WAYSIDE_FACING_BACKWARDS));
  EXPECT_THAT(column<double>(cars, "track_positions"), ElementsAre(20, 41));
  EXPECT_EQ(cars.array<Transform>("bodies")[1].origin.z, -41);
  EXPECT_EQ(cars.array<Transform>("front_bogies")[0].origin.z, -13);
  EXPECT_EQ(cars.array<Transform>("rear_bogies")[0].origin.z, -27);
  EXPECT_EQ(cars.array<Transform>("couplers")[0].origin.z, -30.5);
  EXPECT_THAT(reason(wayside_follower_place(follower.get(), train.record(), 2)), HasSubstr("'facing'"));
  EXPECT_THAT(reason(wayside_follower_place(follower.get(), car.record(), 0)), HasSubstr("'consist'"));
}

TEST_F(CLine, AStationHoldsItsSignalUntilTheDeparture) {
  wayside_signalling* made = nullptr;
  need(wayside_signalling_create(railway.record(), 2, &made));
  const Owned<wayside_signalling> signalling(made);
  EXPECT_THAT(column<std::uint32_t>(need(wayside_signalling_aspects(made, 180, 140, 900, nullptr, 0)), "aspects"),
              ElementsAre(0, 0, 4));
  std::uint32_t blocked = 2;
  EXPECT_EQ(need(wayside_signalling_aspects(made, 180, 140, 990, &blocked, 1)).array<double>("speeds")[1], 15);
  blocked = 3;
  EXPECT_THAT(reason(wayside_signalling_aspects(made, 180, 140, 990, &blocked, 1)), HasSubstr("no section 3"));
}

TEST_F(CLine, WrongArgumentsAreErrors) {
  wayside_follower* made = follower.get();
  EXPECT_THAT(reason(wayside_follower_create(railway.record(), 0, 1, &made), Status::not_found),
              HasSubstr("no rail 1"));
  EXPECT_EQ(made, nullptr);
  EXPECT_THAT(reason(wayside_follower_move(follower.get(), NAN)), HasSubstr("finite"));
  EXPECT_EQ(reason(wayside_follower_create(nullptr, 0, 0, &made)), "'railway' is null");
  for (const wayside_result result :
       {wayside_follower_move(nullptr, 0), wayside_follower_move_to(nullptr, 0), wayside_follower_set_rail(nullptr, 0),
        wayside_follower_place(nullptr, nullptr, 0)}) {
    EXPECT_EQ(reason(result), "'follower' is null");
  }
  EXPECT_EQ(reason(wayside_signalling_create(railway.record(), 1, nullptr)), "'signalling' is null");
  EXPECT_EQ(reason(wayside_signalling_aspects(nullptr, 0, 0, 0, nullptr, 0)), "'signalling' is null");
}

}  // namespace
}  // namespace wayside::testing
