/* A loader: it turns a file into content. Every result is ours to release, or to pass on by returning it. */
#include <string.h>

#include <wayside/wayside.h>

static const wayside_host_v1* host_of(const wayside_call* call) {
  return call->get_interface(call, (wayside_string)WAYSIDE_LITERAL(WAYSIDE_HOST_V1));
}

static int is(wayside_string text, const char* other) {
  return text.size == strlen(other) && memcmp(text.data, other, strlen(other)) == 0;
}

static wayside_result fail(const wayside_call* call, uint32_t line, const char* message) {
  const wayside_diagnostic reason = {.size = sizeof reason, .message = {message, strlen(message)}, .line = line};
  return host_of(call)->fail(call, WAYSIDE_FAILED, &reason);
}

/* Sets the width and the height, or says what is wrong. */
static wayside_result measure(const wayside_call* call, const char* text, uint64_t size, uint32_t* width,
                              uint32_t* height) {
  uint32_t line = 1;
  uint32_t in_row = 0;
  const int has_byte_order_mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
  for (uint64_t i = has_byte_order_mark ? 3 : 0; i <= size; ++i) {
    if (i + 1 < size && text[i] == '\r' && text[i + 1] == '\n') ++i;
    if (i == size || text[i] == '\n' || text[i] == '\r') {
      if (*height == 0) *width = in_row;
      if (in_row != 0 && in_row != *width) return fail(call, line, "this row is not as long as the first");
      if (in_row != 0) ++*height;
      in_row = 0;
      ++line;
    } else if (text[i] == '#' || text[i] == '.') {
      ++in_row;
    } else {
      return fail(call, line, "a row may hold only '#' and '.'");
    }
  }
  return *height == 0 ? fail(call, 0, "the file has no rows") : (wayside_result){WAYSIDE_OK};
}

static wayside_result make_texture(const wayside_call* call, const char* text, uint64_t size) {
  uint32_t width = 0;
  uint32_t height = 0;
  const wayside_result measured = measure(call, text, size, &width, &height);
  if (measured.status != WAYSIDE_OK) return measured;
  const uint64_t count = (uint64_t)width * height;
  if (count > host_of(call)->limit(call, WAYSIDE_LIMIT_SAMPLES)) return fail(call, 0, "it has too many pixels");

  void* pixels = NULL;
  const wayside_result block = host_of(call)->allocate(call, count * 4, &pixels);
  if (block.status != WAYSIDE_OK) return block;
  uint8_t* pixel = pixels;
  for (uint64_t i = 0; i < size; ++i) {
    if (text[i] != '#' && text[i] != '.') continue;
    pixel[0] = pixel[1] = pixel[2] = text[i] == '#' ? 0 : 255;
    pixel[3] = 255;
    pixel += 4;
  }

  /* An array with an owner is shared. The others are copied. */
  const wayside_array arrays[] = {{WAYSIDE_LITERAL("width"), &width, 1, WAYSIDE_SCALAR_U32},
                                  {WAYSIDE_LITERAL("height"), &height, 1, WAYSIDE_SCALAR_U32},
                                  {WAYSIDE_LITERAL("pixels"), pixels, count, WAYSIDE_SCALAR_U8, 4, block.content}};
  const wayside_draft draft = {
      .size = sizeof draft, .type = WAYSIDE_LITERAL("texture"), .arrays = arrays, .array_count = 3};
  const wayside_result texture = host_of(call)->seal(call, &draft);
  block.content->release(block.content);
  return texture;
}

static wayside_result load(void* instance, const wayside_call* call, const wayside_request* request) {
  (void)instance;
  const wayside_result file = host_of(call)->read(call, request->source, 0, 0);
  if (file.status != WAYSIDE_OK) return file;
  const wayside_result texture = make_texture(call, file.content->arrays[0].data, file.content->arrays[0].count);
  file.content->release(file.content);
  return texture;
}

const void* wayside_get_interface(wayside_string name) {
  /* With no probe, the manifest's extension decides which files come here. */
  static const wayside_loader_v1 loader = {.load = load};
  return is(name, WAYSIDE_LOADER_V1) ? &loader : NULL;
}
