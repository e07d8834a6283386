#include <wayside/railway.hpp>

#include "section.hpp"

namespace wayside::layers {

namespace {

void summarize(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const Railway railway(content);
  summary["stations"] = railway.stations().size();
  summary["sections"] = std::max<std::size_t>(railway.sections().size(), 1) - 1;
  summary["signals"] = railway.signals().size();
  summary["rails"] = railway.rails().size();
  summary["track_length"] = railway.end() - railway.start();
  summary["gauge"] = railway.gauge();
}

Json time_or_null(std::optional<double> seconds) { return seconds ? Json(*seconds) : Json(); }

void list_track(const Rail& rail, double step, Lists& lists) {
  lists.open("track");
  const auto add = [&](double along, Vec3d at) { lists.add({{"track_position", along}, {"position", point(at)}}); };
  if (step == 0) {
    for (const TrackSegment& segment : rail.segments()) add(segment.start, segment.origin);
    return;
  }
  constexpr double least_bytes_each = 48;
  lists.check_room(static_cast<std::uint64_t>(std::min((rail.end() - rail.start()) / step * least_bytes_each, 1e18)));
  const double first = std::ceil(rail.start() / step);
  for (std::uint64_t i = 0;; ++i) {
    const double along = (first + static_cast<double>(i)) * step;
    if (!(along <= rail.end())) break;
    add(along, rail.at(along).position);
  }
}

void list(const Content& content, const Listing& listing, Lists& lists) {
  const Railway railway(content);
  const Rail main = railway.rail(0);
  lists.open("stations");
  for (const Station& station : railway.stations()) {
    Json stops = Json::array();
    for (const Stop& stop : station.stops) stops.push_back(stop.position);
    lists.add({{"name", station.name},
               {"track_position", station.track_position},
               {"position", point(main.at(station.track_position).position)},
               {"arrival", time_or_null(station.arrival)},
               {"departure", time_or_null(station.departure)},
               {"stops", std::move(stops)}});
  }
  lists.open("signals");
  for (const Signal& signal : railway.signals()) {
    lists.add(
        {{"track_position", signal.track_position}, {"position", point(signal.position)}, {"section", signal.section}});
  }
  list_track(main, listing.track_step, lists);
}

}  // namespace

std::vector<Section> railway_sections() { return {{Railway::type_name, summarize, list}}; }

}  // namespace wayside::layers
