#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

#include "stages.hpp"

namespace wayside::territories {

namespace {

Request as_texture(const Request& request) {
  return {.source = request.source, .kind = "texture", .input = request.input};
}

Vec2d cell_size(const Parameters& given) {
  const std::vector<double> size = given.numbers("cell_size").values;
  return {size.at(0), size.at(1)};
}

/// Throws Failure if that cannot be told.
bool is_image(v1::IHost& host, const Request& request) {
  const Result<void> probed = host.probe(as_texture(request));
  if (probed.status() != Status::declined) probed.value();
  return static_cast<bool>(probed);
}

TerritoryMapData read(v1::IHost& host, const Request& request) {
  if (is_image(host, request)) return read_image(host, *host.load<Texture>(as_texture(request)), request.parameters);
  const auto file = *sdk::read_text(host, request.source, {.encoding = request.parameters.text("encoding")});
  return read_text_grid(host, file.text);
}

}  // namespace

class Territories final : public v1::IPlugin {
  Result<void> probe(v1::IHost& host, const Request& request) override {
    if (is_image(host, request) || sdk::peek_text(host, request.source)->text.find('\0') == std::string::npos)
      return {};
    return declined("it is neither an image that some plugin loads, nor text");
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    TerritoryMapData map = read(host, request);
    map.grid.cell_size = cell_size(given);
    close_borders(host, map, static_cast<std::size_t>(given.integer("border_width")));
    if (given.boolean("islands")) split_islands(host, map);
    return make_territory_map(host, map);
  }

  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    const auto terrain = given.content<Heightfield>("terrain");
    TerritoryMapData map = terrain ? land_of(terrain, given.number("sea_level")) : invent_land(host, given);
    if (!terrain) map.grid.cell_size = cell_size(given);
    map.grid.origin.y = given.number("sea_level");
    divide_land(host, map, static_cast<std::size_t>(given.integer("territories")),
                static_cast<std::uint64_t>(given.integer("seed")), terrain ? Islets::annexed : Islets::sunk);
    if (given.boolean("islands")) split_islands(host, map);
    TerritoryMap divided = *make_territory_map(host, map);
    if (!terrain) return divided;
    return Builder(host, divided).value("from_terrain", true).seal();
  }
};

}  // namespace wayside::territories

WAYSIDE_PLUGIN(wayside::territories::Territories)
