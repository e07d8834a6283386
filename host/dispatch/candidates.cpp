#include "dispatch/candidates.hpp"

#include <wayside/spelling.hpp>

#include "dispatch/sources.hpp"
#include "platform/message.hpp"
#include "registry/schema.hpp"

namespace wayside::host {

namespace {

bool serves(const Capability& capability, PluginRole role, std::string_view kind) {
  return capability.role == role && (kind.empty() || key_of(capability) == kind || key_of(capability) == any_kind);
}

bool serves(const PluginInfo& plugin, PluginRole role, std::string_view kind) {
  return std::any_of(plugin.capabilities.begin(), plugin.capabilities.end(),
                     [&](const Capability& capability) { return serves(capability, role, kind); });
}

enum class ContentFit { indifferent, wanted, refused };

ContentFit fit_of(const Candidate& candidate, const Parameters& given) {
  ContentFit fit = ContentFit::indifferent;
  for (const ParameterInfo& declared : candidate.plugin->info().parameters) {
    if (const Content content = given.content(declared.name)) {
      fit = std::max(fit, content.is(declared.kind) ? ContentFit::wanted : ContentFit::refused);
    }
  }
  return fit;
}

bool declares_content(const PluginInfo& plugin) {
  return std::any_of(plugin.parameters.begin(), plugin.parameters.end(), [](const ParameterInfo& declared) {
    return declared.name == "content" && declared.type == ParameterType::content;
  });
}

[[noreturn]] void reject(std::string message) { throw Failure({Status::invalid, std::move(message)}); }

}  // namespace

bool exports(const Capability& capability, const Content& content) {
  return capability.kinds.empty() || std::any_of(capability.kinds.begin(), capability.kinds.end(),
                                                 [&](const std::string& kind) { return content.is(kind); });
}

Selection::Selection(CallContext& scope, const DispatchRequest& asked, const Parameters& given)
    : scope_(scope),
      asked_(asked),
      given_(given),
      role_(role_of(asked.operation)),
      kind_(asked.kind()),
      all_(scope.tree().registry().candidates(role_, kind_)),
      guessing_(role_ == PluginRole::loader && (kind_.empty() || asked.request.guessing)) {
  check_request();
  if (asked.next) {
    // The caller's place among these candidates, which may differ from that of the capability it is serving.
    const Candidate& caller = scope.link()->candidate;
    const auto& own = caller.plugin->info().capabilities;
    const auto here =
        std::find_if(own.begin(), own.end(), [&](const Capability& c) { return serves(c, role_, kind_); });
    const bool same = serves(*caller.capability, role_, kind_);
    callers_priority_ = same || here == own.end() ? caller.priority() : here->priority;
  } else if (guessing_ && kind_.empty() && !asked.request.plugin.empty()) {
    // Naming a plugin that loads one kind names that kind.
    const auto& own = scope.tree().registry().find(asked.request.plugin)->info().capabilities;
    const auto loads = [](const Capability& each) { return each.role == PluginRole::loader; };
    if (std::count_if(own.begin(), own.end(), loads) != 1) return;
    guessing_ = false;
    all_ = scope.tree().registry().candidates(role_, key_of(*std::find_if(own.begin(), own.end(), loads)));
  }
}

bool Selection::includes(const Candidate& candidate) const {
  if (!asked_.request.plugin.empty() && candidate.id() != asked_.request.plugin) return false;
  if (!asked_.next) return true;
  const std::string& caller = scope_.link()->candidate.id();
  if (candidate.priority() == callers_priority_) return candidate.id() > caller;
  return candidate.priority() < callers_priority_ && candidate.id() != caller;
}

void Selection::check_plugin() const {
  const std::string& id = asked_.request.plugin;
  const Registry& registry = scope_.tree().registry();
  const Plugin* plugin = registry.find(id);
  if (plugin == nullptr) reject(concat("there is no plugin '", id, "'", suggestion(id, registry.ids())));
  if (!plugin->info().enabled) reject(concat("the plugin '", id, "' is disabled"));
  if (serves(plugin->info(), role_, kind_)) return;
  reject(concat("the plugin '", id, "' is no ", to_string(role_), kind_.empty() ? "" : " of ", kind_));
}

void Selection::check_request() const {
  const Request& request = asked_.request;
  if (role_ == PluginRole::exporter && !request.input) reject("there is no content to export");
  if (role_ == PluginRole::loader && request.input && !request.input.is(Bytes::type_name)) {
    reject(concat("a source in memory must be bytes, not '", request.input.type(), "'"));
  }
  if (role_ == PluginRole::loader && request.source.empty()) reject("the request names no source");
  if ((role_ == PluginRole::generator || role_ == PluginRole::session) && kind_.empty()) {
    reject(concat("the request does not name a ", to_string(role_), " in its 'kind'"));
  }
  if (asked_.next) return;
  if (!request.plugin.empty()) check_plugin();
  if (!request.hints && !request.parameters.empty()) check_parameter_names();
}

void Selection::check_parameter_names() const {
  // Disabled plugins count, so that disabling one does not turn a working command into a wrong one.
  std::vector<std::string_view> names;
  std::vector<std::string_view> content_names;
  bool anyone = false;
  for (const auto& plugin : scope_.tree().registry().plugins()) {
    if (!serves(plugin->info(), role_, kind_)) continue;
    anyone = true;
    for (const ParameterInfo& declared : plugin->info().parameters) {
      if (!applies(declared, role_)) continue;
      names.push_back(declared.name);
      if (declared.type == ParameterType::content) content_names.push_back(declared.name);
    }
  }
  if (!anyone) return;
  for (const auto& [name, value] : asked_.request.parameters) {
    if (scope_.tree().registry().names().is_inherited(name)) continue;
    const std::string_view head = std::string_view(name).substr(0, name.find('.'));
    const auto& known = head.size() == name.size() ? names : content_names;
    if (std::find(known.begin(), known.end(), head) != known.end()) continue;
    if (std::find(names.begin(), names.end(), head) != names.end()) {
      reject(concat("unknown parameter '", name, "': '", head, "' takes no content, so it has no dotted keys"));
    }
    reject(concat("unknown parameter '", head, "'", suggestion(head, names)));
  }
}

bool Selection::starts_with_magic(const Capability& capability, Source& source) const {
  std::size_t longest = 0;
  for (const std::string& magic : capability.magic) longest = std::max(longest, magic.size());
  if (longest == 0) return false;
  const auto head = read_source(scope_, source, 0, longest);
  return head && std::any_of(capability.magic.begin(), capability.magic.end(),
                             [&](const std::string& magic) { return head->chars().starts_with(magic); });
}

std::string_view Selection::reason_to_skip(const Candidate& candidate, Source* source) const {
  if (const std::string_view reason = reason_in_manifest(candidate, source); !reason.empty()) return reason;
  scope_.evidence().consulted |= candidate.inherits;
  const auto has_value = [&](const std::string& name) {
    return given_.contains(name) || scope_.inherited().contains(name);
  };
  const bool named = !asked_.request.plugin.empty();
  return named || std::all_of(candidate.awaited.begin(), candidate.awaited.end(), has_value)
             ? ""
             : "a parameter that it requires has no value";
}

std::string_view Selection::reason_in_manifest(const Candidate& candidate, Source* source) const {
  const Capability& capability = *candidate.capability;
  const bool named = !asked_.request.plugin.empty();
  if (role_ == PluginRole::exporter) {
    if (!named && !capability.has_extension_of(asked_.request.source)) return "not its extension";
    return exports(capability, asked_.request.input) ? "" : "not a kind that it exports";
  }
  if (source == nullptr) {
    if (asked_.for_content && !declares_content(candidate.plugin->info())) return "it has no parameter 'content'";
    // Unless another wants just this content, it is asked all the same, so that the error says what it needs.
    const auto wants = [&](const Candidate& each) {
      return includes(each) && fit_of(each, given_) == ContentFit::wanted;
    };
    const bool may_skip = asked_.optional || std::any_of(all_.begin(), all_.end(), wants);
    return may_skip && fit_of(candidate, given_) == ContentFit::refused ? "not its kind of content" : "";
  }
  if (guessing_ && capability.explicit_only && !named) return "asked only when the kind is named";
  if (source->type == FileType::folder) return capability.folders ? "" : "it loads no folders";
  if ((named && !guessing_) || (capability.extensions.empty() && capability.magic.empty())) return {};
  if (capability.has_extension_of(source->path()) || starts_with_magic(capability, *source)) return {};
  return capability.magic.empty() ? "not its extension" : "not its extension or first bytes";
}

}  // namespace wayside::host
