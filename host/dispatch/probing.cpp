#include "dispatch/probing.hpp"

#include "dispatch/dispatch.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/sources.hpp"

namespace wayside::host {

namespace {

Result<Content> ask_next(CallContext& call) {
  const ChainLink& link = *call.link();
  const Request request{std::string(link.name), std::string(link.kind), *link.given, {}, link.input, link.guessing};
  return serve(call, {.operation = Operation::probe, .request = request, .next = true});
}

/// A plugin that lists no extension or first bytes is asked about every file. If it cannot be used, that must stop only
/// the files of its own kind.
bool is_unrelated(CallContext& call, const Error& failure) {
  const Capability& capability = *call.link()->candidate.capability;
  return call.evidence().fault_behind(failure) == Fault::unusable && call.link()->guessing &&
         capability.extensions.empty() && capability.magic.empty() && ask_next(call).status() == Status::declined;
}

Result<Content> probe(CallContext& call) {
  const Candidate& candidate = call.link()->candidate;
  if (!candidate.plugin->has_no_probe) {
    const Request none;
    Result<Content> taken = invoke(call, {Operation::probe, none});
    if (!taken && is_unrelated(call, taken.error())) return declined(taken.error().message);
    if (taken.status() != Status::unsupported) return taken;
    candidate.plugin->has_no_probe = true;
  }
  return candidate.capability->overrides ? ask_next(call) : Content();
}

}  // namespace

bool probes_with_load(const ChainLink& link) {
  // A result in the cache shows that the generous probe took the source, but says nothing of the strict one.
  const Plugin& plugin = *link.candidate.plugin;
  if (!plugin.info().isolated || link.operation != Operation::load || link.guessing) return false;
  return link.candidate.capability->overrides ? plugin.has_no_probe && plugin.passes_on : !plugin.has_no_probe;
}

Result<Content> ask(CallContext& scope, const ChainLink& link) {
  const Candidate& candidate = link.candidate;
  if (candidate.capability->role != PluginRole::loader || link.unprobed) return Content();
  scope.evidence().add_plugin(candidate.number);
  if (candidate.plugin->has_no_probe && !candidate.capability->overrides) return Content();
  // An override's probe and its load both come down to the same plugin, which need not be asked twice.
  if (link.source->recall_acceptance(link, scope)) return Content();

  const ChainLink probing = link.doing(Operation::probe);
  CallContext call(scope, probing);
  Result<Content> taken = probe(call);
  Evidence& seen = call.evidence();
  // A probe without requests of its own goes no deeper than the load after it.
  if (seen.calls > 0) ++seen.height;
  scope.evidence().add_unheard(seen);
  scope.take_traces(call);
  if (taken && link.operation == Operation::probe && seen.calls == 0 && !seen.tainted) {
    link.source->remember_acceptance(link, std::move(seen));
  }
  return taken;
}

}  // namespace wayside::host
