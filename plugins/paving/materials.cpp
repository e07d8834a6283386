#include "materials.hpp"

#include <wayside/sdk/random.hpp>

namespace wayside::paving {

namespace {

/// Two lanes with edge lines and one dash between them. The dash is centred, so it reads the same from both ends.
Texture asphalt(v1::IHost& host) {
  constexpr std::uint32_t size = 128;
  TextureBuilder<> texture(host, size, size);
  for (std::uint32_t row = 0; row < size; ++row) {
    for (std::uint32_t column = 0; column < size; ++column) {
      const std::uint32_t from_kerb = std::min(column, size - 1 - column);
      const bool edge_line = from_kerb >= 4 && from_kerb < 7;
      const bool dash = from_kerb == size / 2 - 1 && row >= size * 5 / 16 && row < size * 11 / 16;
      const double grain = 8 * sdk::unit_interval(sdk::hash_position(0, column, row));
      const auto grey = static_cast<std::uint8_t>((edge_line || dash ? 222 : 70) + grain);
      texture.pixels()[row * size + column] = {grey, grey, static_cast<std::uint8_t>(grey + 3), 255};
    }
  }
  return *texture.seal();
}

}  // namespace

std::vector<Content> road_materials(v1::IHost& host, const Texture& surface) {
  const Material road{.name = "road",
                      .texture = *make_reference(host, surface ? surface : asphalt(host)),
                      .wrap_u = Wrap::clamp,
                      .blend = Blend::opaque};
  const Material verge{.name = "verge", .color = {0.58F, 0.55F, 0.49F}, .blend = Blend::opaque};
  const Material concrete{.name = "concrete", .color = {0.76F, 0.75F, 0.71F}, .blend = Blend::opaque};
  // A tunnel is evenly dim, wherever the sun is.
  const Material lining{
      .name = "lining", .color = {0.24F, 0.23F, 0.22F}, .emissive = {0.3F, 0.27F, 0.2F}, .blend = Blend::opaque};
  const Material lamp{.name = "lamp", .color = {1, 0.9F, 0.65F}, .emissive = {1, 1, 1}, .blend = Blend::opaque};
  return {*road.seal(host), *verge.seal(host), *concrete.seal(host), *lining.seal(host), *lamp.seal(host)};
}

Placement place_mesh(v1::IHost& host, const Mesh& mesh, std::span<const Content> materials, Vec3d origin) {
  Builder object(host, Object::type_name);
  object.add("mesh", mesh);
  for (const Content& material : materials) object.add("material", material);
  return {*make_reference(host, *object.seal()), Transform::translation(origin)};
}

}  // namespace wayside::paving
