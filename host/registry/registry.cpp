#include "registry/registry.hpp"

#include <thread>

#include <wayside/detail/abi.hpp>
#include <wayside/host/scripts.hpp>
#include <wayside/spelling.hpp>

#include "content/record.hpp"
#include "platform/message.hpp"
#include "registry/declared_types.hpp"
#include "registry/later.hpp"
#include "registry/schema.hpp"

namespace wayside::host {

std::string_view key_of(const Capability& capability) {
  return capability.role == PluginRole::loader ? capability.kinds.front() : capability.name;
}

Registry::Registry(std::uint64_t epoch, const HostOptions& options, Configuration configuration,
                   std::string_view working_folder, const std::shared_ptr<Libraries>& libraries,
                   std::vector<Diagnostic> problems)
    : epoch_(epoch), configuration_(std::move(configuration)), problems_(std::move(problems)) {
  if (limits().threads == 0) configuration_.limits.threads = std::max(1U, std::thread::hardware_concurrency());
  const std::string& own_folder = settings_in(configuration_.later).folder;
  const std::string_view folder = own_folder.empty() ? working_folder : own_folder;
  Discovered discovered = discover(options, configuration_, problems_);
  manifests_ = std::move(discovered.manifests);
  for (FoundPlugin& found : discovered.plugins) {
    found.info.isolated = found.info.isolated || configuration_.isolate;
    if (const auto settings = configuration_.plugins.find(found.info.id); settings != configuration_.plugins.end()) {
      apply(settings->second, found.info, folder);
    }
    if (found.entry != nullptr) found.info.isolated = false;
    if (is_script(found.info)) found.info.isolated = true;
  }
  const Content& hosts_types = settings_in(options.later).hosts_types;
  types_ = hosts_types ? TypeTable(hosts_types) : gather_types(discovered.plugins, problems_);
  for (FoundPlugin& found : discovered.plugins) {
    names_.add(found.info);
    plugins_.push_back(std::make_shared<Plugin>(std::move(found), libraries));
  }
  add_scopes(folder);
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
      plugins_(before.plugins_),
      names_(before.names_),
      types_(before.types_),
      scopes_(before.scopes_) {
  for (const std::size_t number : rebuilt) plugins_[number] = plugins_[number]->unopened();
  rank();
}

void Registry::rank() {
  for (std::size_t number = 0; number < plugins_.size(); ++number) add_candidates(number);
  for (auto& list : candidates_) {
    std::stable_sort(list.begin(), list.end(),
                     [](const Candidate& a, const Candidate& b) { return a.priority() > b.priority(); });
    for (const Candidate& each : list) {
      auto& by_key = by_key_[static_cast<std::size_t>(each.capability->role)];
      if (!by_key.contains(each.key)) {
        const auto of_any_kind = candidates(each.capability->role, any_kind);
        by_key[each.key].assign(of_any_kind.begin(), of_any_kind.end());
      }
      for (auto& [key, ranked] : by_key) {
        if (each.key == key || each.key == any_kind) ranked.push_back(each);
      }
    }
  }
}

std::span<const Candidate> Registry::candidates(PluginRole role, std::string_view key) const {
  const auto index = static_cast<std::size_t>(role);
  if (key.empty()) return candidates_[index];
  auto found = by_key_[index].find(key);
  if (found == by_key_[index].end()) found = by_key_[index].find(any_kind);
  return found != by_key_[index].end() ? found->second : std::span<const Candidate>();
}

void Registry::apply(const PluginSettings& settings, PluginInfo& info, std::string_view folder) {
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
    } else if (auto converted = convert(info.parameters[index], value, folder)) {
      info.parameters[index].default_value = *std::move(converted);
    } else {
      reject(converted.error().message);
    }
  }
}

Result<void> Registry::check_scoped(const std::string& name, const Value& value) const {
  if (names_.set_of(name).none())
    return failed(concat("unknown parameter '", name, "'", suggestion(name, names_.all())));
  if (name.find('.') != std::string::npos) return {};
  Error reason = failed(concat("no loader has the parameter '", name, "', and a scope applies only to files"));
  for (const auto& plugin : plugins_) {
    const PluginInfo& info = plugin->info();
    const bool loads = std::any_of(info.capabilities.begin(), info.capabilities.end(),
                                   [](const Capability& each) { return each.role == PluginRole::loader; });
    for (const ParameterInfo& declared : info.parameters) {
      if (declared.name != name) continue;
      if (!names_.is_inherited(name) && !(loads && applies(declared, PluginRole::loader))) continue;
      const Result<Value> converted = convert(declared, value, "/");
      if (converted) return {};
      reason = converted.error();
    }
  }
  return reason;
}

void Registry::add_scopes(std::string_view folder) {
  for (const auto& [source, written, location] : settings_in(configuration_.later).scopes) {
    Parameters parameters;
    for (const auto& [name, value] : written) {
      if (const Result<void> usable = check_scoped(name, value)) {
        parameters.set(name, names_.passed_down(name, value, folder));
      } else {
        problems_.push_back({Severity::error,
                             concat("in the configuration's scope for '", source, "': ", usable.error().message),
                             location});
      }
    }
    names_.resolve_paths(parameters, folder);
    scopes_.emplace_back(PathPattern(source, folder), std::move(parameters));
  }
}

Parameters Registry::scoped_parameters(std::string_view path) const {
  Parameters all;
  for (const auto& [pattern, parameters] : scopes_) {
    if (!pattern.matches(path)) continue;
    for (const auto& [name, value] : parameters) all.set(name, value);
  }
  return all;
}

void Registry::add_candidates(std::size_t number) {
  const PluginInfo& info = plugins_[number]->info();
  if (!info.enabled) return;
  const auto settings = configuration_.plugins.find(info.id);
  RecordStore store(limits());
  for (const Capability& capability : info.capabilities) {
    Candidate candidate{plugins_[number], &capability, key_of(capability), true, {}, number};
    Parameters defaults;
    for (const ParameterInfo& declared : info.parameters) {
      if (!applies(declared, capability.role)) continue;
      if (declared.default_value) defaults.set(declared.name, *declared.default_value);
      if (declared.default_value ? declared.type == ParameterType::content : declared.required) {
        candidate.has_plain_defaults = false;
      }
      candidate.declared |= names_.set_of(declared.name);
      if (names_.is_inherited(declared.name)) candidate.inherits |= names_.set_of(declared.name);
      if (!is_inherited(info, declared.name)) continue;
      if (declared.required && !declared.default_value) candidate.awaited.push_back(declared.name);
      if (settings != configuration_.plugins.end() && settings->second.parameters.contains(declared.name)) {
        candidate.configured_inherited.push_back(declared.name);
      }
    }
    candidate.defaults = *detail::seal_unless_empty(store, defaults);
    candidates_[static_cast<std::size_t>(capability.role)].push_back(std::move(candidate));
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
