#include "settings.hpp"

#include <wayside/sdk/roadworks/places.hpp>

namespace wayside::roads {

namespace {

double fit_tile_size(double wanted, const Settings& settings, const HeightGrid& grid, Vec2d extent) {
  const double largest = std::min({extent.x, extent.y, std::max(extent.x, extent.y) / 2});
  const double smallest = 6 * settings.outer();
  const std::string terrain = "a terrain of " + spell(extent.x) + " x " + spell(extent.y) + " m";
  if (largest < smallest) {
    refuse(terrain + " has no room for two tiles of " + spell(smallest) +
           " m, the least for this road; check the terrain's 'cell_size', or lower 'width'");
  }
  if (wanted == 0) {
    return std::min(std::max({8 * grid.cell_x, 8 * grid.cell_z, 20 * settings.width, smallest}), largest);
  }
  if (wanted < smallest) {
    refuse("a 'tile_size' of " + spell(wanted) + " m has no room for a junction; it must be at least " +
           spell(smallest) + " m, three times the road with its verges");
  }
  if (wanted > largest) {
    refuse(terrain + " has no room for two tiles of " + spell(wanted) + " m; lower 'tile_size' to " + spell(largest) +
           " or less");
  }
  return wanted;
}

}  // namespace

Settings read_settings(const Parameters& parameters, const Heightfield& terrain) {
  const HeightGrid& grid = terrain.grid();
  const auto number = [&](std::string_view name) { return parameters.number(name); };
  Settings settings{read_style(parameters)};
  settings.seed = static_cast<std::uint64_t>(parameters.integer("seed"));
  settings.sea_level = parameters.number("sea_level", -Box::unbounded);
  settings.coverage = number("coverage");
  if (!parameters.contains("roads")) {
    for (const Place& place : read_places(parameters, terrain)) settings.connect.push_back(place.at);
  }
  settings.weights = {number("crossing_weight"), number("junction_weight"), number("straight_weight"),
                      number("curve_weight"), number("dead_end_weight")};
  settings.loops = number("loops");
  settings.jitter = number("jitter");
  settings.centered_junctions = parameters.boolean("centered_junctions");
  settings.max_grade = number("max_grade");
  settings.max_cut = number("max_cut");
  settings.max_fill = number("max_fill");
  settings.segments = static_cast<std::size_t>(parameters.integer("segments"));
  settings.width = number("width");

  const Vec2d first{grid.origin_x, grid.origin_z};
  const Vec2d last{grid.x(grid.width - 1.0), grid.z(grid.height - 1.0)};
  settings.tile_size = fit_tile_size(number("tile_size"), settings, grid, last - first);
  settings.corner_radius = std::max(std::min(number("corner_radius"), settings.tile_size / 16),
                                    settings.least_corner_radius(settings.width));
  return settings;
}

}  // namespace wayside::roads
