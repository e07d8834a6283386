// Measuring a generated world from the outside: by its graph, and by the triangles that would be drawn.
#pragma once

#include <functional>
#include <map>

#include <wayside/heightfield.hpp>
#include <wayside/roads.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {

/// Ground with its north-west corner at the origin, and `height(x, z)` at each sample.
Heightfield make_ground(Store& store, const HeightGrid& grid, const std::function<double(double, double)>& height);

inline Outcome<World> generate_roads(Host& host, const Parameters& parameters) {
  return host.generate<World>({.kind = "roads", .parameters = parameters});
}

inline double run_between(Vec3d a, Vec3d b) { return std::hypot(b.x - a.x, b.z - a.z); }

/// The steepest rise over run between neighbouring points of any centre line.
double steepest_grade(const Roads& roads);
/// How many edges meet at each node.
std::vector<int> degrees(const Roads& roads);

using Face = std::array<Vec3d, 3>;

/// The triangles of one material, in the world's space.
class Sheet {
 public:
  Sheet(Host& host, const World& world, std::string_view material);

  [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }
  /// The heights of all triangles over a point.
  [[nodiscard]] std::vector<double> heights_at(double x, double z) const;
  /// The sides of triangles that no other triangle shares, to the last bit and the other way round.
  [[nodiscard]] std::vector<std::array<Vec3d, 2>> open_sides() const;
  /// The least height of this sheet over another, at each triangle's corners and middle. Infinite if none is over it.
  [[nodiscard]] double least_height_over(const Sheet& below) const;

 private:
  std::vector<Face> faces_;
  std::map<std::pair<int, int>, std::vector<std::size_t>> squares_;
};

}  // namespace wayside::testing
