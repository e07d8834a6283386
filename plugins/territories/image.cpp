// Territories from a colour-coded image. Until they are numbered, cells hold colours as 0xRRGGBB.
#include <map>

#include <wayside/sdk/territory_art.hpp>

#include "stages.hpp"

namespace wayside::territories {

namespace {

constexpr std::uint32_t pure_blue = 0x0000ff;
/// Anti-aliased edges are narrower than this, even where two of them meet.
constexpr std::size_t solid_patch = 4;
/// Real maps have some territories that small, but not this many.
constexpr std::size_t many_strays = 256;

std::uint32_t packed(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
  return red << 16U | green << 8U | blue;
}

sdk::Rgb unpacked(std::uint32_t color) {
  return {static_cast<std::uint8_t>(color >> 16U), static_cast<std::uint8_t>(color >> 8U),
          static_cast<std::uint8_t>(color)};
}

std::vector<std::uint32_t> colors_of(const Texture& image) {
  std::vector<Pixel8> narrowed;
  auto pixels = image.pixels<std::uint8_t>();
  if (pixels.empty()) pixels = narrowed = image.to_pixels8();
  std::vector<std::uint32_t> colors(pixels.size());
  std::transform(pixels.begin(), pixels.end(), colors.begin(),
                 [](const Pixel8& pixel) { return pixel[3] < 128 ? water : packed(pixel[0], pixel[1], pixel[2]); });
  return colors;
}

std::uint32_t commonest_on_rim(const TerritoryMapData& map) {
  std::map<std::uint32_t, std::size_t> counts;
  const std::size_t width = map.grid.width;
  for (std::size_t row = 0; row < map.grid.height; ++row) {
    const bool whole = row == 0 || row + 1 == map.grid.height || width == 1;
    for (std::size_t column = 0; column < width; column += whole ? 1 : width - 1) {
      ++counts[map.cells[row * width + column]];
    }
  }
  return std::max_element(counts.begin(), counts.end(), [](auto a, auto b) { return a.second < b.second; })->first;
}

std::uint32_t water_color(v1::IHost& host, const TerritoryMapData& map, const Parameters& parameters) {
  const auto has = [&](std::uint32_t color) {
    return std::find(map.cells.begin(), map.cells.end(), color) != map.cells.end();
  };
  if (const std::vector<double> rgb = parameters.numbers("water").values; rgb.size() == 3) {
    const auto part = [&](std::size_t channel) { return static_cast<std::uint32_t>(rgb[channel]); };
    const std::uint32_t given = packed(part(0), part(1), part(2));
    if (!has(given) && !has(water)) {
      host.warn("no pixel has the water colour " + sdk::hex_color(unpacked(given)) +
                ", so the map is all land; the commonest colour on its rim is " +
                sdk::hex_color(unpacked(commonest_on_rim(map))));
    }
    return given;
  }
  if (has(water)) return water;
  if (has(pure_blue)) return pure_blue;
  const std::uint32_t guess = commonest_on_rim(map);
  host.report({Severity::note, "took " + sdk::hex_color(unpacked(guess)) +
                                   ", the commonest colour on the rim, for water; if that is wrong, give 'water'"});
  return guess;
}

/// For each colour, the side of the largest square that it fills.
std::map<std::uint32_t, std::size_t> largest_patches(v1::IHost& host, const TerritoryMapData& map) {
  std::map<std::uint32_t, std::size_t> largest;
  const std::size_t width = map.grid.width;
  std::vector<std::size_t> above(width);  // The square whose south-east cell is this one, for the row before.
  std::vector<std::size_t> here(width);
  auto current = largest.end();
  for (std::size_t row = 0; row < map.grid.height; ++row, above.swap(here)) {
    host.check_cancelled().value();
    for (std::size_t column = 0, at = row * width; column < width; ++column, ++at) {
      const std::uint32_t color = map.cells[at];
      if (color == water) continue;
      const bool grows = row > 0 && column > 0 && map.cells[at - 1] == color && map.cells[at - width] == color &&
                         map.cells[at - width - 1] == color;
      here[column] = grows ? 1 + std::min({here[column - 1], above[column - 1], above[column]}) : 1;
      if (current == largest.end() || current->first != color) current = largest.try_emplace(color).first;
      current->second = std::max(current->second, here[column]);
    }
  }
  return largest;
}

void warn_of_strays(v1::IHost& host, const std::map<std::uint32_t, std::size_t>& patches) {
  const auto strays = static_cast<std::size_t>(
      std::count_if(patches.begin(), patches.end(), [](const auto& patch) { return patch.second < solid_patch; }));
  if (strays < many_strays) return;
  host.warn(std::to_string(strays) + " of the " + std::to_string(patches.size()) +
            " land colours are only specks and thin lines, yet each became a territory; the usual cause is " +
            "anti-aliased edges or lossy compression. Give min_patch=" + std::to_string(solid_patch) +
            " to drop them, and border_width to close the gaps between neighbours");
}

}  // namespace

TerritoryMapData read_image(v1::IHost& host, const Texture& image, const Parameters& parameters) {
  TerritoryMapData map{{image.width(), image.height()}, colors_of(image), {}};
  std::replace(map.cells.begin(), map.cells.end(), water_color(host, map, parameters), water);

  const auto min_patch = static_cast<std::size_t>(parameters.integer("min_patch"));
  const auto patches = largest_patches(host, map);
  if (min_patch == 1) warn_of_strays(host, patches);
  std::vector<std::uint32_t> kept;
  for (const auto& [color, side] : patches) {
    if (side < min_patch) continue;
    kept.push_back(color);
    map.territories.push_back({sdk::hex_color(unpacked(color)), unpacked(color)});
  }
  std::uint32_t color = water;
  std::uint32_t number = water;
  for (std::uint32_t& cell : map.cells) {
    if (std::exchange(color, cell) != cell) {
      const auto found = std::lower_bound(kept.begin(), kept.end(), color);
      number = found != kept.end() && *found == color ? static_cast<std::uint32_t>(found - kept.begin()) : water;
    }
    cell = number;
  }
  return map;
}

}  // namespace wayside::territories
