// Stations and their stops.
#include <wayside/sdk/bve.hpp>

#include "route.hpp"
#include "station_file.hpp"
#include "stock.hpp"

namespace bve_route {

namespace {

/// In seconds.
constexpr double shortest_dwell = 5;
/// In metres. A train may stop this far short at a hidden station, since only the signal after it matters.
constexpr double hidden_stop_reach = 250;

/// Takes `letter` or `letter:` from the start of `text`.
bool take_code(std::string_view& text, char letter) {
  if (text.empty() || sdk::to_lower(text.front()) != letter) return false;
  const std::string_view rest = sdk::trim(text.substr(1));
  if (!rest.empty() && rest.front() != ':') return false;
  text = rest.substr(std::min<std::size_t>(rest.size(), 1));
  return true;
}

void read_arrival(const Command& command, Station& station) {
  std::string_view text = command.text(1);
  if (take_code(text, 'p') || take_code(text, 'l')) {
    station.calling = Calling::none;
  } else if (take_code(text, 'b')) {
    station.calling = Calling::others_only;
  } else if (take_code(text, 's')) {
    station.calling = Calling::player_only;
  } else if (take_code(text, 'd')) {
    station.hidden = true;
  }
  station.arrival = command.time(text);
}

void read_departure(const Command& command, Station& station) {
  std::string_view text = command.text(2);
  if (take_code(text, 't') || take_code(text, '=')) {
    station.onward = Onward::terminate;
  } else if (take_code(text, 'c')) {
    station.onward = Onward::change_ends;
  } else if (take_code(text, 'j')) {
    station.onward = Onward::jump;
    station.jump_to = static_cast<std::uint32_t>(sdk::bve::loose_integer(sdk::take_field(text, ':')).value_or(-1));
  }
  station.departure = command.time(text);
}

/// Route editors write 0 for no sound.
Reference station_sound(Route& route, const Command& command, std::string_view folder, std::size_t i) {
  return command.has(i) && command.text(i) != "0" ? route.catalog.sound(command, folder, command.text(i)) : Reference();
}

/// A station with no name where the player stops is named by its number. If no doors open there and it holds a
/// signal, it is there for signalling alone.
void name_if_unnamed(Station& station, std::size_t number) {
  if (!station.name.empty() || (station.calling != Calling::all && station.calling != Calling::player_only)) return;
  if (station.doors != Doors::none) {
    station.name = "Station " + std::to_string(number);
  } else if (station.holds_signal) {
    station.hidden = true;
  }
}

/// What both forms of the command have. They differ in where `forced red; system` stand.
Station& add_station(Route& route, const Command& command, std::size_t forced_red) {
  Station station{.name = std::string(command.text(0)), .track_position = command.position()};
  read_arrival(command, station);
  read_departure(command, station);
  station.holds_signal = command.integer(forced_red) == 1;
  const std::size_t system = forced_red + 1;
  const bool atc = command.is(system, "atc") || (!command.is(system, "ats") && command.choice(system, 0, 1) == 1);
  station.safety_system = atc ? "ATC" : "ATS";
  route.station_places.push_back(command.place());
  return route.railway.stations.emplace_back(std::move(station));
}

void short_station(Route& route, const Command& command) {
  Station& added = add_station(route, command, 3);
  added.departure_sound = station_sound(route, command, route.folders.sounds, 5);
  if (route.dialect == Dialect::rw && added.name.empty() && added.holds_signal) added.doors = Doors::none;
  name_if_unnamed(added, route.railway.stations.size());
}

void read_timetable(Route& route, const Command& command, Station& station) {
  constexpr std::size_t argument = 11;
  // The first station has timetable 0 unless it names another, and later ones keep the one before.
  const std::int32_t index = command.integer(argument, route.railway.stations.size() == 1 ? 0 : -1);
  if (index < 0) return;
  const auto find = [&](const std::map<std::uint32_t, Reference>& timetables) {
    const auto found = timetables.find(static_cast<std::uint32_t>(index));
    return found == timetables.end() ? Reference() : found->second;
  };
  station.timetable = find(route.declared.day_timetables);
  station.night_timetable = find(route.declared.night_timetables);
}

void add_full_station(Route& route, const Command& command, std::string_view sounds) {
  Station& added = add_station(route, command, 5);
  added.pass_alarm = command.integer(3) == 1;
  constexpr std::array doors{Doors::left, Doors::right, Doors::both, Doors::none};
  added.doors = doors[static_cast<std::size_t>(command.side(4, Side::none).value_or(Side::both))];
  added.arrival_sound = station_sound(route, command, sounds, 7);
  added.departure_sound = station_sound(route, command, sounds, 10);
  added.dwell = std::max(command.amount(8, added.dwell), shortest_dwell);
  added.load = command.amount(9, 100) / 100;
  name_if_unnamed(added, route.railway.stations.size());
  read_timetable(route, command, added);
}

void station(Route& route, const Command& command) { add_full_station(route, command, route.folders.sounds); }

void stop(Route& route, const Command& command) {
  if (route.railway.stations.empty()) return command.skip("no station comes before it");
  const auto tolerance = [&](std::size_t i) {
    const double metres = command.length(i, 5);
    if (metres <= 0) command.error("a tolerance must be above 0; 5 m is used");
    return metres > 0 ? metres : 5;
  };
  Station& latest = route.railway.stations.back();
  const auto cars = static_cast<double>(std::max(command.integer(3), 0));
  latest.stops.push_back(latest.hidden ? Stop{command.position(), hidden_stop_reach, 5, cars}
                                       : Stop{command.position(), tolerance(1), tolerance(2), cars});
  const std::int32_t side = command.post_side(0);
  if (side == 0) return;
  const Model post = route.catalog.built_in("stop", [&] { return stock::stop_post(route.host); });
  route.add_item(command, post, Transform::translation({1.8 * side, 0, 0}), Role::stock);
}

void xml_station(Route& route, const Command& command) {
  const auto entry = sdk::bve::find_in(route.host, route.folders.route, command.text(0));
  const Result<StationFile> file =
      entry ? read_station_file(route.host, route.problems, entry->path(), route.encoding) : entry.error();
  if (file.status() == Status::cancelled) throw Failure(file.error());
  if (file) {
    const Command spelt_out = command.with_arguments(file->place, station_elements, file->arguments);
    if (file->request_stop) spelt_out.warn("a request stop is read as an ordinary one");
    return add_full_station(route, spelt_out, folder_of(entry->path()));
  }
  // The station is kept, so that the stops after it do not join the one before.
  command.error(explain(file.error(), command.text(0)) + "; the station is named after it, and has no times");
  const std::string_view name = file_name(command.text(0));
  route.station_places.push_back(command.place());
  route.railway.stations.push_back({std::string(name.substr(0, name.rfind('.'))), command.position()});
}

/// Makes sure that a train can go on from station `i` in the way that it says.
void check_onward(Route& route, std::size_t i) {
  std::vector<Station>& stations = route.railway.stations;
  Station& from = stations[i];
  const Place place = route.station_places[i];
  if (from.jump_to >= stations.size()) {
    route.problems.error(place, "the station to jump to must be from 0 to " + std::to_string(stations.size() - 1) +
                                    "; this one is a terminus instead");
    from.jump_to = 0;
    from.onward = Onward::terminate;
  }
  if (i + 1 == stations.size()) {
    from.onward = Onward::terminate;
  } else if (i == 0 && from.onward != Onward::proceed) {
    route.problems.warn(place, "the run cannot end at its first station, so trains go on from it");
    from.onward = Onward::proceed;
  } else if (from.onward == Onward::change_ends || from.onward == Onward::jump) {
    Station& next = stations[from.onward == Onward::jump ? from.jump_to : i + 1];
    if (next.calling == Calling::all || next.stops.empty()) return;
    route.problems.warn(place,
                        "the run goes on from the station " + sdk::quote(next.name) + ", so all trains stop there");
    next.calling = Calling::all;
  }
}

constexpr std::array station_table{CommandSpec{"Track.Sta", station}, CommandSpec{"Track.Station", short_station},
                                   CommandSpec{"Track.StationXML", xml_station}, CommandSpec{"Track.Stop", stop},
                                   CommandSpec{"Track.StopPos", stop}};

}  // namespace

std::span<const CommandSpec> station_commands() { return station_table; }

void finish_stations(Route& route) {
  std::vector<Station>& stations = route.railway.stations;
  for (std::size_t i = 0; i < stations.size(); ++i) {
    Station& each = stations[i];
    if (each.stops.empty() && each.calling != Calling::none) {
      route.problems.warn(route.station_places[i],
                          "the station " + sdk::quote(each.name) + " has no Track.Stop, so all trains pass it");
      each.calling = Calling::none;
    }
    check_onward(route, i);
  }
}

}  // namespace bve_route
