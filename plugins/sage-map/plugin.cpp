// SAGE maps: unwrap, read the chunks, build and align the road graph, lay out its pieces, drape them, and add lanes.
#include <wayside/plugin.hpp>
#include <wayside/sdk/text.hpp>
#include <wayside/world.hpp>

#include "lint.hpp"
#include "road_layer.hpp"
#include "traffic.hpp"

namespace wayside::sage {

namespace {

LayoutRules layout_rules(const Parameters& parameters) {
  LayoutRules rules;
  if (parameters.text("corner_flags") == "stay") rules.flags = FlagRule::stay;
  if (parameters.text("corner_flags") == "follow") rules.flags = FlagRule::follow;
  if (parameters.text("crossings") == "gaps") rules.crossings = CrossingRule::gaps;
  return rules;
}

Roads build_roads(v1::IHost& host, const Request& request, const MapFile& map, const Heightfield& terrain) {
  const Parameters& parameters = request.parameters;
  Findings findings;
  RoadGraph graph = build_graph(host, map.objects, findings);
  align(graph);
  host.progress(0.4, "roads").value();

  const TemplateSet definitions(host, request);
  const std::vector<Template> templates = definitions.roads(graph.templates);
  const Layout layout = lay_out(host, graph, templates, layout_rules(parameters), findings);
  const LintSettings settings{parameters.number("near_miss"),
                              static_cast<std::size_t>(parameters.integer("max_pieces")), map.heights.version <= 4};
  lint(host, layout, definitions, settings, findings);
  host.progress(0.5, "road meshes").value();

  const DrapeRule rule = parameters.text("drape") == "level" ? DrapeRule::level : DrapeRule::ground;
  const Roads roads = make_road_layer(host, terrain, layout, definitions, rule,
                                      findings.report(host, terrain, parameters.text("findings") == "grouped"));
  return with_lanes(host, roads, templates, rule == DrapeRule::ground ? terrain : Heightfield());
}

}  // namespace

class SageMap final : public v2::IPlugin {
  Result<void> probe(v2::IHost& host, const Request& request) override {
    if (request.kind == templates_kind) {
      if (request.guessing && !defines_templates(host, request)) return declined("it defines no roads or bridges");
      return {};
    }
    // Scripts and base layouts have the same container as maps.
    if (request.guessing && !has_extension(request.source, "map")) return declined("its name does not end in .map");
    if (!has_map_signature(host.read(request.source, 0, 4)->chars())) {
      return declined("at byte 0 it has none of the signatures of a SAGE map: CkMp, EAR, ZL1 to ZL9");
    }
    return {};
  }

  Result<Content> load(v2::IHost& host, const Request& request) override {
    if (request.kind == templates_kind) return load_templates(host, request);
    const Stream stream = unwrap(host, *host.read(request.source));
    const MapFile map = read_chunks(host, stream);
    Heightfield terrain = make_terrain(host, map.heights);
    if (request.kind == Heightfield::type_name) return terrain;
    const std::string_view name = file_name(request.source);
    return make_world(host, {.title = sdk::name_to_utf8(name.substr(0, name.rfind('.'))),
                             .layers = {terrain, build_roads(host, request, map, terrain)}});
  }

  Result<Parameters> describe(v2::IHost& host, const Request& request) override {
    if (request.kind == templates_kind) return unsupported();
    const Stream stream = unwrap(host, *host.read(request.source));
    const MapFile map = read_chunks(host, stream);
    const HeightGrid grid = grid_of(map.heights);
    return Parameters{{"compression", stream.compression},
                      {"unpacked_bytes", stream.bytes.data().size()},
                      {"unpacked_crc32", checksum(stream)},
                      {"height_map_version", map.heights.version},
                      {"width", grid.width},
                      {"height", grid.height},
                      {"border", map.heights.border},
                      {"objects", map.stored_objects}};
  }
};

}  // namespace wayside::sage

WAYSIDE_PLUGIN(wayside::sage::SageMap)
