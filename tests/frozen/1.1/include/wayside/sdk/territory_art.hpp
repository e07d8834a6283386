// The shapes and colours of territories and water routes, for pictures and meshes alike. Points are columns and rows,
// whole in the middle of a cell.
#pragma once

#include <wayside/water_routes.hpp>

namespace wayside::sdk {

using Rgb = std::array<std::uint8_t, 3>;
using Polyline = std::vector<Vec2d>;

inline constexpr Rgb sea_color{198, 224, 240};
inline constexpr Rgb border_color{104, 110, 112};
inline constexpr Rgb connection_color{16, 42, 96};
inline constexpr Rgb shortcut_color{206, 32, 48};
inline constexpr Rgb fallback_color{150, 24, 190};

/// Such as "#0000ff".
std::string hex_color(Rgb color);

constexpr Rgb route_color(const WaterRoute& route) {
  if (route.level > 0) return fallback_color;
  return route.shortcut != 0 ? shortcut_color : connection_color;
}

/// A light colour for each territory. Neighbours differ, unless one has ten or more neighbours before it.
std::vector<Rgb> distinct_colors(const TerritoryGraph& graph);

/// For each territory, the closed loops along the sides of its cells, by their corners. Fill them even-odd. A loop's
/// first corner is the north-east one of a cell of its territory.
std::vector<std::vector<Polyline>> territory_outlines(const TerritoryMap& map);

/// A route's line from the middle of one land cell to that of the other, cut where it crosses the map's edge. Each
/// stretch but the last ends on the edge, and the next starts on the edge opposite.
std::vector<Polyline> route_stretches(const WaterRoutes& layer, const WaterRoute& route);

/// The straight dashes of a line, about `period` from one to the next, with a dash at each end and each bend.
std::vector<std::array<Vec2d, 2>> dashes(const Polyline& line, double period);

}  // namespace wayside::sdk
