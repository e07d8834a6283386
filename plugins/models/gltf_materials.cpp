#include "gltf_materials.hpp"

#include <wayside/texture.hpp>

namespace models {
namespace {

double number_or(const tinygltf::Value& value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

double number_at(const tinygltf::Value& list, int index, double otherwise) {
  return list.IsArray() ? number_or(list.Get(index), otherwise) : otherwise;
}

wayside::Wrap to_wrap(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return wayside::Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? wayside::Wrap::mirror : wayside::Wrap::repeat;
}

/// The colour and its texture, which the older specular and glossiness model calls diffuse.
tinygltf::PbrMetallicRoughness base_of(const tinygltf::Material& stored) {
  const tinygltf::Value& older = extension(stored.extensions, "KHR_materials_pbrSpecularGlossiness");
  if (!older.IsObject()) return stored.pbrMetallicRoughness;
  tinygltf::PbrMetallicRoughness base;
  base.baseColorFactor.clear();
  for (int i = 0; i < 4; ++i) base.baseColorFactor.push_back(number_at(member(older, "diffuseFactor"), i, 1));
  const tinygltf::Value& texture = member(older, "diffuseTexture");
  base.baseColorTexture.index = to_index(member(texture, "index"));
  base.baseColorTexture.texCoord = std::max(0, to_index(member(texture, "texCoord")));
  base.baseColorTexture.extensions["KHR_texture_transform"] =
      member(member(texture, "extensions"), "KHR_texture_transform");
  return base;
}

wayside::Color light_of(const tinygltf::Material& stored) {
  if (stored.emissiveFactor.size() != 3) return {};
  const double strength =
      number_or(member(extension(stored.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
  const std::vector<double>& light = stored.emissiveFactor;
  return wayside::sdk::bounded_color(light[0] * strength, light[1] * strength, light[2] * strength);
}

}  // namespace

wayside::Color to_srgb(const wayside::Color& linear) {
  const auto encode = [](double c) {
    return static_cast<float>(c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055);
  };
  return {encode(linear.r), encode(linear.g), encode(linear.b), linear.a};
}

const GltfLook& GltfMaterials::use(int index) {
  const auto [known, is_new] = looks_.try_emplace(index);
  GltfLook& look = known->second;
  if (!is_new) return look;
  wayside::Material material{.blend = wayside::Blend::opaque};
  read_or_report(host_, "its faces are plain white", [&] {
    if (index >= 0) material = convert(item(file_.model.materials, index, "materials"), look);
  });
  look.material = builder_.add_material(std::move(material));
  return look;
}

wayside::Material GltfMaterials::convert(const tinygltf::Material& stored, GltfLook& look) {
  auto base = base_of(stored);
  const std::vector<double>& factor = base.baseColorFactor;
  wayside::Material material{.name = stored.name,
                             .color = wayside::sdk::bounded_color(factor[0], factor[1], factor[2], factor[3]),
                             .two_sided = stored.doubleSided};
  // There is one picture. It is that of the light only where the surface has no colour to show.
  if (base.baseColorTexture.index < 0 && material.color == wayside::Color{0, 0, 0, material.color.a}) {
    base.baseColorTexture = stored.emissiveTexture;
  }
  const int image = image_of(base.baseColorTexture);
  if (stored.extensions.contains("KHR_materials_unlit")) {
    material.emissive = {1, 1, 1};
  } else if (stored.emissiveTexture.index < 0 || image_of(stored.emissiveTexture) == image) {
    wayside::sdk::set_emission(material, light_of(stored));
  }
  material.color = to_srgb(material.color);
  material.emissive = to_srgb(material.emissive);
  if (image >= 0) set_texture(base.baseColorTexture, material, look);

  look.blends = stored.alphaMode == "BLEND";
  if (stored.alphaMode == "MASK") {
    const float alpha = std::exchange(material.color.a, material.color.a >= stored.alphaCutoff ? 1.0F : 0.0F);
    if (material.texture && alpha > 0) material.texture = cut_out(image, stored.alphaCutoff / alpha);
  } else if (!look.blends) {
    material.blend = wayside::Blend::opaque;
  }
  return material;
}

void GltfMaterials::set_texture(const tinygltf::TextureInfo& use, wayside::Material& material, GltfLook& look) {
  material.texture = picture(image_of(use));
  if (const int index = item(file_.model.textures, use.index, "textures").sampler; index >= 0) {
    const tinygltf::Sampler& sampler = item(file_.model.samplers, index, "samplers");
    material.wrap_u = to_wrap(sampler.wrapS);
    material.wrap_v = to_wrap(sampler.wrapT);
  }
  const tinygltf::Value& moved = extension(use.extensions, "KHR_texture_transform");
  const int set = to_index(member(moved, "texCoord"));
  look.uv_set = set >= 0 ? set : use.texCoord;
  const auto given = [&](const char* key, int axis, double usual) {
    return number_at(member(moved, key), axis, usual);
  };
  look.uv_transform = wayside::Transform::translation({given("offset", 0, 0), given("offset", 1, 0), 0}) *
                      wayside::Transform::rotation({0, 0, -1}, number_or(member(moved, "rotation"), 0)) *
                      wayside::Transform{{given("scale", 0, 1), 0, 0}, {0, given("scale", 1, 1), 0}};
}

/// -1 for none. A picture in a format that glTF itself lacks is named by an extension, and some plugin may read it.
int GltfMaterials::image_of(const tinygltf::TextureInfo& use) const {
  if (use.index < 0) return -1;
  const tinygltf::Texture& texture = item(file_.model.textures, use.index, "textures");
  int image = texture.source;
  for (const auto& [name, value] : texture.extensions) image = image >= 0 ? image : to_index(member(value, "source"));
  return image;
}

/// Many materials may share one picture, whose base64 is decoded only for the first.
wayside::Reference GltfMaterials::picture(int image) {
  const auto known = pictures_.find(image);
  return known != pictures_.end() ? known->second : pictures_.emplace(image, read_picture(image)).first->second;
}

wayside::Reference GltfMaterials::read_picture(int image) {
  const tinygltf::Image& stored = item(file_.model.images, image, "images");
  const std::string_view type = stored.bufferView >= 0 ? stored.mimeType : stored.uri;
  const std::string_view ending = wayside::file_name(type.substr(0, type.find_first_of(";,")));
  if (stored.bufferView >= 0) return textures_.embedded(image, file_.view(stored.bufferView), ending);
  if (stored.uri.starts_with("data:")) return textures_.embedded(image, decode_data_uri(stored.uri), ending);
  return textures_.file(stored.uri);
}

/// A material has no threshold, so it gets a texture in which each texel is clear or solid.
wayside::Reference GltfMaterials::cut_out(int image, double least_alpha) {
  const auto other = cut_outs_.lower_bound({image, -HUGE_VAL});
  const bool was_cut = other != cut_outs_.end() && other->first.first == image;
  const auto [known, is_new] = cut_outs_.try_emplace({image, least_alpha});
  if (!is_new) return known->second;
  wayside::Reference whole = known->second = picture(image);
  const auto texture = host_.resolve<wayside::Texture>(whole);
  if (texture.status() == wayside::Status::cancelled) throw wayside::Failure(texture.error());
  if (!texture) return whole;  // Whoever uses it is told why.
  if (was_cut) recut_pixels_ += std::uint64_t{texture->width()} * texture->height();
  host_.check_limit(wayside::Limit::samples, recut_pixels_, "pixels of copies for other values of 'alphaCutoff'")
      .value();
  wayside::TextureBuilder result(host_, texture->width(), texture->height());
  bool differs = false;
  std::ranges::transform(texture->to_pixels8(), result.pixels().begin(), [&](wayside::Pixel8 texel) {
    const std::uint8_t alpha = texel[3] / 255.0 >= least_alpha ? 255 : 0;
    differs = std::exchange(texel[3], alpha) != alpha || differs;
    return texel;
  });
  return known->second = differs ? *wayside::make_reference(host_, *result.seal(), whole.source()) : whole;
}

}  // namespace models
