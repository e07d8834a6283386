/* An exporter: it turns content into the bytes of a file. The host does the writing. */
#include <inttypes.h>
#include <stdio.h>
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

static wayside_result encode(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  /* The host validates every texture, so these arrays are there and agree. */
  const uint32_t* width = find_array(request->input, "width")->data;
  const uint32_t* height = find_array(request->input, "height")->data;
  const wayside_array* pixels = find_array(request->input, "pixels");
  if (pixels->scalar != WAYSIDE_SCALAR_U8) {
    const wayside_diagnostic reason = {.size = sizeof reason, .message = WAYSIDE_LITERAL("it takes only 8-bit pixels")};
    return host_of(call)->fail(call, WAYSIDE_DECLINED, &reason);
  }

  char header[128];
  const size_t header_size = (size_t)snprintf(
      header, sizeof header,
      "P7\nWIDTH %" PRIu32 "\nHEIGHT %" PRIu32 "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", *width, *height);
  const size_t frame_size = (size_t)*width * *height * 4;
  void* file = NULL;
  const wayside_result bytes = host_of(call)->allocate(call, header_size + frame_size, &file);
  if (bytes.status == WAYSIDE_OK) {
    memcpy(file, header, header_size);
    memcpy((char*)file + header_size, pixels->data, frame_size);
  }
  return bytes;
}

const void* wayside_get_interface(wayside_string name) {
  static const wayside_exporter_v1 exporter = {encode};
  return is(name, WAYSIDE_EXPORTER_V1) ? &exporter : NULL;
}
