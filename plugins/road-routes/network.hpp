// Roads that are joined to each other, and the ways in which another can leave them.
#pragma once

#include <map>

#include <wayside/road_spans.hpp>

#include "search.hpp"

namespace wayside::routes {

/// The arrays of a roads layer.
struct Plan {
  RoadsData roads;
  std::vector<RoadSpan> spans{};
  std::vector<double> crossfall{};
};

class Network {
 public:
  /// A station of one of the roads.
  struct Anchor {
    std::size_t road = 0;
    std::size_t station = 0;
    friend auto operator<=>(const Anchor&, const Anchor&) = default;
  };
  struct Branches {
    std::vector<Start> starts;
    std::vector<Anchor> anchors;  ///< For each start.
  };

  /// It begins as one place with no road. `taken` has the roads of all networks.
  Network(Ground& ground, const Settings& settings, Occupancy& taken, Vec2d place);

  [[nodiscard]] bool has_roads() const { return !roads_.empty(); }
  /// The open station that is nearest to a point. It needs a road.
  [[nodiscard]] Anchor nearest(Vec2d point) const;
  [[nodiscard]] const Station& at(Anchor anchor) const { return roads_[anchor.road].line[anchor.station]; }

  /// The ways to begin a road towards a place, within `reach` of it.
  [[nodiscard]] Branches branches(Vec2d place, double reach) const;
  /// Straight roads all the way to a place that is too near for a search, the cheapest first.
  [[nodiscard]] Branches spurs(Vec2d place) const;

  /// Adds a road that began as one of those.
  void add(Anchor from, Line line);
  /// Makes a station a node, or else takes a node that is just beside it. Gives the node's place.
  Vec2d add_node(Anchor anchor);

  void write(Plan& plan) const;

 private:
  struct Road {
    Line line;
    Box box{};
    double roll = 0;  // The rise over run to the right at its start, which lays it in the plane of its junction.
    std::map<std::size_t, std::uint32_t> nodes{};  // By station.
  };

  template <class Visit>
  void each_anchor(Vec2d place, double reach, const Visit& visit) const;
  [[nodiscard]] bool has_room(Anchor anchor) const;
  [[nodiscard]] std::optional<Line> stub(const Station& from, Vec2d to, double grade) const;
  [[nodiscard]] bool parts_from_arms(Anchor anchor, Vec2d heading) const;
  /// Rise over run along x and z.
  [[nodiscard]] Vec2d incline(Anchor anchor) const;
  std::uint32_t node_at(Anchor anchor);

  Ground& ground_;
  const Settings& settings_;
  Rules rules_;
  Occupancy& taken_;
  Vec2d first_place_;
  std::vector<Road> roads_;
  std::vector<std::vector<Vec2d>> arms_;  // For each node, the headings of the roads that leave it.
};

}  // namespace wayside::routes
