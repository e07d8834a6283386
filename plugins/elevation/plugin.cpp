#include <wayside/plugin.hpp>

#include "dataset.hpp"
#include "export.hpp"

namespace wayside::elevation {

class Elevation final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    const auto format = recognize(host, request);
    if (!format) return format.error();
    if (*format == Format::geotiff && request.guessing && !request.parameters.contains("band") &&
        host.probe({.source = request.source, .kind = "texture", .input = request.input, .guessing = true})) {
      return declined("it is a colour picture");
    }
    return {};
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    return read_dataset(host, request, *recognize(host, request));
  }

  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const auto ground = sdk::gis::terrain_to_export(host, request.input);
    if (!ground) return ground.error();
    return has_extension(request.source, "asc") ? write_ascii_grid(host, *ground, request.source)
                                                : write_geotiff(host, *ground, request.source);
  }
};

}  // namespace wayside::elevation

WAYSIDE_PLUGIN(wayside::elevation::Elevation)
