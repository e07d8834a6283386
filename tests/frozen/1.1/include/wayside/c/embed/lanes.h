/* Questions about the lanes of a roads layer. They need no host, and any thread may ask. The caller owns each record
 * that is given. */
#ifndef WAYSIDE_C_EMBED_LANES_H
#define WAYSIDE_C_EMBED_LANES_H

#include <wayside/c/embed/records.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_lane_map wayside_lane_map;

/* Sets *lane_map, which the caller owns, and gives the "roads.lanes" record that it indexes. `content` is such a
 * record, a roads layer, or a world, of which the first layer that has lanes is used. */
WAYSIDE_HOST_API wayside_result wayside_lane_map_create(const wayside_content* content, wayside_lane_map** lane_map);

/* Gives "lanes.points": the nearest point of a lane to each of `count` triples of x, y and z. Where y is NaN, heights
 * do not count. `headings` is null, or has a triple for each point: lanes then count only where they run within 90
 * degrees of it, unless it is all zeros. */
WAYSIDE_HOST_API wayside_result wayside_lane_map_nearest(wayside_lane_map* lane_map, const double* points,
                                                         const double* headings, uint64_t count);

/* Gives "lanes.route": the shortest route from some metres along one lane to some metres along another. If there is
 * none, it has no legs. */
WAYSIDE_HOST_API wayside_result wayside_lane_map_route(wayside_lane_map* lane_map, uint32_t start_lane,
                                                       double start_along, uint32_t end_lane, double end_along);

#ifdef __cplusplus
}
#endif

#endif
