// The drawn surface of a roads layer, and the properties that it must have. Plan coordinates are the map's x and y.
#pragma once

#include <map>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/roads.hpp>
#include <wayside/texture.hpp>

namespace wayside::testing {

class RoadSurface {
 public:
  explicit RoadSurface(Roads roads);

  /// The texture coordinates, times 512, of each of a template's triangles over a place.
  [[nodiscard]] std::vector<Vec2d> texels(const std::string& name, Vec2d at) const;
  /// Whether a template's generated texture is mostly solid there.
  [[nodiscard]] bool shows(const std::string& name, Vec2d at) const;
  /// Around all of a template's triangles, in plan: y is the map's y.
  [[nodiscard]] Box extent(const std::string& name) const;
  [[nodiscard]] Material material(const std::string& name) const { return parts_.at(name).material; }

  // Each of these gives the first place that breaks its rule, or nothing.

  /// Every triangle faces up, and lies between `least` and `most` above the ground.
  [[nodiscard]] std::string off_the_ground(const Heightfield& ground, double least, double most) const;
  /// Every centre line shows, and so do the lines at `share` of the half width to each side.
  [[nodiscard]] std::string gap(double share) const;
  /// No vertex is farther from its template's centre lines than `reach` times the width.
  [[nodiscard]] std::string spike(double reach) const;

 private:
  using Bucket = std::pair<int, int>;
  struct Part {
    Material material;
    Mesh mesh;
    std::vector<Vec3d> points;
    mutable std::map<Bucket, std::vector<Triangle>> buckets;
  };

  Roads roads_;
  std::map<std::string, Part> parts_;
};

}  // namespace wayside::testing
