#include "looks.hpp"

#include <wayside/texture.hpp>

namespace glb {
namespace {

using wayside::Blend;
using wayside::Color;
using wayside::Pixel8;
using wayside::Texture;

template <class Channel>
AlphaMode alpha_needed(std::span<const wayside::Pixel<Channel>> pixels, Channel solid) {
  AlphaMode mode = AlphaMode::opaque;
  for (const auto& pixel : pixels) {
    if (pixel[3] >= solid) continue;
    if (pixel[3] > 0) return AlphaMode::blend;
    mode = AlphaMode::mask;
  }
  return mode;
}

AlphaMode alpha_needed(const Texture& texture) {
  return std::max({alpha_needed<std::uint8_t>(texture.pixels<std::uint8_t>(), UINT8_MAX),
                   alpha_needed<std::uint16_t>(texture.pixels<std::uint16_t>(), UINT16_MAX),
                   alpha_needed<float>(texture.pixels<float>(), 1)});
}

/// glTF cannot add light. The nearest thing is the colour at full brightness, as opaque as it was bright: that is the
/// same over black, and black itself hides nothing.
Color brightness_as_alpha(const Color& color) {
  const float brightness = std::max({color.r, color.g, color.b});
  if (!(brightness > 0)) return {0, 0, 0, 0};
  return {color.r / brightness, color.g / brightness, color.b / brightness, color.a * brightness};
}

wayside::Result<Texture> brightness_as_alpha(wayside::Store& store, const Texture& texture) {
  const auto real = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
  const auto whole = [](float channel) { return static_cast<std::uint8_t>(std::lround(channel * 255)); };
  const std::vector<Pixel8> pixels = texture.to_pixels8();
  wayside::TextureBuilder result(store, texture.width(), texture.height());
  std::transform(pixels.begin(), pixels.end(), result.pixels().begin(), [&](const Pixel8& p) {
    const Color color = brightness_as_alpha({real(p[0]), real(p[1]), real(p[2]), real(p[3])});
    return Pixel8{whole(color.r), whole(color.g), whole(color.b), whole(color.a)};
  });
  return result.seal();
}

}  // namespace

Look Looks::convert(const wayside::Material& material, const Primitive& primitive) {
  const bool additive = material.blend == Blend::additive;
  const Color color = to_linear(additive ? brightness_as_alpha(material.color) : material.color);
  const Color emissive = to_linear(additive ? Color() : material.emissive);
  Look look{.name = material.name,
            .color = {color.r, color.g, color.b, color.a},
            .emissive = {emissive.r * color.r, emissive.g * color.g, emissive.b * color.b},
            .two_sided = material.two_sided,
            .unlit = additive};

  if (material.texture) {
    const Picture& used = picture(material.texture, additive);
    if (used.image) look.texture = document_.add_texture(*used.image, material.wrap_u, material.wrap_v);
    look.alpha = used.alpha;
  }
  if (material.light_map && !additive && !primitive.light_uvs.empty()) {
    const Picture& used = picture(material.light_map, false);
    if (used.image) look.light_map = document_.add_texture(*used.image, material.wrap_u, material.wrap_v);
  }

  const auto translucent = [](const Color& each) { return each.a < 1; };
  if (additive || translucent(color) || std::any_of(primitive.colors.begin(), primitive.colors.end(), translucent)) {
    look.alpha = AlphaMode::blend;
  }
  if (material.blend == Blend::opaque) look.alpha = AlphaMode::opaque;
  return look;
}

const Looks::Picture& Looks::picture(const wayside::Reference& reference, bool additive) {
  const std::pair key{reference.source(), reference.wrapped().record()};
  for (auto [each, end] = pictures_.equal_range(key); each != end; ++each) {
    const Picture& known = each->second;
    if (known.additive == additive && known.reference.plugin() == reference.plugin() &&
        known.reference.parameters() == reference.parameters()) {
      return known;
    }
  }

  Picture& added = pictures_.emplace(key, Picture{reference, additive})->second;
  if (const auto embedded = embed(added); !embedded) {
    wayside::Error error = embedded.error();
    if (error.location.file.empty()) error.location.file = reference.source();
    // With a higher limit or more memory the texture would load, so a file without it would be a wrong result.
    if (error.status == wayside::Status::cancelled || error.status == wayside::Status::over_limit) {
      throw wayside::Failure(error);
    }
    error.message += "; the texture is left out";
    host_.report(error.diagnostic());
  }
  return added;
}

wayside::Result<void> Looks::embed(Picture& picture) {
  auto texture = host_.resolve<Texture>(picture.reference);
  if (texture && picture.additive) texture = brightness_as_alpha(host_, *texture);
  if (!texture) return texture.error();
  const auto png = host_.encode({.source = "texture.png", .input = *texture});
  if (!png) return png.error();
  picture.image = document_.add_image(wayside::file_name(picture.reference.source()), png->data());
  picture.alpha = alpha_needed(*texture);
  return {};
}

}  // namespace glb
