/* Declared content types. docs/types.md says how a manifest declares one, and what the records hold. */
#ifndef WAYSIDE_C_TYPES_H
#define WAYSIDE_C_TYPES_H

#include <wayside/c/call.h>

/* A table of the host, since release 1.1. */
#define WAYSIDE_TYPES_V1 "wayside.types/1"

/* A flag of a request to `generate`, under a host that has this table: ask only the generators that declare the
 * parameter "content", and with a kind that fits. No taker is WAYSIDE_DECLINED. */
#define WAYSIDE_REQUEST_FOR_CONTENT 8u

/* The table that the host offers as WAYSIDE_TYPES_V1. */
typedef struct wayside_types_v1 {
  /* Gives a "type.declaration" record with all that is declared of `type` and of the types that it extends, or
   * WAYSIDE_OK with no content if nothing is. [any thread] */
  wayside_result (*declaration)(const wayside_call* call, wayside_string type);
} wayside_types_v1;

#endif
