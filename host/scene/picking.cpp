// A scene's ray and box queries.
#include <wayside/object.hpp>

#include "scene/index.hpp"
#include "scene/intersections.hpp"

namespace wayside {

namespace {

/// The placed triangles of one object.
class PlacedMesh {
 public:
  PlacedMesh(const Placements& placements, ObjectId object)
      : mesh_(Object(placements.reference(placements.reference_index(object)).wrapped()).mesh()),
        positions_(mesh_.positions()),
        triangles_(mesh_.triangles()),
        transform_(placements.transform(object)) {}

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(triangles_.size()); }
  scene::Corners operator[](std::size_t triangle) const {
    const auto at = [&](std::size_t corner) {
      return transform_.point(to_double(positions_[triangles_[triangle][corner]]));
    };
    return {at(0), at(1), at(2)};
  }

 private:
  Mesh mesh_;
  std::span<const Vec3f> positions_;
  std::span<const Triangle> triangles_;
  Transform transform_;
};

}  // namespace

std::optional<RayHit> Scene::cast_ray(const Ray& ray, const Instances& shapes) const {
  // It is shortened to each hit, so that whatever lies behind is passed over.
  Ray rest{ray.origin, unit(ray.direction), ray.reach};
  if (rest.direction == Vec3d() || !std::isfinite(length(rest.origin)) || !(rest.reach >= 0)) return std::nullopt;
  std::optional<RayHit> nearest;
  const auto keep = [&](ObjectId object, const scene::Crossing& found, std::optional<std::uint32_t> triangle) {
    rest.reach = found.along;
    const Vec3d normal = unit(found.normal, rest.direction);
    nearest = {object, found.along, rest.origin + rest.direction * found.along,
               dot(normal, rest.direction) > 0 ? -normal : normal, triangle};
  };
  const Placements placements = shapes.placements();
  const auto is_met = [&](const Box& box) { return scene::crossing(rest, box).has_value(); };
  index_->visit_objects(is_met, [&](ObjectId object, const Box& box) {
    if (object >= placements.size()) return keep(object, *scene::crossing(rest, box), std::nullopt);
    const PlacedMesh mesh(placements, object);
    for (std::uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
      if (const auto found = scene::crossing(rest, mesh[triangle])) keep(object, *found, triangle);
    }
  });
  return nearest;
}

void Scene::objects_in(const Box& box, std::vector<ObjectId>& objects, const Instances& shapes) const {
  objects.clear();
  const Placements placements = shapes.placements();
  const auto touches = [&](ObjectId object) {
    const PlacedMesh mesh(placements, object);
    for (std::uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
      if (scene::overlap(box, mesh[triangle])) return true;
    }
    return false;
  };
  index_->visit_objects([&](const Box& other) { return scene::overlap(box, other); },
                        [&](ObjectId object, const Box&) {
                          if (object >= placements.size() || touches(object)) objects.push_back(object);
                        });
}

}  // namespace wayside
