// A range of numbers, both ends included. It starts empty.
#pragma once

#include <algorithm>
#include <cstdint>

#include <wayside/math.hpp>

namespace wayside::tube {

struct Interval {
  double low = Box::unbounded;
  double high = -Box::unbounded;

  [[nodiscard]] bool empty() const { return !(low <= high); }
  /// What it has in common with another.
  [[nodiscard]] Interval within(const Interval& other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  [[nodiscard]] Interval widened(double by) const { return {low - by, high + by}; }
  void add(double value) { *this = {std::min(low, value), std::max(high, value)}; }
  /// Keeps the values of t for which `start + rate * t` is in `bounds`.
  void narrow(double start, double rate, const Interval& bounds) {
    if (std::abs(rate) < 1e-12) {
      if (start < bounds.low || start > bounds.high) *this = {};
      return;
    }
    const double a = (bounds.low - start) / rate;
    const double b = (bounds.high - start) / rate;
    *this = {std::max(low, std::min(a, b)), std::min(high, std::max(a, b))};
  }
  /// Visits the whole numbers in it, from 0 to `most`.
  template <class Visit>
  void for_each_whole(double most, Visit visit) const {
    const double from = std::clamp(low, 0.0, most + 1);
    const double to = std::min(high, most);
    const auto below = static_cast<std::int64_t>(from);
    for (auto i = static_cast<double>(below) < from ? below + 1 : below; static_cast<double>(i) <= to; ++i) {
      visit(static_cast<double>(i));
    }
  }
};

}  // namespace wayside::tube
