#include "dispatch/memos.hpp"

#include "registry/later.hpp"

namespace wayside::host {

namespace {

bool is_cached(const CallContext& scope, Operation operation) {
  if (operation == Operation::list_archive && settings_in(scope.tree().options().later).cache_listings) return true;
  return scope.tree().options().cache && (operation == Operation::load || operation == Operation::describe ||
                                          operation == Operation::generate || operation == Operation::list_archive);
}

/// `known`, if loading it afresh would stay within the budgets, which are then charged for it. Else null.
AnswerPtr if_affordable(CallContext& scope, AnswerPtr known) {
  RequestTree& tree = scope.tree();
  const bool fits =
      known && scope.level() + known->evidence.height <= tree.limits().depth && tree.spend(known->evidence.calls);
  return fits ? std::move(known) : nullptr;
}

Hash request_key(const CallContext& scope, const DispatchRequest& asked, const RequestSource& source) {
  const Request& request = asked.request;
  Hasher hasher;
  hasher.number(scope.tree().registry().epoch()).number(static_cast<std::uint64_t>(asked.operation));
  hasher.flag(request.guessing).flag(request.hints).flag(source.callers != nullptr).flag(asked.next);
  if (asked.next) {
    const Candidate& caller = scope.link()->candidate;
    hasher.text(caller.id()).number(static_cast<std::uint32_t>(caller.priority()));
  }
  hasher.text(asked.kind()).text(request.plugin).text(source.path).content(source.input);
  hasher.parameters(request.parameters).parameters(scope.inherited()).content(asked.reference.child("inherited"));
  // A parameter may be a path, which starts from the caller's folder.
  if (!request.parameters.empty()) hasher.text(scope.folder());
  return hasher.finish();
}

Hash result_key(const CallContext& scope, const ChainLink& link) {
  Hasher hasher;
  hasher.number(scope.tree().registry().epoch()).number(static_cast<std::uint64_t>(link.operation));
  hasher.text(link.candidate.id()).text(link.kind).text(link.name).content(link.input).content(link.parameters);
  // Whether the kind was guessed matters only to probes, and an override's load runs those of the plugins below it.
  hasher.flag(link.guessing && link.candidate.capability->overrides);
  // A generator has no source, so its relative paths start from its caller's folder.
  if (link.source == nullptr) hasher.text(scope.folder());
  return hasher.finish();
}

}  // namespace

RequestMemo::RequestMemo(CallContext& scope, const DispatchRequest& asked, const RequestSource& source)
    : scope_(scope) {
  if (!is_cached(scope, asked.operation)) return;
  key_ = request_key(scope, asked, source);
  known_ = if_affordable(scope, scope.tree().engine().cache().recall(key_));
}

AnswerPtr RequestMemo::keep(Answer answer) const {
  // Whether a file outside the root may be read depends on who asks.
  const bool for_anyone = !answer.source.lookup || !answer.source.lookup->outside_root;
  AnswerPtr shared = share(std::move(answer));
  if (shared->kept_as && shared->result && !shared->evidence.tainted && for_anyone) {
    scope_.tree().engine().cache().memorize(&scope_.tree().registry(), key_, shared);
  }
  return shared;
}

ResultSlot::ResultSlot(CallContext& scope, const ChainLink& link) : scope_(scope) {
  if (!is_cached(scope, link.operation)) return;
  key_ = result_key(scope, link);
  Cache& cache = scope.tree().engine().cache();
  // Only a request with no plugin above it may wait: two nested ones could wait for each other.
  const Cache::Search search{*key_, [this](const NameSet& consulted) { return variant_for(consulted); },
                             scope.level() == 0, scope.tree().options().cancel};
  known_ = if_affordable(scope, cache.find(search, flight_));
}

AnswerPtr ResultSlot::keep(Answer answer) const {
  if (!key_ || !answer.result || answer.evidence.tainted) return share(std::move(answer));
  answer.kept_as = {*key_, variant_for(answer.evidence.consulted)};
  return scope_.tree().engine().cache().store(&scope_.tree().registry(), share(std::move(answer)));
}

Hash ResultSlot::variant_for(const NameSet& consulted) const {
  Parameters relevant;
  for (const auto& [name, value] : scope_.inherited()) {
    if ((scope_.tree().registry().names().set_of(name) & consulted).any()) relevant.set(name, value);
  }
  return Hasher().parameters(relevant).finish();
}

}  // namespace wayside::host
