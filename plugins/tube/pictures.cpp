#include "pictures.hpp"

namespace wayside::tube {
namespace {

constexpr int side = 32;

template <class Paint>
Texture painted(Store& store, Paint paint) {
  TextureBuilder<> texture(store, side, side);
  Pixel8* next = texture.pixels().data();
  Region{{}, {side - 1, side - 1}}.for_each([&](Spot at) { *next++ = paint(at); });
  return *texture.seal();
}

/// Hues go round by the golden angle, so networks with near numbers look unlike.
Pixel8 network_color(std::uint32_t number) {
  const double hue = (number * 0x9E3779B9U) * (6 / 0x1p32);
  const double value = 255 - 35 * (number % 3);
  const auto channel = [&](double offset) {
    const double k = std::fmod(offset + hue, 6.0);
    return static_cast<std::uint8_t>(value * (1 - 0.7 * std::clamp(std::min(k, 4 - k), 0.0, 1.0)));
  };
  return {channel(5), channel(3), channel(1), UINT8_MAX};
}

}  // namespace

Texture plain_texture(Store& store) {
  return painted(store, [](Spot at) -> Pixel8 {
    const int across = std::min(at.column, side - 1 - at.column);
    const int along = std::min(at.row, side - 1 - at.row);
    if (across == 0 || along == 0) return {178, 183, 190, UINT8_MAX};
    if (across >= 12 && along >= 7) return {104, 150, 186, UINT8_MAX};
    return {232, 235, 238, UINT8_MAX};
  });
}

Texture accordion_texture(Store& store) {
  return painted(store, [](Spot at) -> Pixel8 {
    constexpr std::array<std::uint8_t, 8> pleat{22, 30, 52, 96, 150, 124, 70, 36};
    const std::uint8_t grey = pleat[static_cast<std::size_t>(at.row) % pleat.size()];
    return {grey, grey, static_cast<std::uint8_t>(grey + 6), UINT8_MAX};
  });
}

Result<Texture> network_picture(Store& store, Router& router, std::optional<Spot> reached) {
  const Grid& grid = router.grid();
  const std::vector<std::uint32_t> numbers = router.numbered_networks();
  TextureBuilder<> picture(store, grid.layout().width, grid.layout().height);
  std::vector<Pixel8> colors{{48, 48, 48, UINT8_MAX}};
  const std::uint32_t clear = reached ? numbers[grid.cell(*reached)] : 0;
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    if (numbers[cell] == colors.size())
      colors.push_back(numbers[cell] == clear ? Pixel8{} : network_color(numbers[cell]));
    picture.pixels()[cell] = std::isnan(grid[cell].height) ? Pixel8{0, 0, 0, UINT8_MAX} : colors[numbers[cell]];
  }
  return picture.seal();
}

}  // namespace wayside::tube
