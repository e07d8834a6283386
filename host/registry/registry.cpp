#include "registry/registry.hpp"

#include <thread>

#include <wayside/detail/abi.hpp>
#include <wayside/spelling.hpp>

#include "content/record.hpp"
#include "message.hpp"
#include "registry/schema.hpp"

namespace wayside::host {

std::string_view key_of(const Capability& capability) {
  return capability.role == PluginRole::loader ? capability.kinds.front() : capability.name;
}

Registry::Registry(std::uint64_t epoch, const HostOptions& options, Configuration configuration,
                   std::vector<Diagnostic> problems)
    : epoch_(epoch), configuration_(std::move(configuration)), problems_(std::move(problems)) {
  if (limits().threads == 0) configuration_.limits.threads = std::max(1U, std::thread::hardware_concurrency());
  for (FoundPlugin& found : discover(options, configuration_, problems_)) {
    if (const auto settings = configuration_.plugins.find(found.info.id); settings != configuration_.plugins.end()) {
      apply(settings->second, found.info);
    }
    add_candidates(plugins_.emplace_back(std::make_shared<Plugin>(std::move(found))));
  }
  for (auto& list : candidates_) {
    std::stable_sort(list.begin(), list.end(),
                     [](const Candidate& a, const Candidate& b) { return a.priority() > b.priority(); });
  }
  for (const auto& [id, settings] : configuration_.plugins) {
    if (find(id) != nullptr) continue;
    problems_.push_back(
        {Severity::warning, concat("the configuration names the unknown plugin '", id, "'", suggestion(id, ids()))});
  }
}

void Registry::apply(const PluginSettings& settings, PluginInfo& info) {
  info.enabled = settings.enabled;
  for (Capability& capability : info.capabilities)
    capability.priority = settings.priority.value_or(capability.priority);
  for (const auto& [name, value] : settings.parameters) {
    const auto reject = [&](std::string_view problem) {
      problems_.push_back({Severity::error, concat("in the configuration of '", info.id, "': ", problem)});
    };
    std::vector<std::string_view> names;
    for (const ParameterInfo& each : info.parameters) names.push_back(each.name);
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
      reject(concat("unknown parameter '", name, "'", suggestion(name, names)));
    } else if (auto converted = convert(info.parameters[index], value)) {
      info.parameters[index].default_value = *std::move(converted);
    } else {
      reject(converted.error().message);
    }
  }
}

void Registry::add_candidates(const std::shared_ptr<Plugin>& plugin) {
  if (!plugin->info().enabled) return;
  RecordStore store(limits());
  for (const Capability& capability : plugin->info().capabilities) {
    bool plain = true;
    Parameters defaults;
    for (const ParameterInfo& declared : plugin->info().parameters) {
      if (!applies(declared, capability.role)) continue;
      if (declared.default_value) defaults.set(declared.name, *declared.default_value);
      plain = plain && (declared.default_value ? declared.type != ParameterType::content : !declared.required);
    }
    candidates_[static_cast<std::size_t>(capability.role)].push_back(
        {plugin, &capability, key_of(capability), plain, *detail::seal_unless_empty(store, defaults)});
  }
}

const Plugin* Registry::find(std::string_view id) const {
  const auto at = std::partition_point(plugins_.begin(), plugins_.end(),
                                       [&](const auto& plugin) { return plugin->info().id < id; });
  return at != plugins_.end() && (*at)->info().id == id ? at->get() : nullptr;
}

std::vector<std::string_view> Registry::ids() const {
  std::vector<std::string_view> list;
  list.reserve(plugins_.size());
  for (const auto& plugin : plugins_) list.push_back(plugin->info().id);
  return list;
}

}  // namespace wayside::host
