/* Streaming: the meshes and textures around a camera, made in the background and ready to upload.
 * The caller owns each record that is given. Any thread may call; calls with the same stream take turns. */
#ifndef WAYSIDE_C_EMBED_STREAM_H
#define WAYSIDE_C_EMBED_STREAM_H

#include <wayside/c/embed/animator.h>
#include <wayside/c/embed/host.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_stream wayside_stream;

/* Loads the objects of `content`, and sets *stream, which the caller owns. Gives their "instances", in which an
 * object's id is its index. It takes as long as wayside_host_traverse. `settings` and `options` may be null. */
WAYSIDE_HOST_API wayside_result wayside_stream_create(wayside_host* host, const wayside_content* content,
                                                      const wayside_content* settings,
                                                      const wayside_call_options* options, wayside_stream** stream);

/* Call it each frame with three numbers for the camera's position. Gives "stream.changes", and never loads, decodes or
 * waits. For a camera that circles `position`, `eye` is where it is; otherwise null. */
WAYSIDE_HOST_API wayside_result wayside_stream_update(wayside_stream* stream, const double* position,
                                                      const double* eye);

/* For a loading screen: returns once an update has something to hand over, or nothing is under way, or on
 * `cancellation`, which may be null. */
WAYSIDE_HOST_API wayside_result wayside_stream_wait(wayside_stream* stream, wayside_cancellation* cancellation);

/* Changes the distance within which blocks are loaded. */
WAYSIDE_HOST_API wayside_result wayside_stream_set_viewing_distance(wayside_stream* stream, double metres);

/* Streams what is no part of the scenery, ahead of all else: a reference to a texture, or the mesh of an object. Sets
 * *id to the id under which it will come. It stays until it is unpinned as often. */
WAYSIDE_HOST_API wayside_result wayside_stream_pin(wayside_stream* stream, const wayside_content* content,
                                                   uint32_t* id);

/* Undoes wayside_stream_pin. */
WAYSIDE_HOST_API wayside_result wayside_stream_unpin(wayside_stream* stream, uint32_t id);

/* As wayside_animator_create with one copy, for the object of an animated part in a block that has entered. It loads
 * nothing, and its poses number their objects as the part numbers its meshes. */
WAYSIDE_HOST_API wayside_result wayside_stream_animate(wayside_stream* stream, uint32_t object, uint64_t seed,
                                                       wayside_animator** animator);

#ifdef __cplusplus
}
#endif

#endif
