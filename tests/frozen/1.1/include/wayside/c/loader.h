/* A loader turns a source into content. Threads: see wayside_instance_v1. */
#ifndef WAYSIDE_C_LOADER_H
#define WAYSIDE_C_LOADER_H

#include <wayside/c/call.h>

#define WAYSIDE_LOADER_V1 "wayside.loader/1"
#define WAYSIDE_LOADER_V2 "wayside.loader/2"

/* The table that a plugin offers as WAYSIDE_LOADER_V1. */
typedef struct wayside_loader_v1 {
  /* WAYSIDE_OK to take the source, or WAYSIDE_DECLINED. It may read files and probe, but not load.
   * If null, the manifest's match is enough; for a capability marked `override`, the next loader is asked. */
  wayside_result (*probe)(void* instance, const wayside_call* call, const wayside_request* request);
  /* Gives content of request->kind, which the host then owns. It may still decline. */
  wayside_result (*load)(void* instance, const wayside_call* call, const wayside_request* request);
} wayside_loader_v1;

/* The table that a plugin offers as WAYSIDE_LOADER_V2: version 1, and `describe`. */
typedef struct wayside_loader_v2 {
  wayside_loader_v1 v1;
  /* Gives facts from the source's header as a "parameters" record. If null, the host loads the source. */
  wayside_result (*describe)(void* instance, const wayside_call* call, const wayside_request* request);
} wayside_loader_v2;

#endif
