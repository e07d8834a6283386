// The ways to a territory map, and the steps that they share. Each group has a file of its own.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>
#include <wayside/territories.hpp>
#include <wayside/texture.hpp>

namespace wayside::territories {

inline constexpr std::uint32_t water = TerritoryMap::water;

/// Calls `visit(index)` for each cell that shares a side with the cell at `index`.
template <class Visit>
void for_each_side(const MapGrid& grid, std::size_t index, Visit&& visit) {
  const std::size_t column = index % grid.width;
  if (index >= grid.width) visit(index - grid.width);
  if (column > 0) visit(index - 1);
  if (column + 1 < grid.width) visit(index + 1);
  if (index + grid.width < grid.size()) visit(index + grid.width);
}

/// One territory for each colour, in order of colour.
TerritoryMapData read_image(v1::IHost& host, const Texture& image, const Parameters& parameters);

/// One territory for each character but `.`, in order of code point. A spreadsheet's separators are no cells.
TerritoryMapData read_text_grid(v1::IHost& host, std::string_view text);

/// Numbers the connected pieces of each territory from 0, in reading order. Water stays water.
std::vector<std::uint32_t> number_pieces(v1::IHost& host, const TerritoryMapData& map);
/// Makes a territory of each piece.
void split_islands(v1::IHost& host, TerritoryMapData& map);
/// Shares out the water of borders up to `width` cells wide between the territories on their two sides.
void close_borders(v1::IHost& host, TerritoryMapData& map, std::size_t width);

/// Land that is all territory 0, made up or above a terrain's sea level.
TerritoryMapData invent_land(v1::IHost& host, const Parameters& parameters);
TerritoryMapData land_of(const Heightfield& terrain, double sea_level);

/// What becomes of an islet that has no territory of its own and under a hundredth of the land. Routes seek out such
/// specks, and then seem to start nowhere.
enum class Islets { annexed, sunk };

/// Divides such land into `count` territories, or one for each cell if that is fewer.
void divide_land(v1::IHost& host, TerritoryMapData& map, std::size_t count, std::uint64_t seed, Islets islets);

}  // namespace wayside::territories
