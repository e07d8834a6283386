#include "registry/parameter_names.hpp"

#include "platform/path.hpp"

namespace wayside::host {

void ParameterNames::add(const PluginInfo& plugin) {
  for (const ParameterInfo& declared : plugin.parameters) {
    Facts& facts = facts_.try_emplace(declared.name, Facts{facts_.size()}).first->second;
    const bool is_path = declared.type == ParameterType::path;
    if (wayside::is_inherited(plugin, declared.name)) {
      facts.inherited = true;
      facts.inherited_path = facts.inherited_path || is_path;
    }
    facts.always_path = facts.always_path && is_path;
  }
}

const ParameterNames::Facts* ParameterNames::find(std::string_view name) const {
  const auto found = facts_.find(name);
  return found != facts_.end() ? &found->second : nullptr;
}

NameSet ParameterNames::set_of(std::string_view name) const {
  NameSet set;
  if (const Facts* facts = find(name.substr(0, name.find('.')))) set.set(facts->number % set.size());
  return set;
}

bool ParameterNames::is_inherited(std::string_view name) const {
  const Facts* facts = find(name);
  return facts != nullptr && facts->inherited;
}

std::vector<std::string_view> ParameterNames::all() const {
  std::vector<std::string_view> names;
  names.reserve(facts_.size());
  for (const auto& [name, facts] : facts_) names.push_back(name);
  return names;
}

void ParameterNames::resolve_paths(Parameters& parameters, std::string_view folder) const {
  for (const auto& [name, value] : parameters) {
    const Facts* facts = find(name);
    if (facts != nullptr && facts->always_path) parameters.set(name, resolve_path(value, folder));
  }
}

Value ParameterNames::passed_down(std::string_view name, const Value& value, std::string_view folder) const {
  const Facts* facts = find(name);
  return facts != nullptr && facts->inherited_path ? resolve_path(value, folder) : value;
}

Value resolve_path(const Value& value, std::string_view folder) {
  // `-p pack=2024` parses as an integer, but means the name.
  if (const auto* whole = value.get<std::int64_t>()) return absolute_path(folder, std::to_string(*whole));
  const auto* path = value.get<std::string>();
  return path != nullptr && !path->empty() ? absolute_path(folder, *path) : value;
}

}  // namespace wayside::host
