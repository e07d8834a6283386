#include "drawing.hpp"

namespace wayside::picture {

namespace {

/// The digits 0 to 9, each in 5 rows of 3 bits from the top left.
constexpr std::array<unsigned, 10> glyphs{075557, 026227, 071747, 071717, 055711,
                                          074717, 074757, 071122, 075757, 075717};

class Raster {
 public:
  Raster(std::span<Pixel8> pixels, std::int64_t width, std::int64_t height)
      : pixels_(pixels), width_(width), height_(height) {
    std::fill(pixels.begin(), pixels.end(), Pixel8{255, 255, 255, 255});
  }

  void blend(std::int64_t x, std::int64_t y, sdk::Rgb color, double cover = 1) {
    if (x < 0 || y < 0 || x >= width_ || y >= height_ || cover <= 0) return;
    Pixel8& pixel = pixels_[static_cast<std::size_t>(y * width_ + x)];
    for (std::size_t i = 0; i < color.size(); ++i) {
      pixel[i] =
          cover >= 1 ? color[i] : static_cast<std::uint8_t>(std::lround(pixel[i] + (color[i] - pixel[i]) * cover));
    }
  }

  /// A pixel is covered as far as its middle is inside the line's edge.
  void line(Vec2d from, Vec2d to, double width, sdk::Rgb color) {
    const double reach = width / 2 + 0.5;
    const Vec2d way = to - from;
    for (std::int64_t y = std::llround(std::min(from.y, to.y) - reach) - 1;
         y <= std::llround(std::max(from.y, to.y) + reach); ++y) {
      for (std::int64_t x = std::llround(std::min(from.x, to.x) - reach) - 1;
           x <= std::llround(std::max(from.x, to.x) + reach); ++x) {
        const Vec2d offset = Vec2d{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5} - from;
        const double along = way == Vec2d() ? 0 : std::clamp(dot(offset, way) / dot(way, way), 0.0, 1.0);
        blend(x, y, color, reach - length(offset - way * along));
      }
    }
  }

  void numeral(const Numeral& numeral) {
    const std::string digits = std::to_string(numeral.value);
    const std::int64_t dot_size = digits.size() > 2 ? 1 : 2;
    std::int64_t left = std::llround(numeral.middle.x) - (4 * std::ssize(digits) - 1) * dot_size / 2;
    const std::int64_t top = std::llround(numeral.middle.y) - 5 * dot_size / 2;
    for (const char digit : digits) {
      const unsigned glyph = glyphs[static_cast<std::size_t>(digit - '0')];
      for (std::int64_t y = 0; y < 5 * dot_size; ++y) {
        for (std::int64_t x = 0; x < 3 * dot_size; ++x) {
          blend(left + x, top + y, white, glyph >> (14 - y / dot_size * 3 - x / dot_size) & 1U);
        }
      }
      left += 4 * dot_size;
    }
  }

 private:
  std::span<Pixel8> pixels_;
  std::int64_t width_;
  std::int64_t height_;
};

/// The column or row under each pixel of the map's side.
std::vector<std::int32_t> cells_under(std::uint32_t cells, double pixels_each) {
  std::vector<std::int32_t> under(static_cast<std::size_t>(std::ceil(cells * pixels_each)));
  for (std::size_t pixel = 0; pixel < under.size(); ++pixel) {
    under[pixel] = static_cast<std::int32_t>(std::min((static_cast<double>(pixel) + 0.5) / pixels_each, cells - 1.0));
  }
  return under;
}

enum class Part { whole, islets };

void paint_map(v1::IHost& host, const Drawing& drawing, Part part, Raster& raster) {
  const auto columns = cells_under(drawing.map.width(), drawing.cell.x);
  const auto rows = cells_under(drawing.map.height(), drawing.cell.y);
  const auto at = [&](std::size_t x, std::size_t y) {
    return MapCell{columns[std::min(x, columns.size() - 1)], rows[std::min(y, rows.size() - 1)]};
  };
  const auto is_wanted = [&](MapCell cell) { return part == Part::whole || drawing.is_islet(cell); };
  const std::int64_t left = std::llround(drawing.corner.x);
  const std::int64_t top = std::llround(drawing.corner.y);
  for (std::size_t y = 0; y < rows.size(); ++y) {
    host.check_cancelled().value();
    for (std::size_t x = 0; x < columns.size(); ++x) {
      const MapCell here = at(x, y);
      const MapCell east = at(x + 1, y);
      const MapCell south = at(x, y + 1);
      if (!is_wanted(here) && !is_wanted(east) && !is_wanted(south)) continue;
      const auto paint = [&](sdk::Rgb color, double cover) {
        raster.blend(left + static_cast<std::int64_t>(x), top + static_cast<std::int64_t>(y), color, cover);
      };
      const std::uint32_t territory = drawing.map.at(here);
      paint(territory == TerritoryMap::water ? sdk::sea_color : drawing.colors[territory], 1);
      if (drawing.map.at(east) != territory || drawing.map.at(south) != territory) paint(sdk::border_color, 0.75);
    }
  }
}

}  // namespace

Result<Texture> to_texture(v1::IHost& host, const Drawing& drawing) {
  const auto pixels = static_cast<std::uint64_t>(std::min(drawing.size.x * drawing.size.y, 1e19));
  host.check_limit(Limit::samples, pixels, "pixels").value();
  if (std::max(drawing.size.x, drawing.size.y) > INT32_MAX) return failed("the picture is too long; lower cell_pixels");
  const auto width = static_cast<std::uint32_t>(drawing.size.x);
  const auto height = static_cast<std::uint32_t>(drawing.size.y);
  TextureBuilder texture(host, width, height);
  Raster raster(texture.pixels(), width, height);
  paint_map(host, drawing, Part::whole, raster);
  for (const Strokes& strokes : drawing.strokes) {
    host.check_cancelled().value();
    for (const auto& [from, to] : strokes.lines) raster.line(from, to, strokes.width, strokes.color);
  }
  if (!drawing.islets.empty()) paint_map(host, drawing, Part::islets, raster);
  for (const Numeral& numeral : drawing.numerals) raster.numeral(numeral);
  return texture.seal();
}

}  // namespace wayside::picture
