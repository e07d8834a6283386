// Terrain as shaded relief: one embedded picture, lit from the north-west as maps are.
#include <wayside/sdk/terrain.hpp>
#include <wayside/texture.hpp>

#include "layers.hpp"
#include "markup.hpp"

namespace svg {

using namespace wayside;

namespace {

constexpr std::uint32_t most_pixels = 1400;  // Along a side: as many as the page has.

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::size_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8U | (i < count ? bytes[at + i] : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

Pixel8 shade(const sdk::TerrainColors& colors, float height, Vec3f normal) {
  const Color color = colors.at(height, normal);
  const float light = 0.45F + 0.75F * std::max(dot(normal, Vec3f{-0.5F, 0.707F, -0.5F}), 0.0F);
  // Paled, so that what is drawn on it stands out.
  const auto channel = [&](float value) {
    return static_cast<std::uint8_t>(255 * std::min((0.55F + 0.45F * value) * light, 1.0F));
  };
  return {channel(color.r), channel(color.g), channel(color.b), 255};
}

// A pixel for every `step` samples each way. No-data is clear.
Texture relief(v1::IHost& host, const Heightfield& ground, std::uint32_t step) {
  const sdk::TerrainColors colors(ground);
  TextureBuilder<> builder(host, (ground.width() - 1) / step + 1, (ground.height() - 1) / step + 1);
  auto pixel = builder.pixels().begin();
  for (std::uint32_t row = 0; row < ground.height(); row += step) {
    host.check_cancelled().value();
    for (std::uint32_t column = 0; column < ground.width(); column += step) {
      const float height = ground.sample(column, row);
      *pixel++ = std::isnan(height) ? Pixel8{} : shade(colors, height, sdk::smooth_normal(ground, column, row));
    }
  }
  return *builder.seal();
}

Box terrain_extent(v1::IHost& /*host*/, const Content& layer) {
  const HeightGrid grid = Heightfield(layer).grid();
  return {{grid.x(-0.5), 0, grid.z(-0.5)}, {grid.x(grid.width - 0.5), 0, grid.z(grid.height - 0.5)}};
}

void draw_terrain(v1::IHost& host, const Content& layer, Canvas& canvas) {
  const Heightfield ground(layer);
  const std::uint32_t step = (std::max(ground.width(), ground.height()) - 1) / most_pixels + 1;
  const Texture picture = relief(host, ground, step);
  const auto png = host.encode({.source = "terrain.png", .input = picture});
  if (!png) {
    host.check_cancelled().value();
    host.warn("the plan has no terrain, as its picture could not be made: " + png.error().message);
    return;
  }
  // Each pixel's middle lies on its sample.
  const auto corner = [&](double column, double row) {
    return canvas.to_page({ground.grid().x((column - 0.5) * step), 0, ground.grid().z((row - 0.5) * step)});
  };
  const Vec2d from = corner(0, 0);
  const Vec2d size = corner(picture.width(), picture.height()) - from;
  canvas.group("terrain", {});
  canvas.element("<image x=\"" + number(from.x) + "\" y=\"" + number(from.y) + "\" width=\"" + number(size.x) +
                 "\" height=\"" + number(size.y) + R"(" preserveAspectRatio="none" href="data:image/png;base64,)" +
                 base64(png->data()) + "\"/>\n");
}

}  // namespace

Painter terrain_painter() { return {Heightfield::type_name, terrain_extent, draw_terrain}; }

}  // namespace svg
