// A sea for a terrain to rise through. Elevation files give water the very height of the sea, so a level sheet there
// would flicker, and a higher one would flood low land. This one is above sea level at each water cell's middle, and
// below it at each land cell's.
//
// It is a quadtree that is fine only along coasts. It has neither T-junctions nor slivers, since the terrain would
// sparkle through both.
#include <unordered_map>

#include "stages.hpp"

namespace wayside::water {

namespace {

/// Its points are the middles of the cells, and a ring on the map's edge, in columns and rows -1 and one past the last.
class SeaMesher {
 public:
  SeaMesher(v1::IHost& host, const TerritoryMap& map, double over_water, double under_land)
      : host_(host),
        map_(map),
        last_{static_cast<std::int32_t>(map.width()) - 1, static_cast<std::int32_t>(map.height()) - 1},
        over_water_(over_water),
        under_land_(under_land) {}

  MeshData mesh() {
    for (std::int32_t row = -1; row <= last_.row; row += largest_patch) {
      host_.check_cancelled().value();
      for (std::int32_t column = -1; column <= last_.column; column += largest_patch) {
        divide({column, row}, largest_patch);
      }
    }
    for (const Patch& patch : patches_) triangulate(patch);
    return std::move(mesh_);
  }

 private:
  static constexpr std::int32_t largest_patch = 32;

  /// Anticlockwise from above: north-west, south-west, south-east and north-east.
  using Patch = std::array<MapCell, 4>;

  static std::int64_t key(MapCell point) { return std::int64_t{point.row} * INT32_MAX + point.column; }

  [[nodiscard]] bool is_wet(MapCell point) const {
    const MapCell cell{std::clamp(point.column, 0, last_.column), std::clamp(point.row, 0, last_.row)};
    return map_.at(cell) == TerritoryMap::water;
  }

  [[nodiscard]] bool is_level(MapCell first, MapCell last) const {
    const bool wet = is_wet(first);
    for (std::int32_t row = first.row; row <= last.row; ++row) {
      for (std::int32_t column = first.column; column <= last.column; ++column) {
        if (is_wet({column, row}) != wet) return false;
      }
    }
    return true;
  }

  void divide(MapCell first, std::int32_t size) {
    if (first.column > last_.column || first.row > last_.row) return;
    const MapCell last{std::min(first.column + size, last_.column + 1), std::min(first.row + size, last_.row + 1)};
    if (size > 1 && !is_level(first, last)) {
      const std::int32_t half = size / 2;
      for (const MapCell offset : {MapCell{0, 0}, {half, 0}, {0, half}, {half, half}})
        divide(moved(first, offset), half);
      return;
    }
    patches_.push_back({first, {first.column, last.row}, last, {last.column, first.row}});
    for (const MapCell corner : patches_.back()) {
      if (!vertices_.contains(key(corner))) vertices_[key(corner)] = add_vertex(position(corner));
    }
  }

  [[nodiscard]] Vec3d position(MapCell point) const {
    const Vec2d cell = map_.grid().cell_size;
    return {std::clamp<double>(point.column, -0.5, last_.column + 0.5) * cell.x,
            is_wet(point) ? over_water_ : under_land_, std::clamp<double>(point.row, -0.5, last_.row + 0.5) * cell.y};
  }

  std::uint32_t add_vertex(Vec3d at) {
    host_.check_limit(Limit::vertices, mesh_.positions.size() + 1, "vertices of the sea").value();
    mesh_.positions.push_back(to_float(at));
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }

  // Along the same diagonal as a terrain's cell, or as a fan if smaller neighbours have corners on its sides.
  void triangulate(const Patch& patch) {
    std::vector<std::uint32_t> rim;
    for (std::size_t side = 0; side < patch.size(); ++side) {
      const MapCell heading = std::array<MapCell, 4>{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}}[side];
      for (MapCell point = patch[side]; point != patch[(side + 1) % 4]; point = moved(point, heading)) {
        if (const auto found = vertices_.find(key(point)); found != vertices_.end()) rim.push_back(found->second);
      }
    }
    if (rim.size() == 4) {
      mesh_.add_triangle({rim[0], rim[1], rim[3]});
      mesh_.add_triangle({rim[3], rim[1], rim[2]});
      return;
    }
    const std::uint32_t middle = add_vertex((position(patch[0]) + position(patch[2])) / 2.0);
    for (std::size_t i = 0; i < rim.size(); ++i) mesh_.add_triangle({middle, rim[i], rim[(i + 1) % rim.size()]});
  }

  v1::IHost& host_;
  const TerritoryMap& map_;
  MapCell last_;
  double over_water_;
  double under_land_;
  std::vector<Patch> patches_;
  std::unordered_map<std::int64_t, std::uint32_t> vertices_;  // Of the patches' corners.
  MeshData mesh_;
};

}  // namespace

MeshData sea_surface(v1::IHost& host, const TerritoryMap& map, double over_water, double under_land) {
  return SeaMesher(host, map, over_water, under_land).mesh();
}

}  // namespace wayside::water
