// The statements that load lists.
#include <wayside/sdk/decimal_comma.hpp>

#include "map.hpp"

namespace bve5 {

namespace {

struct Cells {
  std::vector<std::string> all;  ///< Without the empty ones at the end.
  Place place;

  [[nodiscard]] std::string_view operator[](std::size_t i) const {
    return i < all.size() ? all[i] : std::string_view();
  }
};

/// Takes a cell, and the comma after it. A spreadsheet puts quotes around one that has a comma.
std::string take_cell(std::string_view& rest) {
  std::string cell;
  rest = sdk::trim(rest);
  for (std::size_t close = 0; rest.starts_with('"') && (close = rest.find('"', 1)) != std::string_view::npos;) {
    cell.append(rest.substr(1, close - 1));
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) cell += '"';
  }
  if (cell.starts_with('#')) {  // A comment that a spreadsheet has quoted.
    rest = {};
    return {};
  }
  const std::size_t end = std::min(rest.find_first_of(",#"), rest.size());
  cell.append(rest.substr(0, end));
  rest.remove_prefix(rest.substr(end).starts_with(',') ? end + 1 : rest.size());

  std::string_view bare = sdk::trim(cell);
  if (bare.size() > 1 && bare.front() == '\'' && bare.back() == '\'') bare = bare.substr(1, bare.size() - 2);
  return std::string(bare);
}

bool has_open_quote(const std::string& cell) { return cell.rfind('"') == 0; }

/// Calls `take(cells, folder)` for each row of the list that a statement names.
template <class Row, class Take>
void read_list(Map& map, const Arguments& given, std::string_view kind, List<Row>& list, Take take) {
  const std::string name = given.text(0);
  const auto source =
      name.empty() ? Result<Source>(failed("it names no file")) : map.sources.open(map.folder, name, kind);
  if (!source) {
    list.mark_incomplete();
    return map.sources.report_file(given.place(), source.error(), name, "what that list declares is left out");
  }
  // A loop of includes can load one list over and over.
  constexpr std::uint64_t opening_bytes = 1024;
  constexpr std::uint64_t share = 16;
  map.lists.bytes_read += opening_bytes + source->body.size();
  if (map.lists.bytes_read > map.host.limit(Limit::file_bytes) / share) {
    throw Failure({Status::over_limit, "the map's lists come to more than 1/16 of limits.file_bytes; look for a loop",
                   map.sources.locate(given.place())});
  }
  for (const sdk::Line& line : sdk::Lines(source->body)) {
    Cells cells{{}, source->place(line.number)};
    for (std::string_view rest = line.text; !rest.empty();) cells.all.push_back(take_cell(rest));
    while (!cells.all.empty() && cells.all.back().empty()) cells.all.pop_back();
    if (std::ranges::any_of(cells.all, has_open_quote)) {
      map.sources.warn(cells.place, "a cell lacks its closing quotation mark; it cannot go on in the next line");
    }
    if (cells.all.size() == 1 && cells[0].find_first_of(";\t") != std::string_view::npos) {
      map.sources.error(cells.place, "cells must be parted by commas, not semicolons or tabs; the row is skipped");
      list.mark_incomplete();
    } else if (std::ranges::any_of(cells.all, [](const std::string& cell) { return cell.size() > longest_text; })) {
      map.sources.error(cells.place,
                        "a cell has more than " + std::to_string(longest_text) + " bytes; the row is skipped");
    } else if (!cells.all.empty()) {
      take(cells, folder_of(source->path));
    }
  }
}

void read_files(Map& map, const Arguments& given, std::string_view kind, List<Reference>& list, Request request) {
  read_list(map, given, kind, list, [&](const Cells& cells, std::string_view folder) {
    Reference& file = list.add(cells[0], {});
    if (cells[1].empty()) return map.sources.warn(cells.place, "the key " + sdk::quote(cells[0]) + " has no file");
    request.source = sdk::bve::path_in(map.host, folder, cells[1]);
    if (const auto found = map.host.register_content(request)) {
      file = *found;
    } else {
      map.sources.report_file(cells.place, found.error(), cells[1], "it is left out");
    }
  });
}

void load_structures(Map& map, const Arguments& given) {
  read_files(map, given, "Structure List", map.lists.structures, structure_request());
}

template <List<Reference> Lists::* Sounds>
void load_sounds(Map& map, const Arguments& given) {
  read_files(map, given, "Sound List", map.lists.*Sounds, {.kind = "sound"});
}

StationRow read_station(Sources& sources, const Cells& cells) {
  const auto time = [&](std::size_t i, std::string_view code = {}) -> std::optional<double> {
    if (cells[i].empty() || sdk::equals_ignoring_case(cells[i], code)) return std::nullopt;
    const auto seconds = parse_time(cells[i]);
    if (!seconds) sources.error(cells.place, sdk::quote(cells[i]) + " is not a time such as 13:05:30; it is left out");
    return seconds;
  };
  const auto amount = [&](std::size_t i, double otherwise) {
    const double number = cells[i].empty() ? otherwise : sdk::parse_number(cells[i]).value_or(-1);
    if (number >= 0) return number;
    sources.error(cells.place, sdk::quote(cells[i]) + " is not a number from 0 up; " + text_of(otherwise) + " is used" +
                                   sdk::decimal_comma_advice(cells[i]));
    return otherwise;
  };
  Station station{.name = std::string(cells[1]), .arrival = time(2, "p"), .departure = time(3, "t")};
  if (sdk::equals_ignoring_case(cells[2], "p")) station.calling = Calling::none;
  if (sdk::equals_ignoring_case(cells[3], "t")) station.onward = Onward::terminate;
  station.dwell = amount(4, station.dwell);
  station.holds_signal = amount(6, 0) == 1;
  station.load = amount(8, station.load);
  return {station, time(5), std::string(cells[9]), std::string(cells[10]), cells.place};
}

void load_stations(Map& map, const Arguments& given) {
  read_list(map, given, "Station List", map.lists.stations, [&](const Cells& cells, std::string_view /*folder*/) {
    map.lists.stations.add(cells[0], read_station(map.sources, cells));
  });
}

void load_signals(Map& map, const Arguments& given) {
  constexpr std::size_t most_glows = 16;  // Each has a state for every aspect of the head.
  SignalRow* above = nullptr;
  read_list(map, given, "Signal Aspects List", map.lists.signals, [&](const Cells& cells, std::string_view /*folder*/) {
    if (!cells[0].empty()) above = &map.lists.signals.add(cells[0], {});
    if (above == nullptr) return map.sources.error(cells.place, "these glows have no signal in a row above; skipped");
    if (above->layers.size() > most_glows) {
      return map.sources.error(
          cells.place, "a signal may have " + std::to_string(most_glows) + " rows of glows; this one is skipped");
    }
    above->layers.push_back({{cells.all.begin() + 1, cells.all.end()}, cells.place});
  });
}

constexpr std::array list_table{StatementSpec{"Structure.Load", load_structures, 1, Pass::lists},
                                StatementSpec{"Station.Load", load_stations, 1, Pass::lists},
                                StatementSpec{"Signal.Load", load_signals, 1, Pass::lists},
                                StatementSpec{"Sound.Load", load_sounds<&Lists::sounds>, 1, Pass::lists},
                                StatementSpec{"Sound3D.Load", load_sounds<&Lists::fixed_sounds>, 1, Pass::lists}};

}  // namespace

std::span<const StatementSpec> list_statements() { return list_table; }

}  // namespace bve5
