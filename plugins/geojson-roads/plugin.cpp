// GeoJSON lines as roads: read the features, place their positions, and join them where they share one.
#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

#include "lines.hpp"

namespace wayside::geojson {

namespace {

class GeoJsonRoads final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    if (has_extension(request.source, "geojson")) return {};
    if (is_geojson_type(sdk::json::peek_type(sdk::peek_text(host, request.source)->text))) return {};
    return declined("its 'type' is none of GeoJSON's");
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    LineFile file = read_lines(host, sdk::read_text(host, request.source)->text, given.number("width"));
    const auto place = place_lines(host, file, given.text("coordinates"), given.content<Heightfield>("terrain"));
    Builder layer(host, join_lines(host, file.lines));
    if (place) sdk::set_georeference(layer, *place);
    return layer.seal();
  }
};

}  // namespace

}  // namespace wayside::geojson

WAYSIDE_PLUGIN(wayside::geojson::GeoJsonRoads)
