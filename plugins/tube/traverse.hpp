// Finds a route of long, straight legs, where turning has a cost. It is a hybrid A* (Dolgov and others): a tip keeps
// its exact place and heading, and stands for all others in its square. The route is good, but need not be the best.
#pragma once

#include "corridor.hpp"

namespace wayside::tube {

class Traverse {
 public:
  enum class State { searching, found, start_too_steep, goal_too_steep, stuck };

  /// `route` is the shortest between the ends. No edit may be made while this is in use.
  Traverse(const Airspace& airspace, double turn_cost, const End& start, const End& goal, const Route& route);
  Traverse(const Traverse&) = delete;
  Traverse& operator=(const Traverse&) = delete;
  ~Traverse() = default;

  /// Goes on from the last call.
  State advance(Budget& budget);
  /// Once found. It holds the grade, meets both ends, and does not pass through itself.
  [[nodiscard]] const Sweep& sweep() const { return sweep_; }
  /// Where it came nearest to the goal.
  [[nodiscard]] Vec2d furthest() const { return labels_[furthest_].tip.at; }

 private:
  static constexpr unsigned heading_count = 24;
  /// Tips are told apart by how much choice of height they have left, since the cheapest often has none.
  static constexpr unsigned level_count = 4;
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Label {
    Tip tip;
    std::uint32_t parent = none;
    std::uint32_t zone = 0;      // How many strides it is from the goal.
    std::uint32_t entry = none;  // If it has arrived: among the entries.
    std::uint32_t heading = 0;
  };
  /// Each zone expands only so many labels of each level, which keeps the work in proportion to the route's length.
  struct Zone {
    std::array<std::uint32_t, level_count> expanded{};
    std::uint32_t quota = 24;
  };
  using Queued = std::pair<double, std::uint32_t>;
  using Costs = std::array<std::array<double, level_count>, heading_count>;

  [[nodiscard]] unsigned level_of(const Tip& tip) const;
  Costs& costs_at(Vec2d at);
  void offer(const Tip& tip, std::uint32_t parent, std::uint32_t heading);
  [[nodiscard]] bool meets_itself(const Label& label) const;
  void expand(std::uint32_t index);
  void take(const Queued& next);
  bool widen();

  [[nodiscard]] std::vector<Tip> corners_to(const Label& last) const;
  bool shorten(std::vector<Tip>& corners, std::size_t first, std::size_t count, std::optional<Vec2d> instead,
               const Tip& entry) const;
  void straighten(std::vector<Tip>& corners, const Tip& entry) const;
  bool build(std::span<const Tip> corners);

  Airspace airspace_;
  End start_, goal_;
  Legs legs_;
  Corridor corridor_;
  State state_ = State::searching;
  std::array<Vec2d, heading_count> headings_;
  std::vector<Tip> entries_;  // Straight out of the goal, where the search may end.
  std::vector<Label> labels_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> open_;
  std::vector<Queued> put_off_;
  std::vector<Zone> zones_;
  std::unordered_map<std::int64_t, Costs> squares_;
  std::uint32_t furthest_ = 0;
  std::uint32_t widenings_ = 0;
  int builds_ = 0;
  std::int64_t work_ = 0;  // What is done and not yet paid for.
  Sweep sweep_;
};

}  // namespace wayside::tube
