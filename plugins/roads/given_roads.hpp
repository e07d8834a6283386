// The roads that are there before any tile: tiles keep clear of them, and grow from them.
#pragma once

#include <wayside/road_spans.hpp>

#include "settings.hpp"
#include "tiles.hpp"

namespace wayside::roads {

class GivenRoads {
 public:
  /// A point of one edge's centre line.
  struct Point {
    std::uint32_t edge = 0;
    std::uint32_t index = 0;
    friend auto operator<=>(const Point&, const Point&) = default;
  };

  /// `roads` may be empty. Throws Failure if they have no final heights.
  GivenRoads(Roads roads, const TileGrid& tiles, const Settings& settings);

  [[nodiscard]] const Roads& roads() const { return roads_; }
  /// Whether a box is too near to any of them for another road.
  [[nodiscard]] bool crowd(Vec2d low, Vec2d high) const;
  /// The points in a tile that have room for a junction.
  [[nodiscard]] std::span<const Point> openings(std::size_t tile) const { return openings_[tile]; }
  [[nodiscard]] Station station(Point point) const;

 private:
  struct Mark {
    Vec2d at;
    double reach;
  };

  void add_marks(std::span<const Vec3d> line, double reach);
  void add_openings(std::uint32_t edge, double room);

  Roads roads_;
  TileGrid tiles_;
  double greatest_reach_ = 0;
  std::vector<std::vector<Mark>> marks_;  // For each tile, like the next.
  std::vector<std::vector<Point>> openings_;
};

}  // namespace wayside::roads
