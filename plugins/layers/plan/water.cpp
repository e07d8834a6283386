// Territories, and water routes as dashed lines.
#include <wayside/sdk/territory_art.hpp>

#include "painters.hpp"

namespace wayside::layers {

namespace {

Box water_extent(v1::IHost& /*host*/, const Content& content) {
  const MapGrid grid = WaterRoutes(content).map().grid();
  Box box;
  box.add(grid.position(-0.5, -0.5));
  box.add(grid.position(grid.width - 0.5, grid.height - 0.5));
  return box;
}

std::vector<Vec3d> ring_on(const MapGrid& grid, const sdk::Polyline& loop) {
  std::vector<Vec3d> ring;
  for (const Vec2d place : loop) ring.push_back(grid.position(place.x, place.y));
  return ring;
}

/// The land lets a terrain's relief show through.
void draw_map(const TerritoryMap& map, Sheet& sheet) {
  const MapGrid& grid = map.grid();
  const Vec2d far_corner{grid.width - 0.5, grid.height - 0.5};
  std::vector<std::vector<Vec3d>> sea{
      ring_on(grid, {{-0.5, -0.5}, {far_corner.x, -0.5}, far_corner, {-0.5, far_corner.y}})};
  const auto colors = sdk::distinct_colors(map.graph());
  const auto outlines = sdk::territory_outlines(map);
  const auto territories = map.territories();
  sheet.group("territories", {.stroke = sdk::hex_color(sdk::border_color), .stroke_width = 0.8, .opacity = 0.55});
  for (std::size_t i = 0; i < territories.size(); ++i) {
    for (const sdk::Polyline& loop : outlines[i]) sea.push_back(ring_on(grid, loop));
    sheet.area(std::span(sea).last(outlines[i].size()), sdk::hex_color(colors[i]), territories[i].name);
  }
  sheet.group("sea", {.fill = sdk::hex_color(sdk::sea_color)});
  sheet.area(sea);
}

void draw_dashed(sdk::Polyline line, const MapGrid& grid, Sheet& sheet) {
  for (Vec2d& place : line) place = {grid.position(place.x, place.y).x, grid.position(place.x, place.y).z};
  // However large the scale, the map has room for only so many dashes from side to side.
  const double longer_side = std::max(grid.width * grid.cell_size.x, grid.height * grid.cell_size.y);
  for (const auto& [from, to] : sdk::dashes(line, std::max(11 / sheet.pixels_per_metre(), longer_side / 1000))) {
    sheet.line(std::array{Vec3d{from.x, 0, from.y}, Vec3d{to.x, 0, to.y}});
  }
}

void draw_water(v1::IHost& host, const Content& content, Sheet& sheet) {
  const WaterRoutes layer(content);
  const MapGrid grid = layer.map().grid();
  draw_map(layer.map(), sheet);

  struct Sort {
    std::string_view id, caption;
    sdk::Rgb color;
  };
  std::size_t crossings = 0;
  for (const Sort& sort : {Sort{"water-routes", "water route", sdk::connection_color},
                           Sort{"water-shortcuts", "shortcut", sdk::shortcut_color},
                           Sort{"water-fallbacks", "fallback route", sdk::fallback_color}}) {
    sheet.group(sort.id, {sdk::hex_color(sort.color), 2.2}, sort.caption);
    for (const WaterRoute& route : layer.routes()) {
      if (sdk::route_color(route) != sort.color) continue;
      host.check_cancelled().value();
      const auto stretches = sdk::route_stretches(layer, route);
      for (std::size_t i = 0; i < stretches.size(); ++i) {
        draw_dashed(stretches[i], grid, sheet);
        if (i == 0) continue;
        const std::string label = std::to_string(++crossings);
        for (const Vec2d gate : {stretches[i - 1].back(), stretches[i].front()}) {
          sheet.label(grid.position(gate.x, gate.y), label, Rank::major);
        }
      }
    }
  }
}

}  // namespace

Painter water_painter() { return {WaterRoutes::type_name, water_extent, draw_water}; }

}  // namespace wayside::layers
