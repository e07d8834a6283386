// Moving AI grid maps: a header of `type`, `height`, `width` and `map` lines, then a character for each cell.
#include <wayside/heightfield.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

namespace wayside::grid_map {
namespace {

constexpr std::string_view passable = ".GS";
constexpr std::string_view blocked = "@OTW";

[[noreturn]] void reject(std::string message, std::uint32_t line) {
  throw Failure(failed(std::move(message), Location::at_line(line)));
}

/// A header line's first word in lower case, and the rest.
std::pair<std::string, std::string_view> split_keyword(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t\r\n"));
  return {sdk::to_lower(word), sdk::trim(line.substr(word.size()))};
}

/// The lines that are not blank, trimmed.
std::vector<sdk::Line> lines_of(std::string_view text) {
  std::vector<sdk::Line> lines;
  for (const sdk::Line& line : sdk::Lines(text)) {
    if (const std::string_view kept = sdk::trim(line.text); !kept.empty()) lines.push_back({kept, line.number});
  }
  return lines;
}

std::uint32_t read_side(std::string_view value, std::uint32_t line) {
  const auto side = sdk::parse_integer(value);
  if (!side || *side < 1 || *side > INT32_MAX) {
    reject(sdk::quote(value) + " is no size; it must be a whole number above 0", line);
  }
  return static_cast<std::uint32_t>(*side);
}

/// Takes the header off the front of `lines`.
HeightGrid read_header(std::span<const sdk::Line>& lines) {
  HeightGrid grid;
  std::uint32_t number = 1;
  while (!lines.empty()) {
    const auto [keyword, value] = split_keyword(lines.front().text);
    number = lines.front().number;
    lines = lines.subspan(1);
    if (keyword == "map") {
      if (grid.size() == 0) reject("'height' and 'width' must come before 'map'", number);
      return grid;
    }
    if (keyword == "height" || keyword == "width") {
      (keyword == "height" ? grid.height : grid.width) = read_side(value, number);
    } else if (keyword != "type") {
      reject("expected 'type', 'height', 'width' or 'map', but found " + sdk::quote(keyword), number);
    } else if (!sdk::equals_ignoring_case(value, "octile")) {
      reject("the type is " + sdk::quote(value) + ", but only 'octile' maps can be read", number);
    }
  }
  reject("the file ends before its 'map' line", number);
}

void check_rows(std::span<const sdk::Line> rows, const HeightGrid& grid, std::uint32_t last_line) {
  const std::string known = std::string(passable).append(blocked);
  for (const sdk::Line& row : rows) {
    if (const std::size_t at = row.text.find_first_not_of(known); at != std::string_view::npos) {
      reject(
          "column " + std::to_string(at) + " is none of the cells " + known + ", at " + sdk::quote(row.text.substr(at)),
          row.number);
    }
    if (row.text.size() != grid.width) {
      reject(
          "this row has " + std::to_string(row.text.size()) + " cells, but the width is " + std::to_string(grid.width),
          row.number);
    }
  }
  if (rows.size() != grid.height) {
    reject("the map has " + std::to_string(rows.size()) + " rows, but its height is " + std::to_string(grid.height),
           rows.size() > grid.height ? rows[grid.height].number : last_line);
  }
}

class Plugin final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::peek_text(host, request.source);
    const std::string keyword = split_keyword(sdk::trim(file.text).substr(0, 16)).first;
    if (keyword == "type" || keyword == "height" || keyword == "width") return {};
    return declined("it does not start with a Moving AI header, such as 'type octile'");
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::read_text(host, request.source);
    const std::vector<sdk::Line> lines = lines_of(file.text);
    std::span rows(lines);
    HeightGrid grid = read_header(rows);
    host.check_limit(Limit::samples, grid.size(), "cells").value();
    check_rows(rows, grid, lines.back().number);
    if (const Numbers cell = request.parameters.numbers("cell_size"); !cell.values.empty()) {
      grid.cell_x = cell.values[0];
      grid.cell_z = cell.values[1];
      if (grid.cell_x <= 0 || grid.cell_z <= 0) return Error{Status::invalid, "parameter 'cell_size' must be above 0"};
    }

    HeightfieldBuilder ground(host, grid);
    float* next = ground.heights().data();
    for (const sdk::Line& row : rows) {
      next = std::transform(row.text.begin(), row.text.end(), next, [](char cell) {
        return std::find(passable.begin(), passable.end(), cell) != passable.end() ? 0 : Heightfield::no_data;
      });
    }
    return ground.seal();
  }
};

}  // namespace
}  // namespace wayside::grid_map

WAYSIDE_PLUGIN(wayside::grid_map::Plugin)
