/* Making, reading and freeing what the other functions take and give. */
#ifndef WAYSIDE_C_EMBED_RECORDS_H
#define WAYSIDE_C_EMBED_RECORDS_H

#include <wayside/c/content.h>
#include <wayside/c/export.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_host wayside_host;

/* Stands in a record where there is no id or index, as for a batch with no texture or a ray with no hit. */
#define WAYSIDE_NONE 0xFFFFFFFFu

/* Such as "1.1.0". It lives as long as the library. [any thread] */
WAYSIDE_HOST_API const char* wayside_version(void);

/* Drops the result's reference to its content, if it has any, and gives its status. [any thread] */
WAYSIDE_HOST_API wayside_status wayside_release(wayside_result result);

/* Frees a handle of any type. Null is ignored. What was made from the handle stays valid.
 * [any thread, once no other call has the handle, and not from one of the host's callbacks] */
WAYSIDE_HOST_API void wayside_destroy(void* handle);

/* The array of that name, which lives as long as `content`. Null if there is none, or an argument is null.
 * [any thread] */
WAYSIDE_HOST_API const wayside_array* wayside_find_array(const wayside_content* content, const char* name);

/* The child at `index` among those of that name, which lives as long as `content`. Null if there is none, or an
 * argument is null. [any thread] */
WAYSIDE_HOST_API const wayside_content* wayside_find_child(const wayside_content* content, const char* name,
                                                           uint64_t index);

/* Gives a new record. With a null host it is held to the default limits and the rules of the bundled types, and not to
 * the types that plugins declare. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_seal(wayside_host* host, const wayside_draft* draft);

/* Gives a "parameters" record from TOML, such as "seed = 7\nsize = [512, 512]". [any thread] */
WAYSIDE_HOST_API wayside_result wayside_parse_parameters(const char* toml);

/* Gives "bytes" with 32 hex digits, which are equal for equal content. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_digest(const wayside_content* content);

/* Gives the content as "bytes". [any thread] */
WAYSIDE_HOST_API wayside_result wayside_serialize(const wayside_content* content);

/* Gives the content that wayside_serialize stored, validated as by wayside_seal. `host` may be null. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_deserialize(wayside_host* host, const void* bytes, uint64_t size);

#ifdef __cplusplus
}
#endif

#endif
