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

/// The lines of a text that are not blank, without blanks around them or a spreadsheet's separators at their ends.
class Rows {
 public:
  explicit Rows(std::string_view text) : lines_(text) {}

  /// Empty at the end.
  std::string_view next() {
    while (lines_ != sdk::Lines::end()) {
      const sdk::Line line = *lines_;
      ++lines_;
      std::string_view row = sdk::trim(line.text);
      while (row.ends_with(',') || row.ends_with(';')) row = sdk::trim(row.substr(0, row.size() - 1));
      if (row.empty()) continue;
      number_ = line.number;
      return row;
    }
    return {};
  }
  /// Of the last line that was given.
  [[nodiscard]] std::uint32_t number() const { return number_; }

 private:
  sdk::Lines::Iterator lines_;
  std::uint32_t number_ = 1;
};

std::uint32_t read_side(std::string_view value, std::uint32_t line) {
  const auto side = sdk::parse_integer(value);
  if (!side || *side < 1 || *side > INT32_MAX) {
    reject(sdk::quote(value) + " is no size; it must be a whole number above 0", line);
  }
  return static_cast<std::uint32_t>(*side);
}

HeightGrid read_header(Rows& rows) {
  HeightGrid grid;
  for (std::string_view line = rows.next(); !line.empty(); line = rows.next()) {
    const auto [keyword, value] = split_keyword(line);
    const std::uint32_t number = rows.number();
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
  reject("the file ends before its 'map' line", rows.number());
}

/// It reads a copy of `rows`, so that no memory is taken for a size that the file does not hold.
void check_rows(v1::IHost& host, Rows rows, const HeightGrid& grid) {
  const std::string known = std::string(passable).append(blocked);
  std::uint32_t count = 0;
  for (std::string_view row = rows.next(); !row.empty(); row = rows.next()) {
    host.check_cancelled().value();
    if (const std::size_t at = row.find_first_not_of(known); at != std::string_view::npos) {
      reject("column " + std::to_string(at) + " is none of the cells " + known + ", at " + sdk::quote(row.substr(at)),
             rows.number());
    }
    if (row.size() != grid.width) {
      reject("this row has " + std::to_string(row.size()) + " cells, but the width is " + std::to_string(grid.width),
             rows.number());
    }
    if (++count > grid.height)
      reject("the map has more rows than its height of " + std::to_string(grid.height), rows.number());
  }
  if (count < grid.height) {
    reject("the map has " + std::to_string(count) + " rows, but its height is " + std::to_string(grid.height),
           rows.number());
  }
}

class Plugin final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::peek_text(host, request.source);
    const std::string_view first = Rows(file.text).next();
    if (first.empty()) return declined("it is empty");
    const std::string keyword = split_keyword(first.substr(0, 16)).first;
    if (keyword == "type" || keyword == "height" || keyword == "width") return {};
    return declined("it does not start with a Moving AI header, such as 'type octile'");
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::read_text(host, request.source);
    Rows rows(file.text);
    HeightGrid grid = read_header(rows);
    host.check_limit(Limit::samples, grid.size(), "cells").value();
    check_rows(host, rows, grid);
    const std::vector<double> cell_size = request.parameters.numbers("cell_size").values;
    grid.cell_x = cell_size.at(0);
    grid.cell_z = cell_size.at(1);

    HeightfieldBuilder ground(host, grid);
    float* next = ground.heights().data();
    for (std::string_view row = rows.next(); !row.empty(); row = rows.next()) {
      host.check_cancelled().value();
      next = std::transform(row.begin(), row.end(), next, [](char cell) {
        return std::find(passable.begin(), passable.end(), cell) != passable.end() ? 0 : Heightfield::no_data;
      });
    }
    return ground.seal();
  }
};

}  // namespace
}  // namespace wayside::grid_map

WAYSIDE_PLUGIN(wayside::grid_map::Plugin)
