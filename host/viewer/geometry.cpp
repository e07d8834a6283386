#include "geometry.hpp"

namespace wayside::viewer {
namespace {

/// A longer run that blends is ordered as a whole.
constexpr std::uint32_t most_sorted_triangles = 2048;

Run with_centers(const StreamRun& run, const StreamMesh& mesh, std::vector<Vec3f>& centers) {
  if (run.count > most_sorted_triangles) return {run};
  const auto first = static_cast<std::uint32_t>(centers.size());
  for (const Triangle& triangle : std::span(mesh.triangles).subspan(run.first, run.count)) {
    // The centre of a triangle's box is the same for both halves of a rectangle, so those stay together.
    Box box;
    for (const std::uint32_t corner : triangle) box.add(to_double(mesh.vertices[corner].position));
    centers.push_back(to_float(box.center()));
  }
  return {run, first};
}

template <class T>
void upload(GLenum target, const gl::Buffer& buffer, const std::vector<T>& elements) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(T)), elements.data(), GL_STATIC_DRAW);
}

}  // namespace

Geometry::Geometry(const StreamMesh& mesh, GpuTextures& textures) : bounds_(mesh.bounds) {
  const auto texture = [&](ResourceId id) { return id == no_resource ? nullptr : &textures[id]; };
  for (const StreamBatch& batch : mesh.batches) {
    batches_.push_back({{batch.material, texture(batch.texture), texture(batch.night_texture), texture(batch.light_map),
                         batch.vertex_alpha}});
    for (const StreamRun& run : batch.runs) batches_.back().runs.push_back(with_centers(run, mesh, centers_));
  }

  bind();
  upload(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, triangles_, mesh.triangles);
  gl::attribute(0, 3, GL_FLOAT, sizeof(StreamVertex), offsetof(StreamVertex, position));
  gl::attribute(1, 3, GL_FLOAT, sizeof(StreamVertex), offsetof(StreamVertex, normal));
  gl::attribute(2, 4, GL_FLOAT, sizeof(StreamVertex), offsetof(StreamVertex, uv));
  gl::attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(StreamVertex), offsetof(StreamVertex, color));
}

}  // namespace wayside::viewer
