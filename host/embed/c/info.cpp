// What a host knows of its plugins and limits, as records.
#include <wayside/host/sharing.hpp>

#include "content/limit_fields.hpp"
#include "content/record.hpp"
#include "embed/c/boundary.hpp"

using namespace wayside;
using namespace wayside::c_api;

namespace {

Content seal_capability(const Capability& capability) {
  Builder record(answer_store(), "plugin.capability");
  record.text("role", to_string(capability.role)).text("name", capability.name).texts("kinds", capability.kinds);
  return *record.texts("extensions", capability.extensions).value("priority", capability.priority).seal();
}

Content seal_parameter(const PluginInfo& plugin, const ParameterInfo& parameter) {
  Parameters facts{{"name", parameter.name},         {"type", to_string(parameter.type)},
                   {"required", parameter.required}, {"inherit", is_inherited(plugin, parameter.name)},
                   {"choices", parameter.choices},   {"kind", parameter.kind},
                   {"unit", parameter.unit},         {"help", parameter.help}};
  if (parameter.default_value) facts.set("default", *parameter.default_value);
  if (parameter.min) facts.set("min", *parameter.min);
  if (parameter.max) facts.set("max", *parameter.max);
  return *facts.seal(answer_store());
}

Content seal_plugin(const PluginInfo& plugin) {
  Builder record(answer_store(), "plugin");
  record.text("id", plugin.id).text("version", plugin.version).text("description", plugin.description);
  record.text("manifest", plugin.manifest).text("library", plugin.library);
  record.value("enabled", plugin.enabled).value("isolated", plugin.isolated);
  const SharingInfo sharing = sharing_info(plugin);
  record.text("author", sharing.author).text("license", sharing.license).text("homepage", sharing.homepage);
  for (const Capability& each : plugin.capabilities) record.add("capability", seal_capability(each));
  for (const ParameterInfo& each : plugin.parameters) record.add("parameter", seal_parameter(plugin, each));
  return *record.seal();
}

Content seal_limits(const Limits& limits) {
  Parameters all{{"cache_bytes", limits.cache_bytes},
                 {"worker_bytes", limits.worker_bytes},
                 {"worker_seconds", limits.worker_seconds}};
  for (std::uint32_t index = 0; index < host::limit_fields.size(); ++index) {
    all.set(to_string(static_cast<Limit>(index)), limits.*host::limit_fields[index]);
  }
  return *all.seal(answer_store());
}

}  // namespace

wayside_result wayside_host_info(wayside_host* host) {
  return answer([&] {
    const Host& self = *use(host).host;
    Builder record(answer_store(), "host");
    for (const PluginInfo& each : self.plugins()) record.add("plugin", seal_plugin(each));
    for (const Diagnostic& each : self.problems()) record.add("problem", host::make_diagnostic(answer_store(), each));
    return record.add("limits", seal_limits(self.limits())).value("live_content", self.live_content()).seal();
  });
}
