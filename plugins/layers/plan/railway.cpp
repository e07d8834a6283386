#include <wayside/railway.hpp>
#include <wayside/sdk/number_text.hpp>

#include "painters.hpp"

namespace wayside::layers {

namespace {

/// A line of points for each stretch over which a rail runs without a break, up to the line's `end`.
std::vector<std::vector<Vec3d>> stretches(const Rail& rail, double end) {
  constexpr double step_radians = 0.03;
  constexpr double touching = 0.05;
  std::vector<std::vector<Vec3d>> lines;
  const TrackSegment* last = nullptr;
  for (const TrackSegment& segment : rail.segments()) {
    if (last != nullptr && segment.start >= end) break;
    if (last == nullptr || length(lines.back().back() - segment.origin) > touching) {
      lines.push_back({segment.origin});
    } else if (last->turn == 0 && segment.turn == 0 && std::abs(last->heading - segment.heading) < 1e-9) {
      lines.back().pop_back();
    }
    const int steps = 1 + static_cast<int>(std::min(std::abs(segment.turn) / step_radians, 255.0));
    for (int i = 1; i <= steps; ++i) {
      lines.back().push_back(
          track_point(segment, segment.start + (segment.end - segment.start) * i / steps, 1).position);
    }
    last = &segment;
  }
  return lines;
}

/// Where trains stop, or else where the station starts.
Vec3d station_point(const Rail& main, const Station& station) {
  return main.at(station.stops.empty() ? station.track_position : station.stops.back().position).position;
}

Box railway_extent(v1::IHost& host, const Content& layer) {
  const Railway railway(layer);
  Box box;
  for (const Rail& rail : railway.rails()) {
    host.check_cancelled().value();
    for (const auto& line : stretches(rail, railway.end())) {
      for (const Vec3d& point : line) box.add(point);
    }
  }
  for (const Signal& signal : railway.signals()) box.add(signal.position);
  return box;
}

void draw_distances(const Railway& railway, Sheet& sheet) {
  constexpr int most_marks = 40;
  const Rail main = railway.rail(0);
  const double step =
      sdk::round_number_within(std::max(250 / sheet.pixels_per_metre(), (railway.end() - main.start()) / 16));
  sheet.group("distances", {.fill = "#6b747d", .radius = 2.2});
  for (int i = 0; i <= most_marks; ++i) {
    const double position = (std::ceil(main.start() / step) + i) * step;
    if (!(position <= railway.end())) break;
    sheet.mark(main.at(position).position);
    sheet.label(main.at(position).position, sdk::distance_text(position), Rank::minor);
  }
}

void draw_railway(v1::IHost& host, const Content& layer, Sheet& sheet) {
  const Railway railway(layer);
  const Rail main = railway.rail(0);
  sheet.group("other-rails", {"#8d9aa8", 1}, "Other track");
  for (const Rail& rail : railway.rails()) {
    host.check_cancelled().value();
    if (rail.number() == 0) continue;
    for (const auto& line : stretches(rail, railway.end())) sheet.line(line);
  }
  sheet.group("main-rail", {"#1f4e8c", 2}, "Driven track");
  for (const auto& line : stretches(main, railway.end())) sheet.line(line);
  draw_distances(railway, sheet);

  sheet.group("stations", {"#1d2733", 1.6, "#ffffff", 5}, "Station");
  for (const Station& station : railway.stations()) {
    // One with no name that no train calls at is there only to hold a signal.
    if (station.hidden || (station.name.empty() && station.calling == Calling::none)) continue;
    sheet.mark(station_point(main, station), station.name);
    sheet.label(station_point(main, station), station.name, Rank::major);
  }
  sheet.group("signals", {"#ffffff", 0.6, "#d1342b", 2.6}, "Signal");
  for (const Signal& signal : railway.signals()) {
    sheet.mark(signal.position, "Signal at " + sdk::distance_text(signal.track_position));
  }
}

}  // namespace

Painter railway_painter() { return {Railway::type_name, railway_extent, draw_railway}; }

}  // namespace wayside::layers
