/* The host's threads. A plugin shares its work among these, and starts none of its own. */
#ifndef WAYSIDE_C_WORK_H
#define WAYSIDE_C_WORK_H

#include <wayside/c/call.h>

/* A table of the host, since release 1.1. */
#define WAYSIDE_WORK_V1 "wayside.work/1"

/* The table that the host offers as WAYSIDE_WORK_V1. */
typedef struct wayside_work_v1 {
  /* Calls `body` with `context` and each number below `count`, starting them in order, on the calling thread and on
   * others. It returns when all have ended. Once one gives another status than WAYSIDE_OK, or the call is cancelled, no
   * more are started, and the result is that status or WAYSIDE_CANCELLED. `body` may use `call`, also for another
   * `for_each`, but must not wait for another number's turn. [any thread] */
  wayside_status (*for_each)(const wayside_call* call, uint64_t count,
                             wayside_status (*body)(void* context, uint64_t index), void* context);
} wayside_work_v1;

#endif
