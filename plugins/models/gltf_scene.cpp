// The nodes of a glTF file's scene, and their meshes in the pose that the nodes have.
#include <set>

#include "gltf_materials.hpp"
#include "gltf_values.hpp"

namespace models {
namespace {

using wayside::Transform;
using wayside::Vec3d;

/// Any of the three may be empty. The rotation is a quaternion.
Transform compose(std::span<const double> move, std::span<const double> turn, std::span<const double> size) {
  Transform result;
  if (!size.empty()) result = {{size[0], 0, 0}, {0, size[1], 0}, {0, 0, size[2]}};
  if (!turn.empty()) {
    const Vec3d axis{turn[0], turn[1], turn[2]};
    const double norm = dot(axis, axis) + turn[3] * turn[3];
    for (Vec3d* each : {&result.x, &result.y, &result.z}) {
      if (norm > 0) *each = *each + cross(axis, cross(axis, *each) + *each * turn[3]) * (2 / norm);
    }
  }
  if (!move.empty()) result.origin = {move[0], move[1], move[2]};
  return result;
}

class GltfScene {
 public:
  GltfScene(IHost& host, const Request& request, ModelBuilder& builder)
      : host_(host),
        builder_(builder),
        file_(read_gltf_file(host, request)),
        materials_(host, request, file_, builder),
        budget_(file_.model.nodes.size() + most_repeats) {}

  void read() {
    if (file_.model.scenes.empty()) fail("it has no scene to show");
    for (const int root : item(file_.model.scenes, std::max(file_.model.defaultScene, 0), "scenes").nodes) {
      visit(root, {}, 1);
    }
    for (const auto& [node, transform] : shown_) place(*node, transform);
    if (!shown_.empty() && std::ranges::all_of(meshes_, [](const auto& mesh) { return mesh.second.empty(); })) {
      host_.warn("the model has no triangles; points and lines are left out");
    }
  }

 private:
  /// The format allows no node two parents, but some files have them, and a few lines can then make a tree of any size.
  static constexpr std::size_t most_repeats = 100'000;

  struct Part {
    wayside::MeshData mesh;
    std::vector<std::pair<GltfValues, GltfValues>> influences;  ///< Sets of joints, each with their weights.
  };

  [[nodiscard]] Transform local_transform(int index) const {
    const tinygltf::Node& node = item(file_.model.nodes, index, "nodes");
    const auto is_odd = [](const std::vector<double>& list, std::size_t size) {
      return !list.empty() && list.size() != size;
    };
    if (is_odd(node.matrix, 16) || is_odd(node.translation, 3) || is_odd(node.rotation, 4) || is_odd(node.scale, 3)) {
      fail(label("nodes", index) + " has the wrong count of numbers in its transform");
    }
    return node.matrix.empty() ? compose(node.translation, node.rotation, node.scale) : to_transform(node.matrix);
  }

  void visit(int index, const Transform& parent, std::size_t depth) {
    if (!open_.insert(index).second) fail("a node of the scene is among its own descendants");
    if (budget_-- == 0) {
      fail("nodes with several parents repeat over " + std::to_string(most_repeats) +
           " others; give each node one parent");
    }
    host_.check_limit(wayside::Limit::depth, depth, "levels of nodes").value();
    const tinygltf::Node& node = item(file_.model.nodes, index, "nodes");
    const Transform transform = poses_[index] = parent * local_transform(index);
    // A scale of 0 is how glTF hides a node, such as the frames of an animation that do not show at its start.
    const bool is_hidden = node.skin < 0 && transform == Transform{{}, {}, {}, transform.origin};
    if (node.mesh >= 0 && !is_hidden) shown_.emplace_back(&node, transform);
    for (const int child : node.children) visit(child, transform, depth + 1);
    open_.erase(index);
  }

  void place(const tinygltf::Node& node, const Transform& transform) {
    const auto [known, is_new] = meshes_.try_emplace(node.mesh);
    std::vector<Part>& parts = known->second;
    if (is_new) {
      for (const auto& primitive : item(file_.model.meshes, node.mesh, "meshes").primitives)
        read_part(primitive, parts);
    }
    if (parts.empty()) return;
    for (const Transform& instance : instances(node)) {
      for (const Part& part : parts) {
        if (node.skin < 0 || part.influences.empty()) {
          builder_.place(part.mesh, transform * instance);
        } else {
          builder_.place(skinned(part, node.skin), instance);  // Its joints alone say where it is.
        }
      }
    }
  }

  /// EXT_mesh_gpu_instancing. Without it there is one, which the node alone places.
  std::vector<Transform> instances(const tinygltf::Node& node) {
    const tinygltf::Value& attributes = member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    std::optional<std::size_t> count;
    const auto read = [&](const char* name, std::size_t width) {
      const int index = to_index(member(attributes, name));
      if (index < 0) return GltfValues{.width = 0};
      count = count.value_or(item(file_.model.accessors, index, "accessors").count);
      host_.check_limit(wayside::Limit::placements, *count, "instances").value();
      return read_accessor(file_, index, *count, width);
    };
    const std::array given{read("TRANSLATION", 3), read("ROTATION", 4), read("SCALE", 3)};
    std::vector<Transform> all(count.value_or(1));
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = compose(given[0][i], given[1][i], given[2][i]);
    return all;
  }

  /// Where each joint takes a vertex.
  const std::vector<Transform>& joints_of(int index) {
    const auto [known, is_new] = skins_.try_emplace(index);
    if (!is_new) return known->second;
    const tinygltf::Skin& skin = item(file_.model.skins, index, "skins");
    GltfValues bindings;
    if (skin.inverseBindMatrices >= 0) {
      const std::size_t count = item(file_.model.accessors, skin.inverseBindMatrices, "accessors").count;
      // Any number of skins can name the same accessor.
      joints_read_ += std::min<std::uint64_t>(count, UINT64_MAX - joints_read_);
      host_.check_limit(wayside::Limit::placements, joints_read_, "joints").value();
      bindings = read_accessor(file_, skin.inverseBindMatrices, std::max(count, skin.joints.size()), 16);
    }
    for (const int joint : skin.joints) {
      const Transform pose = poses_.contains(joint) ? poses_[joint] : local_transform(joint);
      known->second.push_back(bindings.count() == 0 ? pose : pose * to_transform(bindings[known->second.size()]));
    }
    return known->second;
  }

  wayside::MeshData skinned(const Part& part, int skin) {
    const std::vector<Transform>& joints = joints_of(skin);
    wayside::MeshData mesh = part.mesh;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      Vec3d position;
      Vec3d normal;
      double total = 0;
      for (std::size_t k = 0; k < 4 * part.influences.size(); ++k) {
        const double joint = part.influences[k / 4].first[i][k % 4];
        const double weight = part.influences[k / 4].second[i][k % 4];
        if (!(weight > 0)) continue;
        if (!is_index(joint, joints.size())) fail("a vertex uses a joint that " + label("skins", skin) + " lacks");
        const Transform& pose = joints[static_cast<std::size_t>(joint)];
        position = position + pose.point(to_double(mesh.positions[i])) * weight;
        if (!mesh.normals.empty()) normal = normal + pose.normal(to_double(mesh.normals[i])) * weight;
        total += weight;
      }
      if (total == 0) continue;
      mesh.positions[i] = to_float(position / total);
      if (!mesh.normals.empty()) mesh.normals[i] = to_float(normal);
    }
    return mesh;
  }

  void read_part(const tinygltf::Primitive& stored, std::vector<Part>& parts) {
    if (stored.mode < 0 || stored.mode > TINYGLTF_MODE_TRIANGLE_FAN) fail("a primitive has an unknown 'mode'");
    if (stored.mode < TINYGLTF_MODE_TRIANGLES || !stored.attributes.contains("POSITION")) return;
    const GltfPrimitive primitive(file_, stored, builder_);
    std::vector<wayside::Triangle> triangles = primitive.triangles();
    if (triangles.empty()) return;
    const GltfValues positions = primitive.read("POSITION", 3);
    // Any number of primitives can name the same accessors, and all are read before one is placed.
    host_.check_limit(wayside::Limit::vertices, vertices_read_ += positions.count(), "vertices").value();
    host_.check_limit(wayside::Limit::vertices, (triangles_read_ += triangles.size()) / 2, "pairs of faces").value();
    const std::size_t faulty =
        std::erase_if(triangles, [&](const auto& t) { return std::ranges::max(t) >= positions.count(); });
    if (faulty != 0) {
      host_.error(std::to_string(faulty) + " triangles use vertices that their mesh lacks; they are left out");
    }
    if (triangles.empty()) return;

    Part& part = parts.emplace_back();
    const GltfLook& look = materials_.use(stored.material);
    for (std::size_t i = 0; i < positions.count(); ++i) part.mesh.positions.push_back(to_float(positions.vector(i)));
    for (const wayside::Triangle& triangle : triangles) part.mesh.add_triangle(triangle, look.material);
    read_looks(primitive, look, part.mesh);
    for (const std::string set : {"_0", "_1", "_2", "_3"}) {
      if (!primitive.has("JOINTS" + set) || !primitive.has("WEIGHTS" + set)) break;
      part.influences.emplace_back(primitive.read("JOINTS" + set, 4), primitive.read("WEIGHTS" + set, 4));
    }
  }

  void read_looks(const GltfPrimitive& primitive, const GltfLook& look, wayside::MeshData& mesh) {
    const auto read = [&](const std::string& name, std::size_t width, const auto& take) {
      if (!primitive.has(name)) return;
      read_or_report(host_, "the mesh is loaded without its " + name, [&] {
        const GltfValues values = primitive.read(name, width);
        for (std::size_t i = 0; i < values.count(); ++i) take(values[i]);
      });
    };
    using Numbers = std::span<const double>;
    read("NORMAL", 3, [&](Numbers n) { mesh.normals.push_back(wayside::to_float({n[0], n[1], n[2]})); });
    read("COLOR_0", 3, [&](Numbers c) {
      mesh.colors.push_back(
          to_srgb(wayside::sdk::bounded_color(c[0], c[1], c[2], look.blends && c.size() > 3 ? c[3] : 1)));
    });
    const std::string set = "TEXCOORD_" + std::to_string(look.uv_set);
    read(primitive.has(set) ? set : "TEXCOORD_0", 2, [&](Numbers uv) {
      const wayside::Vec3f moved = to_float(look.uv_transform.point({uv[0], uv[1], 0}));
      mesh.uvs.push_back({moved.x, moved.y});
    });
  }

  IHost& host_;
  ModelBuilder& builder_;
  GltfFile file_;
  GltfMaterials materials_;
  std::size_t budget_;
  std::set<int> open_;
  std::map<int, Transform> poses_;
  std::vector<std::pair<const tinygltf::Node*, Transform>> shown_;
  std::map<int, std::vector<Part>> meshes_;
  std::map<int, std::vector<Transform>> skins_;
  std::uint64_t vertices_read_ = 0;
  std::uint64_t triangles_read_ = 0;
  std::uint64_t joints_read_ = 0;
};

}  // namespace

void read_gltf(IHost& host, const Request& request, ModelBuilder& builder) { GltfScene(host, request, builder).read(); }

}  // namespace models
