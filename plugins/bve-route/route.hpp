// A route while its commands run.
#pragma once

#include "line.hpp"
#include "syntax.hpp"

namespace bve_route {

struct Route {
  Route(v1::IHost& caller, const Request& request)
      : host(caller),
        dialect(dialect_of(request.source)),
        encoding(request.parameters.text("encoding")),
        problems(caller),
        folders(find_folders(caller, request.parameters.texts("train_folders"))),
        catalog(caller, folders, request.parameters),
        line(caller, problems, catalog, declared, railway) {}

  v1::IHost& host;
  Dialect dialect;
  std::string encoding;
  Problems problems;
  Folders folders;
  Catalog catalog;
  Units units;
  Declarations declared;
  RailwayData railway;
  /// With their rails, which are not 0. In track order.
  std::vector<std::pair<TrackEvent, std::uint32_t>> side_events;
  Line line;

  /// Where each of these was made, for faults that only the whole route shows.
  std::vector<Place> station_places;
  std::vector<Place> signal_places;

  void add_event(const Command& command, EventKind kind, std::size_t index = 0, double value = 0) {
    railway.events.push_back({command.position(), kind, static_cast<std::uint32_t>(index), value});
  }
  void add_rail_event(const Command& command, std::uint32_t rail, EventKind kind, std::size_t index = 0,
                      double value = 0) {
    if (rail == 0) return add_event(command, kind, index, value);
    side_events.emplace_back(TrackEvent{command.position(), kind, static_cast<std::uint32_t>(index), value}, rail);
  }
  /// Puts an item at the command's position.
  Item& add_item(const Command& command, std::optional<Model> model, const Transform& local, Role role) {
    return line.block().items.emplace_back(Item{model, 0, command.position(), local, command.place(), role});
  }
};

/// Sets what holds unless the route says otherwise.
void set_defaults(Route& route);
/// After the declarations, and before the first Track command.
void start_lineside(Route& route, double first_position);
/// Shows Structure.Beacon(index), by arguments `index` and `x; y; yaw; pitch; roll`, unless the index is -1.
void show_beacon(Route& route, const Command& command, std::size_t index, std::size_t x);
/// After the last Track command.
void finish_stations(Route& route);
void finish_signalling(Route& route);

}  // namespace bve_route
