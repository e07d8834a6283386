/* A program for Microsoft's calling convention, with no C runtime. Its exit status is 0 if hut/hut.b3d loads. */
#include <wayside/c/embed.h>

__declspec(dllimport) void __stdcall ExitProcess(unsigned status); /* NOLINT(readability-identifier-naming) */

void start(void) {
  static const wayside_request request = {.size = sizeof request, .source = WAYSIDE_LITERAL("hut\\hut.b3d")};
  wayside_host* host = 0;
  if (wayside_release(wayside_host_create(0, &host)) != WAYSIDE_OK) ExitProcess(1);
  const wayside_result hut = wayside_host_load(host, &request, 0);
  const int loaded = hut.status == WAYSIDE_OK && hut.content->child_count > 0;
  wayside_release(hut);
  wayside_destroy(host);
  ExitProcess(loaded ? 0 : 2);
}
