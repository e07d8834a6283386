/* An archive plugin makes a file act as a folder. Threads: see wayside_instance_v1. */
#ifndef WAYSIDE_C_ARCHIVE_H
#define WAYSIDE_C_ARCHIVE_H

#include <wayside/c/call.h>

#define WAYSIDE_ARCHIVE_V1 "wayside.archive/1"

/* The table that a plugin offers as WAYSIDE_ARCHIVE_V1. */
typedef struct wayside_archive_v1 {
  /* Gives a "listing" record of every file in request->source, by its whole path inside, or declines. Folders are
   * implied by those paths. Of two equal names the later counts. The host owns and caches the result. */
  wayside_result (*list)(void* instance, const wayside_call* call, const wayside_request* request);
  /* Gives the unpacked "bytes" of entry number `index` in `listing`, which the host then owns. `listing` is what `list`
   * gave, so a subtype of it can carry offsets from there to here. */
  wayside_result (*read)(void* instance, const wayside_call* call, const wayside_request* request,
                         const wayside_content* listing, uint64_t index);
} wayside_archive_v1;

#endif
