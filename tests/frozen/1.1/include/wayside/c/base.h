/* What every part of the Wayside ABI shares: strings, statuses and results.
 *
 * Rules for all headers in this folder:
 *  - Arguments are borrowed for the length of the call. Results are owned by the caller.
 *  - No exception or longjmp crosses a function of the ABI, in either direction.
 *  - Zero is every field's default, and padding is zero.
 *  - A struct that starts with `size` is passed alone. Set it to sizeof; fields beyond it read as zero.
 *  - A published table never changes. A new version is a new table under a new name. */
#ifndef WAYSIDE_C_BASE_H
#define WAYSIDE_C_BASE_H

#include <stdint.h>

/* UTF-8, with no terminator. `data` may be null when `size` is 0. A path holds whatever bytes its file's name has. */
typedef struct wayside_string {
  const char* data;
  uint64_t size;
} wayside_string;

/* Initialises a wayside_string from a string literal. */
#define WAYSIDE_LITERAL(text) {(text), sizeof(text) - 1}

/* Any value not listed here is a failure. */
typedef int32_t wayside_status;
#define WAYSIDE_OK 0
#define WAYSIDE_FAILED 1      /* It was mine to do, and it went wrong. Dispatch stops. */
#define WAYSIDE_DECLINED 2    /* Not mine. Dispatch moves on to the next candidate. */
#define WAYSIDE_UNSUPPORTED 3 /* The function is not implemented: the same as a null pointer in its table. */
#define WAYSIDE_NOT_FOUND 4   /* No such file, folder or plugin. */
#define WAYSIDE_INVALID 5     /* A wrong argument or parameter, or content that breaks its type's rules. */
#define WAYSIDE_CYCLE 6       /* The request is already being served further up the chain. */
#define WAYSIDE_OVER_LIMIT 7  /* A limit or budget would be passed. */
#define WAYSIDE_CANCELLED 8

typedef struct wayside_content wayside_content;

/* On WAYSIDE_OK, `content` is the answer. Otherwise it is null or a record of type "diagnostic" that gives the reason.
 * Either way the receiver owns one reference to it: release it, or return the result to pass it on. */
typedef struct wayside_result {
  wayside_status status;
  uint32_t padding;
  const wayside_content* content;
} wayside_result;

#define WAYSIDE_SEVERITY_ERROR 0u
#define WAYSIDE_SEVERITY_WARNING 1u
#define WAYSIDE_SEVERITY_NOTE 2u

#define WAYSIDE_DIAGNOSTIC_HAS_OFFSET 1u
/* The reason is an exception that escaped the plugin's code: a fault of the plugin, not of its input. */
#define WAYSIDE_DIAGNOSTIC_THROWN 2u

/* A problem: where it is, what it is, and what to do about it. The host adds the plugin's id. */
typedef struct wayside_diagnostic {
  uint32_t size;
  uint32_t severity;
  wayside_string message;
  wayside_string file; /* Empty for the source of the current call. */
  uint64_t offset;     /* In bytes. Counts only with WAYSIDE_DIAGNOSTIC_HAS_OFFSET. */
  uint32_t line;       /* From 1. 0 for none. */
  uint32_t flags;
  wayside_string plugin; /* Empty, unless passing on another plugin's diagnostic. */
} wayside_diagnostic;

#endif
