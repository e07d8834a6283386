// An assimp scene as one object. Each function throws wayside::Failure.
#pragma once

#include <assimp/scene.h>

#include <wayside/sdk/model.hpp>

namespace assimp_models {

class Materials {
 public:
  Materials(wayside::v1::IHost& host, const wayside::Request& request, const aiScene& scene, std::string_view extension,
            wayside::sdk::ModelBuilder& builder)
      : scene_(scene), extension_(extension), builder_(builder), textures_(host, request.source) {}

  /// Adds one of the scene's materials to the object, once, and gives its number there.
  std::uint32_t use(unsigned index);

 private:
  wayside::Material convert(const aiMaterial& stored);
  wayside::Reference texture(const std::string& name);

  const aiScene& scene_;
  std::string_view extension_;
  wayside::sdk::ModelBuilder& builder_;
  wayside::sdk::ModelTextures textures_;
  std::map<unsigned, std::uint32_t> numbers_;
};

/// Places every node's meshes in their rest pose, in the order of the file. Gives whether any has a face.
bool place_meshes(const aiScene& scene, std::string_view extension, Materials& materials,
                  wayside::sdk::ModelBuilder& builder);

}  // namespace assimp_models
