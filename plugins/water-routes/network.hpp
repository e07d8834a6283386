// The routes chosen so far, and which pairs of territories still want one.
#pragma once

#include <wayside/ihost.hpp>

#include "sea.hpp"

namespace wayside::water {

class Network {
 public:
  /// `max_hops` is 0 for no shortcuts.
  Network(const TerritoryMap& map, MapWrap wrap, std::uint32_t max_hops);

  [[nodiscard]] const Sea& sea() const { return sea_; }
  [[nodiscard]] std::size_t continent_count() const { return continent_count_; }
  /// One territory that stands for the whole continent, until that is joined to another.
  [[nodiscard]] std::uint32_t continent(std::uint32_t territory) const { return continent_[territory]; }

  /// Finds the territories within `max_hops` of one, for is_far. Gives their number, itself included.
  std::size_t look_from(std::uint32_t territory);
  [[nodiscard]] bool is_far(std::uint32_t territory) const { return seen_in_[territory] != looks_; }
  /// A quick test that no pair is far. It may fail although none is.
  [[nodiscard]] bool is_plainly_within_reach() const;

  void add(const Course& course, Level level, bool locked = false);

  /// The result, with no meshes yet. It reports the continents and the pairs that are left over.
  WaterRoutesData finish(v1::IHost& host) &&;

 private:
  void join(std::uint32_t a, std::uint32_t b);
  void report_continents(v1::IHost& host) const;
  void report_far_pairs(v1::IHost& host);

  Sea sea_;
  TerritoryGraph graph_;
  WaterRoutesData data_;
  std::size_t continent_count_;
  std::vector<std::uint32_t> continent_;
  std::vector<std::vector<std::uint32_t>> members_;  // Of the continent that each territory stands for.
  std::uint64_t looks_ = 0;
  std::vector<std::uint64_t> seen_in_;  // The last look that reached each territory.
  std::vector<std::uint32_t> near_;
};

}  // namespace wayside::water
