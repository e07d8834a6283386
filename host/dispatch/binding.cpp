#include "dispatch/binding.hpp"

#include <wayside/detail/abi.hpp>

#include "dispatch/dispatch.hpp"
#include "dispatch/references.hpp"
#include "message.hpp"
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

Result<Content> to_content(Call& scope, const ParameterInfo& declared, const Value& value, Parameters inner) {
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

}  // namespace

Result<Content> bind(Call& scope, const Candidate& candidate, const Parameters& given) {
  if (given.empty() && candidate.has_plain_defaults) return candidate.defaults;
  Parameters bound = given;
  for (const ParameterInfo& declared : candidate.plugin->info().parameters) {
    if (!applies(declared, candidate.capability->role)) continue;
    const Value* value = given.find(declared.name);
    if (value == nullptr && !declared.default_value) {
      if (!declared.required) continue;
      return Error{Status::invalid, concat("'", candidate.id(), "' needs the parameter '", declared.name, "'",
                                           declared.help.empty() ? "" : ": ", declared.help)};
    }
    Result<Value> converted = value != nullptr ? convert(declared, *value) : Result<Value>(*declared.default_value);
    if (converted && declared.type == ParameterType::content) {
      converted = to_content(scope, declared, *converted, take_dotted(bound, declared.name));
    }
    if (!converted) return converted.error();
    bound.set(declared.name, *std::move(converted));
  }
  return detail::seal_unless_empty(scope.job().store(), bound);
}

void remove_callers_defaults(const Task& caller, Parameters& passed) {
  if (passed.empty() || caller.given == nullptr) return;
  for (const ParameterInfo& declared : caller.candidate.plugin->info().parameters) {
    const Value* value = passed.find(declared.name);
    if (value != nullptr && declared.default_value == *value && !caller.given->contains(declared.name)) {
      passed.erase(declared.name);
    }
  }
}

}  // namespace wayside::host
