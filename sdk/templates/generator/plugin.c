/* A generator: it makes content from its parameters alone. Every result is ours to release, or to pass on by returning
 * it. */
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

static wayside_result make_mesh(const wayside_call* call, float height) {
  /* Y is up, and a triangle's front is the side from which its corners run anticlockwise. */
  const float positions[5][3] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {0, height, 0}};
  const uint32_t triangles[6][3] = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {0, 2, 1}, {0, 3, 2}};
  const uint32_t surface[4] = {0, 6, 0, 0}; /* First triangle, count, material, shading. */
  const wayside_array arrays[] = {{WAYSIDE_LITERAL("positions"), positions, 5, WAYSIDE_SCALAR_F32, 3},
                                  {WAYSIDE_LITERAL("triangles"), triangles, 6, WAYSIDE_SCALAR_U32, 3},
                                  {WAYSIDE_LITERAL("surfaces"), surface, 1, WAYSIDE_SCALAR_U32, 4}};
  const wayside_draft draft = {
      .size = sizeof draft, .type = WAYSIDE_LITERAL("mesh"), .arrays = arrays, .array_count = 3};
  return host_of(call)->seal(call, &draft);
}

static wayside_result make_material(const wayside_call* call) {
  const float sand[4] = {0.9F, 0.8F, 0.5F, 1};
  const wayside_array color = {WAYSIDE_LITERAL("color"), sand, 1, WAYSIDE_SCALAR_F32, 4};
  const wayside_draft draft = {
      .size = sizeof draft, .type = WAYSIDE_LITERAL("material"), .arrays = &color, .array_count = 1};
  return host_of(call)->seal(call, &draft);
}

static wayside_result generate(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  /* A parameter with a default is always there, in its declared type and range. */
  const double* height = find_array(request->parameters, "height")->data;
  const wayside_result mesh = make_mesh(call, (float)*height);
  if (mesh.status != WAYSIDE_OK) return mesh;

  wayside_result result = make_material(call);
  if (result.status == WAYSIDE_OK) {
    const wayside_content* material = result.content;
    const wayside_child children[] = {{WAYSIDE_LITERAL("mesh"), mesh.content}, {WAYSIDE_LITERAL("material"), material}};
    const wayside_draft draft = {
        .size = sizeof draft, .type = WAYSIDE_LITERAL("object"), .children = children, .child_count = 2};
    result = host_of(call)->seal(call, &draft);
    material->release(material);
  }
  mesh.content->release(mesh.content);
  return result;
}

const void* wayside_get_interface(wayside_string name) {
  static const wayside_generator_v1 generator = {generate};
  return is(name, WAYSIDE_GENERATOR_V1) ? &generator : NULL;
}
