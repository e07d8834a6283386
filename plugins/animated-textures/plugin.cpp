#include <wayside/plugin.hpp>

#include "flipbook.hpp"

namespace {

using namespace wayside;

/// The texture, if it has several frames. Only a GIF or a PNG can, and of those only the header is read to find out.
Texture if_animated(v2::IHost& host, const Reference& texture) {
  const std::string source(texture.source());
  if (!has_extension(source, "gif") && !has_extension(source, "png") && !has_extension(source, "apng")) return {};
  const auto facts = host.describe({.source = source, .kind = "texture"});
  if (!facts || facts->integer("frames") < 2) return {};
  const auto frames = host.resolve<Texture>(texture);
  return frames ? *frames : Texture();  // Whoever draws a broken image reports it.
}

class AnimatedTextures final : public v2::IPlugin {
  Result<Content> load(v2::IHost& host, const Request& request) override {
    auto object = host.load_next<Object>(request);
    if (!object || object->is(AnimatedObject::type_name)) return object;

    animated_textures::Flipbooks flipbooks;
    for (std::uint32_t i = 0; i < object->material_count(); ++i) {
      const Material material = object->material(i);
      const Texture day = if_animated(host, material.texture);
      const Texture night = if_animated(host, material.night_texture);
      if (day || night) flipbooks[i] = {day, night};
    }
    if (flipbooks.empty()) return object;
    return animate(host, *object, flipbooks);
  }
};

}  // namespace

WAYSIDE_PLUGIN(AnimatedTextures)
