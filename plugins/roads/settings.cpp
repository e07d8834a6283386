#include "settings.hpp"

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

Settings read_settings(const Parameters& parameters, const HeightGrid& grid) {
  const auto number = [&](std::string_view name) { return parameters.number(name); };
  Settings settings{read_style(parameters)};
  settings.seed = static_cast<std::uint64_t>(parameters.integer("seed"));
  settings.sea_level = parameters.number("sea_level", -Box::unbounded);
  settings.coverage = number("coverage");
  settings.connect = pairs(parameters.numbers("connect"));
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
  // Each point is compared with the others.
  constexpr std::size_t most_connected = 10'000;
  if (settings.connect.size() > most_connected) {
    refuse("'connect' has " + std::to_string(settings.connect.size()) + " points; at most " +
           std::to_string(most_connected));
  }

  const Vec2d first{grid.origin_x, grid.origin_z};
  const Vec2d last{grid.x(grid.width - 1.0), grid.z(grid.height - 1.0)};
  settings.tile_size = fit_tile_size(number("tile_size"), settings, grid, last - first);
  settings.corner_radius = std::max(std::min(number("corner_radius"), settings.tile_size / 16),
                                    settings.least_corner_radius(settings.width));

  for (const Vec2d point : settings.connect) {
    const bool inside = point.x >= first.x && point.x <= last.x && point.y >= first.y && point.y <= last.y;
    if (!inside) {
      refuse("the 'connect' point " + spell(point) + " is off the terrain, which runs from " + spell(first) + " to " +
             spell(last) + "; give [x, z] in metres");
    }
  }
  return settings;
}

}  // namespace wayside::roads
