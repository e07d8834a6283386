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

/// A world may have several layers of one type. With `adding`, their counts add up and their lists follow one another.
void merge(Json& into, Json& from, bool adding) {
  for (const auto& [key, value] : from.items()) {
    Json& held = into[key];
    if (held.is_null()) {
      held = std::move(value);
    } else if (adding && held.is_number_integer() && value.is_number_integer()) {
      held = held.get<std::int64_t>() + value.get<std::int64_t>();
    } else if (adding && held.is_array() && value.is_array()) {
      held.insert(held.end(), value.begin(), value.end());
    }
  }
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
        Json facts = Json::object();
        section.summarize(host, part, facts);
        // The size of one grid cannot be added to another's, so the first speaks for them.
        merge(summary, facts, !facts.contains("width"));
        if (section.list == nullptr || !request.parameters.boolean("lists")) continue;
        Json more = Json::object();
        section.list(host, part, more);
        merge(lists, more, true);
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
