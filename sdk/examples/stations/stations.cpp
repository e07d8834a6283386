// Loads a route, streams along it, and prints what is in view at each station: example-stations-cpp ROUTE
// The same program is beside this one in C, Python and C#.
#include <cstdio>

#include <wayside/railway.hpp>
#include <wayside/stream.hpp>
#include <wayside/world.hpp>

using namespace wayside;

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: example-stations-cpp ROUTE");
  Host host;
  const World world = *host.load<World>(argv[1]);
  const std::optional<Railway> railway = world.layer<Railway>();
  if (!railway) throw std::runtime_error("it has no railway");
  Stream stream(host, *Scenery::load(host, world), {.scene = {.viewing_distance = 300}, .margin = 0});

  std::map<ResourceId, std::size_t> uploaded;  // A simulator would keep its GPU's buffers here.
  for (const Station& station : railway->stations()) {
    const Vec3d at = railway->rail(0).at(station.track_position).position;
    do {
      stream.wait();
      const StreamChanges& changes = stream.update(at);
      for (const ResourceId id : changes.freed) uploaded.erase(id);
      for (const StreamMesh* mesh : changes.meshes) uploaded[mesh->id] = mesh->triangles.size();
    } while (stream.statistics().pending_meshes + stream.statistics().pending_textures > 0);

    std::size_t triangles = 0;
    for (const auto& [id, count] : uploaded) triangles += count;
    std::printf("%s at %.0f m (%.1f, %.1f, %.1f): %zu meshes, %zu triangles\n", station.name.c_str(),
                station.track_position, at.x, at.y, at.z, uploaded.size(), triangles);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
