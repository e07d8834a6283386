#include <wayside/lane_map.hpp>

#include "embed/c/scene.hpp"

using namespace wayside;
using namespace wayside::c_api;

struct wayside_lane_map : Handle {
  static constexpr const char* name = "lane_map";
  LaneMap map;
};

wayside_result wayside_lane_map_create(const wayside_content* content, wayside_lane_map** lane_map) {
  return answer([&]() -> Content {
    auto& made = output(lane_map, "lane_map");
    made = make_handle<wayside_lane_map>(LaneMap(required_content(content, "content"))).release();
    return made->map.lanes();
  });
}

wayside_result wayside_lane_map_nearest(wayside_lane_map* lane_map, const double* points, const double* headings,
                                        uint64_t count) {
  return answer([&] {
    const LaneMap& map = use(lane_map).map;
    const LanePoint miss{{WAYSIDE_NONE, no_number}, nowhere, nowhere, no_number};
    std::vector<LanePoint> found;
    for (const auto& [x, y, z] : elements(reinterpret_cast<const std::array<double, 3>*>(points), count, "points")) {
      if (!std::isfinite(x) || std::isinf(y) || !std::isfinite(z)) {
        reject_argument("'points' must be finite, except that y may be NaN");
      }
      const Vec3d heading = headings != nullptr ? read_point(headings + 3 * found.size(), "headings") : Vec3d();
      found.push_back(map.nearest({x, y, z}, heading).value_or(miss));
    }
    Builder record(answer_store(), "lanes.points");
    add_column(record, "lanes", found, &LanePoint::lane);
    add_column(record, "along", found, &LanePoint::along);
    add_column(record, "positions", found, &LanePoint::position);
    add_column(record, "directions", found, &LanePoint::direction);
    add_column(record, "distances", found, &LanePoint::distance);
    return record.seal();
  });
}

wayside_result wayside_lane_map_route(wayside_lane_map* lane_map, uint32_t start_lane, double start_along,
                                      uint32_t end_lane, double end_along) {
  return answer([&] {
    const LaneRoute route = use(lane_map)
                                .map.route({start_lane, start_along}, {end_lane, end_along})
                                .value_or(LaneRoute{.length = no_number});
    Builder record(answer_store(), "lanes.route");
    add_column(record, "lanes", route.legs, &LaneLeg::lane);
    add_column(record, "starts", route.legs, &LaneLeg::start);
    add_column(record, "ends", route.legs, &LaneLeg::end);
    return record.copy("points", route.points).value("length", route.length).seal();
  });
}
