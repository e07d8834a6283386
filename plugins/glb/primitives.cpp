#include "primitives.hpp"

#include <map>

namespace glb {
namespace {

using wayside::Surface;
using wayside::Triangle;
using wayside::Vec3f;

class Splitter {
 public:
  explicit Splitter(const wayside::Mesh& mesh)
      : positions_(mesh.positions()),
        normals_(mesh.normals()),
        uvs_(mesh.uvs()),
        light_uvs_(mesh.light_uvs()),
        colors_(mesh.colors()),
        triangles_(mesh.triangles()),
        copies_(positions_.size()) {}

  Primitive gather(std::uint32_t material, std::span<const Surface> surfaces) {
    Primitive primitive{material};
    const bool smooth = std::any_of(surfaces.begin(), surfaces.end(), [&](const Surface& s) { return has_normals(s); });
    for (const Surface& surface : surfaces) {
      for (const Triangle& triangle : triangles_.subspan(surface.first, surface.count)) {
        for (const std::uint32_t corner : triangle) {
          add_corner(primitive, corner, smooth ? normal_at(surface, triangle, corner) : Vec3f());
        }
      }
    }
    return primitive;
  }

 private:
  /// The latest copy of a vertex. The triangles of one face follow each other, so they find it.
  struct Copy {
    std::optional<std::uint32_t> material;
    std::uint32_t index = 0;
  };

  [[nodiscard]] bool has_normals(const Surface& surface) const {
    if (surface.shading == wayside::Shading::flat || normals_.empty()) return false;
    const auto triangles = triangles_.subspan(surface.first, surface.count);
    return std::any_of(triangles.begin(), triangles.end(), [&](const Triangle& triangle) {
      return std::any_of(triangle.begin(), triangle.end(), [&](std::uint32_t i) { return normals_[i] != Vec3f(); });
    });
  }

  [[nodiscard]] Vec3f normal_at(const Surface& surface, const Triangle& triangle, std::uint32_t corner) const {
    if (surface.shading == wayside::Shading::smooth && normals_[corner] != Vec3f()) {
      return to_float(unit(to_double(normals_[corner])));
    }
    const auto point = [&](std::size_t i) { return to_double(positions_[triangle[i]]); };
    return to_float(unit(cross(point(1) - point(0), point(2) - point(0)), {0, 1, 0}));
  }

  void add_corner(Primitive& primitive, std::uint32_t vertex, Vec3f normal) {
    Copy& copy = copies_[vertex];
    const bool has_normal = normal != Vec3f();
    if (copy.material != primitive.material || (has_normal && primitive.normals[copy.index] != normal)) {
      copy = {primitive.material, static_cast<std::uint32_t>(primitive.positions.size())};
      primitive.positions.push_back(positions_[vertex]);
      if (has_normal) primitive.normals.push_back(normal);
      if (!uvs_.empty()) primitive.uvs.push_back(uvs_[vertex]);
      if (!light_uvs_.empty()) primitive.light_uvs.push_back(light_uvs_[vertex]);
      if (!colors_.empty()) primitive.colors.push_back(to_linear(colors_[vertex]));
    }
    primitive.indices.push_back(copy.index);
  }

  std::span<const Vec3f> positions_;
  std::span<const Vec3f> normals_;
  std::span<const wayside::Vec2f> uvs_;
  std::span<const wayside::Vec2f> light_uvs_;
  std::span<const wayside::Color> colors_;
  std::span<const Triangle> triangles_;
  std::vector<Copy> copies_;
};

}  // namespace

std::vector<Primitive> split_by_material(const wayside::Mesh& mesh) {
  std::map<std::uint32_t, std::vector<Surface>> by_material;
  for (const Surface& surface : mesh.surfaces()) {
    if (surface.count != 0) by_material[surface.material].push_back(surface);
  }
  Splitter splitter(mesh);
  std::vector<Primitive> primitives;
  primitives.reserve(by_material.size());
  for (const auto& [material, surfaces] : by_material) primitives.push_back(splitter.gather(material, surfaces));
  return primitives;
}

wayside::Color to_linear(const wayside::Color& color) {
  const auto linear = [](float encoded) {
    const double c = std::clamp(encoded, 0.0F, 1.0F);
    return static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
  };
  return {linear(color.r), linear(color.g), linear(color.b), std::clamp(color.a, 0.0F, 1.0F)};
}

}  // namespace glb
