#include "scene/batching.hpp"

#include <map>

namespace wayside::streaming {
namespace {

/// Equal for looks that can be drawn together.
auto key_of_look(const StreamBatch& look) {
  const Material& m = look.material;
  return std::tuple(look.texture, look.night_texture, look.light_map,
                    std::array{m.color.r, m.color.g, m.color.b, m.color.a, m.emissive.r, m.emissive.g, m.emissive.b,
                               m.glow.half_distance, m.glow.exponent},
                    m.wrap_u, m.wrap_v, m.blend, m.two_sided, m.cross_fade, m.draw_order, look.vertex_alpha);
}

/// Copies the vertices that one piece's triangles use. One without a normal is copied for each plane that it lies in.
class VertexCopier {
 public:
  VertexCopier(const Mesh& mesh, const Transform& transform, std::vector<StreamVertex>& vertices)
      : positions_(mesh.positions()),
        normals_(mesh.normals()),
        uvs_(mesh.uvs()),
        light_uvs_(mesh.light_uvs()),
        colors_(mesh.colors()),
        transform_(transform),
        vertices_(vertices),
        copies_(positions_.size()) {}

  Triangle copy(Triangle triangle, Shading shading) {
    std::optional<Vec3f> own;
    Triangle copied = triangle;
    for (std::uint32_t& corner : copied) {
      Copies& known = copies_[corner];
      if (shading == Shading::smooth && !normals_.empty() && normals_[corner] != Vec3f()) {
        if (known.smooth == absent) known.smooth = add(corner, turned(to_double(normals_[corner])));
        corner = known.smooth;
        continue;
      }
      if (!own) own = normal_of(triangle);
      if (known.flat == absent || dot(vertices_[known.flat].normal, *own) < same_plane) known.flat = add(corner, *own);
      corner = known.flat;
    }
    if (transform_.mirrors()) std::swap(copied[1], copied[2]);
    return copied;
  }

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;
  static constexpr float same_plane = 0.99999F;
  struct Copies {
    std::uint32_t smooth = absent;
    std::uint32_t flat = absent;  // The last that was made.
  };

  [[nodiscard]] Vec3f turned(Vec3d normal) const {
    const Vec3d result = transform_.normal(normal);
    return result != Vec3d() ? to_float(result) : Vec3f{0, 1, 0};
  }
  [[nodiscard]] Vec3f normal_of(Triangle triangle) const {
    const Vec3d first = to_double(positions_[triangle[0]]);
    return turned(cross(to_double(positions_[triangle[1]]) - first, to_double(positions_[triangle[2]]) - first));
  }
  std::uint32_t add(std::uint32_t i, Vec3f normal) {
    const auto byte = [](float part) {
      return static_cast<std::uint8_t>(std::lrint(std::clamp(part, 0.F, 1.F) * 255));
    };
    const Color color = colors_.empty() ? Color{1, 1, 1} : colors_[i];
    vertices_.push_back({to_float(transform_.point(to_double(positions_[i]))),
                         normal,
                         uvs_.empty() ? Vec2f() : uvs_[i],
                         light_uvs_.empty() ? Vec2f() : light_uvs_[i],
                         {byte(color.r), byte(color.g), byte(color.b), byte(color.a)}});
    return static_cast<std::uint32_t>(vertices_.size() - 1);
  }

  std::span<const Vec3f> positions_, normals_;
  std::span<const Vec2f> uvs_, light_uvs_;
  std::span<const Color> colors_;
  const Transform& transform_;
  std::vector<StreamVertex>& vertices_;
  std::vector<Copies> copies_;
};

class Merger {
 public:
  void add(const Piece& piece) {
    const Mesh source = piece.shape->object.mesh();
    const auto all = source.triangles();
    std::vector<std::optional<std::size_t>>& batches = by_shape_[piece.shape];
    batches.resize(piece.shape->looks.size());
    VertexCopier copier(source, piece.transform, mesh_.vertices);
    for (const Surface& surface : source.surfaces()) {
      if (surface.count == 0) continue;
      std::optional<std::size_t>& batch = batches[surface.material];
      if (!batch) batch = batch_for(piece.shape->looks[surface.material]);
      std::vector<StreamRun>& runs = mesh_.batches[*batch].runs;
      std::vector<Triangle>& triangles = triangles_[*batch];
      if (runs.empty() || runs.back().object != piece.id) {
        runs.push_back({piece.id, static_cast<std::uint32_t>(triangles.size())});
      }
      runs.back().count += surface.count;
      for (const Triangle& triangle : all.subspan(surface.first, surface.count)) {
        triangles.push_back(copier.copy(triangle, surface.shading));
      }
    }
  }

  /// Joins the batches' triangles.
  StreamMesh finish() {
    std::size_t total = 0;
    for (const std::vector<Triangle>& each : triangles_) total += each.size();
    mesh_.triangles.reserve(total);
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
      const auto start = static_cast<std::uint32_t>(mesh_.triangles.size());
      mesh_.triangles.insert(mesh_.triangles.end(), triangles_[i].begin(), triangles_[i].end());
      for (StreamRun& run : mesh_.batches[i].runs) {
        run.first += start;
        measure(run);
      }
    }
    mesh_.vertices.shrink_to_fit();
    return std::move(mesh_);
  }

 private:
  std::size_t batch_for(const StreamBatch& look) {
    const auto [known, added] = by_look_.try_emplace(key_of_look(look), mesh_.batches.size());
    if (added) {
      mesh_.batches.push_back(look);
      triangles_.emplace_back();
    }
    return known->second;
  }

  void measure(StreamRun& run) {
    Box box;
    for (const Triangle& triangle : std::span(mesh_.triangles).subspan(run.first, run.count)) {
      for (const std::uint32_t corner : triangle) box.add(to_double(mesh_.vertices[corner].position));
    }
    run.center = to_float(box.center());
    run.radius = static_cast<float>(length(box.size()) / 2);
    mesh_.bounds.add(box);
  }

  StreamMesh mesh_;
  std::vector<std::vector<Triangle>> triangles_;  // By batch.
  std::map<decltype(key_of_look({})), std::size_t> by_look_;
  std::unordered_map<const Shape*, std::vector<std::optional<std::size_t>>> by_shape_;  // Each material's batch.
};

}  // namespace

Shape::Shape(Object source) : object(std::move(source)) {
  const Mesh mesh = object.mesh();
  vertices = mesh.positions().size();
  triangles = mesh.triangles().size();
  const auto colors = mesh.colors();
  const bool vertex_alpha = std::any_of(colors.begin(), colors.end(), [](const Color& color) { return color.a < 1; });
  for (Material& material : object.materials()) {
    looks.push_back({.material = std::move(material), .vertex_alpha = vertex_alpha});
  }
}

StreamMesh merge(std::span<const Piece> pieces, const std::stop_token& cancel) {
  Merger merger;
  for (const Piece& piece : pieces) {
    if (cancel.stop_requested()) break;
    merger.add(piece);
  }
  return merger.finish();
}

}  // namespace wayside::streaming
