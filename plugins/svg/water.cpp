// Territories, and water routes as dashed lines.
#include <wayside/sdk/territory_art.hpp>

#include "layers.hpp"
#include "markup.hpp"

namespace svg {

using namespace wayside;

namespace {

Box water_extent(v1::IHost& /*host*/, const Content& content) {
  const MapGrid grid = WaterRoutes(content).map().grid();
  Box box;
  box.add(grid.position(-0.5, -0.5));
  box.add(grid.position(grid.width - 0.5, grid.height - 0.5));
  return box;
}

std::string path_data(const Canvas& canvas, const MapGrid& grid, const sdk::Polyline& line) {
  std::string data;
  for (const Vec2d place : line) {
    const Vec2d at = canvas.to_page(grid.position(place.x, place.y));
    data.append(data.empty() ? "M" : " ").append(number(at.x)).append(" ").append(number(at.y));
  }
  return data;
}

/// The land lets a terrain's relief show through.
void draw_map(const TerritoryMap& map, Canvas& canvas) {
  const MapGrid& grid = map.grid();
  const Vec2d far_corner{grid.width - 0.5, grid.height - 0.5};
  std::string sea =
      path_data(canvas, grid, {{-0.5, -0.5}, {far_corner.x, -0.5}, far_corner, {-0.5, far_corner.y}}) + "Z";
  const auto colors = sdk::distinct_colors(map.graph());
  const auto outlines = sdk::territory_outlines(map);
  const auto territories = map.territories();
  canvas.group("territories", {sdk::hex_color(sdk::border_color), 0.8});
  for (std::size_t i = 0; i < territories.size(); ++i) {
    std::string data;
    for (const sdk::Polyline& loop : outlines[i]) data += path_data(canvas, grid, loop) + "Z";
    canvas.element(R"(<path fill-rule="evenodd" fill-opacity="0.55" fill=")" + sdk::hex_color(colors[i]) + "\" d=\"" +
                   data + "\"><title>" + escaped(territories[i].name) + "</title></path>\n");
    sea += data;
  }
  canvas.group("sea", {.fill = sdk::hex_color(sdk::sea_color)});
  canvas.element(R"(<path fill-rule="evenodd" d=")" + sea + "\"/>\n");
}

void draw_dashed(sdk::Polyline line, const MapGrid& grid, Canvas& canvas) {
  for (Vec2d& place : line) place = {grid.position(place.x, place.y).x, grid.position(place.x, place.y).z};
  for (const auto& [from, to] : sdk::dashes(line, 11 / canvas.pixels_per_metre())) {
    canvas.line(std::array{Vec3d{from.x, 0, from.y}, Vec3d{to.x, 0, to.y}});
  }
}

void draw_water(v1::IHost& host, const Content& content, Canvas& canvas) {
  const WaterRoutes layer(content);
  const MapGrid grid = layer.map().grid();
  draw_map(layer.map(), canvas);

  struct Sort {
    std::string_view id, caption;
    sdk::Rgb color;
  };
  std::size_t crossings = 0;
  for (const Sort& sort : {Sort{"water-routes", "water route", sdk::connection_color},
                           Sort{"water-shortcuts", "shortcut", sdk::shortcut_color},
                           Sort{"water-fallbacks", "fallback route", sdk::fallback_color}}) {
    canvas.group(sort.id, {sdk::hex_color(sort.color), 2.2}, sort.caption);
    for (const WaterRoute& route : layer.routes()) {
      if (sdk::route_color(route) != sort.color) continue;
      host.check_cancelled().value();
      const auto stretches = sdk::route_stretches(layer, route);
      for (std::size_t i = 0; i < stretches.size(); ++i) {
        draw_dashed(stretches[i], grid, canvas);
        if (i == 0) continue;
        const std::string label = std::to_string(++crossings);
        for (const Vec2d gate : {stretches[i - 1].back(), stretches[i].front()}) {
          canvas.label(grid.position(gate.x, gate.y), label, Rank::major);
        }
      }
    }
  }
}

}  // namespace

Painter water_painter() { return {WaterRoutes::type_name, water_extent, draw_water}; }

}  // namespace svg
