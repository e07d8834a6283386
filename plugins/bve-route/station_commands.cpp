// Stations and their stops.
#include <wayside/sdk/bve.hpp>

#include "route.hpp"
#include "stock.hpp"

namespace bve_route {

namespace {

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

/// What both forms of the command have. They differ in where `forced red; system` stand.
Station& add_station(Route& route, const Command& command, std::size_t forced_red, std::size_t departure_sound) {
  Station station{.name = std::string(command.text(0)), .track_position = command.position()};
  read_arrival(command, station);
  read_departure(command, station);
  station.holds_signal = command.integer(forced_red) == 1;
  const std::size_t system = forced_red + 1;
  const bool atc = command.is(system, "atc") || (!command.is(system, "ats") && command.choice(system, 0, 1) == 1);
  station.safety_system = atc ? "ATC" : "ATS";
  if (command.has(departure_sound)) {
    station.departure_sound = route.catalog.sound(command, command.text(departure_sound));
  }
  route.station_places.push_back(command.place());
  return route.railway.stations.emplace_back(std::move(station));
}

void short_station(Route& route, const Command& command) { add_station(route, command, 3, 5); }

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

void station(Route& route, const Command& command) {
  Station& added = add_station(route, command, 5, 10);
  added.pass_alarm = command.integer(3) == 1;
  constexpr std::array doors{Doors::left, Doors::right, Doors::both, Doors::none};
  added.doors = doors[static_cast<std::size_t>(command.side(4, Side::none).value_or(Side::both))];
  if (command.has(7)) added.arrival_sound = route.catalog.sound(command, command.text(7));
  added.dwell = std::max(command.number(8, added.dwell), 0.0);
  added.load = std::max(command.number(9, 100), 0.0) / 100;
  read_timetable(route, command, added);
}

void stop(Route& route, const Command& command) {
  if (route.railway.stations.empty()) return command.skip("no station comes before it");
  const auto tolerance = [&](std::size_t i) {
    const double metres = command.length(i, 5);
    if (metres <= 0) command.error("a tolerance must be above 0; 5 m is used");
    return metres > 0 ? metres : 5;
  };
  route.railway.stations.back().stops.push_back(
      {command.position(), tolerance(1), tolerance(2), static_cast<double>(std::max(command.integer(3), 0))});
  const auto side = command.side(0, Side::none);
  if (side != Side::left && side != Side::right) return;
  const Model post = route.catalog.built_in("stop", [&] { return stock::stop_post(route.host); });
  route.add_item(command, post, Transform::translation({side == Side::left ? -1.8 : 1.8, 0, 0}), Role::stock);
}

/// The station is kept, so that the stops after it do not join the one before.
void xml_station(Route& route, const Command& command) {
  command.warn("XML files are not read; the station is named after its file, and has no times");
  const std::string_view name = file_name(command.text(0));
  route.station_places.push_back(command.place());
  route.railway.stations.push_back({std::string(name.substr(0, name.rfind('.'))), command.position()});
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
    if (each.jump_to >= stations.size()) {
      route.problems.error(route.station_places[i], "the station to jump to must be from 0 to " +
                                                        std::to_string(stations.size() - 1) + "; trains go on instead");
      each.jump_to = 0;
      each.onward = Onward::proceed;
    }
  }
  if (!stations.empty() && stations.back().onward != Onward::jump) stations.back().onward = Onward::terminate;
}

}  // namespace bve_route
