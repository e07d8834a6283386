#include "delaunay.hpp"

namespace wayside::sdk::terrain {

Delaunay::Delaunay(GridPoint last) {
  const GridPoint south_west{0, last.row};
  const GridPoint north_east{last.column, 0};
  edges_ = {{GridPoint{}}, {south_west}, {north_east}, {north_east}, {south_west}, {last}};
  join(1, 3);
}

std::span<const std::uint32_t> Delaunay::insert(GridPoint point, std::uint32_t start) {
  dig_cavity(point, locate(point, start));
  while (cavity_.size() < shore_.size()) {
    cavity_.push_back(face_count());
    edges_.resize(edges_.size() + 3);
  }
  for (std::size_t i = 0; i < shore_.size(); ++i) {
    const std::uint32_t first = 3 * cavity_[i];
    edges_[first] = {shore_[i].from};
    edges_[first + 1] = {shore_[i].to};
    edges_[first + 2] = {point};
    if (shore_[i].twin != none) join(first, shore_[i].twin);
  }
  for (std::size_t i = 0, before = shore_.size() - 1; i < shore_.size(); before = i++) {
    if (shore_[before].to == shore_[i].from) join(3 * cavity_[before] + 1, 3 * cavity_[i] + 2);
  }
  return cavity_;
}

/// Crosses any edge that has the point on its far side. In a Delaunay triangulation such a walk never circles.
std::uint32_t Delaunay::locate(GridPoint point, std::uint32_t face) const {
  for (std::uint32_t edge = 3 * face; edge < 3 * face + 3;) {
    if (turn(edges_[edge].from, edges_[next(edge)].from, point) >= 0) {
      ++edge;
    } else {
      face = edges_[edge].twin / 3;
      edge = 3 * face;
    }
  }
  return face;
}

bool Delaunay::circle_holds(std::uint32_t face, GridPoint point) const {
  const auto squared_distance = [point](GridPoint to) {
    const std::int64_t east = to.column - point.column;
    const std::int64_t south = to.row - point.row;
    return 8 * (east * east + south * south) + east * south;
  };
  const auto [a, b, c] = corners(face);
  return squared_distance(a) * turn(point, b, c) + squared_distance(b) * turn(point, c, a) +
             squared_distance(c) * turn(point, a, b) >
         0;
}

/// The cavity's faces form a tree, so going through it depth first meets its shore in order. An edge of the rectangle
/// that the point lies on is left out.
void Delaunay::dig_cavity(GridPoint point, std::uint32_t face) {
  cavity_ = {face};
  shore_.clear();
  pending_ = {3 * face + 2, 3 * face + 1, 3 * face};
  while (!pending_.empty()) {
    const Shore edge{edges_[pending_.back()].from, edges_[next(pending_.back())].from, edges_[pending_.back()].twin};
    pending_.pop_back();
    if (edge.twin != none && circle_holds(edge.twin / 3, point)) {
      cavity_.push_back(edge.twin / 3);
      pending_.push_back(next(next(edge.twin)));
      pending_.push_back(next(edge.twin));
    } else if (turn(edge.from, edge.to, point) != 0) {
      shore_.push_back(edge);
    }
  }
}

void Delaunay::join(std::uint32_t edge, std::uint32_t twin) {
  edges_[edge].twin = twin;
  edges_[twin].twin = edge;
}

}  // namespace wayside::sdk::terrain
