// A Delaunay triangulation of some of a rectangle's grid points, grown one point at a time (Bowyer and Watson).
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace wayside::sdk::terrain {

struct GridPoint {
  std::int32_t column = 0;
  std::int32_t row = 0;
  friend constexpr bool operator==(GridPoint, GridPoint) = default;
};

/// Twice the area of a triangle, above 0 if it is anticlockwise from above.
constexpr std::int64_t turn(GridPoint a, GridPoint b, GridPoint c) {
  return std::int64_t{b.row - a.row} * (c.column - a.column) - std::int64_t{b.column - a.column} * (c.row - a.row);
}

/// Lengths are measured so that a cell's diagonal from south-west to north-east is the shorter one. Any triangle of a
/// heightfield is therefore among the faces once its three corners are in.
class Delaunay {
 public:
  /// In cells. Up to this, the arithmetic is exact.
  static constexpr std::uint32_t longest_side = 4096;

  /// Starts from the corners of the rectangle between (0, 0) and `last`.
  explicit Delaunay(GridPoint last);

  [[nodiscard]] std::uint32_t face_count() const { return static_cast<std::uint32_t>(edges_.size() / 3); }
  /// Anticlockwise from above.
  [[nodiscard]] std::array<GridPoint, 3> corners(std::uint32_t face) const {
    return {edges_[3 * face].from, edges_[3 * face + 1].from, edges_[3 * face + 2].from};
  }

  /// Adds a point of the rectangle that is not in yet, searching for it from the face `start`. Gives the faces that are
  /// new or changed, until the next call.
  std::span<const std::uint32_t> insert(GridPoint point, std::uint32_t start);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// Face n has the edges 3n to 3n + 2.
  struct Edge {
    GridPoint from;
    std::uint32_t twin = none;  ///< The same edge in the face on its other side.
  };
  struct Shore {
    GridPoint from, to;
    std::uint32_t twin;
  };

  static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  [[nodiscard]] std::uint32_t locate(GridPoint point, std::uint32_t face) const;
  [[nodiscard]] bool circle_holds(std::uint32_t face, GridPoint point) const;
  void dig_cavity(GridPoint point, std::uint32_t face);
  void join(std::uint32_t edge, std::uint32_t twin);

  std::vector<Edge> edges_;
  std::vector<std::uint32_t> cavity_;  // The faces whose circles hold the point being added.
  std::vector<Shore> shore_;           // The edges around those, in order.
  std::vector<std::uint32_t> pending_;
};

}  // namespace wayside::sdk::terrain
