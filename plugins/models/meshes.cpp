#include <assimp/scene.h>

#include "scene.hpp"

namespace models {
namespace {

using wayside::Transform;
using wayside::Vec3d;

Vec3d to_vector(const aiVector3D& v) { return {v.x, v.y, v.z}; }

Transform to_transform(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

struct PlacedMesh {
  const aiMesh* mesh = nullptr;
  Transform transform;
};

/// An FBX file names its unit in centimetres, and the axes that point right, up and towards the viewer.
Transform from_file_space(const aiScene& scene) {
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

/// In the order of the file.
std::vector<PlacedMesh> place_meshes(wayside::v1::IHost& host, const aiScene& scene) {
  std::uint64_t vertices = 0;
  std::uint64_t faces = 0;
  std::vector<PlacedMesh> placed;
  std::vector<std::pair<const aiNode*, Transform>> waiting;
  if (scene.mRootNode != nullptr) waiting.emplace_back(scene.mRootNode, from_file_space(scene));
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back().first;
    const Transform transform = waiting.back().second * to_transform(node.mTransformation);
    waiting.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh* mesh = scene.mMeshes[index];
      host.check_limit(wayside::Limit::vertices, vertices += mesh->mNumVertices, "vertices").value();
      // A closed surface has two triangles for each vertex. Nodes that repeat a mesh could ask for any number.
      host.check_limit(wayside::Limit::vertices, (faces += mesh->mNumFaces) / 2, "pairs of faces").value();
      placed.push_back({mesh, transform});
    }
    for (unsigned i = node.mNumChildren; i-- > 0;) waiting.emplace_back(node.mChildren[i], transform);
  }
  return placed;
}

class Gatherer {
 public:
  Gatherer(const aiScene& scene, const Format& format)
      : scene_(scene), format_(format), numbers_(scene.mNumMaterials) {}

  void add(const aiMesh& mesh, const Transform& transform) {
    const auto faces = std::span(mesh.mFaces, mesh.mNumFaces);
    if (std::none_of(faces.begin(), faces.end(), [](const aiFace& face) { return face.mNumIndices >= 3; })) return;
    const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
    const std::uint32_t material = use_material(mesh.mMaterialIndex);
    add_vertices(mesh, transform);
    add_uvs(mesh, first, materials_[material]);
    for (const aiFace& face : faces) {
      // assimp reverses the corners of a .x polygon, so its fan starts from what is now the last.
      const unsigned hub = format_.is_directx() ? face.mNumIndices - 1 : 0;
      const auto corner = [&](unsigned i) { return first + face.mIndices[(hub + i) % face.mNumIndices]; };
      for (unsigned i = 1; i + 1 < face.mNumIndices; ++i) {
        wayside::Triangle triangle{corner(0), corner(i), corner(i + 1)};
        if (transform.mirrors()) std::swap(triangle[1], triangle[2]);
        mesh_.add_triangle(triangle, material);
      }
    }
  }

  Geometry finish() {
    const std::size_t count = mesh_.positions.size();
    if (!mesh_.normals.empty()) mesh_.normals.resize(count);
    if (!mesh_.uvs.empty()) mesh_.uvs.resize(count);
    if (!mesh_.colors.empty()) mesh_.colors.resize(count, white);
    return {std::move(mesh_), std::move(materials_)};
  }

 private:
  static constexpr wayside::Color white{1, 1, 1, 1};

  std::uint32_t use_material(unsigned index) {
    std::optional<std::uint32_t>& number = numbers_.at(index);
    if (!number) {
      number = static_cast<std::uint32_t>(materials_.size());
      materials_.push_back({index});
    }
    return *number;
  }

  void add_vertices(const aiMesh& mesh, const Transform& transform) {
    if (mesh.HasNormals()) mesh_.normals.resize(mesh_.positions.size());
    if (mesh.HasVertexColors(0)) mesh_.colors.resize(mesh_.positions.size(), white);
    // assimp gives an alpha of 0 to glTF colours that have none.
    const auto colors = std::span(mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0);
    const bool solid =
        format_.is_gltf() && std::all_of(colors.begin(), colors.end(), [](const aiColor4D& c) { return c.a == 0; });
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      const Vec3d position = transform.point(to_vector(mesh.mVertices[i]));
      if (!(length(position) < std::numeric_limits<float>::max())) {
        throw wayside::Failure(wayside::failed("vertex " + std::to_string(i) + " of the mesh '" + mesh.mName.C_Str() +
                                               "' has a position that is not a finite number"));
      }
      mesh_.positions.push_back(to_float(position));
      if (mesh.HasNormals()) mesh_.normals.push_back(to_float(transform.normal(to_vector(mesh.mNormals[i]))));
      if (!colors.empty()) {
        const aiColor4D& color = colors[i];
        mesh_.colors.push_back(to_color(color.r, color.g, color.b, solid ? 1 : color.a, format_));
      }
    }
  }

  /// assimp counts v from the bottom, whatever the format.
  void add_uvs(const aiMesh& mesh, std::size_t first, MaterialUse& use) {
    int wanted = 0;
    scene_.mMaterials[use.index]->Get(AI_MATKEY_UVWSRC_DIFFUSE(0), wanted);
    const unsigned set = mesh.HasTextureCoords(static_cast<unsigned>(wanted)) ? static_cast<unsigned>(wanted) : 0;
    if (!mesh.HasTextureCoords(set)) return;
    mesh_.uvs.resize(first);
    const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
    for (const aiVector3D& stored : std::span(mesh.mTextureCoords[set], mesh.mNumVertices)) {
      const wayside::Vec2f uv{finite(stored.x), finite(1 - stored.y)};
      use.tiles_u = use.tiles_u || uv.x < 0 || uv.x > 1;
      use.tiles_v = use.tiles_v || uv.y < 0 || uv.y > 1;
      mesh_.uvs.push_back(uv);
    }
  }

  const aiScene& scene_;
  const Format& format_;
  std::vector<std::optional<std::uint32_t>> numbers_;
  wayside::MeshData mesh_;
  std::vector<MaterialUse> materials_;
};

}  // namespace

Geometry gather_meshes(wayside::v1::IHost& host, const aiScene& scene, const Format& format) {
  const std::vector<PlacedMesh> placed = place_meshes(host, scene);
  Gatherer gatherer(scene, format);
  for (const auto& [mesh, transform] : placed) {
    host.check_cancelled().value();
    gatherer.add(*mesh, transform);
  }
  Geometry geometry = gatherer.finish();
  if (!placed.empty() && geometry.mesh.triangles.empty()) {
    host.warn("the model has only points and lines, which are left out");
  }
  return geometry;
}

}  // namespace models
