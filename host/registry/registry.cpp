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
                   const std::shared_ptr<Libraries>& libraries, std::vector<Diagnostic> problems)
    : epoch_(epoch), configuration_(std::move(configuration)), problems_(std::move(problems)) {
  if (limits().threads == 0) configuration_.limits.threads = std::max(1U, std::thread::hardware_concurrency());
  Discovered discovered = discover(options, configuration_, problems_);
  manifests_ = std::move(discovered.manifests);
  for (FoundPlugin& found : discovered.plugins) {
    found.info.isolated = found.info.isolated || configuration_.isolate;
    if (const auto settings = configuration_.plugins.find(found.info.id); settings != configuration_.plugins.end()) {
      apply(settings->second, found.info);
    }
    if (found.entry != nullptr) found.info.isolated = false;
    plugins_.push_back(std::make_shared<Plugin>(std::move(found), libraries));
  }
  rank();
  for (const auto& [id, settings] : configuration_.plugins) {
    if (find(id) != nullptr) continue;
    problems_.push_back(
        {Severity::warning, concat("the configuration names the unknown plugin '", id, "'", suggestion(id, ids()))});
  }
}

Registry::Registry(const Registry& before, const std::vector<std::size_t>& rebuilt)
    : epoch_(before.epoch_),
      configuration_(before.configuration_),
      problems_(before.problems_),
      manifests_(before.manifests_),
      plugins_(before.plugins_) {
  for (const std::size_t number : rebuilt) plugins_[number] = plugins_[number]->unopened();
  rank();
}

void Registry::rank() {
  for (std::size_t number = 0; number < plugins_.size(); ++number) add_candidates(number);
  for (auto& list : candidates_) {
    std::stable_sort(list.begin(), list.end(),
                     [](const Candidate& a, const Candidate& b) { return a.priority() > b.priority(); });
    for (const Candidate& each : list)
      by_key_[static_cast<std::size_t>(each.capability->role)][each.key].push_back(each);
  }
}

std::span<const Candidate> Registry::candidates(PluginRole role, std::string_view key) const {
  const auto index = static_cast<std::size_t>(role);
  if (key.empty()) return candidates_[index];
  const auto found = by_key_[index].find(key);
  return found != by_key_[index].end() ? found->second : std::span<const Candidate>();
}

void Registry::apply(const PluginSettings& settings, PluginInfo& info) {
  info.enabled = settings.enabled;
  info.isolated = settings.isolate.value_or(info.isolated);
  for (Capability& capability : info.capabilities)
    capability.priority = settings.priority.value_or(capability.priority);
  for (const auto& [name, value] : settings.parameters) {
    const auto reject = [&](std::string_view problem) {
      problems_.push_back({Severity::error, concat("in the configuration of '", info.id, "': ", problem)});
    };
    std::vector<std::string_view> names;
    names.reserve(info.parameters.size());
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

void Registry::add_candidates(std::size_t number) {
  const std::shared_ptr<Plugin>& plugin = plugins_[number];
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
        {plugin, &capability, key_of(capability), plain, *detail::seal_unless_empty(store, defaults), number});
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
