// Finding what is near a place, among many numbered things in plan.
#pragma once

#include "site.hpp"

namespace wayside::paving {

class Buckets {
 public:
  /// `side` is that of a bucket, in metres.
  explicit Buckets(double side) : side_(side) {}

  /// Files `item` under the line from `from` to `to`, and `reach` along each axis around it.
  void add(std::uint32_t item, Vec2d from, Vec2d to, Vec2d reach);
  void add(std::uint32_t item, const Box& box) {
    if (!box.empty()) add(item, plan(box.center()), plan(box.center()), plan(box.size()) / 2.0);
  }
  /// Call it after the last `add`.
  void close() { std::sort(entries_.begin(), entries_.end()); }

  /// How many pairs of items share a bucket, without the first `usual` partners of each item.
  [[nodiscard]] std::uint64_t pairs_beyond(std::size_t usual) const;
  /// Once each and in rising order, all that is within `reach` of a line along each axis, and perhaps more.
  [[nodiscard]] std::vector<std::uint32_t> find(Vec2d from, Vec2d to, Vec2d reach) const;
  [[nodiscard]] std::vector<std::uint32_t> find(const Box& box) const {
    if (box.empty()) return {};
    return find(plan(box.center()), plan(box.center()), plan(box.size()) / 2.0);
  }

 private:
  struct Entry {
    std::int32_t row, column;
    std::uint32_t item;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  template <class Visit>
  void each_box(Vec2d from, Vec2d to, Vec2d reach, const Visit& visit) const;

  double side_;
  std::vector<Entry> entries_;
};

}  // namespace wayside::paving
