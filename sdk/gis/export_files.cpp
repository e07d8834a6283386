#include <wayside/sdk/gis.hpp>
#include <wayside/world.hpp>

namespace wayside::sdk::gis {

Result<Heightfield> terrain_to_export(v1::IHost& host, const Content& content) {
  if (content.is(Heightfield::type_name)) return Heightfield(content);
  std::vector<Content> terrains = World(content).layers();
  std::erase_if(terrains, [](const Content& layer) { return !layer.is(Heightfield::type_name); });
  if (terrains.empty()) return declined("the world has no terrain");
  if (terrains.size() > 1) {
    host.warn("the world has " + std::to_string(terrains.size()) +
              " terrains, and only the first is written; in a recipe, 'merge = false' leaves a step out");
  }
  return Heightfield(terrains.front());
}

Result<Bytes> with_companions(v1::IHost& host, std::string_view output, std::span<const Companion> companions) {
  Builder files(host, *make_bytes(host, output));
  for (const Companion& each : companions) files.add(each.name, *make_bytes(host, each.text));
  return files.seal<Bytes>();
}

}  // namespace wayside::sdk::gis
