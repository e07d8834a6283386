/* Playing an animated object. The caller owns each record that is given. Any thread may call; calls with the same
 * animator take turns. */
#ifndef WAYSIDE_C_EMBED_ANIMATOR_H
#define WAYSIDE_C_EMBED_ANIMATOR_H

#include <wayside/c/embed/records.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_animator wayside_animator;

/* Gives the value of a variable that has an index, such as one car's speed. `variable` is its place among the rig's
 * `variables`. It is called on the updating thread, and must not use the animator. */
typedef double (*wayside_read_element)(void* context, uint32_t copy, uint32_t variable, int32_t index);

/* Loads all states of `object`, and sets *animator, which the caller owns, to play that many copies of it. Gives a
 * "rig" record. Copy i draws its random numbers from seed + i. */
WAYSIDE_HOST_API wayside_result wayside_animator_create(wayside_host* host, const wayside_content* object,
                                                        uint32_t copies, uint64_t seed, wayside_animator** animator);

/* Moves every copy on by `seconds`, and gives "poses". `values` has a number for each of the rig's variables: once for
 * all copies, or copy after copy. If `read` is null, an index is ignored. */
WAYSIDE_HOST_API wayside_result wayside_animator_update(wayside_animator* animator, double seconds,
                                                        const double* values, uint64_t count, wayside_read_element read,
                                                        void* context);

#ifdef __cplusplus
}
#endif

#endif
