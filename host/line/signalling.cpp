#include <wayside/line.hpp>

#include "line/rail_path.hpp"

namespace wayside {

namespace line {

namespace {

/// Seconds before a departure at which its signal clears, as in openBVE.
constexpr double clearing_lead = 15;

double clearing_time(const Station& station) {
  if (station.departure) return *station.departure - clearing_lead;
  if (station.onward != Onward::proceed) return Box::unbounded;
  return station.arrival.value_or(-Box::unbounded);
}

}  // namespace

struct Holding {
  /// A section that a station holds until the front of the train and the clock have both come so far.
  struct Hold {
    std::uint32_t section = 0;
    double position = 0;
    double time = 0;
  };

  Railway railway;
  std::vector<double> section_starts{};
  std::vector<Hold> holds{};
  std::vector<std::uint32_t> blocked{};
  std::vector<std::uint32_t> aspects{};
  std::vector<std::uint32_t> blocked_for_aspects{};  // They seldom change, and are slow to work out on a long line.

  [[nodiscard]] std::uint32_t section_at(double position) const {
    const auto after = std::ranges::upper_bound(section_starts, position) - section_starts.begin();
    return static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(after - 1, 0));
  }
};

}  // namespace line

Signalling::Signalling(const Railway& railway, std::uint32_t cars)
    : holding_(std::make_unique<line::Holding>(line::Holding{railway})) {
  std::vector<double>& starts = holding_->section_starts;
  for (const Section& section : railway.sections()) starts.push_back(section.track_position);
  if (starts.empty()) return;

  const RecordList<Station> stations = railway.stations();
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const Station station = stations[i];
    const Stop* stop = station.stop_for(cars);
    if (!station.holds_signal || stop == nullptr) continue;
    const auto next = std::lower_bound(starts.begin() + 1, starts.end(), stop->position);
    if (next == starts.end() || (i + 1 < stations.size() && *next >= stations[i + 1].track_position)) continue;
    holding_->holds.push_back({static_cast<std::uint32_t>(next - starts.begin()), stop->position - stop->back_tolerance,
                               line::clearing_time(station)});
  }
}

Signalling::Signalling(Signalling&& other) noexcept = default;
Signalling& Signalling::operator=(Signalling&& other) noexcept = default;
Signalling::~Signalling() = default;

std::span<const std::uint32_t> Signalling::aspects(double front, double rear, double time,
                                                   std::span<const std::uint32_t> blocked) {
  line::require_finite(front, "the front of a train");
  line::require_finite(rear, "the rear of a train");
  line::require_finite(time, "the time");
  line::Holding& own = *holding_;
  own.blocked.assign(blocked.begin(), blocked.end());
  const std::uint32_t last = own.section_at(std::max(front, rear));
  for (std::uint32_t i = own.section_at(std::min(front, rear)); i <= last; ++i) own.blocked.push_back(i);
  for (const line::Holding::Hold& hold : own.holds) {
    if (front < hold.position || time < hold.time) own.blocked.push_back(hold.section);
  }
  if (own.blocked != own.blocked_for_aspects) {
    own.railway.aspects(own.blocked, own.aspects);
    own.blocked_for_aspects = own.blocked;
  }
  return own.aspects;
}

}  // namespace wayside
