// The materials of a glTF file.
#pragma once

#include "gltf_file.hpp"

namespace models {

/// A material, and what it means for the vertices that have it.
struct GltfLook {
  std::uint32_t material = 0;  ///< Among the object's.
  int uv_set = 0;
  wayside::Transform uv_transform{};
  bool blends = false;  ///< Whether the alpha of a vertex's colour counts.
};

/// glTF's colours are linear.
wayside::Color to_srgb(const wayside::Color& linear);

class GltfMaterials {
 public:
  GltfMaterials(IHost& host, const Request& request, const GltfFile& file, ModelBuilder& builder)
      : host_(host), file_(file), builder_(builder), textures_(host, request.source) {}

  /// Adds a material to the object, once. -1 is the default one.
  const GltfLook& use(int index);

 private:
  wayside::Material convert(const tinygltf::Material& stored, GltfLook& look);
  void set_texture(const tinygltf::TextureInfo& use, wayside::Material& material, GltfLook& look);
  [[nodiscard]] int image_of(const tinygltf::TextureInfo& use) const;
  wayside::Reference picture(int image);
  wayside::Reference read_picture(int image);
  wayside::Reference cut_out(int image, double least_alpha);

  IHost& host_;
  const GltfFile& file_;
  ModelBuilder& builder_;
  wayside::sdk::ModelTextures textures_;
  std::map<int, GltfLook> looks_;
  std::map<int, wayside::Reference> pictures_;
  std::map<std::pair<int, double>, wayside::Reference> cut_outs_;
  std::uint64_t recut_pixels_ = 0;  // Of each cut-out after an image's first.
};

}  // namespace models
