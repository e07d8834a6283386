// Reshaping the territories of a map: closing drawn borders, and telling islands apart.
#include "stages.hpp"

namespace wayside::territories {

namespace {

/// A row or a column, as indices of cells.
struct Line {
  std::size_t first, stride, count;
  std::size_t operator[](std::size_t position) const { return first + position * stride; }
};

/// Fills each gap of at most `width` water cells in a line of `before`, if `is_border(land, land)` says so.
template <class IsBorder>
void close_gaps(const std::vector<std::uint32_t>& before, std::vector<std::uint32_t>& after, Line line,
                std::size_t width, IsBorder is_border) {
  std::optional<std::size_t> last_land;
  for (std::size_t at = 0; at < line.count; ++at) {
    if (before[line[at]] == water) continue;
    const std::size_t from = std::exchange(last_land, at).value_or(at);
    if (at - from < 2 || at - from - 1 > width || !is_border(line[from], line[at])) continue;
    for (std::size_t gap = from + 1; gap < at; ++gap) {
      if (after[line[gap]] == water) after[line[gap]] = before[line[gap - from <= at - gap ? from : at]];
    }
  }
}

template <class IsBorder>
void close_all_gaps(v1::IHost& host, TerritoryMapData& map, std::size_t width, IsBorder is_border) {
  const std::vector<std::uint32_t> before = map.cells;
  const MapGrid& grid = map.grid;
  for (std::size_t line = 0; line < std::size_t{grid.height} + grid.width; ++line) {
    host.check_cancelled().value();
    const bool is_row = line < grid.height;
    close_gaps(before, map.cells,
               is_row ? Line{line * grid.width, 1, grid.width} : Line{line - grid.height, grid.width, grid.height},
               width, is_border);
  }
}

}  // namespace

void close_borders(v1::IHost& host, TerritoryMapData& map, std::size_t width) {
  if (width == 0) return;
  const std::vector<std::uint32_t> drawn = map.cells;
  close_all_gaps(host, map, width, [&](std::size_t a, std::size_t b) { return drawn[a] != drawn[b]; });
  // Where borders meet or turn, that leaves puddles against the new land.
  close_all_gaps(host, map, width,
                 [&](std::size_t a, std::size_t b) { return drawn[a] == water || drawn[b] == water; });
}

std::vector<std::uint32_t> number_pieces(v1::IHost& host, const TerritoryMapData& map) {
  std::vector<std::uint32_t> pieces(map.cells.size(), water);
  std::uint32_t count = 0;
  std::vector<std::size_t> open;
  for (std::size_t start = 0; start < pieces.size(); ++start) {
    if (map.cells[start] == water || pieces[start] != water) continue;
    host.check_cancelled().value();
    host.check_limit(Limit::placements, std::uint64_t{count} + 1, "separate pieces of land").value();
    pieces[start] = count;
    for (open.push_back(start); !open.empty();) {
      const std::size_t cell = open.back();
      open.pop_back();
      for_each_side(map.grid, cell, [&](std::size_t side) {
        if (map.cells[side] != map.cells[start] || pieces[side] != water) return;
        pieces[side] = count;
        open.push_back(side);
      });
    }
    ++count;
  }
  return pieces;
}

void split_islands(v1::IHost& host, TerritoryMapData& map) {
  std::vector<std::uint32_t> pieces = number_pieces(host, map);
  std::vector<Territory> islands;
  std::vector<std::size_t> seen(map.territories.size());
  for (std::size_t cell = 0; cell < pieces.size(); ++cell) {
    if (pieces[cell] != islands.size()) continue;
    const Territory& whole = map.territories[map.cells[cell]];
    islands.push_back({whole.name + "/" + std::to_string(++seen[map.cells[cell]]), whole.color});
  }
  map.cells = std::move(pieces);
  map.territories = std::move(islands);
}

}  // namespace wayside::territories
