#include "embed/c/scene.hpp"

#include <mutex>
#include <shared_mutex>

using namespace wayside;
using namespace wayside::c_api;

struct wayside_scene : Handle {
  static constexpr const char* name = "scene";
  Instances shapes;
  Scene scene;
  std::shared_mutex mutex{};
};

Ray c_api::read_ray(const wayside_ray& ray) {
  const Vec3d direction = read_point(ray.direction, "direction");
  if (direction == Vec3d() || !(ray.reach > 0)) reject_argument("a ray needs a direction, and a reach above 0");
  return {read_point(ray.origin, "origin"), direction, ray.reach};
}

SceneSettings c_api::take_scene_settings(Settings& settings) {
  SceneSettings scene;
  settings.take("viewing_distance", scene.viewing_distance);
  settings.take("block_size", scene.block_size);
  return scene;
}

namespace {

Box read_box(const wayside_box& box) { return {read_point(box.min, "min"), read_point(box.max, "max")}; }

/// All are checked before the scene changes.
std::vector<Box> read_boxes(const wayside_box* boxes, std::uint64_t count) {
  std::vector<Box> read;
  for (const wayside_box& box : elements(boxes, count, "boxes")) read.push_back(read_box(box));
  return read;
}

Viewpoint read_viewpoint(const wayside_viewpoint* given) {
  require(given, "viewpoint");
  const wayside_viewpoint plain = host::read_sized(given);
  Viewpoint viewpoint{read_point(plain.position, "position"), Frustum()};
  for (std::size_t i = 0; HalfSpace & side : viewpoint.frustum->sides) {
    side = {read_point(plain.frustum[i], "frustum"), plain.frustum[i][3]};
    ++i;
  }
  if (plain.track_start < plain.track_end) viewpoint.track = {plain.track_start, plain.track_end};
  return viewpoint;
}

Result<Content> seal_objects(const std::vector<ObjectId>& objects) {
  return Builder(answer_store(), "scene.objects").copy("objects", objects).seal();
}

}  // namespace

wayside_result wayside_scene_create(const wayside_content* instances, const wayside_content* settings,
                                    wayside_scene** scene) {
  return answer([&] {
    auto& made = output(scene, "scene");
    Settings given(settings);
    const SceneSettings taken = take_scene_settings(given);
    given.check_none_is_left();
    const Instances shapes(host::read_content(instances, Instances::type_name));
    made = make_handle<wayside_scene>(shapes, Scene(shapes, taken)).release();
  });
}

wayside_result wayside_scene_set_viewing_distance(wayside_scene* scene, double metres) {
  return answer([&] {
    const std::scoped_lock lock(use(scene).mutex);
    scene->scene.set_viewing_distance(metres);
  });
}

wayside_result wayside_scene_add(wayside_scene* scene, const wayside_box* boxes, uint64_t count) {
  return answer([&] {
    const std::scoped_lock lock(use(scene).mutex);
    std::vector<ObjectId> objects;
    for (const Box& box : read_boxes(boxes, count)) objects.push_back(scene->scene.add(box));
    return seal_objects(objects);
  });
}

wayside_result wayside_scene_move(wayside_scene* scene, const uint32_t* objects, const wayside_box* boxes,
                                  uint64_t count) {
  return answer([&] {
    const std::scoped_lock lock(use(scene).mutex);
    const auto moved = elements(objects, count, "objects");
    for (std::size_t i = 0; const Box& box : read_boxes(boxes, count)) scene->scene.move(moved[i++], box);
  });
}

wayside_result wayside_scene_remove(wayside_scene* scene, const uint32_t* objects, uint64_t count) {
  return answer([&] {
    const std::scoped_lock lock(use(scene).mutex);
    for (const ObjectId object : elements(objects, count, "objects")) scene->scene.remove(object);
  });
}

wayside_result wayside_scene_visible_objects(wayside_scene* scene, const wayside_viewpoint* viewpoint) {
  return answer([&] {
    const std::shared_lock lock(use(scene).mutex);
    std::vector<ObjectId> objects;
    scene->scene.visible_objects(read_viewpoint(viewpoint), objects);
    return seal_objects(objects);
  });
}

wayside_result wayside_scene_objects_in(wayside_scene* scene, const wayside_box* box) {
  return answer([&] {
    const std::shared_lock lock(use(scene).mutex);
    require(box, "box");
    std::vector<ObjectId> objects;
    scene->scene.objects_in(read_box(*box), objects, scene->shapes);
    return seal_objects(objects);
  });
}

wayside_result wayside_scene_cast_ray(wayside_scene* scene, const wayside_ray* rays, uint64_t count) {
  return answer([&] {
    const std::shared_lock lock(use(scene).mutex);
    const RayHit miss{WAYSIDE_NONE, no_number, nowhere, nowhere};
    std::vector<RayHit> hits;
    for (const wayside_ray& ray : elements(rays, count, "rays")) {
      hits.push_back(scene->scene.cast_ray(read_ray(ray), scene->shapes).value_or(miss));
    }
    Builder record(answer_store(), "scene.hits");
    add_column(record, "objects", hits, &RayHit::object);
    add_column(record, "distances", hits, &RayHit::distance);
    add_column(record, "positions", hits, &RayHit::position);
    add_column(record, "normals", hits, &RayHit::normal);
    add_column(record, "triangles", hits, [](const RayHit& hit) { return hit.triangle.value_or(WAYSIDE_NONE); });
    return record.seal();
  });
}
