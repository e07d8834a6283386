// Clearance: a route keeps a distance from all land but that of the two territories that it joins.
#pragma once

#include <wayside/ihost.hpp>

#include "sea.hpp"

namespace wayside::water {

/// A set of territories. More than two are not told apart, since no route can join them all.
class NearbyLand {
 public:
  void add(std::uint32_t territory) {
    if (territory == none || territory == first_ || territory == second_) return;
    if (first_ == none) {
      first_ = territory;
    } else {
      second_ = second_ == none ? territory : several;
    }
  }
  void add(NearbyLand other) {
    add(other.first_);
    if (other.is_crowded()) second_ = several;
    add(other.second_);
  }
  [[nodiscard]] bool is_crowded() const { return second_ == several; }
  /// The second to be added, or water. The set must not be crowded.
  [[nodiscard]] std::uint32_t second() const { return second_; }

 private:
  static constexpr std::uint32_t none = TerritoryMap::water;
  static constexpr std::uint32_t several = none - 1;

  std::uint32_t first_ = none;
  std::uint32_t second_ = none;
};

class Clearance {
 public:
  /// The rules for single steps keep 1 cell by themselves, so with that there is nothing to survey.
  Clearance(v1::IHost& host, const Sea& sea, std::int32_t cells);

  [[nodiscard]] bool applies() const { return !nearby_.empty(); }
  /// The land within the clearance of a cell, where a diagonal counts as 1. Only if it applies.
  [[nodiscard]] NearbyLand around(MapCell cell) const { return nearby_[sea_.grid().index(cell)]; }
  [[nodiscard]] bool is_kept_by(const Course& course) const;

 private:
  void spread(std::size_t axis, std::int32_t distance);

  const Sea& sea_;
  std::vector<NearbyLand> nearby_;
};

}  // namespace wayside::water
