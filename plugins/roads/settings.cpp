#include "settings.hpp"

#include <charconv>

namespace wayside::roads {

namespace {

[[noreturn]] void refuse(std::string message) { throw Failure({Status::invalid, std::move(message)}); }

std::vector<Vec2d> pairs(const Numbers& numbers) {
  std::vector<Vec2d> list;
  for (std::size_t i = 0; i + 1 < numbers.values.size(); i += 2) {
    list.push_back({numbers.values[i], numbers.values[i + 1]});
  }
  return list;
}

void check_profile(const std::vector<Vec2d>& profile) {
  constexpr std::size_t most_points = 64;
  constexpr double farthest = 100;
  if (profile.size() > most_points) refuse("'profile' has " + std::to_string(profile.size()) + " points; at most 64");
  Vec2d before;
  for (const Vec2d point : profile) {
    if (!(length(point) <= farthest)) refuse("the 'profile' point " + spell(point) + " is over 100 m from the kerb");
    if (point.x < before.x || point == before) {
      refuse("the 'profile' point " + spell(point) + " does not lead on from " + spell(before) +
             "; list points [outwards, upwards] in order, away from the kerb at [0, 0]");
    }
    before = point;
  }
}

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

std::string spell(double number) {
  std::array<char, 32> text{};
  const bool plain = std::abs(number) < 1e12;
  const auto end =
      std::to_chars(text.data(), text.data() + text.size(), plain ? std::round(number * 1e3) / 1e3 : number,
                    plain ? std::chars_format::fixed : std::chars_format::scientific);
  return {text.data(), end.ptr};
}

std::string spell(Vec2d point) { return "[" + spell(point.x) + ", " + spell(point.y) + "]"; }

Settings read_settings(const Parameters& parameters, const HeightGrid& grid) {
  const auto number = [&](std::string_view name) { return parameters.number(name); };
  Settings settings{.seed = static_cast<std::uint64_t>(parameters.integer("seed")),
                    .sea_level = parameters.number("sea_level", -Box::unbounded),
                    .coverage = number("coverage"),
                    .connect = pairs(parameters.numbers("connect")),
                    .weights = {number("crossing_weight"), number("junction_weight"), number("straight_weight"),
                                number("curve_weight"), number("dead_end_weight")},
                    .loops = number("loops"),
                    .jitter = number("jitter"),
                    .centered_junctions = parameters.boolean("centered_junctions"),
                    .max_grade = number("max_grade"),
                    .max_cut = number("max_cut"),
                    .max_fill = number("max_fill"),
                    .segments = static_cast<std::size_t>(parameters.integer("segments")),
                    .width = number("width"),
                    .camber = number("camber"),
                    .profile = pairs(parameters.numbers("profile")),
                    .step = number("step"),
                    .texture_length = number("texture_length"),
                    .earthworks = parameters.boolean("earthworks"),
                    .clearance = number("clearance"),
                    .cut_slope = number("cut_slope"),
                    .fill_slope = number("fill_slope"),
                    .bank_width = number("bank_width"),
                    .ground_detail = number("ground_detail")};
  check_profile(settings.profile);
  // Each point is compared with the others.
  constexpr std::size_t most_connected = 10'000;
  if (settings.connect.size() > most_connected) {
    refuse("'connect' has " + std::to_string(settings.connect.size()) + " points; at most " +
           std::to_string(most_connected));
  }

  const Vec2d first{grid.origin_x, grid.origin_z};
  const Vec2d last{grid.x(grid.width - 1.0), grid.z(grid.height - 1.0)};
  settings.tile_size = fit_tile_size(number("tile_size"), settings, grid, last - first);
  settings.corner_radius = std::max(
      {std::min(number("corner_radius"), settings.tile_size / 16), 1.25 * settings.verge(), settings.width / 10});
  if (settings.ground_detail == 0) settings.ground_detail = 0.6 * settings.width;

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
