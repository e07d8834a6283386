#include <wayside/notation/json.hpp>
#include <wayside/plugin.hpp>
#include <wayside/water_routes.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

/// A world may have several layers. Their counts add up, but of what describes one grid or track, the first stands.
void merge(Json& summary, const Json& facts) {
  constexpr std::array<std::string_view, 8> single{"width", "height", "cell_size", "min",
                                                   "max",   "mean",   "nodata",    "gauge"};
  for (const auto& [key, value] : facts.items()) {
    const auto [held, is_new] = summary.emplace(key, Json(value));
    if (is_new || !held->is_number() || std::find(single.begin(), single.end(), key) != single.end()) continue;
    *held = held->is_number_float() ? Json(held->get<double>() + value.get<double>())
                                    : Json(held->get<std::uint64_t>() + value.get<std::uint64_t>());
  }
}

/// The content and its layers. A map that routes were made over is told of by those, with the neighbours they add.
std::vector<Content> parts_of(const Content& content) {
  const std::vector<Content> layers = content.child_list("layer");
  std::vector<Content> parts{content};
  for (const Content& layer : layers) {
    const auto map = layer.as<TerritoryMap>();
    const auto is_over_map = [&](const Content& other) {
      const auto routes = other.as<WaterRoutes>();
      if (!routes) return false;
      const TerritoryMap under = routes->map();
      return under.grid() == map->grid() &&
             std::equal(under.cells().begin(), under.cells().end(), map->cells().begin());
    };
    if (!map || std::none_of(layers.begin(), layers.end(), is_over_map)) parts.push_back(layer);
  }
  return parts;
}

class JsonExporter final : public v1::IPlugin {
 public:
  JsonExporter() {
    for (const auto list :
         {object_sections, railway_sections, terrain_sections, territories_sections, train_sections, tubes_sections}) {
      for (const Section& section : list()) sections_.push_back(section);
    }
  }

 private:
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const std::vector<Content> parts = parts_of(request.input);
    Json summary = Json::object();
    Lists lists(host);
    for (const Section& section : sections_) {
      for (const Content& part : parts) {
        if (!part.is(section.type)) continue;
        if (section.list != nullptr && request.parameters.boolean("lists")) section.list(part, summary, lists);
        Json facts = Json::object();
        section.summarize(host, part, facts);
        merge(summary, facts);
      }
    }

    // Asked for last, so that it has the problems met in summarising too.
    const Provenance origin = *host.provenance();
    Json report{{"file", origin.source()},       {"ok", true},
                {"kind", request.kind},          {"plugin", origin.plugin()},
                {"summary", std::move(summary)}, {"diagnostics", Json::array()}};
    for (const Diagnostic& diagnostic : origin.diagnostics())
      report["diagnostics"].push_back(diagnostic_as_json<Json>(diagnostic));
    return lists.finish(report);
  }

  std::vector<Section> sections_;
};

}  // namespace

}  // namespace wayside::json

WAYSIDE_PLUGIN(wayside::json::JsonExporter)
