#include <wayside/plugin.hpp>
#include <wayside/sdk/bve.hpp>

#include "assembly.hpp"
#include "interpreter.hpp"

namespace bve_object {
namespace {

Result<void> probe_b3d(std::string_view text) {
  if (text.starts_with("BB3D")) return wayside::declined("it is a Blitz3D model");
  if (sdk::trim(text.substr(0, 64)).find('\0') != std::string_view::npos) return wayside::declined("it is not text");
  return {};
}

Result<void> probe_csv(std::string_view text, bool guessing) {
  const sdk::bve::CsvKind kind = sdk::bve::classify_csv(text);
  if (kind == sdk::bve::CsvKind::route) return wayside::declined("it is a route");
  if (kind != sdk::bve::CsvKind::object && guessing) return wayside::declined("it has no CreateMeshBuilder line");
  return {};
}

class Plugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const wayside::Request& request) override {
    const sdk::TextFile file = *sdk::peek_text(host, request.source);
    return wayside::has_extension(request.source, "csv") ? probe_csv(file.text, request.guessing)
                                                         : probe_b3d(file.text);
  }

  Result<wayside::Content> load(IHost& host, const wayside::Request& request) override {
    const wayside::Parameters& parameters = request.parameters;
    const Syntax syntax{wayside::has_extension(request.source, "csv") ? Dialect::csv : Dialect::b3d,
                        parameters.boolean("compatibility", true)};
    const bool nearest_key = parameters.text("color_key_match", syntax.compatibility ? "nearest" : "") == "nearest";

    const sdk::TextFile file = *sdk::read_text(host, request.source, {parameters.text("encoding")});
    Problems problems;
    const Model model = interpret(host, file.text, syntax, problems);
    auto object = assemble(host, model, {nearest_key, syntax.compatibility}, problems);
    problems.report(host);
    return object;
  }
};

}  // namespace
}  // namespace bve_object

WAYSIDE_PLUGIN(bve_object::Plugin)
