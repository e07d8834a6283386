// The drivable roads, and the stages that make them ready for lanes. Each stage has a file of its own.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/lanes.hpp>
#include <wayside/roads.hpp>
#include <wayside/sdk/roadworks/groups.hpp>

#include "line.hpp"

namespace wayside::lanes {

using roadworks::Groups;

/// How a road is divided across.
struct Section {
  double half_width = 0;
  LaneCounts lanes;

  [[nodiscard]] double lane_width() const { return 2 * half_width / (lanes.forward + lanes.backward); }
  /// From the centre line to the middle of a lane, towards that lane's kerb.
  [[nodiscard]] double offset(std::uint32_t rank) const { return half_width - (rank + 0.5) * lane_width(); }
  /// Points that are nearer than this count as one.
  [[nodiscard]] double grain() const { return half_width / 1000; }
  [[nodiscard]] Section reversed() const { return {half_width, {lanes.backward, lanes.forward}}; }
  friend bool operator==(const Section&, const Section&) = default;
};

/// A road that nothing joins between its ends. It becomes a way.
struct Stretch {
  Line line;
  Section section;
  std::array<std::uint32_t, 2> joints{};  ///< At its start and its end. After form_junctions, they number junctions.
  std::array<double, 2> setbacks{};       ///< How much of each end belongs to the junction there.
  bool is_bridge = false;

  [[nodiscard]] double size() const { return line.back().along; }
  [[nodiscard]] const Station& tip(std::size_t end) const { return end == 0 ? line.front() : line.back(); }
  /// The general direction from one end into the road.
  [[nodiscard]] Vec2d inward(std::size_t end) const {
    const double depth = std::min(2 * section.half_width, size() / 2);
    return unit(in_plan(station_at(line, end == 0 ? depth : size() - depth).at - tip(end).at));
  }
};

struct Network {
  std::size_t nodes = 0;  ///< Of the roads layer. They are the first joints.
  Groups joints;          ///< Where stretches end. Those of one group make one junction.
  std::vector<Stretch> stretches;
};

/// One end of a stretch.
struct Arm {
  std::uint32_t stretch = 0;
  std::uint32_t end = 0;  ///< 0 for its start, and 1 for its end.
};

struct Junction {
  std::uint32_t node = Lane::none;
  std::vector<Arm> arms;
};

/// Refuses junctions that would have too many turns, before each two of their roads are compared.
class TurnEstimate {
 public:
  explicit TurnEstimate(v1::IHost& host) : host_(host) {}
  void add_junction(std::size_t arms);

 private:
  v1::IHost& host_;
  std::uint64_t points_ = 0;
};

/// Strings the drivable edges together through each node where a road simply carries on.
Network chain_edges(v1::IHost& host, const Roads& roads, double lane_width, bool with_bridges);
/// Makes each centre line smooth enough for its outermost lanes. A corner with no room for that becomes a joint.
void round_corners(v1::IHost& host, Network& network);
/// Adds joints where roads cross, and where one ends on or just short of another.
void join_touching(v1::IHost& host, Network& network);
/// Merges joints that have no room for lanes between them, and decides the setbacks.
std::vector<Junction> form_junctions(v1::IHost& host, Network& network);

}  // namespace wayside::lanes
