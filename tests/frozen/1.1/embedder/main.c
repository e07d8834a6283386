/* An embedding program of release 1.1, in C: embedder PLUGIN_FOLDER FILES_FOLDER [--isolate] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wayside/c/embed.h>
#include <wayside/c/host.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n", __FILE__, line, condition);
  exit(1);
}

typedef struct Records {
  const wayside_content* each[100];
  size_t count;
} Records;

/* Every record that the program has been given. It releases them as it ends. */
static Records* kept(void) {
  static Records records;
  return &records;
}

static const wayside_content* need(wayside_result result) {
  const wayside_array* reason = wayside_find_array(result.content, "message");
  if (result.status != WAYSIDE_OK && reason != NULL) {
    fprintf(stderr, "%.*s\n", (int)reason->count, (const char*)reason->data);
  }
  EXPECT(result.status == WAYSIDE_OK && kept()->count < 100);
  if (result.content != NULL) kept()->each[kept()->count++] = result.content;
  return result.content;
}

static const wayside_array* array(const wayside_content* record, const char* name, uint32_t scalar) {
  const wayside_array* found = wayside_find_array(record, name);
  EXPECT(found != NULL && found->scalar == scalar);
  return found;
}

static int is_near(const wayside_content* record, const char* name, size_t index, double expected) {
  const wayside_array* found = array(record, name, WAYSIDE_SCALAR_F64);
  return index < found->count * found->components && fabs(((const double*)found->data)[index] - expected) < 1e-4;
}

static int is_whole(const wayside_content* record, const char* name, size_t index, uint32_t expected) {
  const wayside_array* found = array(record, name, WAYSIDE_SCALAR_U32);
  return index < found->count * found->components && ((const uint32_t*)found->data)[index] == expected;
}

static int is_text(const wayside_content* record, const char* name, const char* expected) {
  const wayside_array* found = array(record, name, WAYSIDE_SCALAR_TEXT);
  return found->count == strlen(expected) && memcmp(found->data, expected, found->count) == 0;
}

static wayside_string string(const char* text) { return (wayside_string){text, strlen(text)}; }

static const wayside_content* load(wayside_host* host, const char* folder, const char* name, const char* parameters) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  const wayside_request request = {
      .size = sizeof request, .source = string(path), .parameters = need(wayside_parse_parameters(parameters))};
  return need(wayside_host_load(host, &request, NULL));
}

static const wayside_content* layer(const wayside_content* world, const char* type) {
  const wayside_content* each = wayside_find_child(world, "layer", 0);
  for (uint64_t i = 1; each != NULL && strncmp(each->type.data, type, each->type.size) != 0; ++i) {
    each = wayside_find_child(world, "layer", i);
  }
  EXPECT(each != NULL);
  return each;
}

static void check_declared_type(wayside_host* host) {
  const wayside_content* report = NULL;
  const wayside_call_options options = {.size = sizeof options, .flags = WAYSIDE_CALL_TRACE, .report = &report};
  const wayside_request request = {
      .size = sizeof request, .kind = string("fence"), .parameters = need(wayside_parse_parameters("posts = 40"))};
  EXPECT(is_near(need(wayside_host_generate(host, &request, &options)), "posts", 117, 390));
  need((wayside_result){.content = report});
  EXPECT(is_text(report, "plugin", "frozen-cpp"));
  EXPECT(is_text(wayside_find_child(wayside_find_child(report, "trace", 0), "step", 0), "verdict", "answered"));

  const wayside_draft no_posts = {.size = sizeof no_posts, .type = string("fence")};
  EXPECT(wayside_release(wayside_seal(host, &no_posts)) == WAYSIDE_INVALID);
}

static void check_stored_content(wayside_host* host, const char* folder) {
  const wayside_content* world = load(host, folder, "slope.wayside.json", "");
  EXPECT(is_text(world, "title", "Frozen") && wayside_find_child(world, "layer", 2) == layer(world, "fence"));
  EXPECT(is_near(layer(world, "fence"), "posts", 4, 5) && is_whole(layer(world, "fence"), "wires", 1, 1));

  const double places[] = {4, 5, 15, 5};
  const wayside_content* ground = need(wayside_heightfield_ground_at(layer(world, "heightfield"), places, 2));
  EXPECT(is_near(ground, "positions", 1, 2));
  EXPECT(isnan(((const double*)array(ground, "positions", WAYSIDE_SCALAR_F64)->data)[4]));
  const wayside_ray ray = {{0, 3, 5}, {1, 0, 0}, INFINITY};
  EXPECT(is_near(need(wayside_heightfield_cast_ray(layer(world, "heightfield"), &ray, 1)), "positions", 0, 6));
}

/* The configuration's scope gives the line a table that replaces its post, 1 m high, by a pole of 5 m. */
static void check_scene(wayside_host* host, const wayside_content* world) {
  wayside_scene* scene = NULL;
  need(wayside_scene_create(need(wayside_host_traverse(host, world, NULL)),
                            need(wayside_parse_parameters("viewing_distance = 50")), &scene));
  const wayside_ray rays[] = {{{3.5, 20, 0}, {0, -1, 0}, 30}, {{3.5, 20, 0}, {0, -1, 0}, 10}};
  const wayside_content* hits = need(wayside_scene_cast_ray(scene, rays, 2));
  EXPECT(is_near(hits, "distances", 0, 15) && is_whole(hits, "objects", 1, WAYSIDE_NONE));

  const wayside_box box = {{500, 0, 0}, {501, 1, 1}};
  const wayside_viewpoint viewpoint = {.size = sizeof viewpoint, .position = {490, 0, 0}};
  EXPECT(is_whole(need(wayside_scene_add(scene, &box, 1)), "objects", 0, 1));
  EXPECT(is_whole(need(wayside_scene_visible_objects(scene, &viewpoint)), "objects", 0, 1));
  wayside_destroy(scene);
}

static void check_stream(wayside_host* host, const wayside_content* world) {
  wayside_stream* stream = NULL;
  need(wayside_stream_create(host, world, need(wayside_parse_parameters("budget_bytes = 9000000")), NULL, &stream));
  const double camera[] = {0, 2, 0};
  const wayside_content* mesh = NULL;
  while (mesh == NULL) {
    mesh = wayside_find_child(need(wayside_stream_update(stream, camera, NULL)), "mesh", 0);
    need(wayside_stream_wait(stream, NULL));
  }
  EXPECT(array(mesh, "triangles", WAYSIDE_SCALAR_U32)->count == 12);
  EXPECT(is_whole(wayside_find_child(mesh, "batch", 0), "texture", 0, WAYSIDE_NONE));
  wayside_destroy(stream);
}

static void check_line(const wayside_content* railway, const wayside_content* train) {
  const double sixty = 60;
  EXPECT(is_near(need(wayside_railway_points(railway, 0, &sixty, 1)), "positions", 2, -60));
  EXPECT(is_near(need(wayside_railway_conditions(railway, &sixty, 1)), "speed_limit", 0, 10));

  wayside_follower* front = NULL;
  need(wayside_follower_create(railway, 90, 0, &front));
  const wayside_content* step = need(wayside_follower_move(front, 20));
  EXPECT(is_near(step, "track_position", 0, 110) && is_whole(step, "event.kinds", 0, WAYSIDE_EVENT_SECTION));
  EXPECT(is_near(need(wayside_follower_place(front, train, WAYSIDE_FACING_FORWARDS)), "track_positions", 0, 102));
  wayside_destroy(front);

  wayside_signalling* signalling = NULL;
  need(wayside_signalling_create(railway, 2, &signalling));
  EXPECT(is_whole(need(wayside_signalling_aspects(signalling, 80, 48, 0, NULL, 0)), "aspects", 1, 4));
  EXPECT(is_whole(need(wayside_signalling_aspects(signalling, 110, 78, 0, NULL, 0)), "aspects", 1, 0));
  wayside_destroy(signalling);
}

static void check_animator(wayside_host* host, const wayside_content* lift) {
  wayside_animator* animator = NULL;
  need(wayside_animator_create(host, lift, 2, 0, &animator));
  const double times[] = {1, 4};
  EXPECT(is_near(need(wayside_animator_update(animator, 0.1, times, 2, NULL, NULL)), "transforms", 22, 8));
  wayside_destroy(animator);
}

static void check_lanes(wayside_host* host, const wayside_content* street) {
  const wayside_child roads = {string("roads"), street};
  const wayside_draft draft = {
      .size = sizeof draft, .type = string("parameters"), .children = &roads, .child_count = 1};
  const wayside_request request = {
      .size = sizeof request, .kind = string("lanes"), .parameters = need(wayside_seal(host, &draft))};
  wayside_lane_map* map = NULL;
  need(wayside_lane_map_create(need(wayside_host_generate(host, &request, NULL)), &map));
  const double point[] = {50, NAN, 0};
  const double east[] = {1, 0, 0};
  const wayside_content* found = need(wayside_lane_map_nearest(map, point, east, 1));
  EXPECT(is_near(found, "positions", 0, 50) && is_near(found, "directions", 0, 1));
  const uint32_t lane = *(const uint32_t*)array(found, "lanes", WAYSIDE_SCALAR_U32)->data;
  const wayside_content* route = need(wayside_lane_map_route(map, lane, 10, lane, 40));
  EXPECT(is_near(route, "length", 0, 30) && is_near(route, "starts", 0, 10) && is_near(route, "ends", 0, 40));
  wayside_destroy(map);
}

/* The embedder's own files and plugin: the one file holds "abc", and the plugin loads it as its bytes. */
static void file_status(void* context, wayside_string path, wayside_file_status* status) {
  if (path.size == 1) status->type = WAYSIDE_FILE_TYPE_FOLDER;
  if (path.size == 9) *status = (wayside_file_status){WAYSIDE_FILE_TYPE_FILE, 0, strlen(context), 1};
}

static const char* list_folder(void* context, wayside_string folder, wayside_add_name add, void* listing) {
  if (context != NULL && folder.size == 1) add(listing, string("only.own"), WAYSIDE_FILE_TYPE_FILE);
  return NULL;
}

static const char* read_file(void* context, wayside_string path, uint64_t offset, void* into, uint64_t size) {
  if (path.size != 9) return "there is no such file";
  memcpy(into, (const char*)context + offset, size);
  return NULL;
}

static void serve(void* context, uint32_t operation, const wayside_call* call, const wayside_request* request,
                  wayside_result* result) {
  const wayside_host_v1* table = call->get_interface(call, string(context));
  if (operation == WAYSIDE_OPERATION_LOAD) *result = table->read(call, request->source, 0, 0);
}

static void check_own_parts(void) {
  const wayside_file_system files = {sizeof files, 0, "abc", file_status, list_folder, read_file, NULL};
  const wayside_linked_plugin plugin = {
      .manifest = string("format = 1\nid = 'own'\nversion = '1'\nloader = [{ kind = 'bytes', extensions = ['own'] }]"),
      .serve = serve,
      .context = WAYSIDE_HOST_V1};
  const wayside_host_options options = {
      .size = sizeof options,
      .settings = need(wayside_parse_parameters("user_plugins = false\nbundled_plugins = false\nconfiguration = ''")),
      .files = &files,
      .linked_plugins = &plugin,
      .linked_plugin_count = 1};
  wayside_host* host = NULL;
  need(wayside_host_create(&options, &host));
  const wayside_array* data = array(load(host, "", "ONLY.own", ""), "data", WAYSIDE_SCALAR_U8);
  EXPECT(data->count == 3 && memcmp(data->data, "abc", 3) == 0);
  EXPECT(wayside_release(wayside_host_find(host, string("/other"))) == WAYSIDE_NOT_FOUND);
  wayside_destroy(host);
}

int main(int count, char** arguments) {
  EXPECT(count >= 3);
  const char* folder = arguments[2];
  char settings[9000];
  snprintf(settings, sizeof settings, "user_plugins = false\nplugin_folders = ['%s']\nconfiguration_file = '%s/%s'",
           arguments[1], folder, count > 3 ? "isolated.toml" : "config.toml");
  const wayside_host_options options = {.size = sizeof options, .settings = need(wayside_parse_parameters(settings))};
  wayside_host* host = NULL;
  need(wayside_host_create(&options, &host));
  EXPECT(wayside_find_child(need(wayside_host_info(host)), "problem", 0) == NULL);

  const wayside_content* world = load(host, folder, "Railway/Route/line.csv", "");
  check_declared_type(host);
  check_stored_content(host, folder);
  check_scene(host, world);
  check_stream(host, world);
  check_line(layer(world, "railway"), load(host, folder, "train", ""));
  check_animator(host, load(host, folder, "lift.animated", ""));
  check_lanes(host, load(host, folder, "street.geojson", "coordinates = 'xz'"));
  check_own_parts();

  wayside_destroy(host);
  for (size_t i = 0; i < kept()->count; ++i) kept()->each[i]->release(kept()->each[i]);
  return 0;
}
