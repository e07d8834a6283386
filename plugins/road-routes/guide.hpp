// An estimate of what a road costs from anywhere to one place, which steers the search.
#pragma once

#include <memory>
#include <queue>

#include "progress.hpp"
#include "rules.hpp"

namespace wayside::routes {

/// A circle in which an earlier search got stuck.
struct Trap {
  Vec2d center;
  double radius;
};

/// A* outwards from the place, over a lattice with 16 directions. Ground that is too steep for a road
/// costs what zigzags on it would, so the lattice need not be fine enough to hold them.
class Guide {
 public:
  struct Estimate {
    double cost = Box::unbounded;
    double span = 0;  ///< The length of a bridge or tunnel that lies just ahead.
  };

  /// The lattice's nodes are about `spacing` apart.
  Guide(Ground& ground, const Rules& rules, Vec2d place, double spacing, std::vector<Trap> traps);

  /// Spreads until it reaches one of `targets`, and on to ways that cost `slack` times as much. False if it reaches
  /// none. Throws Failure on cancellation.
  bool spread(Progress& progress, std::span<const Vec2d> targets, double slack);

  /// For a road that is at `height` over a point.
  [[nodiscard]] Estimate from(Vec2d point, double height) const;
  /// Of the points that were reached, the one that is nearest to the targets.
  [[nodiscard]] Vec2d frontier() const { return frontier_; }
  /// Whether it ran out of ways.
  [[nodiscard]] bool is_enclosed() const { return open_.empty(); }
  /// How many nodes it reached.
  [[nodiscard]] std::size_t size() const { return settled_; }

 private:
  struct Cell {
    int column, row;
  };
  struct Node {
    float cost = std::numeric_limits<float>::infinity();
    float height = 0;     // Of the road.
    float per_metre = 0;  // What it saves to be a metre higher.
    float span = 0;
    float ground = 0;
    Vec2f slope;
    Vec2f heading;  // Of the cheapest way here.
    float factor = 1;
    float remaining = -1;  // The distance to the targets, once it is known.
    Obstacle obstacle = Obstacle::none;
    bool surveyed = false, plain = false, settled = false, target = false;
  };
  struct Direction {
    Cell step;
    double run;
    Vec2d heading;
  };
  static constexpr std::size_t most_nodes = 1'500'000;
  static constexpr int page_side = 16;
  static constexpr int window = 4096;  // The nodes along each side of the lattice, which has the place in its middle.
  using Page = std::array<Node, std::size_t{page_side} * page_side>;

  [[nodiscard]] Vec2d position(Cell cell) const;
  [[nodiscard]] Vec2d in_cells(Vec2d point) const;
  [[nodiscard]] bool holds(Cell cell) const;
  [[nodiscard]] const Node* find(Cell cell) const;
  Node& node(Cell cell);
  void survey(Cell cell, Node& node);
  template <class Visit>
  void each_near(Vec2d point, const Visit& visit);
  void aim(std::span<const Vec2d> targets);
  void offer(Cell cell, Node& to, double cost, double height, double per_metre, double span, Vec2d heading);
  [[nodiscard]] double turn_cost(const Node& from, Vec2d heading) const;
  void step(Cell cell, const Node& from, const Direction& direction);
  void cross_over(Cell cell, const Node& from, const Direction& direction, Way way);

  Ground& ground_;
  Rules rules_;
  Vec2d place_;
  std::vector<Trap> traps_;
  Vec2d spacing_;
  Vec2d origin_;
  Cell first_{}, last_{};
  Band play_;  // How far above the ground the road may lie.
  double hairpin_slope_;
  std::vector<Direction> directions_;
  std::vector<Vec2d> aims_;
  std::vector<std::unique_ptr<Page>> pages_;
  /// Each entry is an estimate's bits above a node's number, so that ties fall the same way everywhere.
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open_;
  std::size_t settled_ = 0;
  Vec2d frontier_;
};

}  // namespace wayside::routes
