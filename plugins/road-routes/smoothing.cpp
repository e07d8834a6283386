// Windows of every length slide along the line. Each is replaced by biarcs where those hold the rules and cost less.
#include "smoothing.hpp"

#include "profile.hpp"

namespace wayside::routes {

namespace {

class Smoother {
 public:
  Smoother(Ground& ground, const Settings& settings, const Occupancy& roads)
      : ground_(ground),
        settings_(settings),
        rules_(settings, for_smoothing),
        roads_(roads),
        profiler_(rules_),
        own_(settings.apart) {}

  /// With windows of `size` stations. A `shift` also tries moving their middles sideways, by that share of their
  /// length.
  void sweep(Line& line, std::size_t size, double shift) {
    if (!profiler_.fit(line)) return;
    own_ = Occupancy(settings_.apart);
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (i > 0) line[i].along = line[i - 1].along + length(line[i].pose.at - line[i - 1].pose.at);
      own_.add(line[i]);
    }
    done_.clear();
    first_ = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
      done_.push_back(line[i]);
      if (line[i].pinned) first_ = done_.size() - 1;
      if (line[i].way != Way::open) first_ = done_.size();
      const bool is_last = i + 1 == line.size();
      const bool stops = is_last || line[i + 1].way != Way::open;
      if (done_.size() < first_ + (stops ? 3 : size + 1)) continue;
      improve(is_last, shift);
      first_ += (done_.size() - first_) / 2;
    }
    std::swap(line, done_);
  }

 private:
  [[nodiscard]] std::span<const Station> window() const { return std::span(done_).subspan(first_); }

  void improve(bool is_last, double shift) {
    free_start_ = first_ == 0 && !done_.front().pinned;
    free_end_ = is_last;
    least_ = cost_of(window());
    const Pose from = window().front().pose;
    const Pose to = window().back().pose;
    const Pose middle = window()[window().size() / 2].pose;
    if (attempt({from, to}) || shift == 0) return;
    const Vec2d aside = right_of(middle.heading) * (shift * (window().back().along - window().front().along));
    const Vec2d heading = unit(middle.heading * 2.0 + unit(to.at - from.at), middle.heading);
    attempt({from, {middle.at + aside, middle.heading}, to}) ||
        attempt({from, {middle.at - aside, middle.heading}, to}) || attempt({from, {middle.at, heading}, to});
  }

  [[nodiscard]] double cost_of(std::span<const Station> line) const {
    double cost = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Station& station = line[i];
      const double run = length(station.pose.at - line[i - 1].pose.at);
      const double per_run = 1 / run;
      const double curvature = std::abs(cross(line[i - 1].pose.heading, station.pose.heading)) * per_run;
      const double grade = (station.height - line[i - 1].height) * per_run;
      const double offset = station.height - rules_.natural(station.spot);
      cost += run * station.spot.factor *
              (rules_.bend_cost(curvature) + rules_.open_cost(grade, offset, station.cross_slope()));
    }
    return cost;
  }

  /// Adds an arc to trial_, unless it breaks a rule.
  bool extend(Vec2d to) {
    const Arc arc(trial_.back().pose, to);
    if (!arc.fits(settings_.min_radius)) return false;
    const std::size_t steps = arc.steps(settings_.spacing);
    for (std::size_t step = 1; step <= steps; ++step) {
      Station station{arc.pose(step, steps)};
      station.spot = ground_.at(station.pose.at);
      const double run = length(station.pose.at - trial_.back().pose.at);
      station.along = trial_.back().along + run;
      turning_ += run * arc.curvature();
      band_ = band_.widened(rules_.grade() * run) & rules_.band(station);
      if (band_.empty() || station.along - trial_.front().along > least_) return false;
      trial_.push_back(station);
    }
    return true;
  }

  /// Replaces the window by biarcs through some poses, if that is better.
  bool attempt(std::vector<Pose> poses) {
    // At a place, the road may head any way.
    if (free_start_ && free_end_ && poses.size() == 2) poses[0].heading = unit(poses[1].at - poses[0].at);
    if (free_end_) poses.back() = Arc(poses[poses.size() - 2], poses.back().at).end();
    if (free_start_) poses[0] = Arc(poses[1].reversed(), poses[0].at).end().reversed();

    trial_.assign(1, window().front());
    trial_.front().pose = poses[0];
    trial_.front().pinned = !free_start_;
    band_ = rules_.band(trial_.front());
    turning_ = 0;
    for (std::size_t i = 1; i < poses.size(); ++i) {
      if (!extend(biarc_joint(poses[i - 1], poses[i])) || !extend(poses[i].at)) return false;
    }
    trial_.back().pose = poses.back();
    trial_.back().height = window().back().height;
    trial_.back().pinned = !free_end_;
    trial_.back().hold = window().back().hold;
    constexpr double least_gain = 0.01;
    if (!profiler_.fit(trial_) || !(cost_of(trial_) < least_ - least_gain) || !keeps_clear()) return false;

    trial_.front().pinned = window().front().pinned;
    trial_.back().pinned = false;
    for (const Station& station : trial_) own_.add(station);
    done_.resize(first_);
    done_.insert(done_.end(), trial_.begin(), trial_.end());
    return true;
  }

  /// Whether trial_ keeps clear of itself, the rest of the line and other roads. Its distances become the window's.
  bool keeps_clear() {
    constexpr double doubling_back = 3;  // Radians.
    for (std::size_t i = 0; i < trial_.size() && turning_ > doubling_back; ++i) {
      const auto crowds = [&](const Station& other) { return crowd_each_other(trial_[i], other, settings_.apart); };
      if (std::ranges::any_of(std::span(trial_).first(i), crowds)) return false;
    }
    const double from = window().front().along;
    const double to = window().back().along;
    const double scale = (to - from) / (trial_.back().along - from);
    trial_.back().along = to;
    for (Station& station : std::span(trial_).subspan(1, trial_.size() - 2)) {
      station.along = from + (station.along - from) * scale;
      const auto counts = [&](double along) {
        return (along < from || along > to) && std::abs(along - station.along) > 2 * settings_.apart;
      };
      if (roads_.crowds(station.pose.at) || own_.crowds(station.pose.at, counts)) return false;
    }
    return true;
  }

  Ground& ground_;
  const Settings& settings_;
  Rules rules_;
  const Occupancy& roads_;
  Profiler profiler_;
  Occupancy own_;

  Line done_;  // The line so far. The window is its end, from first_.
  std::size_t first_ = 0;
  bool free_start_ = false, free_end_ = false;
  double least_ = 0;  // The window's cost.

  Line trial_;
  Band band_;
  double turning_ = 0;
};

/// The search keeps some earthworks in reserve, and may have built a very short bridge or tunnel for lack of them.
void open_short_structures(const Rules& rules, Line& line) {
  Profiler profiler(rules);
  const auto is_open = [](const Station& station) { return station.way == Way::open; };
  for (auto first = line.begin(); (first = std::find_if_not(first, line.end(), is_open)) != line.end();) {
    const std::span inside(first, std::find_if(first, line.end(), is_open));
    const Way way = first->way;
    first += std::ssize(inside);
    if (length(inside.back().pose.at - inside.front().pose.at) > 2 * Rules::ends_length) continue;
    for (Station& station : inside) station.way = Way::open;
    if (profiler.fit(line)) continue;
    for (Station& station : inside) station.way = way;
  }
}

}  // namespace

void smooth(Progress& progress, Ground& ground, const Settings& settings, const Occupancy& roads, Line& line) {
  open_short_structures(Rules(settings, for_smoothing), line);
  Smoother smoother(ground, settings, roads);
  const auto sweep = [&](std::size_t size, double shift) {
    progress.report(Progress::smoothing);
    smoother.sweep(line, size, shift);
  };
  for (std::size_t size = 12; size < 2 * line.size(); size *= 2) sweep(size, 0);
  for (const std::size_t size : {128U, 80U, 52U, 34U, 22U}) sweep(size, 0.03);
  for (const std::size_t size : {14U, 28U, 60U, 40U, 18U, 10U}) sweep(size, 0);
  const Rules rules(settings, for_grading);
  open_short_structures(rules, line);
  if (!Profiler(rules).grade(line)) throw Failure(failed("a route's heights break the limits that it was planned for"));
}

}  // namespace wayside::routes
