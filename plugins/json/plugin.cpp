#include <wayside/plugin.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

Json to_json(const Diagnostic& diagnostic) {
  Json json{{"severity", to_string(diagnostic.severity)},
            {"file", diagnostic.location.file},
            {"line", diagnostic.location.line},
            {"message", diagnostic.message},
            {"plugin", diagnostic.plugin}};
  if (diagnostic.location.offset) json["offset"] = *diagnostic.location.offset;
  return json;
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
    std::vector<Content> parts = request.input.child_list("layer");
    parts.insert(parts.begin(), request.input);
    Json summary = Json::object();
    Json lists = Json::object();
    for (const Content& part : parts) {
      for (const Section& section : sections_) {
        if (!part.is(section.type)) continue;
        section.summarize(host, part, summary);
        if (section.list != nullptr && request.parameters.boolean("lists")) section.list(host, part, lists);
      }
    }

    // Asked for last, so that it has the problems met in summarising too.
    const Provenance origin = *host.provenance();
    Json report{{"file", origin.source()},       {"ok", true},
                {"kind", request.kind},          {"plugin", origin.plugin()},
                {"summary", std::move(summary)}, {"diagnostics", Json::array()}};
    for (const Diagnostic& diagnostic : origin.diagnostics()) report["diagnostics"].push_back(to_json(diagnostic));
    for (const auto& [key, list] : lists.items()) report[key] = std::move(list);
    return make_bytes(host, report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  }

  std::vector<Section> sections_;
};

}  // namespace

}  // namespace wayside::json

WAYSIDE_PLUGIN(wayside::json::JsonExporter)
