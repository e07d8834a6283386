// A request takes four steps: find the candidates, ask each, run the winner, and keep its result. Dispatch::run has
// them in that order, and dispatch() wraps them in the trace, the memo of requests and the passing on of parameters.
#include "dispatch/dispatch.hpp"

#include "content/facts.hpp"
#include "dispatch/binding.hpp"
#include "dispatch/candidates.hpp"
#include "dispatch/inheritance.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/memos.hpp"
#include "dispatch/probing.hpp"
#include "dispatch/sources.hpp"
#include "dispatch/tracing.hpp"
#include "platform/message.hpp"

namespace wayside::host {

namespace {

Answer answer_of(const ChainLink& link, Result<Content> result, Evidence evidence = {}) {
  Answer answer{std::move(result), link.candidate.id(),
                link.source != nullptr ? SourcePath(*link.source) : SourcePath(), std::move(evidence)};
  // A generator has no file, so what it reports is put down to the file that asked for it, such as a recipe.
  for (Diagnostic& each : answer.evidence.diagnostics) {
    if (link.source != nullptr && each.location.file.empty()) each.location.file = link.name;
  }
  answer.evidence.remove_repeats();
  return answer;
}

AnswerPtr refusal(Error error, const Source* source = nullptr) {
  Evidence evidence{.tainted = taints(error.status)};
  return share({std::move(error), {}, source != nullptr ? SourcePath(*source) : SourcePath(), std::move(evidence)});
}

class Dispatch {
 public:
  /// `scope` gathers what the host itself learns on the way. `given` stands in for the request's parameters.
  Dispatch(CallContext& scope, const DispatchRequest& asked, const RequestSource& source, const Parameters& given,
           Tracer& tracer)
      : scope_(scope), asked_(asked), wanted_(source), given_(given), tracer_(tracer) {}

  AnswerPtr run() {
    const Selection candidates(scope_, asked_, given_);
    if (auto opened = open_source(); !opened) return refusal(opened.error());

    for (const Candidate& candidate : candidates.all()) {
      if (!candidates.includes(candidate)) continue;
      if (const auto reason = candidates.reason_to_skip(candidate, source_); !reason.empty()) {
        tracer_.skip(candidate, reason);
        continue;
      }
      const Result<ChainLink> link = link_for(candidate, candidates.guessing());
      const AnswerPtr answer = tracer_.step(candidate, [&]() -> Served {
        if (!link) return {refusal(link.error())};
        if (Result<Content> taken = ask(scope_, *link); !taken || asked_.operation == Operation::probe) {
          return {share(answer_of(*link, std::move(taken)))};
        }
        return run_and_keep(*link);
      });
      if (settles(candidate, answer)) return answer;
    }
    return fallen_through_ ? fallen_through_ : refusal(candidates.no_taker(declined_, source_), source_);
  }

 private:
  Result<void> open_source() {
    source_ = wanted_.callers;
    if (source_ != nullptr || !asked_.has_source()) return {};
    if (wanted_.input) {
      source_ = &own_source_.emplace(Found{{nullptr, wanted_.path}});
      source_->bytes = Bytes(wanted_.input);
      return {};
    }
    auto found = locate(scope_, wanted_.path, asked_.reference);
    if (!found) return found.error();
    source_ = &own_source_.emplace(*std::move(found));
    source_->bytes = asked_.unpacked;
    return {};
  }

  Result<ChainLink> link_for(const Candidate& candidate, bool guessing) {
    auto bound = bind(scope_, candidate, given_);
    if (!bound) return bound.error();
    const PluginRole role = candidate.capability->role;
    std::string_view kind = role == PluginRole::exporter  ? wanted_.input.kind()
                            : role == PluginRole::archive ? "archive"
                                                          : candidate.key;
    if (kind == any_kind) kind = asked_.kind() == any_kind ? "" : asked_.kind();
    const std::string& name = source_ != nullptr ? source_->path() : asked_.request.source;
    ChainLink link{asked_.operation, candidate,         kind,         guessing, source_, name, wanted_.input,
                   &given_,          *std::move(bound), scope_.link()};
    link.unprobed = probes_with_load(link);
    return link;
  }

  Served run_and_keep(const ChainLink& link) {
    const ResultSlot slot(scope_, link);
    if (slot.known()) return {slot.known(), true};
    return {slot.keep(run_plugin(link))};
  }

  Answer run_plugin(const ChainLink& link) {
    const auto cancelled = [&] { return answer_of(link, Error{Status::cancelled, "cancelled"}, {.tainted = true}); };
    if (scope_.tree().cancelled()) return cancelled();
    CallContext call(scope_, link);
    const Bequest configured(call, configured_for(link));
    const Result<Content> result = invoke(call, asked_);
    scope_.take_traces(call);
    if (result.status() == Status::unsupported) return describe_by_loading(link);
    // A plugin that carried on may have taken a cancelled request for a missing part.
    if (scope_.tree().cancelled()) return cancelled();

    ++call.evidence().height;
    Answer answer = answer_of(link, result ? configured.stamp(*result) : result, std::move(call.evidence()));
    if (result && link.operation == Operation::list_archive) {
      answer.archive = std::make_shared<ArchiveIndex>(Listing(*result));
      if (source_->archive) answer.unpacked = source_->bytes;
    }
    return answer;
  }

  Answer describe_by_loading(const ChainLink& link) {
    const AnswerPtr loaded = run_and_keep(link.doing(Operation::load)).answer;
    if (!loaded->result) return *loaded;
    return answer_of(link, facts_of(*loaded->result).seal(scope_.tree().store()), loaded->evidence);
  }

  /// Whether this answer ends the request. If not, the next candidate is asked.
  bool settles(const Candidate& candidate, const AnswerPtr& answer) {
    const Status status = answer->result.status();
    if (status == Status::declined) {
      declined_.push_back({&candidate, answer->result.error().message});
      scope_.evidence().add_unheard(answer->evidence);
      return false;
    }
    if (fallen_through_) warn_of(*fallen_through_);
    if (status == Status::ok) note_use(scope_, candidate, given_);
    const bool falls_through = scope_.tree().registry().configuration().fall_through;
    if (status == Status::ok || status == Status::cancelled || !falls_through || answer->plugin.empty()) return true;
    scope_.evidence().add_unheard(answer->evidence);
    fallen_through_ = answer;
    return false;
  }

  void warn_of(const Answer& failure) {
    const Error& error = failure.result.error();
    scope_.evidence().diagnostics.push_back(
        {Severity::warning, concat("'", failure.plugin, "' failed, so the next plugin is used: ", error.message),
         error.location, error.plugin});
  }

  CallContext& scope_;
  const DispatchRequest& asked_;
  const RequestSource& wanted_;
  const Parameters& given_;
  Tracer& tracer_;
  std::optional<Source> own_source_;
  Source* source_ = nullptr;
  std::vector<Declined> declined_;
  AnswerPtr fallen_through_;  // The last failure, if the configuration has the next plugin asked after one.
};

/// Adds what the host learnt in `scope` to a plugin's answer.
Answer with_evidence_of(CallContext& scope, const Answer& answer) {
  Evidence all = scope.take_evidence();
  all.add(answer.evidence);
  all.remove_repeats();
  return {answer.result, answer.plugin,  answer.source,  std::move(all),
          nullptr,       answer.archive, answer.kept_as, answer.unpacked};
}

}  // namespace

AnswerPtr dispatch(CallContext& caller, const DispatchRequest& asked) {
  CallContext scope(caller, nullptr);
  Tracer tracer(scope, asked);
  try {
    admit(scope);
    const RequestSource source(scope, asked);
    const RequestMemo memo(scope, asked, source);
    if (memo.known()) return tracer.finish({memo.known(), true});

    const RequestParameters parameters(scope, asked, source);
    const AnswerPtr answer = Dispatch(scope, asked, source, parameters.given(), tracer).run();
    return tracer.finish({memo.keep(parameters.finish(with_evidence_of(scope, *answer)))});
  } catch (const Failure& failure) {
    return tracer.finish({share(with_evidence_of(scope, *refusal(failure.error())))});
  }
}

}  // namespace wayside::host
