// A mesh: one pool of vertices, and triangles over it in runs that share a material.
#pragma once

#include <wayside/builder.hpp>
#include <wayside/math.hpp>

namespace wayside {

/// Three vertex numbers, anticlockwise when seen from the front.
using Triangle = std::array<std::uint32_t, 3>;

enum class Shading : std::uint32_t {
  smooth,  ///< By the vertices' normals. Where one is zero, or there are none, by the triangle's own.
  flat,    ///< By each triangle's own normal.
};

/// A run of triangles. A mesh's surfaces follow one another and cover all its triangles.
struct Surface {
  using Scalar = std::uint32_t;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t material = 0;  ///< Among the materials of the object that holds the mesh.
  Shading shading = Shading::smooth;
  friend constexpr bool operator==(const Surface&, const Surface&) = default;
};

/// Vertices stay in their loader's order, unwelded, used or not. Each optional array is empty or has one element for
/// each position.
class Mesh : public View {
 public:
  static constexpr std::string_view type_name = "mesh";
  using View::View;

  [[nodiscard]] std::span<const Vec3f> positions() const { return array<Vec3f>("positions"); }
  /// Optional. Of length 1, or zero for "the triangle's own".
  [[nodiscard]] std::span<const Vec3f> normals() const { return array<Vec3f>("normals"); }
  /// Optional. (0, 0) is the texture's top left.
  [[nodiscard]] std::span<const Vec2f> uvs() const { return array<Vec2f>("uvs"); }
  /// Optional. For the material's light map.
  [[nodiscard]] std::span<const Vec2f> light_uvs() const { return array<Vec2f>("light_uvs"); }
  /// Optional. They multiply the material's colour.
  [[nodiscard]] std::span<const Color> colors() const { return array<Color>("colors"); }
  [[nodiscard]] std::span<const Triangle> triangles() const { return array<Triangle>("triangles"); }
  [[nodiscard]] std::span<const Surface> surfaces() const { return array<Surface>("surfaces"); }

  /// The box around the vertices that triangles use. It reads every triangle.
  [[nodiscard]] Box bounds() const;
};

/// A mesh that can still be changed. make_mesh seals it.
struct MeshData {
  std::vector<Vec3f> positions{};
  std::vector<Vec3f> normals{};
  std::vector<Vec2f> uvs{};
  std::vector<Vec2f> light_uvs{};
  std::vector<Color> colors{};
  std::vector<Triangle> triangles{};
  std::vector<Surface> surfaces{};  ///< If empty, all triangles are one smooth surface of material 0.

  /// Appends a triangle to the last surface, or to a new one if the material or shading differs.
  void add_triangle(const Triangle& triangle, std::uint32_t material = 0, Shading shading = Shading::smooth) {
    if (surfaces.empty() || surfaces.back().material != material || surfaces.back().shading != shading) {
      surfaces.push_back({static_cast<std::uint32_t>(triangles.size()), 0, material, shading});
    }
    ++surfaces.back().count;
    triangles.push_back(triangle);
  }
};

Result<Mesh> make_mesh(Store& store, const MeshData& data);

/// A mesh that shares all of `base` but its positions.
Result<Mesh> with_positions(Store& store, const Mesh& base, std::span<const Vec3f> positions);

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/mesh.hpp>
#endif
