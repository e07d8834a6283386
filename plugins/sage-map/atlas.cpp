#include "atlas.hpp"

namespace wayside::sage {

namespace {

constexpr double diagonal = std::numbers::sqrt2 / 2;

}  // namespace

Vec2d tile_anchor(Tile tile) {
  constexpr std::array<Vec2d, tile_count> anchors{
      {{0, 85}, {4, 255}, {4, 425}, {425, 255}, {425, 425}, {255, 226}, {202, 364}, {106, 425}}};
  return anchors[static_cast<std::size_t>(tile)] / 512.0;
}

std::array<Vec2d, 4> tile_outline(Tile tile, double half_width) {
  const auto box = [](double a0, double a1, double b0, double b1) {
    return std::array<Vec2d, 4>{{{a0, b0}, {a1, b0}, {a1, b1}, {a0, b1}}};
  };
  // A curve's outline bends only as far as it is wide, so that of a narrow road would miss the road.
  const double h = std::max(half_width, 0.45);
  switch (tile) {
    case Tile::broad:
      return {{{-0.02, -1.2 * h}, {1.1, -0.6 * h}, {0.6, 1.4 * h}, {-0.02, h}}};
    case Tile::tight:
      return {{{-0.02, -1.1 * h}, {0.6, -0.8 * h}, {0.1, 1.2 * h}, {-0.02, h}}};
    case Tile::tee:
      return box(-half_width, 0.515, -0.515, 0.515);
    case Tile::wye:
      return box(-0.795, 0.795, -0.79, 0.29);
    case Tile::skew_wye:
      return box(-half_width, 1.2, -1.08, 0.27);
    case Tile::cap:
      return box(-0.244, 0.131, -0.531, 0.531);
    default:
      return box(-0.515, 0.515, -0.515, 0.515);
  }
}

std::span<const Vec2d> tile_stubs(Tile tile) {
  static constexpr std::array<Vec2d, 3> tee{{{0, -0.5}, {0, 0.5}, {0.5, 0}}};
  static constexpr std::array<Vec2d, 4> cross{{{0.5, 0}, {-0.5, 0}, {0, 0.5}, {0, -0.5}}};
  static constexpr std::array<Vec2d, 3> wye{
      {{-0.55 * diagonal, -0.55 * diagonal}, {0.55 * diagonal, -0.55 * diagonal}, {0, 0.275}}};
  static constexpr std::array<Vec2d, 3> skew_wye{{{0, -1.025}, {0, 0.23}, {1.05 * diagonal, -1.05 * diagonal}}};
  if (tile == Tile::cross) return cross;
  if (tile == Tile::tee) return tee;
  return tile == Tile::wye ? wye : skew_wye;
}

}  // namespace wayside::sage
