// The rules of lanes, and of what a roads layer says about them.
#include <wayside/lanes.hpp>
#include <wayside/roads.hpp>

#include "content/rules.hpp"

namespace wayside::host {

namespace {

void check_ways(const Inspection& record) {
  const std::size_t junctions = record.array<Vec3d>("junctions").size();
  record.exactly<std::uint32_t>("junction.node", junctions);
  const std::size_t points = record.array<Vec3d>("way.points").size();
  record.exactly<std::uint32_t>("way.edges", points);
  for (const Way& way : record.array<Way>("ways")) {
    record.index("ways", std::max(way.start, way.end), junctions);
    record.require(way.point_count >= 2, "each of 'ways' needs a centre line of at least 2 points");
    record.index("ways", std::uint64_t{way.first_point} + way.point_count - 1, points);
  }
}

void check_lane_lines(const Inspection& record) {
  const auto ways = record.array<Way>("ways");
  const auto lanes = record.array<Lane>("lanes");
  const std::size_t junctions = record.array<Vec3d>("junctions").size();
  std::uint64_t points = 0;
  for (const Lane& lane : lanes) {
    record.require(lane.first_point == points && lane.point_count >= 2,
                   "each of 'lanes' needs at least 2 points, which follow those of the lane before");
    points += lane.point_count;
    record.require((lane.way == Lane::none) != (lane.junction == Lane::none),
                   "each of 'lanes' must have either a way or a junction");
    record.require(lane.backward <= 1 && lane.rank < LaneCounts::most, "one of 'lanes' has a bad direction or rank");
    if (lane.way == Lane::none) {
      record.index("lanes", lane.junction, junctions);
    } else {
      record.index("lanes", lane.way, ways.size());
      record.require(lane.point_count == ways[lane.way].point_count, "a lane must have as many points as its way");
    }
  }
  record.exactly<Vec3d>("points", points);
  for (const double width : record.exactly<double>("lane.width", lanes.size())) {
    record.require(width > 0, "each 'lane.width' must be above 0");
  }
}

void check_lanes(const Inspection& record) {
  constexpr double widest_gap = 0.001;
  record.optional<bool>("left_hand");
  check_ways(record);
  check_lane_lines(record);
  const auto lanes = record.array<Lane>("lanes");
  const auto points = record.array<Vec3d>("points");
  const auto meet = [&](const Lane& first, const Lane& second) {
    return length(points[first.first_point + first.point_count - 1] - points[second.first_point]) <= widest_gap;
  };
  for (const Turn& turn : record.array<Turn>("turns")) {
    record.index("turns", std::max({turn.from, turn.through, turn.to}), lanes.size());
    record.require(turn.kind <= TurnKind::u_turn, "one of 'turns' is of an unknown kind");
    const Lane& through = lanes[turn.through];
    record.require(lanes[turn.from].way != Lane::none && through.way == Lane::none && lanes[turn.to].way != Lane::none,
                   "each of 'turns' must lead from a lane on a way, through one in a junction, to one on a way");
    record.require(meet(lanes[turn.from], through) && meet(through, lanes[turn.to]),
                   "the lanes of each of 'turns' must meet, to within a millimetre");
  }
}

// A plugin that knows nothing of lanes may change a layer's graph and keep the rest, so nothing here is held to that.
void check_lanes_of_roads(const Inspection& record) {
  record.children(Lanes::type_name, Lanes::type_name, 1);
  record.optional<bool>("join_touching");
  for (const std::string_view name : {"template.lane_counts", "bridge.lane_counts"}) {
    for (const LaneCounts counts : record.array<LaneCounts>(name)) {
      record.require(std::max(counts.forward, counts.backward) <= LaneCounts::most,
                     "'lane_counts' may be at most 16 in each direction");
    }
  }
}

}  // namespace

std::vector<Rule> lanes_rules() {
  return {{Lanes::type_name, check_lanes, {}}, {Roads::type_name, check_lanes_of_roads, {}}};
}

}  // namespace wayside::host
