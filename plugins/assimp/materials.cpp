#include <wayside/sdk/text.hpp>

#include "scene.hpp"

namespace assimp_models {
namespace {

using wayside::Wrap;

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

/// assimp gives a grey of its own to faces that have no material. A file may use the same name for any colour.
bool is_stand_in(const std::string& name, const aiColor4D& color) {
  const bool named = name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" || name == "<MS3D_DefaultMat>";
  return named && color.r == color.g && color.g == color.b && (color.r == 0.3F || color.r == 0.6F || color.r == 0.8F);
}

}  // namespace

std::uint32_t Materials::use(unsigned index) {
  const auto [known, is_new] = numbers_.try_emplace(index);
  if (is_new) known->second = builder_.add_material(convert(*scene_.mMaterials[index]));
  return known->second;
}

wayside::Material Materials::convert(const aiMaterial& stored) {
  const std::string picture = text(stored, AI_MATKEY_TEXTURE_DIFFUSE(0));
  wayside::Material material{.name = text(stored, AI_MATKEY_NAME),
                             .texture = texture(picture),
                             .wrap_u = to_wrap(property(stored, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), 0)),
                             .wrap_v = to_wrap(property(stored, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0), 0)),
                             .two_sided = property(stored, AI_MATKEY_TWOSIDED, 0) != 0};
  if (property(stored, AI_MATKEY_BLEND_FUNC, 0) == aiBlendMode_Additive) material.blend = wayside::Blend::additive;

  aiColor4D color = property(stored, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1, 1, 1, 1));
  // In these formats a map takes the colour's place. In the others it is multiplied by it.
  const bool replaced = material.texture && (extension_ == "fbx" || extension_ == "3ds" || extension_ == "dae");
  if (replaced || is_stand_in(material.name, color)) color = {1, 1, 1, 1};
  const float alpha = std::min(color.a, property(stored, AI_MATKEY_OPACITY, 1.0F));
  material.color = wayside::sdk::bounded_color(color.r, color.g, color.b, alpha);

  // Light that has a picture of its own cannot be shown.
  if (const std::string own = text(stored, AI_MATKEY_TEXTURE_EMISSIVE(0)); own.empty() || own == picture) {
    const aiColor3D light = property(stored, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0, 0, 0));
    wayside::sdk::set_emission(material, wayside::sdk::bounded_color(light.r, light.g, light.b));
  }
  return material;
}

wayside::Reference Materials::texture(const std::string& name) {
  if (name.empty()) return {};
  const auto [inside, index] = scene_.GetEmbeddedTextureAndIndex(name.c_str());
  if (inside == nullptr) return textures_.file(name);
  // These formats embed whole image files. assimp then gives no height, and the number of bytes as the width.
  const std::string_view hint(inside->achFormatHint, sizeof inside->achFormatHint);
  return textures_.embedded(index, {reinterpret_cast<const char*>(inside->pcData), inside->mWidth},
                            hint.substr(0, hint.find('\0')));
}

}  // namespace assimp_models
