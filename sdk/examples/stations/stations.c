/* Loads a route, streams along it, and prints what is in view at each station: example-stations-c ROUTE */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wayside/c/embed.h>

enum { most_meshes = 1 << 16 };

/* Gives the result's content, or ends the program with its reason. */
static const wayside_content* need(wayside_result result) {
  const wayside_array* reason = wayside_find_array(result.content, "message");
  if (result.status == WAYSIDE_OK) return result.content;
  if (reason != NULL) fprintf(stderr, "%.*s\n", (int)reason->count, (const char*)reason->data);
  exit(1);
}

static const void* data_of(const wayside_content* record, const char* name) {
  return wayside_find_array(record, name)->data;
}

static const wayside_content* railway_of(const wayside_content* world) {
  const wayside_content* layer = NULL;
  for (uint64_t i = 0; (layer = wayside_find_child(world, "layer", i)) != NULL; ++i) {
    if (layer->type.size == strlen("railway") && memcmp(layer->type.data, "railway", strlen("railway")) == 0)
      return layer;
  }
  fputs("it has no railway\n", stderr);
  exit(1);
}

/* Updates until the picture is complete. `uploaded` has each mesh's triangles, plus 1, by its id. */
static void stream_at(wayside_stream* stream, const double* position, uint64_t* uploaded) {
  for (uint64_t pending = 1; pending > 0;) {
    need(wayside_stream_wait(stream, NULL));
    const wayside_content* changes = need(wayside_stream_update(stream, position, NULL));
    const wayside_array* freed = wayside_find_array(changes, "freed");
    for (uint64_t i = 0; i < freed->count; ++i) uploaded[((const uint32_t*)freed->data)[i] % most_meshes] = 0;
    const wayside_content* mesh = NULL;
    for (uint64_t i = 0; (mesh = wayside_find_child(changes, "mesh", i)) != NULL; ++i) {
      uploaded[*(const uint32_t*)data_of(mesh, "id") % most_meshes] = wayside_find_array(mesh, "triangles")->count + 1;
    }
    pending =
        *(const uint64_t*)data_of(changes, "pending_meshes") + *(const uint64_t*)data_of(changes, "pending_textures");
    changes->release(changes);
  }
}

static void call_at(const wayside_content* railway, const wayside_content* station, wayside_stream* stream,
                    uint64_t* uploaded) {
  const double* track_position = data_of(station, "track_position");
  const wayside_content* points = need(wayside_railway_points(railway, 0, track_position, 1));
  const double* at = data_of(points, "positions");
  stream_at(stream, at, uploaded);

  unsigned long long meshes = 0;
  unsigned long long triangles = 0;
  for (int id = 0; id < most_meshes; ++id) {
    meshes += uploaded[id] > 0;
    triangles += uploaded[id];
  }
  const wayside_array* name = wayside_find_array(station, "name");
  printf("%.*s at %.0f m (%.1f, %.1f, %.1f): %llu meshes, %llu triangles\n", (int)name->count, (const char*)name->data,
         *track_position, at[0], at[1], at[2], meshes, triangles - meshes);
  points->release(points);
}

int main(int argc, char** argv) {
  if (argc != 2) return fputs("usage: example-stations-c ROUTE\n", stderr), 1;
  wayside_host* host = NULL;
  need(wayside_host_create(NULL, &host));
  const wayside_request request = {.size = sizeof request, .source = {argv[1], strlen(argv[1])}};
  const wayside_content* world = need(wayside_host_load(host, &request, NULL));
  const wayside_content* railway = railway_of(world);

  wayside_stream* stream = NULL;
  const wayside_content* settings = need(wayside_parse_parameters("viewing_distance = 300\nmargin = 0"));
  const wayside_content* instances = need(wayside_stream_create(host, world, settings, NULL, &stream));

  static uint64_t uploaded[most_meshes]; /* A simulator would keep its GPU's buffers here. */
  const wayside_content* station = NULL;
  for (uint64_t i = 0; (station = wayside_find_child(railway, "railway.station", i)) != NULL; ++i) {
    call_at(railway, station, stream, uploaded);
  }

  wayside_destroy(stream);
  instances->release(instances);
  settings->release(settings);
  world->release(world);
  wayside_destroy(host);
  return 0;
}
