/* Embedding Wayside from C, or from any language that can call C. Link the host library.
 *
 * The rules of <wayside/c/base.h> hold here too, and these:
 *  - A function that can fail returns a wayside_result. Pass it to wayside_release when you have read it.
 *  - A null or wrong argument gives WAYSIDE_INVALID, with a reason. Null is allowed only where a comment says so.
 *  - A function that makes a handle sets it to null on failure. Pass each handle to wayside_destroy, in any order.
 *  - Any thread may call any function, several at once with the same handle too, unless its comment says otherwise.
 *  - Answers are records. docs/c-api.md lists their arrays, to which later releases may add. */
#ifndef WAYSIDE_C_EMBED_H
#define WAYSIDE_C_EMBED_H

#include <wayside/c/embed/animator.h>
#include <wayside/c/embed/host.h>
#include <wayside/c/embed/lanes.h>
#include <wayside/c/embed/line.h>
#include <wayside/c/embed/queries.h>
#include <wayside/c/embed/records.h>
#include <wayside/c/embed/scene.h>
#include <wayside/c/embed/stream.h>

#endif
