#include <wayside/notation/json.hpp>
#include <wayside/plugin.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

class JsonExporter final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    Json summary = Json::object();
    Lists lists(host);
    add_layers(host, request, summary, lists);

    // Asked for last, so that it has the problems met in summarising too.
    const Provenance origin = *host.provenance();
    Json report{{"file", origin.source()},       {"ok", true},
                {"kind", request.kind},          {"plugin", origin.plugin()},
                {"summary", std::move(summary)}, {"diagnostics", Json::array()}};
    for (const Diagnostic& diagnostic : origin.diagnostics())
      report["diagnostics"].push_back(diagnostic_as_json<Json>(diagnostic));
    return lists.finish(std::move(report));
  }
};

}  // namespace

}  // namespace wayside::json

WAYSIDE_PLUGIN(wayside::json::JsonExporter)
