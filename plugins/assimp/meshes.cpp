#include "scene.hpp"

namespace assimp_models {
namespace {

using wayside::Transform;
using wayside::Vec3d;

Transform to_transform(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// An FBX file names its unit in centimetres, and the axes that point right, up and towards the viewer.
Transform from_fbx_space(const aiScene& scene) {
  float centimetres = 0;
  if (scene.mMetaData == nullptr || !scene.mMetaData->Get("UnitScaleFactor", centimetres)) return {};
  const auto direction = [&](const std::string& name) {
    std::int32_t axis = -1;
    std::int32_t sign = 1;
    scene.mMetaData->Get(name, axis);
    scene.mMetaData->Get(name + "Sign", sign);
    return Vec3d{axis == 0 ? 1.0 : 0, axis == 1 ? 1.0 : 0, axis == 2 ? 1.0 : 0} * (sign < 0 ? -1.0 : 1.0);
  };
  const Vec3d x = direction("CoordAxis");
  const Vec3d y = direction("UpAxis");
  const Vec3d z = direction("FrontAxis");
  const double unit = centimetres / 100.0;
  const Transform scale{{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}};
  return dot(cross(x, y), z) == 0 ? scale : scale * Transform{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
}

/// Empty for one of points or lines.
wayside::MeshData convert_mesh(const aiMesh& stored, const aiScene& scene, Materials& materials) {
  wayside::MeshData mesh;
  for (const aiFace& face : std::span(stored.mFaces, stored.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.add_triangle({face.mIndices[0], face.mIndices[1], face.mIndices[2]}, materials.use(stored.mMaterialIndex));
  }
  if (mesh.triangles.empty()) return mesh;

  int wanted = 0;
  scene.mMaterials[stored.mMaterialIndex]->Get(AI_MATKEY_UVWSRC_DIFFUSE(0), wanted);
  const unsigned set = stored.HasTextureCoords(static_cast<unsigned>(wanted)) ? static_cast<unsigned>(wanted) : 0;
  for (unsigned i = 0; i < stored.mNumVertices; ++i) {
    mesh.positions.push_back({stored.mVertices[i].x, stored.mVertices[i].y, stored.mVertices[i].z});
    if (stored.HasNormals()) mesh.normals.push_back({stored.mNormals[i].x, stored.mNormals[i].y, stored.mNormals[i].z});
    // assimp counts v from the bottom, whatever the format.
    if (stored.HasTextureCoords(set)) {
      mesh.uvs.push_back({stored.mTextureCoords[set][i].x, 1 - stored.mTextureCoords[set][i].y});
    }
    if (stored.HasVertexColors(0)) {
      const aiColor4D& color = stored.mColors[0][i];
      mesh.colors.push_back(wayside::sdk::bounded_color(color.r, color.g, color.b, color.a));
    }
  }
  return mesh;
}

}  // namespace

bool place_meshes(const aiScene& scene, std::string_view extension, Materials& materials,
                  wayside::sdk::ModelBuilder& builder) {
  if (scene.mRootNode == nullptr) return false;
  // An FBX file's root has no transform of its own. assimp 5.4 puts the file's axes and unit there, and 5.2 does not.
  std::vector<std::pair<const aiNode*, Transform>> waiting{
      {scene.mRootNode, extension == "fbx" ? from_fbx_space(scene) : to_transform(scene.mRootNode->mTransformation)}};
  bool has_faces = false;
  while (!waiting.empty()) {
    const auto [node, transform] = waiting.back();
    waiting.pop_back();
    for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
      const aiMesh& stored = *scene.mMeshes[index];
      builder.check_room(stored.mNumVertices, stored.mNumFaces);
      const wayside::MeshData mesh = convert_mesh(stored, scene, materials);
      has_faces = has_faces || !mesh.triangles.empty();
      builder.place(mesh, transform);
    }
    for (unsigned i = node->mNumChildren; i-- > 0;) {
      waiting.emplace_back(node->mChildren[i], transform * to_transform(node->mChildren[i]->mTransformation));
    }
  }
  return has_faces;
}

}  // namespace assimp_models
