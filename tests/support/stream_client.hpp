// What a simulator keeps of a stream, with a check of each promise that the changes make.
#pragma once

#include <map>
#include <set>

#include <gmock/gmock.h>

#include <wayside/stream.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {

struct StreamClient {
  StreamClient(Host& host, const Content& content, const StreamSettings& settings = {})
      : stream(host, *Scenery::load(host, content), settings) {}

  void frame(Vec3d camera) {
    const StreamChanges& changes = stream.update(camera);
    for (const StreamBlock* block : changes.left) EXPECT_EQ(blocks.erase(block->id), 1U);
    for (const ResourceId id : changes.freed) EXPECT_EQ(meshes.erase(id) + textures.erase(id), 1U);
    for (const StreamMesh* mesh : changes.meshes) EXPECT_TRUE(meshes.emplace(mesh->id, *mesh).second);
    for (const StreamTexture* texture : changes.textures) EXPECT_TRUE(textures.emplace(texture->id, *texture).second);
    for (const StreamBlock* block : changes.entered) EXPECT_TRUE(blocks.insert(block->id).second);
    for (const Diagnostic& problem : changes.diagnostics) problems.push_back(to_string(problem));
    EXPECT_EQ(stream.blocks().size(), blocks.size());
    for (const StreamBlock* block : stream.blocks()) {
      EXPECT_TRUE(blocks.contains(block->id));
      for (const StreamPart& part : block->parts) {
        for (const ResourceId id : part.meshes) EXPECT_TRUE(meshes.contains(id));
      }
    }
  }

  [[nodiscard]] bool complete() const {
    return stream.statistics().pending_meshes + stream.statistics().pending_textures == 0;
  }
  void settle(Vec3d camera) {
    for (frame(camera); !complete(); frame(camera)) stream.wait();
  }

  /// Of what it holds.
  [[nodiscard]] std::uint64_t bytes() const {
    std::uint64_t total = 0;
    for (const auto& [id, mesh] : meshes) {
      total += std::span(mesh.vertices).size_bytes() + std::span(mesh.triangles).size_bytes();
    }
    for (const auto& [id, texture] : textures) total += texture.data.size();
    return total;
  }

  Stream stream;
  std::set<BlockId> blocks;
  std::map<ResourceId, StreamMesh> meshes;
  std::map<ResourceId, StreamTexture> textures;
  std::vector<std::string> problems;
};

/// A square of 2 m that faces +Z.
inline MeshData board_mesh() {
  return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
}

inline Placement board_at(Store& store, Vec3d position, const Material& material = {}) {
  return {*make_reference(store, *make_object(store, board_mesh(), std::array{material})),
          Transform::translation(position)};
}

}  // namespace wayside::testing
