// Terrain as shaded relief: one picture, lit from the north-west as maps are.
#include <wayside/sdk/terrain.hpp>
#include <wayside/texture.hpp>

#include "painters.hpp"

namespace wayside::layers {

namespace {

constexpr std::uint32_t most_pixels = 1400;  // Along a side: as many as the page has.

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

void draw_terrain(v1::IHost& host, const Content& layer, Sheet& sheet) {
  const Heightfield ground(layer);
  const std::uint32_t step = (std::max(ground.width(), ground.height()) - 1) / most_pixels + 1;
  const Texture picture = relief(host, ground, step);
  // Each pixel's middle lies on its sample.
  const auto corner = [&](double column, double row) {
    return Vec3d{ground.grid().x((column - 0.5) * step), 0, ground.grid().z((row - 0.5) * step)};
  };
  sheet.group("terrain", {});
  sheet.picture(picture, corner(0, 0), corner(picture.width(), picture.height()));
}

}  // namespace

Painter terrain_painter() { return {Heightfield::type_name, terrain_extent, draw_terrain}; }

}  // namespace wayside::layers
