/* The object manager: which objects a camera can see, and which lie on a ray or in a box.
 * The caller owns each record that is given. Any thread may call; a change waits for the queries under way. */
#ifndef WAYSIDE_C_EMBED_SCENE_H
#define WAYSIDE_C_EMBED_SCENE_H

#include <wayside/c/embed/records.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_scene wayside_scene;

/* A box along the world's axes, in metres. */
typedef struct wayside_box {
  double min[3];
  double max[3];
} wayside_box;

/* A ray in the world's space. */
typedef struct wayside_ray {
  double origin[3];
  double direction[3]; /* Of any length but 0. */
  double reach;        /* How far it goes, in metres. Above 0, and INFINITY for no end. */
} wayside_ray;

/* Something is visible if its box is within the viewing distance of `position`, and passes the two other tests. */
typedef struct wayside_viewpoint {
  uint32_t size;
  uint32_t padding;
  double position[3];
  /* Six planes a, b, c, d. A point is inside where a x + b y + c z + d is at least 0, so zeros leave nothing out. */
  double frustum[6][4];
  double track_start; /* With track_end, the stretch of track whose objects are shown. All, unless start < end. */
  double track_end;
} wayside_viewpoint;

/* Sets *scene, which the caller owns. It holds `instances`, and each object's id is its index there. `settings` may
 * have `viewing_distance` and `block_size`, in metres. Either record may be null. */
WAYSIDE_HOST_API wayside_result wayside_scene_create(const wayside_content* instances, const wayside_content* settings,
                                                     wayside_scene** scene);

/* Changes the distance within which objects are visible. */
WAYSIDE_HOST_API wayside_result wayside_scene_set_viewing_distance(wayside_scene* scene, double metres);

/* Adds an object for each box, and gives "scene.objects" with their ids. */
WAYSIDE_HOST_API wayside_result wayside_scene_add(wayside_scene* scene, const wayside_box* boxes, uint64_t count);
/* Gives each object its new box, and no track range. It stops at the first id that is not in use. */
WAYSIDE_HOST_API wayside_result wayside_scene_move(wayside_scene* scene, const uint32_t* objects,
                                                   const wayside_box* boxes, uint64_t count);
/* It stops at the first id that is not in use. */
WAYSIDE_HOST_API wayside_result wayside_scene_remove(wayside_scene* scene, const uint32_t* objects, uint64_t count);

/* Gives "scene.objects" with those that are visible. */
WAYSIDE_HOST_API wayside_result wayside_scene_visible_objects(wayside_scene* scene, const wayside_viewpoint* viewpoint);
/* Gives "scene.objects" with those that touch a box. */
WAYSIDE_HOST_API wayside_result wayside_scene_objects_in(wayside_scene* scene, const wayside_box* box);
/* Gives "scene.hits" with the nearest object on each ray. */
WAYSIDE_HOST_API wayside_result wayside_scene_cast_ray(wayside_scene* scene, const wayside_ray* rays, uint64_t count);

#ifdef __cplusplus
}
#endif

#endif
