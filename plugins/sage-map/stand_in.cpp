#include "stand_in.hpp"

#include <wayside/texture.hpp>

#include "atlas.hpp"
#include "markings.hpp"

namespace wayside::sage {

namespace {

constexpr int size = 512;
/// Each takes a texture of its own. Further words get only their arrowheads.
constexpr std::size_t most_lettered = 64;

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
      return {{126, 116, 106}, {62, 54, 50}, 1, 0.3F, 0.05F, 0.18F, 0.035F, false, true};
    case Look::stain:
      return {.surface{48, 46, 44}, .opacity = 0.3F, .half_width = 0.3F, .fringe = 0.2F};
    case Look::paint:
      break;
  }
  return {.surface{236, 234, 224}, .lines{236, 234, 224}, .opacity = 0.85F, .half_width = 0.07F};
}

using Mark = StandIns::Mark;

constexpr std::uint8_t off_road = Mark().offset;
constexpr double offset_step = 0.5 / off_road;

// How much of a pixel at `offset` from its middle a stripe covers.
double stripe(double offset, double width, double pixel) {
  return std::clamp((width / 2 - std::abs(offset)) / pixel + 0.5, 0.0, 1.0);
}

std::uint8_t to_byte(double share) { return static_cast<std::uint8_t>(share * 255); }

// Works out what each pixel of the atlas is to the road that its tile shows.
class Surveyor {
 public:
  explicit Surveyor(double span) : pixel_(span / size), marks_(std::size_t{size} * size) {}

  std::vector<Mark> survey() {
    straight();
    for (const Tile tile : {Tile::broad, Tile::tight}) curve(tile);
    for (const Tile tile : {Tile::tee, Tile::cross, Tile::wye, Tile::skew_wye}) crossing(tile);
    cap();
    return std::move(marks_);
  }

 private:
  static Mark at_offset(double offset) {
    return {static_cast<std::uint8_t>(std::min(std::abs(offset), 0.5) / 0.5 * off_road)};
  }
  [[nodiscard]] double center_line(double offset) const { return stripe(offset, 0.022, pixel_); }

  void straight() {
    // The pattern repeats a whole number of times across the image.
    const double repeat = pixel_ * size / 8;
    const auto from_middle = [](double along, double period) {
      return along - period * (static_cast<int>(along / period) + 0.5);
    };
    fill(Tile::straight, {{{0, -0.5}, {pixel_ * size, 0.5}}}, [&](Vec2d at) {
      Mark mark = at_offset(at.y);
      mark.center_line = to_byte(center_line(at.y) * stripe(from_middle(at.x, repeat), repeat * 0.55, pixel_));
      mark.joint = to_byte(stripe(from_middle(at.x, repeat / 2), 0.03, pixel_));
      return mark;
    });
  }

  void curve(Tile tile) {
    const double radius = curve_radius(tile);
    const Vec2d end{std::cos(curve_step), std::sin(curve_step)};
    fill(tile, tile_outline(tile, 0.5), [&](Vec2d at) {
      const Vec2d from_center{at.x, at.y - radius};
      if (dot(from_center, end) > 4 * pixel_) return Mark();
      const double offset = length(from_center) - radius;
      return Mark{at_offset(offset).offset, to_byte(center_line(offset))};
    });
  }

  void crossing(Tile tile) {
    std::vector<std::pair<Vec2d, double>> arms;
    for (const Vec2d stub : tile_stubs(tile)) arms.emplace_back(unit(stub), length(stub) + 3 * pixel_);
    fill(tile, tile_outline(tile, 0.5), [&](Vec2d at) {
      double offset = 1;
      for (const auto& [direction, reach] : arms) {
        const double along = dot(at, direction);
        if (along >= 0 && along <= reach) offset = std::min(offset, std::abs(cross(direction, at)));
      }
      return at_offset(offset);
    });
  }

  // It fades out beyond the road's end, and into the straight that it lies on.
  void cap() {
    const auto outline = tile_outline(Tile::cap, 0.5);
    fill(Tile::cap, outline, [&](Vec2d at) {
      const double fade = std::max(at.x / (outline[0].x + pixel_), 2 * at.x / outline[1].x - 1);
      return Mark{.offset = at_offset(at.y).offset, .fade = to_byte(std::clamp(fade, 0.0, 1.0))};
    });
  }

  // Marks the pixels in and just around the box of `outline`.
  template <class Shape>
  void fill(Tile tile, const std::array<Vec2d, 4>& outline, const Shape& shape) {
    const Vec2d anchor = tile_anchor(tile) * double{size};
    Box box;
    for (const Vec2d corner : outline) box.add(Vec3d{anchor.x + corner.x / pixel_, anchor.y - corner.y / pixel_, 0});
    const auto clamp = [](double at) { return static_cast<int>(std::clamp(at, 0.0, double{size})); };
    const int left = clamp(box.min.x - 1);
    const int right = clamp(box.max.x + 2);
    for (int y = clamp(box.min.y - 1); y < clamp(box.max.y + 2); ++y) {
      Mark* row = &marks_[static_cast<std::size_t>(y) * size];
      for (int x = left; x < right; ++x) {
        const Mark mark = shape(Vec2d{x + 0.5 - anchor.x, anchor.y - y - 0.5} * pixel_);
        if (mark.offset < row[x].offset) row[x] = mark;
      }
    }
  }

  double pixel_;
  std::vector<Mark> marks_;
};

// Rounded up in steps, so that any number of templates need under a thousand textures between them.
double painted_share(const Template& road) {
  const double steps = road.share <= 1 ? 100 : 4;
  return std::ceil(road.share * steps - 1e-6) / steps;
}

// Draws a line of `ink` over the straight tile, which repeats from left to right. Lengths are in pixels.
void draw_line(std::span<Pixel8> pixels, Vec2d from, Vec2d to, double width, Pixel8 ink) {
  const Vec2d way = to - from;
  const int margin = static_cast<int>(width) + 2;
  const auto [left, right] = std::minmax({static_cast<int>(from.x), static_cast<int>(to.x)});
  const auto [top, bottom] = std::minmax({static_cast<int>(from.y), static_cast<int>(to.y)});
  for (int y = std::max(top - margin, 0); y <= bottom + margin; ++y) {
    for (int x = left - margin; x <= right + margin; ++x) {
      const Vec2d offset = Vec2d{x + 0.5, y + 0.5} - from;
      const double cover =
          stripe(length(offset - way * std::clamp(dot(offset, way) / dot(way, way), 0.0, 1.0)), width, 1);
      Pixel8& pixel = pixels[static_cast<std::size_t>(y) * size + static_cast<std::size_t>(x + size) % size];
      for (std::size_t i = 0; i < pixel.size(); ++i) {
        pixel[i] = std::max(pixel[i], static_cast<std::uint8_t>(ink[i] * cover));
      }
    }
  }
}

void draw_marking(std::span<Pixel8> pixels, const Marking& marking, double pixel, Pixel8 ink) {
  for (long repeat = 0; repeat < std::lround(size * pixel / marking.period); ++repeat) {
    const Vec2d start =
        tile_anchor(Tile::straight) * double{size} + Vec2d{static_cast<double>(repeat) * marking.period / pixel, 0};
    const auto to_image = [&](Vec2d at) { return start + Vec2d{at.x, -at.y} / pixel; };
    for (const auto& [from, to] : marking.lines) {
      draw_line(pixels, to_image(from), to_image(to), std::max(marking.line_width / pixel, 1.0), ink);
    }
  }
}

Texture paint(Store& store, const Template& road, std::string_view words, std::span<const Mark> marks) {
  const Style style = style_of(road.look);
  const double half_width = std::min<double>(painted_share(road) / 2, style.half_width);
  const auto color = [&](double line, std::uint8_t alpha) {
    const Shade shade = style.surface + (style.lines - style.surface) * static_cast<float>(line);
    return Pixel8{static_cast<std::uint8_t>(shade.x), static_cast<std::uint8_t>(shade.y),
                  static_cast<std::uint8_t>(shade.z), alpha};
  };
  // Across the road. Clear pixels have the surface's colour too, or filtering would darken the border.
  const double pixel = atlas_span(road) / size;
  std::array<Pixel8, off_road + 1> section{};
  for (std::size_t i = 0; i < section.size(); ++i) {
    const double depth = half_width - static_cast<double>(i) * offset_step;
    const double opacity = std::clamp(depth / std::max<double>(style.fringe, pixel), 0.0, 1.0) * style.opacity;
    const double line = style.side_width > 0 ? stripe(depth - style.side_line, style.side_width, pixel) : 0;
    section[i] = color(line, to_byte(opacity));
  }

  TextureBuilder<> builder(store, size, size);
  std::transform(marks.begin(), marks.end(), builder.pixels().begin(), [&](Mark mark) {
    Pixel8 out = section[mark.offset];
    if ((mark.center_line | mark.joint | mark.fade) == 0) return out;
    if (style.center_line && mark.center_line != 0) out = color(mark.center_line / 255.0, out[3]);
    if (style.joints && mark.joint != 0) out = color(mark.joint / 400.0, out[3]);
    out[3] = static_cast<std::uint8_t>(out[3] * (255 - mark.fade) / 255);
    return out;
  });
  draw_marking(builder.pixels(), marking_of(road.look, words, painted_share(road) / 2, atlas_span(road)), pixel,
               color(1, to_byte(style.opacity)));
  return *builder.seal();
}

}  // namespace

double atlas_span(const Template& road) { return road.texture ? 4 : 4 * std::max(painted_share(road), 1.0); }

Reference StandIns::texture(Store& store, const Template& road) {
  std::string words = road.look == Look::paint ? painted_words(road.name) : "";
  if (!words.empty() && lettered_.size() < most_lettered) lettered_.emplace(words, painted_share(road));
  if (!lettered_.contains({words, painted_share(road)})) words.clear();
  Reference& texture = textures_[{road.look, painted_share(road), words}];
  if (texture) return texture;
  auto& marks = marks_[atlas_span(road)];
  if (marks.empty()) marks = Surveyor(atlas_span(road)).survey();
  return texture = *make_reference(store, paint(store, road, words, marks));
}

}  // namespace wayside::sage
