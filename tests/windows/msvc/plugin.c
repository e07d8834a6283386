/* An override for Microsoft's calling convention, with no C runtime. It warns with a star for each material. */
#include <wayside/wayside.h>

static int is(wayside_string text, const char* other) {
  uint64_t at = 0;
  while (at < text.size && other[at] != '\0' && text.data[at] == other[at]) ++at;
  return at == text.size && other[at] == '\0';
}

static wayside_result load(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  const wayside_host_v1* host = call->get_interface(call, (wayside_string)WAYSIDE_LITERAL(WAYSIDE_HOST_V1));
  wayside_request next = *request;
  next.flags |= WAYSIDE_REQUEST_NEXT;
  const wayside_result object = host->load(call, &next);
  if (object.status != WAYSIDE_OK) return object;

  static const char stars[] = "****************";
  wayside_diagnostic warning = {.size = sizeof warning, .severity = WAYSIDE_SEVERITY_WARNING, .message = {stars, 0}};
  for (uint64_t i = 0; i < object.content->child_count && warning.message.size + 1 < sizeof stars; ++i) {
    if (is(object.content->children[i].name, "material")) ++warning.message.size;
  }
  host->report(call, &warning);
  return object;
}

const void* wayside_get_interface(wayside_string name) {
  static const wayside_loader_v1 loader = {.load = load};
  return is(name, WAYSIDE_LOADER_V1) ? &loader : 0;
}
