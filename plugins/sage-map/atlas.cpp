#include "atlas.hpp"

namespace wayside::sage {

namespace {

constexpr double diagonal = std::numbers::sqrt2 / 2;
constexpr double cap_start = -0.244;
constexpr double cap_end = 0.131;

constexpr int size = 512;

using Shade = Vec3f;  // Red, green and blue from 0 to 255.

struct Style {
  Shade surface;
  Shade lines;
  float opacity = 1;
  float half_width = 0.5;  // At most.
  float fringe = 0;        // Over this much, the border fades out.
  float side_line = 0;     // How far inside the border it runs.
  float side_width = 0;
  bool center_line = false;
  bool joints = false;  // Across straights: between slabs, or sleepers.
};

Style style_of(Look look) {
  switch (look) {
    case Look::earth:
      return {.surface{158, 130, 92}, .lines{141, 114, 80}, .fringe = 0.12F, .side_line = 0.27F, .side_width = 0.09F};
    case Look::street:
      return {{78, 79, 84}, {226, 224, 214}, 1, 0.5F, 0, 0.06F, 0.018F, true};
    case Look::verge:
      return {.surface{84, 122, 62}, .fringe = 0.1F};
    case Look::paving:
      return {{176, 174, 168}, {140, 138, 134}, 1, 0.5F, 0, 0.03F, 0.06F, false, true};
    case Look::rails:
      return {{126, 116, 106}, {62, 54, 50}, 1, 0.5F, 0.06F, 0.27F, 0.04F, false, true};
    case Look::stain:
      return {.surface{48, 46, 44}, .opacity = 0.3F, .half_width = 0.3F, .fringe = 0.2F};
    case Look::paint:
      break;
  }
  return {.surface{236, 234, 224}, .opacity = 0.85F, .half_width = 0.07F};
}

// A place on a tile, relative to the road that the tile shows.
struct Spot {
  double offset = 1;       // From the nearest centre line.
  double center_line = 0;  // Each of these is a share, from 0 to 1.
  double joint = 0;
  double presence = 1;
};

// Every colour is a function of the offset, so each pixel costs a look-up in the road's cross-section.
class Painter {
 public:
  Painter(const Template& road, std::span<Pixel8> pixels)
      : style_(style_of(road.look)), pixel_(atlas_span(road) / size), half_width_(road.share / 2), pixels_(pixels) {
    const double border = std::min<double>(half_width_, style_.half_width);
    for (std::size_t i = 0; i < section_.size(); ++i) {
      const double depth = border - static_cast<double>(i) * pixel_ / fineness;
      const double opacity = std::clamp(depth / std::max<double>(style_.fringe, pixel_), 0.0, 1.0) * style_.opacity;
      const double line = style_.side_width > 0 ? stripe(depth - style_.side_line, style_.side_width) : 0;
      section_[i] = pixel(line, opacity);
    }
    // Clear pixels have the surface's colour too, or filtering would darken the border.
    std::fill(pixels_.begin(), pixels_.end(), pixel(0, 0));
  }

  void straight() {
    // The pattern repeats a whole number of times across the image.
    const double repeat = pixel_ * size / 8;
    fill(Tile::straight, {{{0, -0.5}, {pixel_ * size, 0.5}}}, [&](Vec2d at) {
      const double along = at.x / repeat - std::floor(at.x / repeat);
      const double slab = 2 * along - std::floor(2 * along);
      return Spot{std::abs(at.y), stripe((along - 0.5) * repeat, repeat * 0.55),
                  stripe((slab - 0.5) * repeat / 2, 0.03)};
    });
  }

  void curve(Tile tile) {
    const double radius = curve_radius(tile);
    const Vec2d end{std::cos(curve_step), std::sin(curve_step)};
    fill(tile, tile_outline(tile, half_width_), [&](Vec2d at) {
      const Vec2d from_center{at.x, at.y - radius};
      return dot(from_center, end) > 4 * pixel_ ? Spot() : Spot{std::abs(length(from_center) - radius), 1};
    });
  }

  void crossing(Tile tile) {
    std::vector<std::pair<Vec2d, double>> arms;
    for (const Vec2d stub : tile_stubs(tile)) arms.emplace_back(unit(stub), length(stub) + 3 * pixel_);
    fill(tile, tile_outline(tile, half_width_), [&](Vec2d at) {
      Spot spot;
      for (const auto& [direction, reach] : arms) {
        const double along = dot(at, direction);
        if (along >= 0 && along <= reach) spot.offset = std::min(spot.offset, std::abs(cross(direction, at)));
      }
      return spot;
    });
  }

  void cap() {
    fill(Tile::cap, tile_outline(Tile::cap, half_width_), [&](Vec2d at) {
      const double fade = std::min(1 - at.x / (cap_start + pixel_), (cap_end - at.x) / (cap_end / 2));
      return Spot{.offset = std::abs(at.y), .presence = std::clamp(fade, 0.0, 1.0)};
    });
  }

 private:
  static constexpr std::size_t fineness = 4;  // Entries of the cross-section for each pixel.

  // How much of a pixel at `offset` from its middle a stripe covers.
  [[nodiscard]] double stripe(double offset, double width) const {
    return std::clamp((width / 2 - std::abs(offset)) / pixel_ + 0.5, 0.0, 1.0);
  }

  [[nodiscard]] Pixel8 pixel(double line, double opacity) const {
    const Shade shade = style_.surface + (style_.lines - style_.surface) * static_cast<float>(line);
    return {static_cast<std::uint8_t>(shade.x), static_cast<std::uint8_t>(shade.y), static_cast<std::uint8_t>(shade.z),
            static_cast<std::uint8_t>(opacity * 255)};
  }

  void put(Pixel8& out, const Spot& spot) const {
    const double entry = spot.offset * (fineness / pixel_);
    if (entry >= static_cast<double>(section_.size())) return;
    Pixel8 color = section_[static_cast<std::size_t>(entry)];
    if (color[3] == 0) return;
    double line = style_.joints ? spot.joint * 0.6 : 0;
    if (style_.center_line && spot.offset < 0.03) line = spot.center_line * stripe(spot.offset, 0.022);
    if (line > 0) color = pixel(line, color[3] / 255.0);
    if (spot.presence < 1) color[3] = static_cast<std::uint8_t>(color[3] * spot.presence);
    if (color[3] > out[3]) out = color;
  }

  // Paints the pixels in and just around the box of `outline`.
  template <class Shape>
  void fill(Tile tile, const std::array<Vec2d, 4>& outline, const Shape& shape) {
    const Vec2d anchor = tile_anchor(tile) * double{size};
    Box box;
    for (const Vec2d corner : outline) box.add(Vec3d{anchor.x + corner.x / pixel_, anchor.y - corner.y / pixel_, 0});
    const auto clamp = [](double at) { return static_cast<std::size_t>(std::clamp(at, 0.0, double{size})); };
    const std::size_t left = clamp(box.min.x - 1);
    const std::size_t right = clamp(box.max.x + 2);
    for (std::size_t y = clamp(box.min.y - 1); y < clamp(box.max.y + 2); ++y) {
      const double b = (anchor.y - static_cast<double>(y) - 0.5) * pixel_;
      for (std::size_t x = left; x < right; ++x) {
        put(pixels_[y * size + x], shape(Vec2d{(static_cast<double>(x) + 0.5 - anchor.x) * pixel_, b}));
      }
    }
  }

  Style style_;
  double pixel_;
  double half_width_;
  std::span<Pixel8> pixels_;
  std::array<Pixel8, size / 8 * fineness> section_{};
};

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
      return box(cap_start, cap_end, -0.531, 0.531);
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

double atlas_span(const Template& road) { return road.texture ? 4 : 4 * std::max(road.share, 1.0); }

Texture paint_atlas(Store& store, const Template& road) {
  TextureBuilder<> builder(store, size, size);
  Painter painter(road, builder.pixels());
  painter.straight();
  for (const Tile tile : {Tile::broad, Tile::tight}) painter.curve(tile);
  for (const Tile tile : {Tile::tee, Tile::cross, Tile::wye, Tile::skew_wye}) painter.crossing(tile);
  painter.cap();
  return *builder.seal();
}

}  // namespace wayside::sage
