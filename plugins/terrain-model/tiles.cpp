// A tile has a vertex at every `stride` samples, but at every sample along its border. Two tiles therefore meet in the
// very same edges whatever their strides, and neither need know of the other.
#include "tiles.hpp"

#include <unordered_map>

#include <wayside/sdk/terrain.hpp>

namespace wayside::terrain_model {
namespace {

/// From sample `west`, `north` to sample `east`, `south`.
struct Patch {
  std::uint32_t west, north, east, south;
};

class TileMesher {
 public:
  TileMesher(const Heightfield& ground, const sdk::TerrainColors& colors, Patch tile, std::uint32_t stride)
      : ground_(ground), colors_(colors), tile_(tile), stride_(stride) {}

  MeshData mesh(v1::IHost& host) {
    const auto next = [&](std::uint32_t from, std::uint32_t end) { return from + std::min(stride_, end - from); };
    for (std::uint32_t row = tile_.north; row < tile_.south; row = next(row, tile_.south)) {
      host.check_cancelled().value();
      for (std::uint32_t column = tile_.west; column < tile_.east; column = next(column, tile_.east)) {
        add_cell({column, row, next(column, tile_.east), next(row, tile_.south)});
      }
    }
    return std::move(mesh_);
  }

 private:
  static constexpr std::uint32_t hole = UINT32_MAX;

  void add_cell(Patch cell) {
    const bool on_border =
        cell.west == tile_.west || cell.north == tile_.north || cell.east == tile_.east || cell.south == tile_.south;
    if (on_border && stride_ > 1) return add_fan(cell);
    const std::uint32_t south_west = vertex(cell.west, cell.south);
    const std::uint32_t north_east = vertex(cell.east, cell.north);
    add_triangle({vertex(cell.west, cell.north), south_west, north_east});
    add_triangle({north_east, south_west, vertex(cell.east, cell.south)});
  }

  /// Goes round the cell anticlockwise, sample by sample where that is the tile's border.
  void add_fan(Patch cell) {
    std::vector<std::uint32_t> rim;
    const auto walk = [&](std::uint32_t column, std::uint32_t row, std::int64_t across, std::int64_t down, bool fine) {
      const std::int64_t steps = fine ? std::abs(across + down) : 1;
      for (std::int64_t i = 0; i < steps; ++i) {
        rim.push_back(vertex(static_cast<std::uint32_t>(column + across * i / steps),
                             static_cast<std::uint32_t>(row + down * i / steps)));
      }
    };
    const std::int64_t columns = cell.east - cell.west;
    const std::int64_t rows = cell.south - cell.north;
    walk(cell.west, cell.north, 0, rows, cell.west == tile_.west);
    walk(cell.west, cell.south, columns, 0, cell.south == tile_.south);
    walk(cell.east, cell.south, 0, -rows, cell.east == tile_.east);
    walk(cell.east, cell.north, -columns, 0, cell.north == tile_.north);

    const double column = cell.west / 2.0 + cell.east / 2.0;
    const double row = cell.north / 2.0 + cell.south / 2.0;
    const auto height = ground_.height_at(ground_.grid().x(column), ground_.grid().z(row));
    const std::uint32_t middle = add_vertex(column, row, height ? static_cast<float>(*height) : Heightfield::no_data);
    for (std::size_t i = 0; i < rim.size(); ++i) add_triangle({middle, rim[i], rim[(i + 1) % rim.size()]});
  }

  void add_triangle(const Triangle& triangle) {
    if (std::find(triangle.begin(), triangle.end(), hole) == triangle.end()) mesh_.triangles.push_back(triangle);
  }

  std::uint32_t vertex(std::uint32_t column, std::uint32_t row) {
    const auto [known, added] = vertices_.try_emplace(ground_.grid().index(column, row));
    if (added) known->second = add_vertex(column, row, ground_.sample(column, row));
    return known->second;
  }

  std::uint32_t add_vertex(double column, double row, float height) {
    if (std::isnan(height)) return hole;
    mesh_.positions.push_back(to_float({column * ground_.grid().cell_x, height, row * ground_.grid().cell_z}));
    mesh_.normals.push_back(normal_at(static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(row)));
    mesh_.colors.push_back(colors_.at(height, mesh_.normals.back()));
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }

  /// Over the width of a coarse cell. The sample's own normal would speckle the distance.
  [[nodiscard]] Vec3f normal_at(std::uint32_t column, std::uint32_t row) const {
    const std::uint32_t reach = stride_ / 2;
    const Patch around{column - std::min(reach, column), row - std::min(reach, row),
                       column + std::min(reach, ground_.width() - 1 - column),
                       row + std::min(reach, ground_.height() - 1 - row)};
    if (reach == 0) return sdk::smooth_normal(ground_, column, row);
    const double east = (ground_.sample(around.east, row) - ground_.sample(around.west, row)) /
                        ((around.east - around.west) * ground_.grid().cell_x);
    const double south = (ground_.sample(column, around.south) - ground_.sample(column, around.north)) /
                         ((around.south - around.north) * ground_.grid().cell_z);
    if (std::isnan(east + south)) return sdk::smooth_normal(ground_, column, row);
    return to_float(unit(Vec3d{-east, 1, -south}, {0, 1, 0}));
  }

  const Heightfield& ground_;
  const sdk::TerrainColors& colors_;
  Patch tile_;
  std::uint32_t stride_;
  MeshData mesh_;
  std::unordered_map<std::size_t, std::uint32_t> vertices_;  // By sample.
};

class TileSession final : public v1::ISession {
 public:
  explicit TileSession(Heightfield ground) : ground_(std::move(ground)), colors_(ground_) {}

  Result<Content> query(v1::IHost& host, const Parameters& query) override {
    const auto number = [&](const char* name, std::int64_t least, std::int64_t most) {
      const std::int64_t value = query.integer(name, -1);
      if (value >= least && value <= most) return static_cast<std::uint32_t>(value);
      throw Failure({Status::invalid, "a tile's '" + std::string(name) + "' must be a whole number from " +
                                          std::to_string(least) + " to " + std::to_string(most)});
    };
    const std::int64_t all_columns = std::int64_t{ground_.width()} - 1;
    const std::int64_t all_rows = std::int64_t{ground_.height()} - 1;
    const std::uint32_t column = number("column", 0, all_columns - 1);
    const std::uint32_t row = number("row", 0, all_rows - 1);
    const std::uint32_t columns = number("columns", 1, all_columns - column);
    const std::uint32_t rows = number("rows", 1, all_rows - row);
    const std::uint32_t stride = number("stride", 1, UINT32_MAX);
    host.check_limit(Limit::vertices, std::uint64_t{columns / stride + 1} * (rows / stride + 1), "vertices").value();
    const MeshData mesh = TileMesher(ground_, colors_, {column, row, column + columns, row + rows}, stride).mesh(host);
    return make_object(host, mesh, std::array{Material{.name = "terrain", .blend = Blend::opaque}});
  }

 private:
  Heightfield ground_;
  sdk::TerrainColors colors_;
};

}  // namespace

std::unique_ptr<v1::ISession> open_tiles(Heightfield ground) {
  return std::make_unique<TileSession>(std::move(ground));
}

}  // namespace wayside::terrain_model
