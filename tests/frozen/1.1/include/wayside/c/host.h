/* The host's callbacks. Every one takes the context of the current call.
 *
 * Threads: any thread may use a call's context, several at once, until that call returns. No host lock is held while
 * plugin code runs.
 * Paths: a relative one starts from the folder of the call's source. `\` separates like `/`, a name that does not
 * exist as spelt is matched ignoring case, and an archive acts as a folder. */
#ifndef WAYSIDE_C_HOST_H
#define WAYSIDE_C_HOST_H

#include <wayside/c/call.h>
#include <wayside/c/content.h>

#define WAYSIDE_HOST_V1 "wayside.host/1"
#define WAYSIDE_HOST_V2 "wayside.host/2"

#define WAYSIDE_LIMIT_FILE_BYTES 0u      /* A file, or its unpacked form. */
#define WAYSIDE_LIMIT_SAMPLES 1u         /* Pixels, sound samples or heights in one piece of content. */
#define WAYSIDE_LIMIT_VERTICES 2u        /* In one object. */
#define WAYSIDE_LIMIT_PLACEMENTS 3u      /* In one result, and in one traversal. */
#define WAYSIDE_LIMIT_DEPTH 4u           /* Levels of chaining or including. */
#define WAYSIDE_LIMIT_FORMULA_NESTING 5u /* Levels of brackets in a formula. */
#define WAYSIDE_LIMIT_CALLS 6u           /* Chained requests under one top-level request. */
#define WAYSIDE_LIMIT_THREADS 7u         /* Threads that one call should keep busy. */

/* A session that a plugin opened through the host. */
typedef struct wayside_session_handle wayside_session_handle;

/* The table that the host offers as WAYSIDE_HOST_V1. */
typedef struct wayside_host_v1 {
  /* Gives a "bytes" record of `size` uninitialised bytes, aligned for any scalar, and sets *data to them. Fill them
   * all, then name the record as an array's owner in a draft, or return it. Never write after that. */
  wayside_result (*allocate)(const wayside_call* call, uint64_t size, void** data);
  /* Makes a record. A known type that breaks its rules gives WAYSIDE_INVALID. */
  wayside_result (*seal)(const wayside_call* call, const wayside_draft* draft);
  /* Makes the result for a failure, to be returned by the plugin. */
  wayside_result (*fail)(const wayside_call* call, wayside_status status, const wayside_diagnostic* reason);

  /* WAYSIDE_OK, with no content, if a loader would take the request. */
  wayside_result (*probe)(const wayside_call* call, const wayside_request* request);
  /* Gives content of the requested kind. Its diagnostics and dependencies become this call's too. */
  wayside_result (*load)(const wayside_call* call, const wayside_request* request);
  /* As `load`, by a generator. */
  wayside_result (*generate)(const wayside_call* call, const wayside_request* request);
  /* Gives what an exporter makes of request->input, as a "bytes" record. Nothing is written. */
  wayside_result (*encode)(const wayside_call* call, const wayside_request* request);
  /* Sets *session, which may outlive this call but not the plugin's instance. Close it exactly once. */
  wayside_result (*open_session)(const wayside_call* call, const wayside_request* request,
                                 wayside_session_handle** session);
  /* Gives the session's answer. `query` is a "parameters" record or null. [one thread at a time for each session] */
  wayside_result (*query_session)(const wayside_call* call, wayside_session_handle* session,
                                  const wayside_content* query);
  /* Needs no call, so that a session's own `close` can use it. [not during a query of that session] */
  void (*close_session)(wayside_session_handle* session);

  /* Gives a lazy "reference" to request->source, which must exist. Nothing is decoded. If request->input is content
   * of the requested kind, the reference wraps that, and the source only says where it came from. */
  wayside_result (*register_content)(const wayside_call* call, const wayside_request* request);
  /* Gives the content that a "reference" stands for. */
  wayside_result (*resolve)(const wayside_call* call, const wayside_content* reference);
  /* Appends placements to whatever this call goes on to return. Gives no content. */
  wayside_result (*place)(const wayside_call* call, const wayside_placement* placements, uint64_t count);
  /* Follows placements to any depth, and gives an "instances" record: every object, in the space of `content`. A
   * reference that fails or leads back to itself is reported and left out. Passing a limit fails the whole. */
  wayside_result (*traverse)(const wayside_call* call, const wayside_content* content);

  /* Gives an "entry" record with the resolved path. Found or not, the path becomes a dependency. */
  wayside_result (*find)(const wayside_call* call, wayside_string path);
  /* Gives a "bytes" record of up to `size` bytes from `offset`; size 0 reads to the end. The source of a call is read
   * by its name, also when it lies in memory. */
  wayside_result (*read)(const wayside_call* call, wayside_string path, uint64_t offset, uint64_t size);
  /* Gives a "listing" record of a folder or an archive, sorted by name. */
  wayside_result (*list)(const wayside_call* call, wayside_string path);

  /* Records a problem that the call recovers from. What a probe reports is dropped. */
  void (*report)(const wayside_call* call, const wayside_diagnostic* diagnostic);
  /* Gives a "provenance" record: the diagnostics of this call so far and, in an exporter, the source, plugin and
   * diagnostics of the content being exported. */
  wayside_result (*provenance)(const wayside_call* call);
  /* Says how far the call is, from 0 to 1, or says nothing if `fraction` is negative. Cheap. Returns WAYSIDE_OK to go
   * on, or WAYSIDE_CANCELLED, which the plugin should return soon. */
  wayside_status (*progress)(const wayside_call* call, double fraction, wayside_string stage);
  /* The value of a WAYSIDE_LIMIT_..., to be checked before allocating. 0 for an unknown one. */
  uint64_t (*limit)(const wayside_call* call, uint32_t which);
} wayside_host_v1;

/* The table that the host offers as WAYSIDE_HOST_V2: version 1, and `describe`. */
typedef struct wayside_host_v2 {
  wayside_host_v1 v1;
  /* Gives facts about a source as a "parameters" record, without a full load where its loader can do that. For a
   * version 1 loader the host loads it. docs/content.md lists the facts of each kind. */
  wayside_result (*describe)(const wayside_call* call, const wayside_request* request);
} wayside_host_v2;

#endif
