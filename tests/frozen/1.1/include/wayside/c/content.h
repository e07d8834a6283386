/* Content: one record for every kind of data. It has a type name, named typed arrays and named children.
 * docs/content.md lists the arrays and children of each known type. */
#ifndef WAYSIDE_C_CONTENT_H
#define WAYSIDE_C_CONTENT_H

#include <wayside/c/base.h>

#define WAYSIDE_SCALAR_U8 0u
#define WAYSIDE_SCALAR_U16 1u
#define WAYSIDE_SCALAR_U32 2u
#define WAYSIDE_SCALAR_U64 3u
#define WAYSIDE_SCALAR_I16 4u
#define WAYSIDE_SCALAR_I32 5u
#define WAYSIDE_SCALAR_I64 6u
#define WAYSIDE_SCALAR_F32 7u
#define WAYSIDE_SCALAR_F64 8u
#define WAYSIDE_SCALAR_BOOL 9u   /* One byte, 0 or 1. */
#define WAYSIDE_SCALAR_TEXT 10u  /* The bytes of one string. */
#define WAYSIDE_SCALAR_TEXTS 11u /* The bytes of a list of strings, each ended by a zero byte. */

/* A named array of a record or a draft. */
typedef struct wayside_array {
  wayside_string name;
  const void* data;    /* count * components scalars, packed, and aligned for the scalar. */
  uint64_t count;      /* Elements. */
  uint32_t scalar;     /* WAYSIDE_SCALAR_... */
  uint32_t components; /* Scalars in each element. 0 in a draft means 1. */
  /* The record whose memory holds `data`. In a draft, null has the data copied and anything else has it shared, so
   * an array taken whole from sealed content is shared. */
  const wayside_content* owner;
} wayside_array;

/* A named child of a record or a draft. */
typedef struct wayside_child {
  wayside_string name;
  const wayside_content* content; /* Never null. Lives as long as its parent. */
} wayside_child;

/* A sealed record. Only the host makes one. It never changes, any thread may read it, and it stays valid after its
 * plugin and its host are gone, until the last reference is released. */
struct wayside_content {
  uint32_t size;
  uint32_t padding;
  wayside_string type;         /* "object", or a subtype such as "object/animated", which is an object too. */
  const wayside_array* arrays; /* Sorted by name, bytewise. Names are unique. */
  uint64_t array_count;
  const wayside_child* children; /* Sorted by name. Children of one name form a list, in their draft's order. */
  uint64_t child_count;
  void (*retain)(const wayside_content* self);  /* Adds a reference. [any thread] */
  void (*release)(const wayside_content* self); /* Drops a reference. [any thread] */
};

/* What the host's `seal` turns into a record. The order of names does not matter. */
typedef struct wayside_draft {
  uint32_t size;
  uint32_t padding;
  wayside_string type;
  const wayside_array* arrays;
  uint64_t array_count;
  const wayside_child* children;
  uint64_t child_count;
} wayside_draft;

#define WAYSIDE_ROLE_SCENERY 0u
#define WAYSIDE_ROLE_SIGNAL 1u
#define WAYSIDE_ROLE_STOCK 2u /* A built-in model that is no part of the add-on. */

/* One copy of something, somewhere. */
typedef struct wayside_placement {
  const wayside_content* reference; /* From `register_content`. */
  double axes[9];                   /* Where its X, Y and Z axes point, in that order. All zero is no turn. */
  double origin[3];                 /* In metres. */
  double track_position;            /* In metres along the track. */
  double track_start;               /* With track_end, the range from which it is seen. None unless start < end. */
  double track_end;
  uint32_t role; /* WAYSIDE_ROLE_... */
  uint32_t tag;  /* A number that the role gives meaning to: a signal's section. */
} wayside_placement;

#endif
