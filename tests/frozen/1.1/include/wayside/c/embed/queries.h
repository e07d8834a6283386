/* Questions about track and ground, many at a time. They need no host, and any thread may ask. Each gives a record that
 * the caller owns, whose arrays have one element for each thing that was asked about. */
#ifndef WAYSIDE_C_EMBED_QUERIES_H
#define WAYSIDE_C_EMBED_QUERIES_H

#include <wayside/c/embed/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Gives "railway.points": where the rail of that number is at each track position, and which way it points. */
WAYSIDE_HOST_API wayside_result wayside_railway_points(const wayside_content* railway, uint32_t rail,
                                                       const double* positions, uint64_t count);
/* Gives "railway.conditions": the speed limit, section, light and fog at each track position. */
WAYSIDE_HOST_API wayside_result wayside_railway_conditions(const wayside_content* railway, const double* positions,
                                                           uint64_t count);
/* Gives "railway.aspects": what every section shows, when those listed are occupied or held at stop. */
WAYSIDE_HOST_API wayside_result wayside_railway_aspects(const wayside_content* railway, const uint32_t* blocked,
                                                        uint64_t count);

/* Gives "heightfield.points": the point of a heightfield at each of `count` pairs of x and z. */
WAYSIDE_HOST_API wayside_result wayside_heightfield_ground_at(const wayside_content* heightfield, const double* places,
                                                              uint64_t count);
/* Gives "heightfield.points": where each ray first meets a heightfield. */
WAYSIDE_HOST_API wayside_result wayside_heightfield_cast_ray(const wayside_content* heightfield,
                                                             const wayside_ray* rays, uint64_t count);

#ifdef __cplusplus
}
#endif

#endif
