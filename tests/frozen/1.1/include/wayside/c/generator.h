/* A generator makes content from parameters alone. Threads: see wayside_instance_v1. */
#ifndef WAYSIDE_C_GENERATOR_H
#define WAYSIDE_C_GENERATOR_H

#include <wayside/c/call.h>

#define WAYSIDE_GENERATOR_V1 "wayside.generator/1"

/* The table that a plugin offers as WAYSIDE_GENERATOR_V1. */
typedef struct wayside_generator_v1 {
  /* Gives content, which the host then owns, or declines. The same parameters must give the same bytes. */
  wayside_result (*generate)(void* instance, const wayside_call* call, const wayside_request* request);
} wayside_generator_v1;

#endif
