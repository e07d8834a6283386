/* An exporter turns content into the bytes of a file. Threads: see wayside_instance_v1. */
#ifndef WAYSIDE_C_EXPORTER_H
#define WAYSIDE_C_EXPORTER_H

#include <wayside/c/call.h>

#define WAYSIDE_EXPORTER_V1 "wayside.exporter/1"

/* The table that a plugin offers as WAYSIDE_EXPORTER_V1. */
typedef struct wayside_exporter_v1 {
  /* Gives a "bytes" record of request->input, which the host then owns, or declines. The host does the writing, so a
   * failure leaves no half-written file. Each child of the record is a "bytes" record too, and is written beside the
   * output under the child's name. */
  wayside_result (*encode)(void* instance, const wayside_call* call, const wayside_request* request);
} wayside_exporter_v1;

#endif
