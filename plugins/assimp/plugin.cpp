// Has assimp import a model, and makes one object of the scene.
#include <wayside/plugin.hpp>

#include "file.hpp"
#include "importer.hpp"
#include "scene.hpp"

namespace assimp_models {
namespace {

using wayside::Request;
using wayside::Result;

/// Blitz3D by its signature, since openBVE's objects have its extension too. The others by their names.
Result<std::string_view> identify(wayside::v1::IHost& host, const Request& request) {
  if (host.read(request.source, 0, 4)->chars() == "BB3D") return std::string_view("b3d");
  for (const std::string_view extension : extensions) {
    if (extension != "b3d" && wayside::has_extension(request.source, extension)) return extension;
  }
  return wayside::declined("it is no Blitz3D model, and not named .3ds, .dae, .fbx, .ms3d, .ply or .stl");
}

class AssimpPlugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    if (const auto extension = identify(host, request); !extension) return extension.error();
    return {};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    const std::string_view extension = *identify(host, request);
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, read_file(host, request, extension), extension);
    wayside::sdk::ModelBuilder builder(host);
    Materials materials(host, request, scene, extension, builder);
    if (!place_meshes(scene, extension, materials, builder)) {
      if (scene.mNumMeshes == 0) host.error("it has no meshes; it may be cut off");
      if (scene.mNumMeshes != 0) host.warn("the model has only points and lines, which are left out");
    }
    return builder.finish();
  }
};

}  // namespace
}  // namespace assimp_models

WAYSIDE_PLUGIN(assimp_models::AssimpPlugin)
