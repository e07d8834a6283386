// Finding the segments of centre lines by their place, in a grid that stores only the cells in use.
#pragma once

#include "network.hpp"

namespace wayside::lanes {

class SegmentGrid {
 public:
  using Cell = std::array<std::int64_t, 2>;
  /// A segment that passes through a cell: that from a station of a stretch to the next.
  struct Entry {
    Cell cell{};
    std::uint32_t stretch = 0;
    std::uint32_t station = 0;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  /// Throws Failure if the roads are too crowded for the host's limits.
  SegmentGrid(v1::IHost& host, std::span<const Stretch> stretches);

  [[nodiscard]] Cell cell_at(Vec2d point) const;
  [[nodiscard]] std::span<const std::span<const Entry>> cells() const { return cells_; }
  /// Every segment within `reach` of a point, some that are a little further, and some twice.
  [[nodiscard]] std::vector<Entry> around(Vec2d point, double reach) const;
  /// Of the widest road.
  [[nodiscard]] double half_width() const { return half_width_; }

 private:
  void add_segment(Vec2d from, Vec2d to, Entry entry);

  double half_width_ = 0;
  double cell_size_ = 0;
  std::vector<Entry> entries_;  // Sorted.
  std::vector<std::span<const Entry>> cells_;
};

}  // namespace wayside::lanes
