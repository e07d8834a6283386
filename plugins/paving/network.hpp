// The graph of centre lines while it is worked on, and what is found wrong with it.
#pragma once

#include <map>

#include <wayside/roads.hpp>
#include <wayside/sdk/roadworks/groups.hpp>

#include "site.hpp"

namespace wayside::paving {

/// What a piece of road rests on. A trough is a cutting between walls, and is never part of the graph.
enum class Bed : std::uint8_t { ground, bridge, tunnel, trough };

struct Point {
  Vec3d at;
  double roll = 0;          ///< Rise over run, to the right.
  Bed ahead = Bed::ground;  ///< Of the segment to the next point.
};

/// An edge of the graph. Distances along it are in plan.
struct Way {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  std::uint32_t road_template = 0;
  double half = 0;         ///< From the centre line to the kerb.
  std::size_t source = 0;  ///< The edge that it came from, for messages.
  std::vector<Point> points{};

  /// For each point, from the start.
  [[nodiscard]] std::vector<double> distances() const;
  /// The points from one distance to a greater one, with new ones at those ends. `along` is distances().
  [[nodiscard]] std::vector<Point> stretch(std::span<const double> along, double from, double to) const;
  [[nodiscard]] std::string name() const { return "edge " + std::to_string(source); }
};

/// The point at a distance along a way. `along` is its distances().
Point point_along(const Way& way, std::span<const double> along, double distance);

/// One end of a way.
struct WayEnd {
  std::uint32_t way = 0;
  bool last = false;
};

struct Network {
  std::vector<RoadTemplate> templates{};
  std::vector<bool> divided{};  ///< For each template, whether its middle lies between two lanes.
  std::vector<Vec3d> nodes{};
  std::vector<Way> ways{};
  bool has_heights = false;  ///< Until then, every height is 0.
  bool has_roll = false;
  bool changed = false;  ///< The nodes, edges or points are no longer those that were given.

  /// For each node, the ways that end there.
  [[nodiscard]] std::vector<std::vector<WayEnd>> arms() const;
  /// The point that is `steps` from an end.
  [[nodiscard]] const Point& point(WayEnd end, std::size_t steps = 0) const {
    const std::vector<Point>& points = ways[end.way].points;
    return points[end.last ? points.size() - 1 - steps : steps];
  }
  /// From an end to the first point that is `reach` or more away from it in plan, or else to the other end.
  [[nodiscard]] Vec3d departure(WayEnd end, double reach) const;
};

class Findings {
 public:
  /// The message gains the place. Past 100 of one code, findings are only counted.
  void add(const std::string& code, Severity severity, Vec3d position, const std::string& message);
  /// Reports them to the host, and gives them.
  std::vector<RoadFinding> report(v1::IHost& host) const;

 private:
  std::vector<RoadFinding> list_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace wayside::paving
