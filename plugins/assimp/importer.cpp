#include "importer.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/IOStream.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <wayside/sdk/model.hpp>
#include <wayside/sdk/text.hpp>

#include "file.hpp"

namespace assimp_models {
namespace {

/// None of the formats has a second file that assimp needs. Textures are only named.
class OneFile final : public Assimp::IOSystem {
 public:
  OneFile(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

  bool Exists(const char* path) const override { return path == name_; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    if (!Exists(path)) return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }
  bool CreateDirectory(const std::string& /*path*/) override { return false; }
  bool ChangeDirectory(const std::string& /*path*/) override { return false; }
  bool DeleteFile(const std::string& /*path*/) override { return false; }

 private:
  std::string name_;
  std::string bytes_;
};

/// Where a file leaves it in doubt, assimp tries every reader that it has.
void remove_other_readers(Assimp::Importer& importer, std::string_view extension) {
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    const auto known = wayside::sdk::split(importer.GetImporterInfo(i)->mFileExtensions, ' ');
    if (std::ranges::find(known, extension) != known.end()) continue;
    const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(i));
    importer.UnregisterLoader(reader.get());
  }
}

/// Cutting a polygon into triangles takes time by the square of its corners.
void check_faces(const aiScene& scene) {
  constexpr unsigned most_corners = 4096;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      if (face.mNumIndices <= most_corners) continue;
      wayside::sdk::fail("a face has " + std::to_string(face.mNumIndices) + " corners, and at most " +
                         std::to_string(most_corners) + " are read; export the model as triangles");
    }
  }
}

}  // namespace

const aiScene& import_scene(Assimp::Importer& importer, std::string file, std::string_view extension) {
  const std::string name = "model." + std::string(extension);
  remove_other_readers(importer, extension);
  importer.SetIOHandler(new OneFile(name, std::move(file)));  // The importer owns it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                             AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
    importer.SetPropertyBool(unused, false);
  }
  const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure);
  if (scene != nullptr) {
    check_faces(*scene);
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (scene != nullptr) return *scene;
  wayside::sdk::fail("it cannot be read as a ." + std::string(extension) +
                     " model: " + wayside::sdk::name_to_utf8(wayside::sdk::trim(importer.GetErrorString())));
}

}  // namespace assimp_models
