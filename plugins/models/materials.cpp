#include <map>

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <wayside/sdk/text.hpp>
#include <wayside/texture.hpp>

#include "scene.hpp"
#include "uri.hpp"

namespace models {
namespace {

using wayside::Color;
using wayside::Reference;
using wayside::Result;
using wayside::Wrap;

class Textures {
 public:
  Textures(wayside::v1::IHost& host, const wayside::Request& request, const aiScene& scene, const Format& format)
      : host_(host), source_(request.source), scene_(scene) {
    if (format.is_directx() && request.parameters.boolean("black_is_clear", true)) {
      parameters_.set("color_key", wayside::Numbers{{0, 0, 0}});
    }
  }

  /// Empty for one that cannot be had, which is reported once.
  Reference get(const std::string& name) {
    if (const auto known = known_.find(name); known != known_.end()) return known->second;
    const auto [inside, index] = scene_.GetEmbeddedTextureAndIndex(name.c_str());
    const auto reference = inside != nullptr ? embedded(*inside, index) : external(name);
    if (reference) return known_[name] = *reference;
    if (reference.status() == wayside::Status::cancelled) throw wayside::Failure(reference.error());
    const bool missing = reference.status() == wayside::Status::not_found;
    host_.error("the texture " + wayside::sdk::quote(name) +
                (missing ? " is not found" : " is of no use: " + reference.error().message) + "; its faces stay plain");
    return known_[name];
  }

 private:
  /// Modelling programs often store the path that a file had on its author's machine, with the file beside the model.
  Result<Reference> external(const std::string& name) {
    const auto at = [&](std::string_view path) {
      return host_.register_content<wayside::Texture>(
          {.source = std::string(path), .parameters = parameters_, .hints = true});
    };
    auto reference = at(name);
    const std::string unescaped = without_percent_escapes(name);
    for (const std::string_view other : {std::string_view(unescaped), wayside::file_name(unescaped)}) {
      if (reference || other == name || other.empty()) continue;
      if (auto found = at(other)) return found;
    }
    return reference;
  }

  Result<Reference> embedded(const aiTexture& stored, int index) {
    const std::string name = source_ + "#" + std::to_string(index);
    const auto texture = stored.mHeight == 0 ? decode(stored, name) : copy(stored);
    if (!texture) return texture.error();
    return wayside::make_reference(host_, *texture, name);
  }

  /// With no height, the texels are the bytes of an image file, and the width is their number.
  Result<wayside::Texture> decode(const aiTexture& stored, const std::string& name) {
    const auto file = wayside::make_bytes(host_, {reinterpret_cast<const std::uint8_t*>(stored.pcData), stored.mWidth});
    if (!file) return file.error();
    const std::string_view hint(stored.achFormatHint, sizeof stored.achFormatHint);
    return host_.load<wayside::Texture>(
        {.source = name + "." + std::string(hint.substr(0, hint.find('\0'))), .input = *file});
  }

  Result<wayside::Texture> copy(const aiTexture& stored) {
    const std::uint64_t count = std::uint64_t{stored.mWidth} * stored.mHeight;
    if (auto allowed = host_.check_limit(wayside::Limit::samples, count, "pixels"); !allowed) return allowed.error();
    wayside::TextureBuilder texture(host_, stored.mWidth, stored.mHeight);
    std::transform(stored.pcData, stored.pcData + count, texture.pixels().begin(),
                   [](const aiTexel& texel) { return wayside::Pixel8{texel.r, texel.g, texel.b, texel.a}; });
    return texture.seal();
  }

  wayside::v1::IHost& host_;
  const std::string& source_;
  const aiScene& scene_;
  wayside::Parameters parameters_;
  std::map<std::string, Reference> known_;
};

template <class T>
T property(const aiMaterial& material, const char* key, unsigned type, unsigned index, T otherwise) {
  material.Get(key, type, index, otherwise);
  return otherwise;
}

std::string text(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
  return wayside::sdk::name_to_utf8(property(material, key, type, index, aiString()).C_Str());
}

Wrap to_wrap(int mode) {
  if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return Wrap::clamp;
  return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::repeat;
}

Color base_color(const aiMaterial& stored, const Format& format) {
  // assimp gives its own grey to faces that have no material.
  if (text(stored, AI_MATKEY_NAME) == AI_DEFAULT_MATERIAL_NAME) return {1, 1, 1, 1};
  const aiColor4D color = property(stored, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1, 1, 1, 1));
  return to_color(color.r, color.g, color.b, std::min(color.a, property(stored, AI_MATKEY_OPACITY, 1.0F)), format);
}

/// Wayside's emissive light is multiplied by the surface's colour and texture, as simulators do for .x. Elsewhere it
/// stands alone, so the colour is divided out; and light that has a picture of its own cannot be shown.
Color emissive_color(const aiMaterial& stored, const Color& base, const Format& format) {
  const aiColor3D light = property(stored, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0, 0, 0));
  const Color color = to_color(light.r, light.g, light.b, 1, format);
  if (format.is_directx()) return color;
  const std::string picture = text(stored, AI_MATKEY_TEXTURE_EMISSIVE(0));
  if (!picture.empty() && picture != text(stored, AI_MATKEY_TEXTURE_DIFFUSE(0))) return {};
  const auto share = [](float part, float whole) { return part <= 0 ? 0.0F : part >= whole ? 1.0F : part / whole; };
  return {share(color.r, base.r), share(color.g, base.g), share(color.b, base.b)};
}

wayside::Material convert(const aiMaterial& stored, const MaterialUse& use, const Format& format, Textures& textures) {
  wayside::Material material;
  material.name = text(stored, AI_MATKEY_NAME);
  material.color = base_color(stored, format);
  material.emissive = emissive_color(stored, material.color, format);
  material.two_sided = property(stored, AI_MATKEY_TWOSIDED, 0) != 0;
  if (property(stored, AI_MATKEY_BLEND_FUNC, 0) == aiBlendMode_Additive) material.blend = wayside::Blend::additive;
  if (text(stored, AI_MATKEY_GLTF_ALPHAMODE) == "OPAQUE") material.blend = wayside::Blend::opaque;

  const std::string picture = text(stored, AI_MATKEY_TEXTURE_DIFFUSE(0));
  if (!picture.empty()) material.texture = textures.get(picture);
  if (format.is_directx()) {
    material.wrap_u = use.tiles_u ? Wrap::repeat : Wrap::clamp;
    material.wrap_v = use.tiles_v ? Wrap::repeat : Wrap::clamp;
  } else {
    material.wrap_u = to_wrap(property(stored, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), 0));
    material.wrap_v = to_wrap(property(stored, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0), 0));
  }
  return material;
}

}  // namespace

std::vector<wayside::Material> convert_materials(wayside::v1::IHost& host, const wayside::Request& request,
                                                 const aiScene& scene, const Format& format, const Geometry& geometry) {
  Textures textures(host, request, scene, format);
  std::vector<wayside::Material> materials;
  materials.reserve(geometry.materials.size());
  for (const MaterialUse& use : geometry.materials) {
    materials.push_back(convert(*scene.mMaterials[use.index], use, format, textures));
  }
  return materials;
}

}  // namespace models
