/* What an embedder gives a host when it makes one.
 *
 * Every callback may come from any thread, several at once unless its comment says otherwise. Each `context` and each
 * table must stay valid until the host, and every session and stream made from it, has been destroyed. */
#ifndef WAYSIDE_C_EMBED_OPTIONS_H
#define WAYSIDE_C_EMBED_OPTIONS_H

#include <wayside/c/content.h>
#include <wayside/c/plugin.h>

#define WAYSIDE_FILE_TYPE_MISSING 0u
#define WAYSIDE_FILE_TYPE_FILE 1u
#define WAYSIDE_FILE_TYPE_FOLDER 2u

/* What an embedder's file system says about one path. */
typedef struct wayside_file_status {
  uint32_t type; /* WAYSIDE_FILE_TYPE_... */
  uint32_t padding;
  uint64_t size;
  uint64_t version; /* Any number that differs once a file's bytes, or a folder's names, have changed. */
} wayside_file_status;

/* Takes one name of a folder, with its WAYSIDE_FILE_TYPE_..., and copies it. */
typedef void (*wayside_add_name)(void* listing, wayside_string name, uint32_t type);

/* A file system of the embedder's own, such as a game's packs. Paths are absolute, with `/` separators and no `.` or
 * `..`, and match exactly: the host deals with case and archives. A relative path of a request starts from `/`.
 *
 * A function that returns text returns null when it succeeds, and otherwise the cause, ended by a zero byte. The host
 * copies that at once, on the same thread. */
typedef struct wayside_file_system {
  uint32_t size;
  uint32_t padding;
  void* context;
  /* Fills in *status, which starts as zero. */
  void (*status)(void* context, wayside_string path, wayside_file_status* status);
  /* Calls `add` with `listing` for each name, in any order. */
  const char* (*list)(void* context, wayside_string folder, wayside_add_name add, void* listing);
  /* Fills all of `into`. */
  const char* (*read)(void* context, wayside_string path, uint64_t offset, void* into, uint64_t size);
  /* Replaces the file whole, or leaves the old one as it was. May be null. */
  const char* (*write)(void* context, wayside_string path, const void* bytes, uint64_t size);
} wayside_file_system;

#define WAYSIDE_OPERATION_PROBE 0u
#define WAYSIDE_OPERATION_DESCRIBE 1u
#define WAYSIDE_OPERATION_LOAD 2u
#define WAYSIDE_OPERATION_GENERATE 3u
#define WAYSIDE_OPERATION_ENCODE 4u

/* A loader, generator or exporter as one function, for languages whose callbacks cannot return a struct. It sets
 * *result as the function of that WAYSIDE_OPERATION_... in the plugin's table would. *result starts as
 * WAYSIDE_UNSUPPORTED. */
typedef void (*wayside_serve)(void* context, uint32_t operation, const wayside_call* call,
                              const wayside_request* request, wayside_result* result);

/* A plugin in the embedder's own program. Give either `entry` or `serve`. */
typedef struct wayside_linked_plugin {
  wayside_string manifest; /* The text of a plugin.toml, without `library`. */
  wayside_entry entry;
  wayside_serve serve;
  void* context; /* For `serve`. With `entry`, it is the instance of a plugin that has no table of instances. */
} wayside_linked_plugin;

/* A table of the embedder's own, which plugins in its process get from `get_interface`. */
typedef struct wayside_interface {
  wayside_string name; /* With its version, such as "my-game.horn/1". */
  const void* table;
} wayside_interface;

#define WAYSIDE_LOG_DEBUG 0u
#define WAYSIDE_LOG_INFO 1u
#define WAYSIDE_LOG_WARNING 2u
#define WAYSIDE_LOG_ERROR 3u

/* Any pointer may be null. */
typedef struct wayside_host_options {
  uint32_t size;
  uint32_t padding;
  const wayside_content* settings;  /* A "parameters" record. docs/c-api.md lists the names. */
  const wayside_file_system* files; /* Copied. Null for the operating system's. */
  void* context;                    /* For `log` and `submit`. */
  /* Gets each request's diagnostics and the host's own events, one at a time. It must not call the host. */
  void (*log)(void* context, uint32_t level, wayside_string message);
  /* The embedder's executor, in place of the host's own threads. It must call `run(work)` exactly once, on another
   * thread, and should start higher priorities first. It may be as late as it likes, also after the host has gone. */
  void (*submit)(void* context, void (*run)(void* work), void* work, double priority);
  const wayside_linked_plugin* linked_plugins;
  uint64_t linked_plugin_count;
  const wayside_interface* interfaces;
  uint64_t interface_count;
} wayside_host_options;

#endif
