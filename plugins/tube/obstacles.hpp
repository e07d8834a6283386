// Buildings and placed tubes, and the steps that they bar. An obstacle bars steps and not samples, since it may be far
// smaller than a cell.
#pragma once

#include <map>
#include <unordered_map>

#include "grid.hpp"

namespace wayside::tube {

/// A facing as a direction in plan, of length 1.
inline Vec2d direction_of(double facing) { return {std::sin(facing), -std::cos(facing)}; }

/// A rectangle in plan, which a tube's centre line must stay `reach` away from.
struct Footprint {
  Vec2d center;
  Vec2d axis{1, 0};  ///< Of length 1.
  Vec2d half;        ///< Along the axis, and across it.
  double reach = 0;
  bool building = false;

  /// A line with no width.
  static Footprint along(Vec2d from, Vec2d to, double reach) {
    return {(from + to) / 2.0, unit(to - from, {1, 0}), {length(to - from) / 2, 0}, reach};
  }

  [[nodiscard]] double distance(Vec2d point) const;
  [[nodiscard]] bool covers(Vec2d point) const { return distance(point) < reach; }
  [[nodiscard]] bool bars(Vec2d from, Vec2d to) const;
};

class Obstacles {
 public:
  /// It keeps the grid's steps up to date, and adds to `changes` what it does to them.
  explicit Obstacles(Grid& grid) : grid_(grid) {}

  void add(std::int64_t number, std::span<const Footprint> footprints, std::vector<Change>& changes);
  [[nodiscard]] bool contains(std::int64_t number) const { return by_number_.contains(number); }
  void remove(std::int64_t number, std::vector<Change>& changes);
  /// Works out a region's steps again, after its ground has changed.
  void refresh(const Region& region, std::vector<Change>& changes);

  /// The number of an obstacle that keeps a centre line from running straight between two points. A building that
  /// covers one of `airlocks` does not count.
  [[nodiscard]] std::optional<std::int64_t> in_the_way(Vec2d from, Vec2d to,
                                                       std::span<const Vec2d> airlocks = {}) const;
  [[nodiscard]] bool clear(Vec2d from, Vec2d to, std::span<const Vec2d> airlocks = {}) const {
    return bins_.empty() || !in_the_way(from, to, airlocks);
  }
  /// How many samples adding a footprint looks at.
  [[nodiscard]] std::uint64_t samples_near(const Footprint& footprint) const;

 private:
  struct Entry {
    Footprint footprint;
    std::int64_t number;
  };

  [[nodiscard]] Region region_of(const Footprint& footprint) const;
  [[nodiscard]] Steps passing(const Footprint& footprint, Spot from, Steps steps) const;
  [[nodiscard]] Steps steps_at(Spot from) const;

  Grid& grid_;
  std::map<std::int64_t, std::vector<Region>> by_number_;
  std::unordered_map<std::uint64_t, std::vector<Entry>> bins_;  // Squares of samples, each with what reaches into it.
};

}  // namespace wayside::tube
