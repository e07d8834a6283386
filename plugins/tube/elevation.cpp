// Gives heights to a line in plan. The lowest profile that holds the grade is a row of cones over what must be cleared,
// and a string that is pulled taut just above it has few bends and is no steeper.
#include "airspace.hpp"

namespace wayside::tube {
namespace {

/// The part of the grade that the profile uses. The rest is for the last, exact lift off the ground.
constexpr double usable_grade = 0.98;

struct Post {
  Station station;
  bool is_ring = false;  // The plan needs one here, whatever the heights are.
  double distance = 0;   // In plan, from the start.
  double ground = 0;     // The floor over the ground alone.
  Interval past_ways{-Box::unbounded, Box::unbounded};
};

/// The plan's own stations, each with its tangent, and more along its straights.
std::vector<Post> posts_along(std::span<const Station> plan, const Airspace& airspace) {
  std::vector<Post> posts;
  for (std::size_t i = 0; i + 1 < plan.size(); ++i) {
    const Vec3d way = plan[i + 1].point - plan[i].point;
    Station own = plan[i];
    if (own.tangent == Vec3d()) own.tangent = unit(unit(own.point - plan[i - 1].point) + unit(way));
    posts.push_back({own, true});
    const int parts = own.turning ? 1 : static_cast<int>(std::ceil(length(way) / airspace.spacing()));
    for (int part = 1; part < parts; ++part) posts.push_back({{own.point + way * (1.0 * part / parts), unit(way)}});
  }
  posts.push_back({plan.back(), true});

  for (std::size_t i = 0; i < posts.size(); ++i) {
    Post& post = posts[i];
    const Vec2d at = plan_of(post.station.point);
    post.ground = airspace.floor(at, plan_of(post.station.tangent));
    if (i == 0) continue;
    Post& before = posts[i - 1];
    if (std::isnan(post.ground)) post.ground = before.ground;
    // A turn straight back has all its stations in one place.
    post.distance = before.distance + std::max(length(at - plan_of(before.station.point)), 1e-6);
    post.past_ways = airspace.past_ways(plan_of(before.station.point), at, std::max(before.ground, post.ground));
    before.past_ways = before.past_ways.within(post.past_ways);
  }
  return posts;
}

/// Raises as little as it must for no slope to pass `grade`.
void hold_grade(std::span<double> heights, std::span<const double> distances, double grade) {
  const auto drop = [&](std::size_t i) { return grade * (distances[i] - distances[i - 1]); };
  for (std::size_t i = 1; i < heights.size(); ++i) heights[i] = std::max(heights[i], heights[i - 1] - drop(i));
  for (std::size_t i = heights.size(); i-- > 1;) heights[i - 1] = std::max(heights[i - 1], heights[i] - drop(i));
}

/// The shortest line from the first gate to the last, whose own have no width. It marks where that bends.
std::vector<double> pull_through(std::span<const Interval> gates, std::span<const double> distances,
                                 std::vector<bool>& bends) {
  std::vector<double> heights(gates.size(), gates.front().low);
  for (std::size_t from = 0; from + 1 < gates.size();) {
    Interval slopes{-Box::unbounded, Box::unbounded};
    std::size_t on_floor = from;
    std::size_t on_ceiling = from;
    bool rests = true;
    for (std::size_t i = from + 1; i < gates.size(); ++i) {
      const double run = distances[i] - distances[from];
      const Interval own{(gates[i].low - heights[from]) / run, (gates[i].high - heights[from]) / run};
      rests = own.low <= slopes.high;
      if (own.within(slopes).empty()) break;
      if (own.low >= slopes.low - 1e-9) on_floor = i;
      if (own.high <= slopes.high + 1e-9) on_ceiling = i;
      slopes = slopes.within(own);
    }
    const std::size_t to = rests ? on_floor : on_ceiling;
    const double height = rests ? gates[to].low : gates[to].high;
    for (std::size_t i = from + 1; i <= to; ++i) {
      heights[i] =
          std::lerp(heights[from], height, (distances[i] - distances[from]) / (distances[to] - distances[from]));
    }
    bends[to] = true;
    from = to;
  }
  return heights;
}

class Elevation {
 public:
  Elevation(std::span<const Station> plan, const End& start, const End& goal, const Airspace& airspace)
      : airspace_(airspace),
        posts_(posts_along(plan, airspace)),
        doors_{airspace.door(start, plan_of(plan.front().tangent)), airspace.door(goal, plan_of(plan.back().tangent))} {
    distances_.reserve(posts_.size());
    for (const Post& post : posts_) distances_.push_back(post.distance);
  }

  /// `margin` is kept above the ground, except at the ends.
  [[nodiscard]] std::vector<Station> stations(double margin) const {
    std::vector<bool> bends(posts_.size());
    const std::vector<double> heights = pull_through(gates(margin), distances_, bends);
    // A lift moves both ends of a span, so that of a fixed end is kept short.
    if (fixed(0)) bends[1] = true;
    if (fixed(1)) bends[posts_.size() - 2] = true;

    std::vector<Station> stations;
    for (std::size_t i = 0; i < posts_.size(); ++i) {
      if (!posts_[i].is_ring && !bends[i]) continue;
      Station& station = stations.emplace_back(posts_[i].station);
      station.point.y = heights[i];
      station.tangent = unit(station.tangent + Vec3d{0, slope_around(i, heights), 0});
    }
    return stations;
  }

 private:
  [[nodiscard]] bool fixed(std::size_t end) const { return doors_[end].low == doors_[end].high; }

  [[nodiscard]] std::vector<Interval> gates(double margin) const {
    const double grade = usable_grade * airspace_.grid().max_grade();
    std::vector<double> floors(posts_.size());
    for (std::size_t i = 0; i < posts_.size(); ++i) {
      const Post& post = posts_[i];
      const std::array climbs{doors_[0].high + grade * post.distance,
                              doors_[1].high + grade * (distances_.back() - post.distance)};
      // No way lifts an end out of its door, and no margin does where that is fixed.
      floors[i] = std::max(post.ground + margin, std::min({post.past_ways.low, climbs[0], climbs[1]}));
      for (const std::size_t end : {0U, 1U}) {
        if (fixed(end)) floors[i] = std::min(floors[i], climbs[end]);
      }
    }
    floors.front() = std::max(floors.front(), doors_[0].low);
    floors.back() = std::max(floors.back(), doors_[1].low);
    hold_grade(floors, distances_, grade);

    std::vector<Interval> gates(posts_.size());
    for (std::size_t i = 0; i < posts_.size(); ++i) {
      const double play = i == 0 || i + 1 == posts_.size() ? 0 : airspace_.style().profile.half_height;
      gates[i] = {floors[i], std::clamp(posts_[i].past_ways.high, floors[i], floors[i] + play)};
    }
    return gates;
  }

  /// The mean over a stretch as long as the tube is high, or more, so that near rings lean alike and do not cross.
  [[nodiscard]] double slope_around(std::size_t post, std::span<const double> heights) const {
    const auto height_at = [&](double distance) {
      const auto i = static_cast<std::size_t>(std::lower_bound(distances_.begin() + 1, distances_.end() - 1, distance) -
                                              distances_.begin());
      return std::lerp(heights[i - 1], heights[i],
                       (distance - distances_[i - 1]) / (distances_[i] - distances_[i - 1]));
    };
    const double reach = 1.5 * airspace_.style().profile.half_height;
    const double from = std::max(distances_[post] - reach, 0.0);
    const double to = std::min(distances_[post] + reach, distances_.back());
    return (height_at(to) - height_at(from)) / (to - from);
  }

  const Airspace& airspace_;
  std::vector<Post> posts_;
  std::vector<double> distances_;
  std::array<Interval, 2> doors_;
};

/// Lifting one span off the ground may have made the next too steep.
void hold_grade(Sweep& sweep, double grade) {
  std::vector<double> heights;
  std::vector<double> distances;
  for (std::size_t i = 0; i < sweep.rings.size(); ++i) {
    heights.push_back(sweep.rings[i].center.y);
    distances.push_back(i == 0 ? 0
                               : distances.back() + length(plan_of(sweep.rings[i].center - sweep.rings[i - 1].center)));
  }
  hold_grade(heights, distances, grade);
  for (std::size_t i = 0; i < heights.size(); ++i) sweep.raise(i, heights[i] - sweep.rings[i].center.y);
}

}  // namespace

Sweep elevate(std::span<const Station> plan, const End& start, const End& goal, const Airspace& airspace,
              const std::function<void()>& pause) {
  const Elevation elevation(plan, start, goal, airspace);
  const Style& style = airspace.style();
  Sweep sweep;
  // The ground between the posts may lift an end that is fixed. With a margin over the posts it need not.
  for (const double margin : {0.0, 0.25, 1.0}) {
    sweep = carry(elevation.stations(margin * style.profile.half_height), style.profile);
    clear_ground(sweep, airspace.grid(), style.ground_gap, pause);
    hold_grade(sweep, airspace.grid().max_grade());
    if (meets(sweep.rings.front().center, start, airspace) && meets(sweep.rings.back().center, goal, airspace)) break;
  }
  return sweep;
}

}  // namespace wayside::tube
