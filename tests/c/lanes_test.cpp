#include <wayside/lanes.hpp>

#include "c/support.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A road with one lane, which runs 100 m east.
class CLanes : public ::testing::Test {
 protected:
  CLanes() {
    const std::array line{Vec3d{0, 0, 0}, Vec3d{100, 0, 0}};
    Builder record(store, Lanes::type_name);
    record.copy("junctions", line).copy("junction.node", std::array{Lane::none, Lane::none});
    record.value("ways", Way{0, 1, 0, 2}).copy("way.points", line).copy("way.edges", std::array{0U, 0U});
    record.value("lanes", Lane{.way = 0, .point_count = 2}).value("lane.width", 3.5).copy("points", line);
    const Content lanes = *record.seal();
    wayside_lane_map* made = nullptr;
    EXPECT_EQ(need(wayside_lane_map_create(lanes.record(), &made)), lanes);
    map.reset(made);
  }

  template <class T>
  static std::vector<T> list(const Content& record, std::string_view name) {
    const auto array = record.array<T>(name);
    return {array.begin(), array.end()};
  }

  LooseStore store;
  Owned<wayside_lane_map> map;
};

TEST_F(CLanes, NearestAnswersForEachPointAndHeading) {
  const std::array<double, 9> points{30, 3, 4, 70, std::numeric_limits<double>::quiet_NaN(), 2, 50, 0, 0};
  const Content found = need(wayside_lane_map_nearest(map.get(), points.data(), nullptr, 3));
  EXPECT_THAT(list<double>(found, "along"), ElementsAre(30, 70, 50));
  EXPECT_THAT(list<double>(found, "distances"), ElementsAre(5, 2, 0));
  EXPECT_EQ(found.value<Vec3d>("positions"), (Vec3d{30, 0, 0}));
  EXPECT_EQ(found.value<Vec3d>("directions"), (Vec3d{1, 0, 0}));

  const std::array<double, 9> headings{1, 0, 1, 0, 0, 0, -1, 0, 0};
  const Content facing = need(wayside_lane_map_nearest(map.get(), points.data(), headings.data(), 3));
  EXPECT_THAT(list<std::uint32_t>(facing, "lanes"), ElementsAre(0, 0, WAYSIDE_NONE));
}

TEST_F(CLanes, ARouteHasLegsOnlyIfThereIsOne) {
  const Content route = need(wayside_lane_map_route(map.get(), 0, 25, 0, 75));
  EXPECT_THAT(list<std::uint32_t>(route, "lanes"), ElementsAre(0));
  EXPECT_THAT(list<double>(route, "starts"), ElementsAre(25));
  EXPECT_THAT(list<double>(route, "ends"), ElementsAre(75));
  EXPECT_THAT(list<Vec3d>(route, "points"), ElementsAre(Vec3d{25, 0, 0}, Vec3d{75, 0, 0}));
  EXPECT_EQ(route.value<double>("length"), 50);
  const Content back = need(wayside_lane_map_route(map.get(), 0, 75, 0, 25));
  EXPECT_THAT(list<std::uint32_t>(back, "lanes"), ElementsAre());
  EXPECT_TRUE(std::isnan(back.value<double>("length")));
}

TEST_F(CLanes, WrongArgumentsAreNamed) {
  wayside_lane_map* made = map.get();
  EXPECT_THAT(reason(wayside_lane_map_create(make_square().record(), &made)), HasSubstr("has no lanes"));
  EXPECT_EQ(made, nullptr);
  EXPECT_EQ(reason(wayside_lane_map_create(nullptr, &made)), "'content' is null");
  EXPECT_EQ(reason(wayside_lane_map_nearest(map.get(), nullptr, nullptr, 1)), "'points' is null");
  const std::array<double, 3> nowhere{Box::unbounded, 0, 0};
  EXPECT_THAT(reason(wayside_lane_map_nearest(map.get(), nowhere.data(), nullptr, 1)), HasSubstr("must be finite"));
  EXPECT_THAT(reason(wayside_lane_map_route(map.get(), 0, 0, 1, 0)), HasSubstr("no lane 1"));
}

}  // namespace
}  // namespace wayside::testing
