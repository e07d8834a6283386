/* A host, and the requests that it serves.
 *
 * The caller owns what each request gives. Any number of threads may make requests at once.
 * wayside_host_find, wayside_host_read and wayside_host_list see files as plugins do: whatever their case, and inside
 * archives too. */
#ifndef WAYSIDE_C_EMBED_HOST_H
#define WAYSIDE_C_EMBED_HOST_H

#include <wayside/c/embed/options.h>
#include <wayside/c/embed/records.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_session wayside_session;
typedef struct wayside_cancellation wayside_cancellation;

#define WAYSIDE_CALL_NO_CACHE 1u /* This request and those under it neither use nor fill the cache. */
#define WAYSIDE_CALL_TRACE 2u    /* The report records every decision. */

/* Any pointer in it may be null, and so may the options themselves. */
typedef struct wayside_call_options {
  uint32_t size;
  uint32_t flags; /* WAYSIDE_CALL_... */
  wayside_cancellation* cancellation;
  /* Gets a fraction from 0 to 1 and the name of a stage, from any thread, one at a time, until the call returns. */
  void (*progress)(void* context, double fraction, wayside_string stage);
  void* context;
  /* Where to put a "report" record, which the caller then owns. A request that fails has one too. It is set to null if
   * an argument was wrong. */
  const wayside_content** report;
  /* For an export: the report of the request that gave the content, for exporters that say where it came from. */
  const wayside_content* origin;
} wayside_call_options;

/* Sets *host, which the caller owns. `options` may be null. It reads manifests and opens no library. A bad manifest, or
 * a mistake in the user's own configuration, is no failure: see wayside_host_info. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_host_create(const wayside_host_options* options, wayside_host** host);

/* Gives a "host" record: the plugins, what was wrong in finding them, and the limits in force. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_host_info(wayside_host* host);

/* Finds plugins again and empties the cache. `settings` may be null, or have `configuration` or `configuration_file`.
 * Requests under way end under the old configuration. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_host_configure(wayside_host* host, const wayside_content* settings);

/* Forgets the results that are out of date, and gives a "listing" of the paths that changed, appeared or vanished. A
 * plugin that was rebuilt or saved serves the next request. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_host_poll_changes(wayside_host* host);

/* Gives no content if a loader would take the request. The report says which. */
WAYSIDE_HOST_API wayside_result wayside_host_probe(wayside_host* host, const wayside_request* request,
                                                   const wayside_call_options* options);
/* Gives facts about a source as "parameters", from its header alone where its loader can do that. */
WAYSIDE_HOST_API wayside_result wayside_host_describe(wayside_host* host, const wayside_request* request,
                                                      const wayside_call_options* options);
/* Gives the content of request->source. */
WAYSIDE_HOST_API wayside_result wayside_host_load(wayside_host* host, const wayside_request* request,
                                                  const wayside_call_options* options);
/* Gives what the generator named request->kind makes. */
WAYSIDE_HOST_API wayside_result wayside_host_generate(wayside_host* host, const wayside_request* request,
                                                      const wayside_call_options* options);
/* Gives request->input as "bytes", in the format that the extension of request->source names. */
WAYSIDE_HOST_API wayside_result wayside_host_encode(wayside_host* host, const wayside_request* request,
                                                    const wayside_call_options* options);
/* As wayside_host_encode, but writes the file request->source and gives no content. A failure leaves an old one whole.
 */
WAYSIDE_HOST_API wayside_result wayside_host_save(wayside_host* host, const wayside_request* request,
                                                  const wayside_call_options* options);
/* Gives a lazy "reference" to request->source. */
WAYSIDE_HOST_API wayside_result wayside_host_register_content(wayside_host* host, const wayside_request* request);
/* Gives the content that a "reference" stands for. */
WAYSIDE_HOST_API wayside_result wayside_host_resolve(wayside_host* host, const wayside_content* reference,
                                                     const wayside_call_options* options);
/* Gives "instances": every object in `content` and under it, loaded. */
WAYSIDE_HOST_API wayside_result wayside_host_traverse(wayside_host* host, const wayside_content* content,
                                                      const wayside_call_options* options);

/* Gives an "entry" with the file or folder that a path means. */
WAYSIDE_HOST_API wayside_result wayside_host_find(wayside_host* host, wayside_string path);
/* Gives up to `size` "bytes" from `offset`. A size of 0 reads to the end. */
WAYSIDE_HOST_API wayside_result wayside_host_read(wayside_host* host, wayside_string path, uint64_t offset,
                                                  uint64_t size);
/* Gives a "listing" of a folder or an archive. */
WAYSIDE_HOST_API wayside_result wayside_host_list(wayside_host* host, wayside_string path);

/* Prepares the session named request->kind, and sets *session, which the caller owns. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_host_open_session(wayside_host* host, const wayside_request* request,
                                                          const wayside_call_options* options,
                                                          wayside_session** session);
/* Gives the session's answer, which the caller owns. `query` is "parameters" or null.
 * [one thread at a time for each session; a second one gets WAYSIDE_INVALID] */
WAYSIDE_HOST_API wayside_result wayside_session_query(wayside_session* session, const wayside_content* query,
                                                      const wayside_call_options* options);

/* Sets *cancellation, which the caller owns. Any number of calls may share one. [any thread] */
WAYSIDE_HOST_API wayside_result wayside_cancellation_create(wayside_cancellation** cancellation);
/* Makes the calls that have it, now or later, end soon with WAYSIDE_CANCELLED. It does not wait.
 * [any thread, also from a callback, but not from a signal handler] */
WAYSIDE_HOST_API wayside_result wayside_cancel(wayside_cancellation* cancellation);

#ifdef __cplusplus
}
#endif

#endif
