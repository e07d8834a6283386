#include "dispatch/inheritance.hpp"

#include "platform/message.hpp"

namespace wayside::host {

namespace {

Parameters overlaid(Parameters under, const Parameters& over) {
  for (const auto& [name, value] : over) under.set(name, value);
  return under;
}

/// Copies the records on the way to each lazy reference, and shares all else.
class Stamper {
 public:
  Stamper(RecordStore& store, const Parameters& values) : store_(store), values_(values) {}

  Content stamp(const Content& content) {
    const bool is_lazy = content.is(Reference::type_name) && content.children("content").empty();
    if (!is_lazy && content.children().empty()) return content;
    if (const auto known = stamped_.find(content.record()); known != stamped_.end()) return known->second;
    Content stamped = is_lazy ? stamp_reference(content) : stamp_children(content);
    return stamped_[content.record()] = std::move(stamped);
  }

 private:
  Content stamp_reference(const Content& reference) {
    const Content own = reference.child("inherited");
    Content& all = merged_[own.record()];
    if (!all) all = *overlaid(values_, Parameters::from(own)).seal(store_);
    return *Builder(store_, reference).set("inherited", all).seal();
  }

  Content stamp_children(const Content& content) {
    std::vector<wayside_child> children(content.children().begin(), content.children().end());
    bool changed = false;
    for (wayside_child& child : children) {
      const wayside_content* stamped = stamp(Content::share(child.content)).record();
      changed = std::exchange(child.content, stamped) != stamped || changed;
    }
    return changed ? store_.with_children(content, children) : content;
  }

  RecordStore& store_;
  const Parameters& values_;
  std::unordered_map<const wayside_content*, Content> stamped_;  // It keeps the new records alive too.
  std::unordered_map<const wayside_content*, Content> merged_;   // By the stamp that a reference had.
};

}  // namespace

Bequest::Bequest(CallContext& call, Parameters values) : call_(call), values_(std::move(values)) {
  if (values_.empty()) return;
  in_force_ = overlaid(call.inherited(), values_);
  call.inherit(in_force_);
}

Content Bequest::stamp(const Content& content) const {
  return values_.empty() ? content : Stamper(call_.tree().store(), values_).stamp(content);
}

RequestParameters::RequestParameters(CallContext& scope, const DispatchRequest& asked, const RequestSource& source)
    : scope_(scope), asked_(asked), given_(asked.request.parameters), bequest_(scope, gather(source)) {}

/// Completes `given_`, and gives what the request brings in. Its own parameters go before a scope's, and those before
/// the ones that its reference was stamped with.
Parameters RequestParameters::gather(const RequestSource& source) {
  const Registry& registry = scope_.tree().registry();
  registry.names().resolve_paths(given_, scope_.folder());
  Parameters brought = Parameters::from(asked_.reference.child("inherited"));
  // A request for the caller's own source has had its scopes.
  if (role_of(asked_.operation) == PluginRole::loader && source.callers == nullptr) {
    for (const auto& [name, value] : registry.scoped_parameters(source.path)) {
      if (registry.names().is_inherited(name)) {
        brought.set(name, value);
      } else if (!given_.contains(name)) {
        given_.set(name, value);
      }
    }
  }
  for (const auto& [name, value] : given_) {
    if (!registry.names().is_inherited(name)) continue;
    brought.set(name, registry.names().passed_down(name, value, scope_.folder()));
  }
  return brought;
}

Answer RequestParameters::finish(Answer answer) const {
  if (!answer.result) return answer;
  const Content plain = *answer.result;
  answer.result = bequest_.stamp(plain);
  const bool is_work = asked_.operation != Operation::probe && asked_.operation != Operation::describe;
  if (!is_work || asked_.request.hints || asked_.next) return answer;

  const ParameterNames& names = scope_.tree().registry().names();
  for (const auto& [name, value] : asked_.request.parameters) {
    const bool inherited = names.is_inherited(name);
    if (inherited && *answer.result != plain) continue;
    if ((names.set_of(name) & (inherited ? answer.evidence.consulted : answer.evidence.used)).any()) continue;
    Diagnostic unused{Severity::warning,
                      concat("the parameter '", name, "' had no effect: neither '", answer.plugin,
                             "' nor a plugin below it takes it", inherited ? "" : ", and it is not inherited"),
                      {answer.source.path()}};
    scope_.attribute(unused.location, unused.plugin);
    answer.evidence.diagnostics.push_back(std::move(unused));
  }
  return answer;
}

Parameters configured_for(const ChainLink& link) {
  Parameters values;
  for (const std::string& name : link.candidate.configured_inherited) {
    if (const Parameters bound = Parameters::from(link.parameters); bound.contains(name)) {
      values.set(name, *bound.find(name));
    }
  }
  return values;
}

void note_use(CallContext& scope, const Candidate& winner, const Parameters& given) {
  for (const auto& [name, value] : given) {
    scope.evidence().used |= scope.tree().registry().names().set_of(name) & winner.declared;
  }
}

}  // namespace wayside::host
