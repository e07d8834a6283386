#include "cli/json_lines.hpp"

#include <nlohmann/json.hpp>

#include <wayside/host/sharing.hpp>
#include <wayside/notation/json.hpp>

#include "cli/terminal.hpp"

namespace wayside::cli {

namespace {

using Json = nlohmann::ordered_json;

void print(const Json& json) { print_json_line(json.dump(-1, ' ', false, Json::error_handler_t::replace)); }

Json to_json(const Account& account) {
  Json diagnostics = Json::array();
  for (const Diagnostic& each : account.diagnostics) diagnostics.push_back(diagnostic_as_json<Json>(each));
  if (account.error) diagnostics.push_back(diagnostic_as_json<Json>(account.error->diagnostic()));
  return {{"file", account.file}, {"ok", !account.error}, {"plugin", account.plugin}, {"diagnostics", diagnostics}};
}

Json to_json(const Trace& trace);

Json to_json(const std::vector<Trace>& calls) {
  Json list = Json::array();
  for (const Trace& call : calls) list.push_back(to_json(call));
  return list;
}

Json to_json(const Trace& trace) {
  Json steps = Json::array();
  for (const TraceStep& step : trace.steps) {
    steps.push_back({{"plugin", step.plugin},
                     {"kind", step.kind},
                     {"priority", step.priority},
                     {"verdict", to_string(step.verdict)},
                     {"reason", step.reason},
                     {"seconds", step.seconds},
                     {"calls", to_json(step.calls)}});
  }
  return {{"request", trace.request},
          {"seconds", trace.seconds},
          {"steps", std::move(steps)},
          {"calls", to_json(trace.calls)}};
}

Json to_json(const Value& value) {
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* texts = value.get<Texts>()) return *texts;
  // TOML spells booleans, numbers and lists of them as JSON does.
  return Json::parse(to_string(value));
}

Json to_json(const ParameterInfo& parameter) {
  Json json{{"name", parameter.name},
            {"type", to_string(parameter.type)},
            {"required", parameter.required},
            {"help", parameter.help}};
  if (parameter.default_value) json["default"] = to_json(*parameter.default_value);
  if (parameter.min) json["min"] = *parameter.min;
  if (parameter.max) json["max"] = *parameter.max;
  if (!parameter.choices.empty()) json["choices"] = parameter.choices;
  if (!parameter.kind.empty()) json["kind"] = parameter.kind;
  if (!parameter.unit.empty()) json["unit"] = parameter.unit;
  return json;
}

}  // namespace

void print_json(const Receipt& receipt) {
  Json diagnostics = Json::array();
  for (const Diagnostic& each : receipt.diagnostics) diagnostics.push_back(diagnostic_as_json<Json>(each));
  print({{"file", receipt.file},
         {"ok", receipt.ok},
         {"plugin", receipt.plugin},
         {"version", receipt.version},
         {"folder", receipt.folder},
         {"removed", receipt.removed},
         {"diagnostics", diagnostics}});
}

void print_json(const Account& account) { print(to_json(account)); }

void print_json_texts(const std::vector<std::pair<std::string, std::string>>& items) {
  Json json = Json::object();
  for (const auto& [key, text] : items) json[key] = text;
  print(json);
}

void print_json(const PluginInfo& plugin, const std::string& problem) {
  Json capabilities = Json::array();
  for (const Capability& each : plugin.capabilities) {
    capabilities.push_back({{"role", to_string(each.role)},
                            {"name", each.name},
                            {"kinds", each.kinds},
                            {"extensions", each.extensions},
                            {"priority", each.priority},
                            {"explicit_only", each.explicit_only},
                            {"override", each.overrides}});
  }
  Json parameters = Json::array();
  for (const ParameterInfo& each : plugin.parameters) {
    parameters.push_back(to_json(each));
    parameters.back()["inherit"] = is_inherited(plugin, each.name);
  }
  const SharingInfo sharing = sharing_info(plugin);
  Json needs = Json::object();
  for (const PluginNeed& need : sharing.needs) needs[need.id] = need.version;
  print({{"id", plugin.id},
         {"version", plugin.version},
         {"description", plugin.description},
         {"author", sharing.author},
         {"license", sharing.license},
         {"homepage", sharing.homepage},
         {"min_host", sharing.min_host},
         {"needs", needs},
         {"enabled", plugin.enabled},
         {"isolated", plugin.isolated},
         {"problem", problem},
         {"manifest", plugin.manifest},
         {"capabilities", capabilities},
         {"parameters", parameters}});
}

void print_json(const Trace& trace, const Account& account) {
  Json json = to_json(account);
  json["trace"] = to_json(trace);
  print(json);
}

std::vector<std::pair<std::string, std::string>> summary_items(std::string_view report) {
  const Json summary = Json::parse(report).at("summary");
  std::vector<std::pair<std::string, std::string>> items;
  for (const auto& [key, value] : summary.items())
    items.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
  return items;
}

}  // namespace wayside::cli
