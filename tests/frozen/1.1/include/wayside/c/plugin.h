/* A plugin's one exported symbol, and its instances. */
#ifndef WAYSIDE_C_PLUGIN_H
#define WAYSIDE_C_PLUGIN_H

#include <wayside/c/call.h>
#include <wayside/c/export.h>

#define WAYSIDE_ENTRY_SYMBOL "wayside_get_interface"
#define WAYSIDE_INSTANCE_V1 "wayside.instance/1"

#ifdef __cplusplus
extern "C" {
#endif

/* The plugin's table of that name, or null. The table lives as long as the library. [any thread] */
WAYSIDE_EXPORT const void* wayside_get_interface(wayside_string name);

#ifdef __cplusplus
}
#endif

typedef const void* (*wayside_entry)(wayside_string name);

/* Optional. Without it, every function of the plugin gets a null instance.
 *
 * An instance serves one call at a time, on any thread, and the host makes as many as it needs. If the manifest says
 * `concurrent = true`, one instance serves all calls at once, nested ones included. Keep state in the instance and
 * none in globals: two hosts may share the library. */
typedef struct wayside_instance_v1 {
  /* Sets *instance and gives no content. `call` is the call that needs it. [any thread] */
  wayside_result (*create)(const wayside_call* call, void** instance);
  /* Called once, when the instance is idle and has no open session. [any thread] */
  void (*destroy)(void* instance);
} wayside_instance_v1;

#endif
