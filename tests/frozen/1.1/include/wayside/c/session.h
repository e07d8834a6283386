/* A session is a generator that is prepared once and queried every frame. Its answers are never cached. */
#ifndef WAYSIDE_C_SESSION_H
#define WAYSIDE_C_SESSION_H

#include <wayside/c/call.h>

#define WAYSIDE_SESSION_V1 "wayside.session/1"

/* The table that a plugin offers as WAYSIDE_SESSION_V1. */
typedef struct wayside_session_v1 {
  /* Sets *session and gives no content, or declines. The instance outlives the session. [see wayside_instance_v1] */
  wayside_result (*open)(void* instance, const wayside_call* call, const wayside_request* request, void** session);
  /* Gives content, which the host then owns. `query` is a "parameters" record or null.
   * [any thread, one at a time for each session] */
  wayside_result (*query)(void* session, const wayside_call* call, const wayside_content* query);
  /* Frees the session. Called exactly once. [any thread, never during a query] */
  void (*close)(void* session);
} wayside_session_v1;

#endif
