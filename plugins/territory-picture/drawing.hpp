// A picture of a map, laid out once for both formats. Sizes and points are in pixels, from the top left.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/territory_art.hpp>
#include <wayside/texture.hpp>

namespace wayside::picture {

inline constexpr sdk::Rgb white{255, 255, 255};

/// Straight lines with round ends. One of no length is a dot.
struct Strokes {
  std::vector<std::array<Vec2d, 2>> lines;
  double width = 1;
  sdk::Rgb color{};
  std::string tooltip;
};

/// White digits.
struct Numeral {
  Vec2d middle;
  std::size_t value = 0;
};

struct Drawing {
  TerritoryMap map;
  std::vector<sdk::Rgb> colors;  ///< For each territory.
  Vec2d size;
  Vec2d corner;  ///< The map's north-west one.
  Vec2d cell;
  std::vector<Strokes> strokes;  ///< From the bottom up.
  /// For each cell, whether it is part of land so small that a stroke could hide it. That is drawn again over the
  /// strokes. Empty if there are none.
  std::vector<bool> islets;
  std::vector<Numeral> numerals;
  std::vector<std::pair<sdk::Rgb, std::string_view>> legend;

  [[nodiscard]] bool is_islet(MapCell place) const { return !islets.empty() && islets[map.grid().index(place)]; }
  [[nodiscard]] Vec2d to_page(Vec2d place) const {
    return corner + Vec2d{(place.x + 0.5) * cell.x, (place.y + 0.5) * cell.y};
  }
};

/// `routes` may be an empty handle.
Drawing lay_out(const TerritoryMap& map, const WaterRoutes& routes, const Parameters& parameters);

std::string to_svg(const Drawing& drawing);
/// It has no legend.
Result<Texture> to_texture(v1::IHost& host, const Drawing& drawing);

}  // namespace wayside::picture
