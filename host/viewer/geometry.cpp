#include "geometry.hpp"

namespace wayside::viewer {
namespace {

/// A longer run that blends is ordered as a whole.
constexpr std::uint32_t most_sorted_triangles = 2048;

struct Vertex {
  Vec3f position;
  std::array<std::int16_t, 4> normal{0, 0, 0, INT16_MAX};  ///< The fourth is the weight of the triangle's own.
  Vec2f uv;
  Vec2f light_uv;
  Pixel8 color{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
};

void add_vertices(const Mesh& mesh, const Transform& transform, std::vector<Vertex>& vertices) {
  const auto positions = mesh.positions();
  const auto normals = mesh.normals();
  const auto uvs = mesh.uvs();
  const auto light_uvs = mesh.light_uvs();
  const auto colors = mesh.colors();
  const auto fraction = [](double part) { return static_cast<std::int16_t>(part * INT16_MAX); };
  const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lrint(std::clamp(part, 0.F, 1.F) * 255)); };
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Vertex& vertex = vertices.emplace_back();
    vertex.position = to_float(transform.point(to_double(positions[i])));
    if (const Vec3d normal = normals.empty() ? Vec3d() : transform.normal(to_double(normals[i])); normal != Vec3d()) {
      vertex.normal = {fraction(normal.x), fraction(normal.y), fraction(normal.z), 0};
    }
    if (!uvs.empty()) vertex.uv = uvs[i];
    if (!light_uvs.empty()) vertex.light_uv = light_uvs[i];
    if (!colors.empty()) vertex.color = {byte(colors[i].r), byte(colors[i].g), byte(colors[i].b), byte(colors[i].a)};
  }
}

/// Equal for looks that can be drawn together.
auto key_of(const Look& look) {
  const Material& m = look.material;
  return std::tuple(look.day.get(), look.night.get(), look.light_map.get(),
                    std::array{m.color.r, m.color.g, m.color.b, m.color.a, m.emissive.r, m.emissive.g, m.emissive.b,
                               m.glow.half_distance, m.glow.exponent},
                    m.wrap_u, m.wrap_v, m.blend, m.two_sided, m.cross_fade, m.draw_order, look.shading,
                    look.vertex_alpha);
}

/// Sorts the triangles of pieces into batches, which keep the order in which their looks first appear.
class Sorter {
 public:
  Sorter(TextureStore& textures, std::vector<Batch>& batches) : textures_(textures), batches_(batches) {}

  void add(const Piece& piece, const Mesh& mesh, std::uint32_t first_vertex) {
    const std::vector<std::size_t>& numbers = batches_of(piece.object, mesh);
    const auto surfaces = mesh.surfaces();
    const auto all = mesh.triangles();
    const bool mirrors = piece.transform.mirrors();
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
      if (surfaces[i].count == 0) continue;
      std::vector<Run>& runs = batches_[numbers[i]].runs;
      std::vector<Triangle>& triangles = triangles_[numbers[i]];
      if (runs.empty() || runs.back().object != piece.id) {
        runs.push_back({piece.id, static_cast<std::uint32_t>(triangles.size())});
      }
      runs.back().count += surfaces[i].count;
      for (Triangle triangle : all.subspan(surfaces[i].first, surfaces[i].count)) {
        if (mirrors) std::swap(triangle[1], triangle[2]);
        triangles.push_back({triangle[0] + first_vertex, triangle[1] + first_vertex, triangle[2] + first_vertex});
      }
    }
  }

  /// All triangles, batch after batch, with each run's `first` set to match.
  std::vector<Triangle> join() {
    std::vector<Triangle> all;
    for (std::size_t i = 0; i < batches_.size(); ++i) {
      for (Run& run : batches_[i].runs) run.first += static_cast<std::uint32_t>(all.size());
      all.insert(all.end(), triangles_[i].begin(), triangles_[i].end());
    }
    return all;
  }

 private:
  /// The batch of each surface.
  const std::vector<std::size_t>& batches_of(const Object& object, const Mesh& mesh) {
    const auto [known, added] = by_object_.try_emplace(object.record());
    if (!added) return known->second;
    const auto colors = mesh.colors();
    const bool vertex_alpha = std::any_of(colors.begin(), colors.end(), [](const Color& color) { return color.a < 1; });
    std::map<std::pair<std::uint32_t, Shading>, std::size_t> by_material;
    for (const Surface& surface : mesh.surfaces()) {
      const auto [batch, is_new] = by_material.try_emplace({surface.material, surface.shading});
      if (is_new) batch->second = batch_for(object.material(surface.material), surface.shading, vertex_alpha);
      known->second.push_back(batch->second);
    }
    return known->second;
  }

  std::size_t batch_for(const Material& material, Shading shading, bool vertex_alpha) {
    const bool opaque = material.blend == Blend::opaque;
    Look look{material,
              textures_.request(material.texture, opaque),
              textures_.request(material.night_texture, opaque),
              textures_.request(material.light_map, true),
              shading,
              vertex_alpha};
    const auto [known, added] = by_look_.try_emplace(key_of(look), batches_.size());
    if (added) {
      batches_.push_back({std::move(look)});
      triangles_.emplace_back();
    }
    return known->second;
  }

  TextureStore& textures_;
  std::vector<Batch>& batches_;
  std::vector<std::vector<Triangle>> triangles_;
  std::map<decltype(key_of({})), std::size_t> by_look_;
  std::unordered_map<const wayside_content*, std::vector<std::size_t>> by_object_;
};

Box measure(Run& run, std::span<const Triangle> triangles, std::span<const Vertex> vertices,
            std::vector<Vec3f>& centers) {
  if (run.count <= most_sorted_triangles) run.centers = static_cast<std::uint32_t>(centers.size());
  Box bounds;
  for (const Triangle& triangle : triangles.subspan(run.first, run.count)) {
    // The centre of a triangle's box is the same for both halves of a rectangle, so those stay together.
    Box box;
    for (const std::uint32_t corner : triangle) box.add(to_double(vertices[corner].position));
    if (run.centers) centers.push_back(to_float(box.center()));
    bounds.add(box);
  }
  run.center = to_float(bounds.center());
  run.radius = static_cast<float>(length(bounds.size()) / 2);
  return bounds;
}

template <class T>
std::size_t upload(GLenum target, const gl::Buffer& buffer, const std::vector<T>& elements) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(T)), elements.data(), GL_STATIC_DRAW);
  return elements.size() * sizeof(T);
}

}  // namespace

Geometry::Geometry(std::span<const Piece> pieces, TextureStore& textures) {
  std::vector<Vertex> vertices;
  Sorter sorter(textures, batches_);
  for (const Piece& piece : pieces) {
    const Mesh mesh = piece.object.mesh();
    sorter.add(piece, mesh, static_cast<std::uint32_t>(vertices.size()));
    add_vertices(mesh, piece.transform, vertices);
  }
  const std::vector<Triangle> triangles = sorter.join();
  for (Batch& batch : batches_) {
    for (Run& run : batch.runs) bounds_.add(measure(run, triangles, vertices, centers_));
  }

  bind();
  bytes_ = upload(GL_ARRAY_BUFFER, vertices_, vertices) + upload(GL_ELEMENT_ARRAY_BUFFER, triangles_, triangles);
  gl::attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
  gl::attribute(1, 4, GL_SHORT, sizeof(Vertex), offsetof(Vertex, normal));
  gl::attribute(2, 4, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
  gl::attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
}

}  // namespace wayside::viewer
