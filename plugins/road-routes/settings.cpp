#include "settings.hpp"

namespace wayside::routes {

Settings read_settings(const Parameters& parameters, const Heightfield& terrain) {
  const auto number = [&](std::string_view name) { return parameters.number(name); };
  const HeightGrid& grid = terrain.grid();
  const roadworks::Style style = roadworks::read_style(parameters);
  const double margin = std::max(number("width") / 2 + style.verge(), 1.0);
  const Vec2d extent{(grid.width - 1.0) * grid.cell_x, (grid.height - 1.0) * grid.cell_z};
  if (std::min(extent.x, extent.y) <= 2 * margin) {
    roadworks::refuse("a terrain of " + spell(extent.x) + " x " + spell(extent.y) + " m has no room for a road of " +
                      spell(2 * margin) + " m with its verges; check the terrain's 'cell_size', or lower 'width'");
  }
  // With no earthworks, a road that joins later needs a little height to spare at its junction.
  const double crown = style.clearance * (style.earthworks ? 1 : 1.5) + style.camber * number("width") / 2;
  Settings settings{
      .places = roadworks::read_places(parameters, terrain),
      .areas = roadworks::Areas(parameters, terrain),
      .sea_level = parameters.number("sea_level", -Box::unbounded),
      .max_grade = number("max_grade"),
      .min_radius = std::max(number("min_radius"), 2 * margin),
      .max_cut = number("max_cut"),
      .max_fill = number("max_fill"),
      .earthworks = style.earthworks,
      .crown = crown,
      .bridge = {number("bridge_cost"), parameters.boolean("bridges") ? number("max_bridge") : 0},
      .tunnel = {number("tunnel_cost"), parameters.boolean("tunnels") && style.earthworks ? number("max_tunnel") : 0},
      .grade_cost = number("grade_cost"),
      .bend_cost = number("bend_cost"),
      .earthwork_cost = number("earthwork_cost"),
      .width = number("width"),
      .margin = margin,
      .apart = 3.5 * margin,
      // Obstacles are looked for within the margin of each point, so the points may leave no gap between those squares.
      .spacing = std::min(
          {std::clamp(style.step, 2.0, 8.0), 1.75 * margin, std::max(4.0, std::min(grid.cell_x, grid.cell_z))})};
  if (settings.places.size() < 2) {
    roadworks::refuse("a route needs two points or more; give them as 'connect' or 'places'");
  }
  constexpr double farthest = 2e6;  // The search's steps grow with the distance, and past this would be of no use.
  for (const Place& place : settings.places) {
    if (length(place.at - settings.places.front().at) <= farthest) continue;
    roadworks::refuse(place.label + " is over 2,000 km from the first; check the terrain's 'cell_size'");
  }
  return settings;
}

}  // namespace wayside::routes
