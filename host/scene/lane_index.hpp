// What a LaneMap keeps: distances along lanes, which lanes follow and lie beside which, and a tree of boxes.
#pragma once

#include <wayside/lane_map.hpp>

namespace wayside::scene {

/// Finds the nearest segment, in a binary tree of boxes over short runs of them.
class LaneTree {
 public:
  struct Hit {
    std::uint32_t lane = 0;
    std::uint32_t point = 0;  ///< The segment's first, among those of all lanes.
    double share = 0;         ///< Of the way to the next.
    double distance = 0;
  };

  explicit LaneTree(const Lanes& lanes);
  /// As LaneMap::nearest.
  [[nodiscard]] std::optional<Hit> nearest(Vec3d point, Vec3d heading) const;

 private:
  struct Run {
    Vec2d start;  // Its x and z.
    std::uint32_t lane = 0, first_point = 0, last_point = 0;
  };
  struct Search;

  void build(std::size_t branch, std::span<Run> runs);
  void visit(std::size_t branch, std::span<const Run> runs, Search& search) const;

  std::span<const Vec3d> points_;
  std::vector<Run> runs_;
  std::vector<Box> boxes_;  // Branch i has the halves 2i and 2i + 1.
};

/// Many short lists of lanes, in one block of memory.
class LaneLists {
 public:
  using Member = std::pair<std::uint32_t, std::uint32_t>;  ///< A list's number, and a lane.

  LaneLists(std::size_t count, std::span<const Member> members);
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t list) const {
    return std::span(lanes_).subspan(firsts_[list], firsts_[list + 1] - firsts_[list]);
  }

 private:
  std::vector<std::size_t> firsts_;
  std::vector<std::uint32_t> lanes_;
};

struct LaneIndex {
  explicit LaneIndex(Lanes content);

  /// The number of a lane's point, with a fraction. Lanes of one carriageway lie abreast at equal stations.
  [[nodiscard]] double station_at(LanePosition position) const;
  [[nodiscard]] double along_at(std::uint32_t lane, double station) const;
  [[nodiscard]] Vec3d point_at(std::uint32_t lane, double station) const;
  /// The lanes of its way that run in its direction, itself among them.
  [[nodiscard]] std::span<const std::uint32_t> carriageway(const std::uint32_t& lane) const;

  Lanes record;
  std::span<const Lane> lanes;
  std::span<const Vec3d> points;
  std::vector<double> alongs;  ///< For each point, from the start of its lane.
  // For each lane. A search reads these for most of the map, so they are kept apart from the many points.
  std::vector<double> lengths;
  std::vector<Vec3d> starts;
  LaneLists successors;
  LaneLists carriageways;  ///< Two for each way.
  LaneTree tree;
};

/// As LaneMap::route, for positions that lie on their lanes.
std::optional<LaneRoute> shortest_route(const LaneIndex& index, LanePosition from, LanePosition to);

}  // namespace wayside::scene
