/* The two things that every call into a plugin carries: its context and its request. */
#ifndef WAYSIDE_C_CALL_H
#define WAYSIDE_C_CALL_H

#include <wayside/c/base.h>

typedef struct wayside_call wayside_call;

/* The context of one call into a plugin. Through it the host knows the call's place in the chain, its base folder,
 * whether it is cancelled, and where its diagnostics and dependencies go. Valid until that call returns. */
struct wayside_call {
  uint32_t size;
  uint32_t depth; /* 0 when the embedder asked, 1 when a plugin at depth 0 did, and so on. */
  /* The host's table of that name, or null. The table outlives the plugin. [any thread] */
  const void* (*get_interface)(const wayside_call* self, wayside_string name);
};

/* Ask only the candidates strictly below the calling plugin. No taker is WAYSIDE_DECLINED. */
#define WAYSIDE_REQUEST_NEXT 1u
/* Nobody named the kind, so all kinds compete: accept only a source that is plainly of this kind. */
#define WAYSIDE_REQUEST_GUESSING 2u
/* The parameters are hints: a name that no candidate declares is no error. */
#define WAYSIDE_REQUEST_HINTS 4u

/* One struct serves every role:
 *
 *            kind                 source                    input
 * loader     "texture", or empty  a file, a folder, a name  the named bytes, or null
 * generator  its name: "roads"    empty                     null
 * session    its name: "tube"     empty                     null
 * exporter   the content's kind   the output's name         the content
 * archive    "archive"            the archive's file        null
 *
 * A plugin that is asked gets the kind filled in, the source resolved, and its own defaults among the parameters. */
typedef struct wayside_request {
  uint32_t size;
  uint32_t flags; /* WAYSIDE_REQUEST_... */
  wayside_string kind;
  wayside_string source;
  wayside_string plugin;             /* The only plugin to ask. Empty for any. */
  const wayside_content* input;      /* May be null. */
  const wayside_content* parameters; /* A record of type "parameters". Null for none. */
} wayside_request;

#endif
