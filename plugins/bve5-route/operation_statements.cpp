// Stations, sections, signals, beacons, limits and other trains.
#include <wayside/sdk/bve/signal_head.hpp>

#include "map.hpp"

namespace bve5 {

namespace {

constexpr double kilometres_an_hour = 1 / 3.6;

void put_station(Map& map, const Arguments& given) {
  constexpr double approach = 200;  // In metres, from where a station starts to its stop.
  const StationRow* row = map.find(map.lists.stations, given);
  if (row == nullptr) return;
  Station station = row->station;
  station.track_position = std::max(given.distance() - approach, std::min(given.distance(), 0.0));
  station.stops = {{given.distance(), std::abs(given.number(1, 5)), std::abs(given.number(2, 5))}};
  const double door = given.number(0);
  station.doors = door < 0 ? Doors::left : Doors::right;
  if (door == 0) station.doors = Doors::none;
  const auto sound = [&](const std::string& key) {
    const Reference* found = map.lists.sounds.find(key, map.sources, row->place);
    return found != nullptr ? *found : Reference();
  };
  station.arrival_sound = sound(row->arrival_sound);
  station.departure_sound = sound(row->departure_sound);
  if (map.railway.stations.empty()) map.railway.service.start_time = row->start_time;
  map.railway.stations.push_back(std::move(station));
}

void begin_section(Map& map, const Arguments& given) {
  if (given.size() == 0) return given.error("it needs at least one aspect; skipped");
  Section section{given.distance()};
  for (std::size_t i = 0; i < given.size(); ++i) section.aspects.push_back(given.index(i));
  // The track before the first boundary has no aspects of its own, and only the map's aspects have a known meaning.
  if (map.railway.sections.size() == 1) map.railway.sections.front().aspects = section.aspects;
  map.railway.sections.push_back(std::move(section));
}

void set_aspect_speeds(Map& map, const Arguments& given) {
  map.railway.aspect_speeds.clear();
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given.has(i))
      map.railway.aspect_speeds.push_back({static_cast<double>(i), given.amount(i) * kilometres_an_hour});
  }
}

/// Counts on from the section that began last. At one distance, the order of the text decides which that is.
std::int64_t section_ahead(const Map& map, std::int32_t ahead) { return std::ssize(map.railway.sections) - 1 + ahead; }

Reference make_head(Map& map, const SignalRow& row) {
  std::vector<sdk::bve::Looks> layers;
  std::string source;
  for (const SignalRow::Keys& keys : row.layers) {
    // Where the head changes, a glow that the list leaves out goes dark.
    sdk::bve::Looks looks = layers.empty() ? sdk::bve::Looks() : layers.front();
    for (auto& [aspect, object] : looks) object = {};
    for (std::uint32_t aspect = 0; aspect < keys.by_aspect.size(); ++aspect) {
      const Reference* model = map.lists.structures.find(keys.by_aspect[aspect], map.sources, keys.place);
      if (model == nullptr || !*model) continue;
      if (const auto object = map.host.resolve<Object>(*model)) {
        looks[aspect] = *object;
        if (source.empty()) source = model->source();
      } else {
        map.sources.report_file(keys.place, object.error(), file_name(model->source()), "that aspect is left out");
      }
    }
    if (!looks.empty()) layers.push_back(std::move(looks));
  }
  if (layers.empty()) return {};
  return *make_reference(map.host, sdk::bve::animated_head(map.host, layers, source), source);
}

void put_signal(Map& map, const Arguments& given) {
  SignalRow* row = map.find(map.lists.signals, given);
  if (row == nullptr) return;
  if (!row->model) row->model = make_head(map, *row);
  map.signal_sections.push_back({section_ahead(map, given.integer(0)), given.place()});
  const Stance stance = read_stance(map, given, 1);
  stance.track->use(given.distance(), given.distance());
  if (*row->model) map.scenery.items.push_back({*row->model, stance, given.distance(), map.railway.signals.size()});
  map.railway.signals.push_back({given.distance(), transform_at(map.tracks, stance, given.distance()).origin});
}

void put_beacon(Map& map, const Arguments& given) {
  Beacon beacon{given.integer(0), given.integer(2)};
  const std::int32_t ahead = given.integer(1);
  if (ahead >= 0) beacon.section = static_cast<std::uint32_t>(section_ahead(map, ahead));
  map.add_event(given, EventKind::beacon, map.railway.beacons.size());
  map.railway.beacons.push_back(beacon);
}

void begin_limit(Map& map, const Arguments& given) {
  map.add_event(given, EventKind::speed_limit, 0, given.amount(0) * kilometres_an_hour);
}

void end_limit(Map& map, const Arguments& given) { map.add_event(given, EventKind::speed_limit); }

void preceding_train(Map& map, const Arguments& given) {
  const auto time = parse_time(given.text(0));
  if (!time) return given.error(sdk::quote(given.text(0)) + " is not a time such as '13:05:30'; skipped");
  map.add_event(given, EventKind::preceding_train, 0, *time);
}

/// A railway has no place for the trains on other tracks, but a missing file is still worth knowing of.
template <std::size_t File>
void add_train(Map& map, const Arguments& given) {
  const auto file = sdk::bve::find_in(map.host, map.folder, given.text(File));
  if (!file) given.warn(sdk::bve::explain(file.error(), given.text(File)));
}

void move_train(Map& /*map*/, const Arguments& /*given*/) {}

constexpr std::array operation_table{StatementSpec{"Station[].Put", put_station, 3},
                                     StatementSpec{"Section.Begin", begin_section, StatementSpec::any},
                                     StatementSpec{"Section.BeginNew", begin_section, StatementSpec::any},
                                     StatementSpec{"Section.SetSpeedLimit", set_aspect_speeds, StatementSpec::any},
                                     StatementSpec{"Signal.SpeedLimit", set_aspect_speeds, StatementSpec::any},
                                     StatementSpec{"SpeedLimit.SetSignal", set_aspect_speeds, StatementSpec::any},
                                     StatementSpec{"Signal[].Put", put_signal, 10},
                                     StatementSpec{"Beacon.Put", put_beacon, 3},
                                     StatementSpec{"SpeedLimit.Begin", begin_limit, 1},
                                     StatementSpec{"SpeedLimit.End", end_limit, 0},
                                     StatementSpec{"PreTrain.Pass", preceding_train, 1},
                                     StatementSpec{"Train.Add", add_train<1>, 4},
                                     StatementSpec{"Train[].Load", add_train<0>, 3},
                                     StatementSpec{"Train[].Enable", move_train, 1},
                                     StatementSpec{"Train[].Stop", move_train, 4},
                                     StatementSpec{"Train[].SetTrack", move_train, 2}};

}  // namespace

std::span<const StatementSpec> operation_statements() { return operation_table; }

void start_operation(Map& map, double first_distance) {
  map.railway.sections = {{first_distance, {0, 4}}};
  map.railway.aspect_speeds = {
      {0, 0}, {1, 25 * kilometres_an_hour}, {2, 55 * kilometres_an_hour}, {3, 75 * kilometres_an_hour}};
}

void finish_operation(Map& map) {
  if (!map.railway.stations.empty()) map.railway.stations.back().onward = Onward::terminate;
  const std::int64_t last = section_ahead(map, 0);
  for (Beacon& each : map.railway.beacons) {
    if (each.section > last) each.section.reset();
  }
  for (std::size_t i = 0; i < map.railway.signals.size(); ++i) {
    const auto [wanted, place] = map.signal_sections[i];
    const std::int64_t section = std::clamp<std::int64_t>(wanted, 0, last);
    if (section != wanted)
      map.sources.warn(place, "this signal's section does not exist, so it shows the nearest one's");
    map.railway.signals[i].section = static_cast<std::uint32_t>(section);
  }
}

}  // namespace bve5
