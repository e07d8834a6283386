/* An override: it outranks the default loader, lets that do the work, and changes the result. Every result is ours to
 * release, or to pass on by returning it. */
#include <stdlib.h>
#include <string.h>

#include <wayside/wayside.h>

static const wayside_host_v1* host_of(const wayside_call* call) {
  return call->get_interface(call, (wayside_string)WAYSIDE_LITERAL(WAYSIDE_HOST_V1));
}

static int is(wayside_string text, const char* other) {
  return text.size == strlen(other) && memcmp(text.data, other, strlen(other)) == 0;
}

static const wayside_array* find_array(const wayside_content* content, const char* name) {
  for (uint64_t i = 0; i < content->array_count; ++i) {
    if (is(content->arrays[i].name, name)) return &content->arrays[i];
  }
  return NULL;
}

/* A draft that shares all that `content` has. */
static wayside_draft draft_of(const wayside_content* content) {
  return (wayside_draft){
      sizeof(wayside_draft), 0, content->type, content->arrays, content->array_count, content->children,
      content->child_count};
}

static wayside_result glowing_material(const wayside_call* call, const wayside_content* material, float glow) {
  wayside_array* arrays = calloc(material->array_count + 1, sizeof *arrays);
  if (arrays == NULL) return (wayside_result){WAYSIDE_OVER_LIMIT};
  const float emissive[] = {glow, glow, glow, 1};
  wayside_draft draft = draft_of(material);
  draft.arrays = arrays;
  draft.array_count = 0;
  for (uint64_t i = 0; i < material->array_count; ++i) {
    if (!is(material->arrays[i].name, "emissive")) arrays[draft.array_count++] = material->arrays[i];
  }
  arrays[draft.array_count++] = (wayside_array){WAYSIDE_LITERAL("emissive"), emissive, 1, WAYSIDE_SCALAR_F32, 4};
  const wayside_result result = host_of(call)->seal(call, &draft);
  free(arrays);
  return result;
}

static wayside_result glowing_object(const wayside_call* call, const wayside_content* object, float glow) {
  wayside_child* children = calloc(object->child_count + 1, sizeof *children);
  if (children == NULL) return (wayside_result){WAYSIDE_OVER_LIMIT};
  wayside_result result = {WAYSIDE_OK};
  uint64_t count = 0;
  for (; count < object->child_count; ++count) {
    children[count] = object->children[count];
    if (!is(children[count].name, "material")) continue;
    result = glowing_material(call, children[count].content, glow);
    if (result.status != WAYSIDE_OK) break;
    children[count].content = result.content;
  }
  if (result.status == WAYSIDE_OK) {
    wayside_draft draft = draft_of(object);
    draft.children = children;
    result = host_of(call)->seal(call, &draft);
  }
  for (uint64_t i = 0; i < count; ++i) {
    if (is(children[i].name, "material")) children[i].content->release(children[i].content);
  }
  free(children);
  return result;
}

static wayside_result load(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  wayside_request next = *request;
  next.flags |= WAYSIDE_REQUEST_NEXT;
  const wayside_result object = host_of(call)->load(call, &next);
  if (object.status != WAYSIDE_OK) return object;

  /* A parameter with a default is always there, in its declared type. */
  const double* glow = find_array(request->parameters, "glow")->data;
  const wayside_result result = glowing_object(call, object.content, (float)*glow);
  object.content->release(object.content);
  return result;
}

const void* wayside_get_interface(wayside_string name) {
  static const wayside_loader_v1 loader = {.load = load};
  return is(name, WAYSIDE_LOADER_V1) ? &loader : NULL;
}
