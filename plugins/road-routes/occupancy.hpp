// Where roads lie already, so that another keeps clear of them.
#pragma once

#include <unordered_map>

#include "rules.hpp"

namespace wayside::routes {

class Occupancy {
 public:
  explicit Occupancy(double apart) : apart_(apart), per_metre_(1 / (6 * apart)) {}

  /// A point is listed in each square that it is near to, so that a query reads one.
  void add(const Station& station) {
    const Vec2d at = station.pose.at;
    for (std::int64_t z = square(at.y - apart_); z <= square(at.y + apart_); ++z) {
      for (std::int64_t x = square(at.x - apart_); x <= square(at.x + apart_); ++x) {
        squares_[key(x, z)].push_back({at, station.along});
      }
    }
  }

  /// Whether a point is too near to any station for whose Station::along `counts` is true.
  template <class Counts>
  [[nodiscard]] bool crowds(Vec2d point, const Counts& counts) const {
    if (squares_.empty()) return false;
    const auto found = squares_.find(key(square(point.x), square(point.y)));
    return found != squares_.end() && std::ranges::any_of(found->second, [&](const Entry& entry) {
             return dot(entry.at - point, entry.at - point) < apart_ * apart_ && counts(entry.along);
           });
  }
  [[nodiscard]] bool crowds(Vec2d point) const {
    return crowds(point, [](double /*along*/) { return true; });
  }

 private:
  struct Entry {
    Vec2d at;
    double along;
  };

  [[nodiscard]] std::int64_t square(double coordinate) const { return std::llround(coordinate * per_metre_); }
  static std::uint64_t key(std::int64_t x, std::int64_t z) {
    return static_cast<std::uint64_t>(x) * 1'000'003 + static_cast<std::uint64_t>(z);
  }

  double apart_, per_metre_;
  std::unordered_map<std::uint64_t, std::vector<Entry>> squares_;
};

/// Whether two stations of one road are too near, though they are not neighbours along it.
inline bool crowd_each_other(const Station& a, const Station& b, double apart) {
  return std::abs(a.along - b.along) > 2 * apart && dot(a.pose.at - b.pose.at, a.pose.at - b.pose.at) < apart * apart;
}

}  // namespace wayside::routes
