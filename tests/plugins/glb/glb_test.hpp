// Exports content made here, and reads the file back.
#pragma once

#include <fstream>

#include <gtest/gtest.h>
#include <tiny_gltf.h>

#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {

using Doubles = std::vector<double>;

template <class List>
const auto& at(const List& list, int index) {
  return list.at(static_cast<std::size_t>(index));
}

inline MeshData triangle() { return {.positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, .triangles = {{0, 1, 2}}}; }

inline Transform local_transform(const tinygltf::Node& node) {
  const auto vector = [](const Doubles& v, Vec3d otherwise) { return v.empty() ? otherwise : Vec3d{v[0], v[1], v[2]}; };
  const Vec3d axis = vector(node.rotation, {});
  const Vec3d scale = vector(node.scale, {1, 1, 1});
  const double angle = 2 * std::atan2(length(axis), node.rotation.empty() ? 1 : node.rotation[3]);
  return Transform::translation(vector(node.translation, {})) * Transform::rotation(unit(axis, {1, 0, 0}), angle) *
         Transform{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}};
}

class Glb : public ::testing::Test {
 protected:
  Outcome<Bytes> encode(const Content& content, const Parameters& parameters = {}) {
    return host.encode({.source = "out.glb", .parameters = parameters, .input = content});
  }

  /// Leaves the file in `model`, and gives what was reported. With WAYSIDE_KEEP_GLB set, a copy goes to that folder.
  std::string write(const Content& content, const Parameters& parameters = {}) {
    const auto file = encode(content, parameters);
    if (const char* folder = std::getenv("WAYSIDE_KEEP_GLB")) {
      std::ofstream(folder + ("/" + digest(*file)) + ".glb", std::ios::binary) << file->chars();
    }
    std::string error;
    std::string warning;
    model = {};
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &error, &warning, file->data().data(),
                                                          static_cast<unsigned>(file->data().size())))
        << error;
    return messages(file);
  }

  const tinygltf::Material& exported(const Material& material, const MeshData& mesh = triangle()) {
    write(*make_object(host, mesh, {&material, 1}));
    return model.materials.at(0);
  }

  Texture texture(const std::vector<Pixel8>& row) {
    TextureBuilder made(host, static_cast<std::uint32_t>(row.size()), 1);
    std::copy(row.begin(), row.end(), made.pixels().begin());
    return *made.seal();
  }
  Reference picture(const std::vector<Pixel8>& row) { return *make_reference(host, texture(row)); }

  World world(const std::vector<Transform>& transforms) {
    const Reference object = *make_reference(host, *make_object(host, triangle()), "/objects/sail.csv");
    WorldData data;
    for (const Transform& transform : transforms) data.placements.push_back({object, transform});
    return *make_world(host, data);
  }

  template <class T>
  std::vector<T> values(int index) {
    const tinygltf::Accessor& accessor = at(model.accessors, index);
    std::vector<T> list(accessor.count);
    std::memcpy(list.data(), &model.buffers[0].data.at(at(model.bufferViews, accessor.bufferView).byteOffset),
                list.size() * sizeof(T));
    return list;
  }

  /// An attribute at each corner of each triangle.
  template <class T>
  std::vector<T> corners(const std::string& attribute, std::size_t part = 0) {
    const tinygltf::Primitive& primitive = model.meshes.at(0).primitives.at(part);
    const std::vector<T> pool = values<T>(primitive.attributes.at(attribute));
    std::vector<T> list;
    for (const std::uint16_t index : values<std::uint16_t>(primitive.indices)) list.push_back(pool.at(index));
    return list;
  }

  void gather(const std::vector<int>& nodes, const Transform& outer, std::vector<Transform>& found) {
    for (const int index : nodes) {
      const tinygltf::Node& node = at(model.nodes, index);
      if (node.mesh >= 0) found.push_back(outer * local_transform(node));
      gather(node.children, outer * local_transform(node), found);
    }
  }

  void expect_placed(const std::vector<Transform>& transforms) {
    write(world(transforms));
    std::vector<Transform> found;
    gather(model.scenes.at(0).nodes, {}, found);
    ASSERT_EQ(found.size(), transforms.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const Vec3d point : {Vec3d{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}}) {
        EXPECT_LT(length(found[i].point(point) - transforms[i].point(point)), 1e-7) << "placement " << i;
      }
    }
  }

  TestHost host;
  tinygltf::Model model;
};

}  // namespace wayside::testing
