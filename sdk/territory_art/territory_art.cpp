#include <wayside/sdk/territory_art.hpp>

namespace wayside::sdk {

namespace {

/// None is blue, which is left to the sea.
constexpr std::array<Rgb, 10> palette{{{240, 214, 140},
                                       {168, 204, 140},
                                       {238, 172, 148},
                                       {204, 180, 216},
                                       {250, 242, 196},
                                       {134, 190, 160},
                                       {244, 196, 204},
                                       {208, 184, 148},
                                       {212, 226, 150},
                                       {246, 188, 116}}};

Vec2d middle_of(MapCell cell) { return {static_cast<double>(cell.column), static_cast<double>(cell.row)}; }

/// Follows an outline clockwise, from the north side of `start`, and marks each north side that it passes.
Polyline trace(const TerritoryMap& map, MapCell start, std::vector<bool>& traced) {
  const std::uint32_t territory = map.at(start);
  constexpr MapCell east{1, 0};
  Polyline corners;
  MapCell cell = start;
  MapCell heading = east;
  do {
    if (heading == east) traced[map.grid().index(cell)] = true;
    const MapCell outward{heading.row, -heading.column};
    const MapCell ahead{cell.column + heading.column, cell.row + heading.row};
    const MapCell around{ahead.column + outward.column, ahead.row + outward.row};
    const Vec2d corner = (middle_of(cell) + middle_of(around)) / 2;
    if (map.at(ahead) != territory) {
      corners.push_back(corner);
      heading = {-outward.column, -outward.row};
    } else if (map.at(around) == territory) {
      corners.push_back(corner);
      cell = around;
      heading = outward;
    } else {
      cell = ahead;
    }
  } while (cell != start || heading != east);
  return corners;
}

/// Appends a point, in place of the last if that is on the way to it.
void extend(Polyline& line, Vec2d point) {
  if (line.size() >= 2) {
    const Vec2d before = line.back() - line[line.size() - 2];
    if (cross(before, point - line.back()) == 0 && dot(before, point - line.back()) > 0) line.pop_back();
  }
  line.push_back(point);
}

}  // namespace

std::string hex_color(Rgb color) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const unsigned channel : color) text.append({digits[channel / 16], digits[channel % 16]});
  return text;
}

std::vector<Rgb> distinct_colors(const TerritoryGraph& graph) {
  std::vector<Rgb> colors;
  for (std::uint32_t territory = 0; territory < graph.size(); ++territory) {
    const auto neighbors = graph.neighbors(territory);
    const auto is_taken = [&](Rgb color) {
      return std::any_of(neighbors.begin(), neighbors.end(),
                         [&](std::uint32_t neighbor) { return neighbor < territory && colors[neighbor] == color; });
    };
    std::size_t choice = territory;
    while (choice < territory + palette.size() && is_taken(palette[choice % palette.size()])) ++choice;
    colors.push_back(palette[choice % palette.size()]);
  }
  return colors;
}

std::vector<std::vector<Polyline>> territory_outlines(const TerritoryMap& map) {
  std::vector<std::vector<Polyline>> outlines(map.territory_count());
  std::vector<bool> traced(map.grid().size());
  for (MapCell cell; map.grid().contains(cell); cell = {0, cell.row + 1}) {
    for (; map.grid().contains(cell); ++cell.column) {
      const std::uint32_t territory = map.at(cell);
      if (territory == TerritoryMap::water || territory == map.at({cell.column, cell.row - 1})) continue;
      if (!traced[map.grid().index(cell)]) outlines[territory].push_back(trace(map, cell, traced));
    }
  }
  return outlines;
}

std::vector<Polyline> route_stretches(const WaterRoutes& layer, const WaterRoute& route) {
  const auto cells = layer.cells(route);
  std::vector<Polyline> stretches{{middle_of(cells.front())}};
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Vec2d from = middle_of(cells[i - 1]);
    const Vec2d to = middle_of(cells[i]);
    const auto step = [](double change) { return std::abs(change) > 1 ? -std::copysign(1, change) : change; };
    const Vec2d heading{step(to.x - from.x), step(to.y - from.y)};
    if (from + heading != to) {
      extend(stretches.back(), from + heading / 2);
      stretches.push_back({to - heading / 2});
    }
    extend(stretches.back(), to);
  }
  return stretches;
}

std::vector<std::array<Vec2d, 2>> dashes(const Polyline& line, double period) {
  constexpr double drawn = 0.6;  // Of each period.
  constexpr double most_in_a_leg = 1e6;
  std::vector<std::array<Vec2d, 2>> list;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2d leg = line[i] - line[i - 1];
    const double wanted = period > 0 ? std::round(length(leg) / period + 1 - drawn) : 1;
    const auto count = static_cast<std::size_t>(wanted > 1 ? std::min(wanted, most_in_a_leg) : 1);
    const Vec2d stride = leg / (static_cast<double>(count) - 1 + drawn);
    for (std::size_t dash = 0; dash < count; ++dash) {
      const Vec2d start = line[i - 1] + stride * static_cast<double>(dash);
      list.push_back({start, start + stride * drawn});
    }
  }
  return list;
}

}  // namespace wayside::sdk
