#include "dispatch/binding.hpp"

#include <wayside/detail/abi.hpp>

#include "dispatch/dispatch.hpp"
#include "dispatch/references.hpp"
#include "platform/message.hpp"
#include "registry/schema.hpp"

namespace wayside::host {

namespace {

/// Moves the keys under `name.` out of `all`.
Parameters take_dotted(Parameters& all, const std::string& name) {
  Parameters inner;
  const std::string prefix = name + ".";
  for (const auto& [key, value] : all) {
    if (key.starts_with(prefix)) inner.set(std::string_view(key).substr(prefix.size()), value);
  }
  for (const auto& [key, value] : inner) all.erase(prefix + key);
  return inner;
}

Result<Content> to_content(CallContext& scope, const ParameterInfo& declared, const Value& value, Parameters inner) {
  if (const auto* path = value.get<std::string>()) {
    return serve(scope, {Operation::load, {.source = *path, .kind = declared.kind, .parameters = std::move(inner)}});
  }
  if (!inner.empty()) {
    return Error{Status::invalid, concat("parameter '", declared.name, ".", inner.begin()->first, "' has no effect: '",
                                         declared.name, "' is content that is loaded already")};
  }
  Result<Content> content = *value.get<Content>();
  if (content->is(Reference::type_name) && declared.kind != Reference::type_name) content = resolve(scope, *content);
  if (content && !content->is(declared.kind)) {
    return Error{Status::invalid, concat("parameter '", declared.name, "' must be content of kind '", declared.kind,
                                         "', not '", content->type(), "'")};
  }
  return content;
}

/// What a plugin gets for a parameter that its caller did not give. Nothing if it has no such value.
std::optional<Result<Value>> fallback(const CallContext& scope, const PluginInfo& plugin,
                                      const ParameterInfo& declared) {
  if (const Value* inherited = scope.inherited().find(declared.name)) {
    // A plugin that does not mark the name `inherit` may mean something else by it.
    auto converted = convert(declared, *inherited, scope.folder());
    if (is_inherited(plugin, declared.name) || (converted && declared.type != ParameterType::content)) return converted;
  }
  if (declared.default_value) return Result<Value>(*declared.default_value);
  return std::nullopt;
}

}  // namespace

Result<Content> bind(CallContext& scope, const Candidate& candidate, const Parameters& given) {
  const bool inherits = candidate.inherits.any() && !scope.inherited().empty();
  if (given.empty() && !inherits && candidate.has_plain_defaults) return candidate.defaults;
  const PluginInfo& plugin = candidate.plugin->info();
  Parameters bound = given;
  for (const ParameterInfo& declared : plugin.parameters) {
    if (!applies(declared, candidate.capability->role)) continue;
    const Value* own = given.find(declared.name);
    auto value = own != nullptr ? convert(declared, *own, scope.folder()) : fallback(scope, plugin, declared);
    if (!value) {
      if (!declared.required) continue;
      return Error{Status::invalid, concat("'", plugin.id, "' needs the parameter '", declared.name, "'",
                                           declared.help.empty() ? "" : ": ", declared.help)};
    }
    if (*value && declared.type == ParameterType::content) {
      value = Result<Value>(to_content(scope, declared, **value, take_dotted(bound, declared.name)));
    }
    if (!*value) return value->error();
    bound.set(declared.name, **std::move(value));
  }
  return detail::seal_unless_empty(scope.tree().store(), bound);
}

void remove_callers_defaults(const CallContext& caller, Parameters& passed) {
  const ChainLink& link = *caller.link();
  if (passed.empty() || link.given == nullptr) return;
  const PluginInfo& plugin = link.candidate.plugin->info();
  for (const ParameterInfo& declared : plugin.parameters) {
    const Value* value = passed.find(declared.name);
    if (value == nullptr || link.given->contains(declared.name)) continue;
    if (const auto own = fallback(caller, plugin, declared); own && *own && **own == *value)
      passed.erase(declared.name);
  }
}

}  // namespace wayside::host
