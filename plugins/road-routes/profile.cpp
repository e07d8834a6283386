#include "profile.hpp"

namespace wayside::routes {

namespace {

double run_to(std::span<const Station> line, std::size_t i) { return length(line[i].pose.at - line[i - 1].pose.at); }

/// Narrows each band to what the others can reach. Both bounds then keep to the grade by themselves.
void tighten(std::vector<Band>& bands, const std::vector<double>& rises) {
  for (std::size_t i = 1; i < bands.size(); ++i) bands[i] = bands[i] & bands[i - 1].widened(rises[i]);
  for (std::size_t i = bands.size() - 1; i > 0; --i) bands[i - 1] = bands[i - 1] & bands[i].widened(rises[i]);
}

}  // namespace

// Where the targets are too steep, their bounds cross, and the middle of the two balances cut against fill. The median
// of three lines that keep to the grade keeps to it too.
bool Profiler::solve(std::span<Station> line) {
  constexpr double rounding = 1e-9;
  rises_.assign(line.size(), 0);
  limits_.resize(line.size());
  for (std::size_t i = 0; i < line.size(); ++i) {
    limits_[i] = rules_.band(line[i]);
    if (i > 0) rises_[i] = run_to(line, i) * rules_.grade(std::max(line[i - 1].way, line[i].way));
  }
  tighten(limits_, rises_);
  if (std::ranges::any_of(limits_, [](Band band) { return band.widened(rounding).empty(); })) return false;
  tighten(targets_, rises_);
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!line[i].pinned) line[i].height = limits_[i].nearest((targets_[i].low + targets_[i].high) / 2);
  }
  return true;
}

bool Profiler::fit(std::span<Station> line) {
  targets_.clear();
  for (const Station& station : line) {
    const double natural = rules_.natural(station.spot);
    targets_.push_back(station.way == Way::open ? Band{natural, natural} : Band());
  }
  return solve(line);
}

bool Profiler::grade(std::span<Station> line) {
  if (!fit(line)) return false;
  round_off(line);
  // Rounding off works on a few stations at a time, and would take long to straighten a tunnel.
  targets_.clear();
  for (const Station& station : line) targets_.push_back({station.height, station.height});
  for (std::size_t from = 0, to = 1; to < line.size(); from = to++) {
    while (line[to].way != Way::open) ++to;
    for (std::size_t i = from + 1; i < to; ++i) {
      const double share = static_cast<double>(i - from) / static_cast<double>(to - from);
      targets_[i].low = targets_[i].high = line[from].height + (line[to].height - line[from].height) * share;
    }
  }
  if (std::ranges::all_of(line, [](const Station& station) { return station.way == Way::open; })) return true;
  solve(line);
  round_off(line);
  return true;
}

// Over-relaxation on the squares of the earthworks, the grade and the change of grade. Each step stays within what its
// neighbours allow, so the heights hold the rules at all times.
void Profiler::round_off(std::span<Station> line) const {
  constexpr int sweeps = 100;
  constexpr double relaxation = 1.7;
  constexpr double evening = 25;   // Bumps shorter than about this many metres are evened out.
  constexpr double rounding = 22;  // Likewise for the length of vertical curves.
  constexpr double at_ends = 20;   // A road should end on the ground.
  const std::size_t count = line.size();
  // These have two spare entries at each end, which weigh nothing. Station i is entry i + 2.
  std::vector<double> per_run(count + 4);
  std::vector<double> grades(count + 4);
  std::vector<double> stiffness(count + 4);
  std::vector<double> pull(count);
  std::vector<double> inverse(count);
  for (std::size_t i = 1; i < count; ++i) {
    per_run[i + 2] = 1 / run_to(line, i);
    grades[i + 2] = (line[i].height - line[i - 1].height) * per_run[i + 2];
    if (i + 1 < count)
      stiffness[i + 2] = 2 * rounding * rounding * rounding * rounding / (run_to(line, i) + run_to(line, i + 1));
  }
  for (std::size_t i = 0, k = 2; i < count; ++i, ++k) {
    const double before = per_run[k];
    const double after = per_run[k + 1];
    if (line[i].way == Way::open)
      pull[i] = before > 0 && after > 0 ? (1 / before + 1 / after) / 2 : at_ends / (before + after);
    inverse[i] = relaxation / (pull[i] + evening * evening * (before + after) + stiffness[k - 1] * before * before +
                               stiffness[k] * (before + after) * (before + after) + stiffness[k + 1] * after * after);
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 0, k = 2; i < count; ++i, ++k) {
      Station& station = line[i];
      if (station.pinned) continue;
      const double before = per_run[k];
      const double after = per_run[k + 1];
      const double slope = pull[i] * (station.height - rules_.natural(station.spot)) +
                           evening * evening * (grades[k] - grades[k + 1]) +
                           stiffness[k - 1] * (grades[k] - grades[k - 1]) * before -
                           stiffness[k] * (grades[k + 1] - grades[k]) * (before + after) +
                           stiffness[k + 1] * (grades[k + 2] - grades[k + 1]) * after;
      Band allowed = limits_[i];
      if (i > 0) allowed = allowed & Band{line[i - 1].height, line[i - 1].height}.widened(rises_[i]);
      if (i + 1 < count) allowed = allowed & Band{line[i + 1].height, line[i + 1].height}.widened(rises_[i + 1]);
      const double change = allowed.nearest(station.height - slope * inverse[i]) - station.height;
      station.height += change;
      grades[k] += change * before;
      grades[k + 1] -= change * after;
    }
  }
}

}  // namespace wayside::routes
