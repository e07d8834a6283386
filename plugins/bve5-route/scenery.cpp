#include "scenery.hpp"

#include <unordered_map>

#include <wayside/parallel.hpp>
#include <wayside/sdk/bve/measure.hpp>

namespace bve5 {

namespace {

std::uint64_t turns_of(const Repetition& repetition) {
  constexpr double rounding = 1e-6;  // In metres. A structure that falls on the end is not placed.
  const double length = *repetition.end - repetition.start - rounding;
  return static_cast<std::uint64_t>(std::clamp(std::ceil(length / repetition.interval), 0.0, 1e18));
}

/// One model in one stance, at even steps.
struct Series {
  const Reference& model;
  const Stance& stance;
  double start = 0;
  double step = 0;
  std::uint64_t count = 1;
  Role role = Role::scenery;
  std::uint32_t tag = 0;
  std::uint32_t model_number = 0;
  std::uint64_t first = 0;  ///< Among the placements.
};

std::vector<Series> series_of(const Scenery& scenery, std::span<const Signal> signals) {
  std::vector<Series> all;
  for (const Item& item : scenery.items) {
    Series& series = all.emplace_back(Series{item.model, item.stance, item.distance});
    if (!item.signal) continue;
    series.role = Role::signal;
    series.tag = signals[*item.signal].section;
  }
  for (const Repetition& each : scenery.repetitions) {
    const std::uint64_t turns = turns_of(each);
    const std::size_t keys = each.cycle.size();
    for (std::size_t key = 0; key < keys && key < turns; ++key) {
      if (!each.cycle[key]) continue;
      all.push_back({each.cycle[key], each.stance, each.start + static_cast<double>(key) * each.interval,
                     static_cast<double>(keys) * each.interval, (turns - key + keys - 1) / keys});
    }
  }
  return all;
}

/// The whole blocks that hold a distance, and a box in the track's frame there.
TrackRange range_of(const Box& box, double distance) {
  return {distance, std::floor((distance + std::min(box.min.z, 0.0)) / block_length) * block_length,
          (std::floor((distance + std::max(box.max.z, 0.0)) / block_length) + 1) * block_length};
}

}  // namespace

Transform transform_at(const Tracks& tracks, const Stance& stance, double distance) {
  return sdk::bve::to_wayside(tracks.frame(*stance.track, distance, stance.fit) * stance.local);
}

void check_room(v1::IHost& host, const Sources& sources, const Scenery& scenery) {
  std::uint64_t total = scenery.items.size();
  for (const Repetition& each : scenery.repetitions) {
    total += turns_of(each);
    host.check_limit(Limit::placements, total, "placements", sources.locate(each.place)).value();
  }
}

// The record's arrays are filled in place, since IHost::place would copy each placement twice, and on one thread.
void place_scenery(v1::IHost& host, const Tracks& tracks, const Scenery& scenery, std::span<const Signal> signals,
                   Builder& world) {
  std::vector<Series> all = series_of(scenery, signals);
  if (all.empty()) return;
  std::vector<Reference> models;
  std::unordered_map<const wayside_content*, std::uint32_t> numbers;
  std::uint64_t total = 0;
  for (Series& series : all) {
    const auto [known, added] = numbers.try_emplace(series.model.record(), static_cast<std::uint32_t>(models.size()));
    if (added) world.add("placed", models.emplace_back(series.model));
    series.model_number = known->second;
    series.first = std::exchange(total, total + series.count);
  }
  const std::vector<Box> boxes = sdk::bve::measure(host, models);

  host.progress(0.8, "placements").value();
  const auto links = world.allocate<std::array<std::uint32_t, 3>>("placed.link", total);
  const auto ranges = world.allocate<TrackRange>("placed.track", total);
  const auto transforms = world.allocate<Transform>("placed.transform", total);
  parallel_for(host, all.size(), [&](std::size_t index) {
    const Series& series = all[index];
    const Box box = series.stance.local.box(boxes[series.model_number]);
    for (std::uint64_t i = 0; i < series.count; ++i) {
      if (i % 65536 == 65535) host.check_cancelled().value();
      const double distance = series.start + static_cast<double>(i) * series.step;
      links[series.first + i] = {series.model_number, static_cast<std::uint32_t>(series.role), series.tag};
      ranges[series.first + i] = range_of(box, distance);
      transforms[series.first + i] = transform_at(tracks, series.stance, distance);
    }
  });
}

}  // namespace bve5
