/* A C plugin of release 1.0, with every role. A .beep file is "BEEP", then a byte for each sample. */
#include <stdlib.h>
#include <string.h>

#include <wayside/wayside.h>

static const wayside_host_v1* host_of(const wayside_call* call) {
  return call->get_interface(call, (wayside_string)WAYSIDE_LITERAL(WAYSIDE_HOST_V1));
}

static int is(wayside_string text, const char* other) {
  return text.size == strlen(other) && memcmp(text.data, other, strlen(other)) == 0;
}

static const wayside_array* array(const wayside_content* content, const char* name) {
  const wayside_array* found = content->arrays;
  while (!is(found->name, name)) ++found;
  return found;
}

static wayside_result seal(const wayside_call* call, const char* type, const wayside_array* arrays, uint64_t count) {
  const wayside_draft draft = {sizeof draft, 0, {type, strlen(type)}, arrays, count, NULL, 0};
  return host_of(call)->seal(call, &draft);
}

static wayside_result probe(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  const wayside_result head = host_of(call)->read(call, request->source, 0, 4);
  if (head.status != WAYSIDE_OK) return head;
  const wayside_array* bytes = array(head.content, "data");
  const int mine = is((wayside_string){bytes->data, bytes->count}, "BEEP");
  head.content->release(head.content);
  return (wayside_result){mine ? WAYSIDE_OK : WAYSIDE_DECLINED, 0, NULL};
}

static wayside_result decode(const wayside_call* call, const wayside_array* bytes, uint32_t rate) {
  const wayside_host_v1* host = host_of(call);
  wayside_diagnostic problem = {.size = sizeof problem, .offset = 4, .flags = WAYSIDE_DIAGNOSTIC_HAS_OFFSET};
  const uint64_t count = bytes->count - 4;
  if (count > host->limit(call, WAYSIDE_LIMIT_SAMPLES)) return (wayside_result){WAYSIDE_OVER_LIMIT, 0, NULL};
  if (count == 0) {
    problem.message = (wayside_string)WAYSIDE_LITERAL("there are no samples");
    return host->fail(call, WAYSIDE_FAILED, &problem);
  }
  if (count == 1) {
    problem.severity = WAYSIDE_SEVERITY_WARNING;
    problem.message = (wayside_string)WAYSIDE_LITERAL("one sample is only a click");
    host->report(call, &problem);
  }

  void* data = NULL;
  const wayside_result memory = host->allocate(call, count * sizeof(float), &data);
  if (memory.status != WAYSIDE_OK) return memory;
  for (uint64_t i = 0; i < count; ++i) ((float*)data)[i] = (float)((const uint8_t*)bytes->data)[4 + i] / 128;
  const uint32_t channels = 1;
  const wayside_array arrays[] = {{WAYSIDE_LITERAL("samples"), data, count, WAYSIDE_SCALAR_F32, 1, memory.content},
                                  {WAYSIDE_LITERAL("channels"), &channels, 1, WAYSIDE_SCALAR_U32, 1, NULL},
                                  {WAYSIDE_LITERAL("rate"), &rate, 1, WAYSIDE_SCALAR_U32, 1, NULL}};
  const wayside_result sound = seal(call, "sound", arrays, 3);
  memory.content->release(memory.content);
  return sound;
}

static wayside_result load(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  const wayside_status status = host_of(call)->progress(call, 0.5, (wayside_string)WAYSIDE_LITERAL("beeping"));
  if (status != WAYSIDE_OK) return (wayside_result){status, 0, NULL};
  const wayside_result file = host_of(call)->read(call, request->source, 0, 0);
  if (file.status != WAYSIDE_OK) return file;
  const int64_t* rate = array(request->parameters, "rate")->data;
  const wayside_result sound = decode(call, array(file.content, "data"), (uint32_t)*rate);
  file.content->release(file.content);
  return sound;
}

/* Two copies of an object, 10 m apart. */
static wayside_result generate(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  const wayside_array* path = array(request->parameters, "object");
  const wayside_request wanted = {
      .size = sizeof wanted, .kind = WAYSIDE_LITERAL("object"), .source = {path->data, path->count}};
  const wayside_result reference = host_of(call)->register_content(call, &wanted);
  if (reference.status != WAYSIDE_OK) return reference;
  const wayside_placement row[] = {
      {.reference = reference.content},
      {.reference = reference.content, .origin = {10, 0, 0}, .role = WAYSIDE_ROLE_SIGNAL, .tag = 7}};
  const wayside_result placed = host_of(call)->place(call, row, 2);
  reference.content->release(reference.content);
  return placed.status == WAYSIDE_OK ? seal(call, "world", NULL, 0) : placed;
}

static wayside_result open_count(void* instance, const wayside_call* call, const wayside_request* request,
                                 void** session) {
  (void)instance, (void)call, (void)request;
  *session = calloc(1, sizeof(uint32_t));
  return (wayside_result){*session != NULL ? WAYSIDE_OK : WAYSIDE_OVER_LIMIT, 0, NULL};
}

static wayside_result query_count(void* session, const wayside_call* call, const wayside_content* query) {
  (void)query;
  ++*(uint32_t*)session;
  const wayside_array count = {WAYSIDE_LITERAL("count"), session, 1, WAYSIDE_SCALAR_U32, 1, NULL};
  return seal(call, "frozen.count", &count, 1);
}

static wayside_result encode(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  const wayside_array* samples = array(request->input, "samples");
  void* data = NULL;
  const wayside_result file = host_of(call)->allocate(call, 4 + samples->count, &data);
  if (file.status != WAYSIDE_OK) return file;
  const uint8_t magic[4] = {'B', 'E', 'E', 'P'};
  memcpy(data, magic, sizeof magic);
  for (uint64_t i = 0; i < samples->count; ++i) {
    ((uint8_t*)data)[4 + i] = (uint8_t)(((const float*)samples->data)[i] * 128);
  }
  return file;
}

/* A .box holds one file, which is all of its bytes. */
static wayside_result list_box(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance, (void)request;
  const wayside_array names = {
      WAYSIDE_LITERAL("names"), "inner.beep", sizeof "inner.beep", WAYSIDE_SCALAR_TEXTS, 1, NULL};
  return seal(call, "listing", &names, 1);
}

static wayside_result read_box(void* instance, const wayside_call* call, const wayside_request* request,
                               const wayside_content* listing, uint64_t index) {
  (void)instance, (void)listing, (void)index;
  return host_of(call)->read(call, request->source, 0, 0);
}

const void* wayside_get_interface(wayside_string name) {
  static const wayside_loader_v1 loader = {probe, load};
  static const wayside_generator_v1 generator = {generate};
  static const wayside_session_v1 session = {open_count, query_count, free};
  static const wayside_exporter_v1 exporter = {encode};
  static const wayside_archive_v1 archive = {list_box, read_box};
  if (is(name, WAYSIDE_LOADER_V1)) return &loader;
  if (is(name, WAYSIDE_GENERATOR_V1)) return &generator;
  if (is(name, WAYSIDE_SESSION_V1)) return &session;
  if (is(name, WAYSIDE_EXPORTER_V1)) return &exporter;
  return is(name, WAYSIDE_ARCHIVE_V1) ? &archive : NULL;
}
