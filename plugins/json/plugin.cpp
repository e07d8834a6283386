#include <wayside/notation/json.hpp>
#include <wayside/plugin.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

/// The object `report` with the lists added, on one line.
Bytes file_of(v1::IHost& host, Json report, const Lists& lists) {
  report.update(lists.others());
  const std::string head = to_text(report);
  std::vector<std::string_view> pieces{std::string_view(head).substr(0, head.size() - 1)};
  for (const auto& [name, items] : lists.items()) pieces.insert(pieces.end(), {",\"", name, "\":[", items, "]"});
  pieces.emplace_back("}\n");
  std::uint64_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  const Allocation file = *host.allocate(size);
  auto into = file.data.begin();
  for (const std::string_view piece : pieces) into = std::copy(piece.begin(), piece.end(), into);
  return file.owner;
}

class JsonExporter final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    Summary summary;
    Lists lists(host);
    add_layers(host, request, summary, lists);

    // Asked for last, so that it has the problems met in summarising too.
    const Provenance origin = *host.provenance();
    Json report{{"file", origin.source()},   {"ok", true},
                {"kind", request.kind},      {"plugin", origin.plugin()},
                {"summary", summary.json()}, {"diagnostics", Json::array()}};
    for (const Diagnostic& diagnostic : origin.diagnostics())
      report["diagnostics"].push_back(diagnostic_as_json<Json>(diagnostic));
    return file_of(host, std::move(report), lists);
  }
};

}  // namespace

}  // namespace wayside::json

WAYSIDE_PLUGIN(wayside::json::JsonExporter)
