#include <wayside/plugin.hpp>
#include <wayside/sdk/gis.hpp>

#include "export.hpp"
#include "formats.hpp"

namespace wayside::heightmap {

class Heightmap final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    return is_raw(request.source) ? Result<void>() : host.probe(as_texture(request));
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    return is_raw(request.source) ? load_raw(host, request) : load_image(host, request);
  }

  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const auto ground = sdk::gis::terrain_to_export(host, request.input);
    if (!ground) return ground.error();
    return export_heightmap(host, *ground, request);
  }
};

}  // namespace wayside::heightmap

WAYSIDE_PLUGIN(wayside::heightmap::Heightmap)
