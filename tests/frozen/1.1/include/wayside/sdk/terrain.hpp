// Turning a heightfield into meshes, in chunks that can be culled one by one.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>
#include <wayside/object.hpp>

namespace wayside::sdk {

/// A rectangle of a heightfield's cells.
struct CellRange {
  std::uint32_t column = 0;  ///< With `row`, its north-west sample.
  std::uint32_t row = 0;
  std::uint32_t columns = 0;  ///< In cells.
  std::uint32_t rows = 0;
};

/// The mesh of one piece of a heightfield.
struct TerrainChunk {
  Vec3d origin;   ///< Where the mesh's own origin lies.
  MeshData mesh;  ///< A vertex for each sample that a triangle uses, row after row.
};

/// The normal for smooth shading at a sample, from its neighbours that have data.
Vec3f smooth_normal(const Heightfield& ground, std::uint32_t column, std::uint32_t row);

/// Colours ground from meadow through upland to bare tops by height, and as rock where it is steep. A heightfield with
/// a `sea_level` also gets beaches, and a sea bed that turns bluer with depth.
class TerrainColors {
 public:
  explicit TerrainColors(const Heightfield& ground);
  [[nodiscard]] Color at(float height, Vec3f normal) const;

 private:
  float lowest_ = 0;
  float range_ = 1;
  std::optional<float> sea_level_;
};

/// Meshes a heightfield in the triangles that its queries use, without those that touch no-data. Two chunks have the
/// very same positions, normals and colours along their border. Any number of threads may use one mesher.
class TerrainMesher {
 public:
  /// `chunk_cells` is the side of a chunk, at least 1.
  explicit TerrainMesher(Heightfield ground, std::uint32_t chunk_cells = 64);

  /// Row after row from the north-west. Those at the east and south edges may be smaller.
  [[nodiscard]] std::vector<CellRange> chunks() const;
  /// `cells` is one of chunks(), or a part of one.
  [[nodiscard]] TerrainChunk mesh(const CellRange& cells) const;
  /// Every chunk that has ground, as a placed object whose material is named "terrain".
  [[nodiscard]] Result<std::vector<Placement>> place(v1::IHost& host) const;
  /// As place, in fewer triangles, which pass within `height_error` metres above or below every sample. Holes keep
  /// their outline, and chunks still share the vertices of their border. The ground under `draped`, such as roads,
  /// keeps every sample. Chunks may be up to 4,096 cells wide.
  [[nodiscard]] Result<std::vector<Placement>> place_simplified(v1::IHost& host, double height_error,
                                                                const Instances& draped = {}) const;

 private:
  Heightfield ground_;
  TerrainColors colors_;
  std::uint32_t chunk_cells_;
};

}  // namespace wayside::sdk
