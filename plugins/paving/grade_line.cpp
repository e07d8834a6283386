// Dynamic programming, exactly. The least cost up to a point is a convex, piecewise linear function of its height. It
// is kept as the heights where its slope changes, in one heap for each side of its minimum.
#include "grade_line.hpp"

#include <algorithm>
#include <queue>

namespace wayside::paving {

namespace {

/// One side of the minimum. The side above it holds negated heights, so that on both the nearest is the greatest.
class Flank {
 public:
  explicit Flank(double wall) { add(wall, 1e30); }

  [[nodiscard]] double nearest() const { return bends_.top().first - shift_; }
  void widen(double by) { shift_ += by; }
  void add(double height, double weight) { bends_.emplace(height + shift_, weight); }
  /// Hands the nearest bends, of this weight in all, to the other side.
  void give(double weight, Flank& other) {
    while (weight > 1e-9) {
      const auto [stored, own] = bends_.top();
      const double taken = std::min(own, weight);
      bends_.pop();
      if (own - taken > 1e-9) bends_.emplace(stored, own - taken);
      other.add(shift_ - stored, taken);
      weight -= taken;
    }
  }

 private:
  std::priority_queue<std::pair<double, double>> bends_;
  double shift_ = 0;
};

void straighten(std::span<const GradePoint> points, std::span<double> heights) {
  std::size_t from = 0;
  double room = 0;
  for (std::size_t to = 1; to < points.size(); ++to) {
    room += points[to].rise;
    if (points[to].weight == 0 && to + 1 < points.size()) continue;
    const double used = room > 0 ? (heights[to] - heights[from]) / room : 0;
    for (std::size_t i = from + 1; i < to; ++i) heights[i] = heights[i - 1] + used * points[i].rise;
    from = to;
    room = 0;
  }
}

}  // namespace

std::vector<double> grade_line(std::span<const GradePoint> points, double first, double last) {
  Flank below(first);
  Flank above(-first);
  std::vector<std::pair<double, double>> best(points.size());  // The heights of least cost, up to each point.
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const auto [target, weight, rise] = points[i];
    below.widen(rise);
    above.widen(rise);
    if (weight > 0) {
      below.add(target, weight);
      below.give(weight, above);
      above.add(-target, weight);
      above.give(weight, below);
    }
    best[i] = {below.nearest(), -above.nearest()};
  }
  std::vector<double> heights(points.size(), first);
  heights.back() = last;
  for (std::size_t i = points.size() - 2; i > 0; --i) {
    const double next = heights[i + 1];
    const double wanted = std::min(std::max(next, best[i].first), best[i].second);
    heights[i] = std::clamp(wanted, next - points[i + 1].rise, next + points[i + 1].rise);
  }
  straighten(points, heights);
  return heights;
}

}  // namespace wayside::paving
