// Territories from rows of characters.
#include <map>

#include <wayside/sdk/text.hpp>

#include "stages.hpp"

namespace wayside::territories {

namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// Takes one character of UTF-8 from `rest`, which is not empty.
std::string_view take_character(std::string_view& rest) {
  std::size_t size = 1;
  while (size < rest.size() && continues_character(rest[size])) ++size;
  const std::string_view character = rest.substr(0, size);
  rest.remove_prefix(size);
  return character;
}

}  // namespace

TerritoryMapData read_text_grid(v1::IHost& host, std::string_view text) {
  std::vector<std::string_view> rows;
  std::size_t width = 0;
  std::map<std::string_view, std::uint32_t> numbers;
  for (const sdk::Line& line : sdk::Lines(text)) {
    std::string_view row = sdk::trim(line.text);
    if (row.empty()) continue;
    host.check_cancelled().value();
    rows.push_back(row);
    std::size_t cells = 0;
    for (; !row.empty(); ++cells) numbers.try_emplace(take_character(row));
    if (rows.size() == 1) width = cells;
    if (cells != width) {
      throw Failure(failed("this row has " + std::to_string(cells) + " cells, but the first has " +
                               std::to_string(width) + "; fill each row to the same length, with '.' for water",
                           Location::at_line(line.number)));
    }
    host.check_limit(Limit::samples, width * rows.size(), "cells", Location::at_line(line.number)).value();
  }
  if (rows.empty()) throw Failure(failed("there are no rows; write '.' for water, and a letter for each territory"));

  TerritoryMapData map{{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(rows.size())}, {}, {}};
  for (auto& [character, number] : numbers) {
    number = character == "." ? water : static_cast<std::uint32_t>(map.territories.size());
    if (number != water) map.territories.push_back({std::string(character)});
  }
  map.cells.reserve(map.grid.size());
  for (std::string_view row : rows) {
    host.check_cancelled().value();
    while (!row.empty()) map.cells.push_back(numbers.at(take_character(row)));
  }
  return map;
}

}  // namespace wayside::territories
