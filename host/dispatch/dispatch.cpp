#include "dispatch/dispatch.hpp"

#include <chrono>

#include "content/facts.hpp"
#include "dispatch/binding.hpp"
#include "dispatch/candidates.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/sources.hpp"
#include "engine.hpp"
#include "files/path.hpp"
#include "message.hpp"

namespace wayside::host {

namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

bool is_cacheable(Operation operation) {
  return operation == Operation::load || operation == Operation::describe || operation == Operation::generate ||
         operation == Operation::list_archive;
}

/// Whether `evidence` adds nothing to what `answer` has.
bool is_covered(const Evidence& evidence, const Answer& answer) {
  const auto& files = answer.evidence.files;
  const auto is_known = [&](const Dependency& wanted) {
    return std::any_of(files.begin(), files.end(), [&](const Dependency& each) {
      return each == wanted || (each.lookup == wanted.lookup && wanted.contents.type == FileType::missing);
    });
  };
  return evidence.diagnostics.empty() && evidence.calls == 0 && !evidence.tainted &&
         (evidence.plugins & ~answer.evidence.plugins).none() &&
         std::all_of(evidence.files.begin(), evidence.files.end(), is_known);
}

/// One request on its way through the candidates.
class Dispatch {
 public:
  Dispatch(Call& caller, const Order& order)
      : order_(order),
        job_(caller.job()),
        scope_(caller, nullptr),
        caching_(job_.options().cache && is_cacheable(order.operation)) {}

  AnswerPtr run() try {
    if (job_.may_trace()) begin_trace();
    admit(scope_);
    const PluginRole role = role_of(order_.operation);
    const bool has_source = role == PluginRole::loader || role == PluginRole::archive;
    if (has_source) {
      path_ = order_.request.source;
      if (!is_normal(path_)) path_ = own_path_ = scope_.absolute(path_);
    }
    if (caching_) {
      request_key_ = request_key();
      if (AnswerPtr known = job_.engine().cache().recall(request_key_); known && afford(*known)) {
        if (!trace_) return known;
        trace_->steps.push_back({known->plugin, std::string(known->result->kind()), 0, Verdict::cached});
        return finish(std::move(known));
      }
    }

    const Selection selection(scope_, order_);
    selection.check_request();
    if (has_source && !share_source()) {
      auto found = locate(scope_, path_);
      if (!found) return refuse(found.error());
      source_ = &own_source_.emplace(*std::move(found));
    }
    return choose(selection);
  } catch (const Failure& failure) {
    return refuse(failure.error());
  }

 private:
  [[nodiscard]] Hash request_key() const {
    const Request& request = order_.request;
    Hasher hasher;
    hasher.number(job_.registry().epoch());
    hasher.number(static_cast<std::uint64_t>(order_.operation) * 4 + (request.guessing ? 2 : 0) +
                  (request.hints ? 1 : 0));
    hasher.text(order_.next ? std::string_view(scope_.task()->candidate.id()) : std::string_view());
    if (order_.next) hasher.number(static_cast<std::uint32_t>(scope_.task()->candidate.priority()));
    hasher.text(order_.kind()).text(request.plugin).text(path_).content(memory()).parameters(request.parameters);
    // A parameter may be a path, which starts from the caller's folder.
    if (!request.parameters.empty()) hasher.text(scope_.absolute(""));
    return hasher.finish();
  }

  [[nodiscard]] Hash key_of(const Task& task) const {
    Hasher hasher;
    hasher.number(job_.registry().epoch()).number(static_cast<std::uint64_t>(task.operation));
    hasher.text(task.candidate.id()).text(task.kind).text(task.name).content(memory()).content(task.parameters);
    // Whether the kind was guessed matters only to probes, and an override's load runs those of the plugins below it.
    hasher.number(task.guessing && task.candidate.capability->overrides ? 1 : 0);
    // A generator has no source, so its relative paths start from its caller's folder.
    if (task.source == nullptr) hasher.text(scope_.absolute(""));
    return hasher.finish();
  }

  /// The caller's own source, if that is what it asks for.
  [[nodiscard]] Source* callers_source() const {
    const Task* caller = scope_.task();
    return caller != nullptr && caller->source != nullptr && caller->name == path_ ? caller->source : nullptr;
  }

  /// The bytes of a source in memory, or the content to export.
  [[nodiscard]] const Content& memory() const {
    static const Content none;
    if (order_.request.input && order_.operation != Operation::read_archive) return order_.request.input;
    const Source* shared = callers_source();
    return shared != nullptr && !shared->lookup ? shared->bytes : none;
  }

  /// Whether the source is at hand, as the caller's own or as bytes in memory.
  bool share_source() {
    const Content& bytes = memory();
    Source* shared = callers_source();
    if (shared != nullptr && (!bytes || (!shared->lookup && bytes == shared->bytes))) {
      source_ = shared;
    } else if (bytes) {
      source_ = &own_source_.emplace(Found{{nullptr, std::string(path_)}});
      source_->bytes = Bytes(bytes);
    }
    return source_ != nullptr;
  }

  AnswerPtr choose(const Selection& selection) {
    Texts asked;
    AnswerPtr failure;
    for (const Candidate& candidate : selection.all()) {
      if (!selection.includes(candidate)) continue;
      if (trace_) trace_->steps.push_back({candidate.id(), std::string(candidate.key), candidate.priority()});
      if (const auto reason = selection.reason_to_skip(candidate, source_); !reason.empty()) {
        if (trace_) trace_->steps.back().reason = reason;
        continue;
      }
      const auto start = trace_ ? Clock::now() : Clock::time_point();
      AnswerPtr answer = ask(candidate, selection.guessing());
      if (trace_) end_step(*answer, start);
      if (answer->result) return finish(std::move(answer), failure);

      const Error& error = answer->result.error();
      if (error.status == Status::declined) {
        pass_over(*answer);
        asked.push_back(error.message.empty() ? candidate.id() : concat(candidate.id(), " (", error.message, ")"));
        continue;
      }
      const bool may_go_on = job_.registry().configuration().fall_through && error.status != Status::cancelled;
      if (!may_go_on || answer->plugin.empty()) return finish(std::move(answer), failure);
      if (failure) warn_of(*failure);
      pass_over(*answer);
      failure = std::move(answer);
    }
    return failure ? finish(std::move(failure)) : refuse(selection.no_taker(asked, source_));
  }

  /// What a candidate that gave no answer looked at still decided the outcome, but what it said is of no interest.
  void pass_over(const Answer& answer) {
    const Evidence& seen = answer.evidence;
    scope_.evidence().add({{}, seen.files, seen.calls, seen.height, seen.tainted, seen.plugins});
  }

  void warn_of(const Answer& failure) {
    const Error& error = failure.result.error();
    scope_.evidence().diagnostics.push_back(
        {Severity::warning, concat("'", failure.plugin, "' failed, so the next plugin is used: ", error.message),
         error.location, error.plugin});
  }

  AnswerPtr ask(const Candidate& candidate, bool guessing) {
    auto bound = bind(scope_, candidate, order_.request.parameters);
    if (!bound) return std::make_shared<Answer>(Answer{bound.error()});
    const PluginRole role = candidate.capability->role;
    const Content& input = memory();
    Task task{Operation::probe,
              candidate,
              role == PluginRole::exporter  ? input.kind()
              : role == PluginRole::archive ? "archive"
                                            : candidate.key,
              guessing,
              source_,
              source_ != nullptr ? source_->path() : order_.request.source,
              &input,
              &order_.request.parameters,
              *std::move(bound),
              scope_.task()};
    if (role == PluginRole::loader) {
      const bool takes_all =
          candidate.plugin->has_no_probe.load(std::memory_order_relaxed) && !candidate.capability->overrides;
      auto taken = takes_all ? Result<Content>(Content()) : probe(task);
      if (!taken || order_.operation == Operation::probe) return make_answer(task, std::move(taken), {});
    }
    task.operation = order_.operation;
    return obtain(task);
  }

  Result<Content> probe(const Task& task) {
    // An override's probe and its load both come down to the same plugin, which need not be asked twice.
    if (!trace_ && source_->recall_acceptance(task, scope_)) return Content();
    Call call(scope_, task);
    std::atomic<bool>& has_no_probe = task.candidate.plugin->has_no_probe;
    call.evidence().plugins.set(task.candidate.number % PluginSet().size());
    auto taken = has_no_probe.load(std::memory_order_relaxed) ? Result<Content>(Content()) : invoke(call, order_);
    if (taken.status() == Status::unsupported) {
      has_no_probe.store(true, std::memory_order_relaxed);
      taken = Content();
    }
    if (has_no_probe.load(std::memory_order_relaxed) && task.candidate.capability->overrides) {
      const Request request{std::string(task.name), std::string(task.kind), *task.given, {}, *task.input,
                            task.guessing};
      taken = serve(call, {.operation = Operation::probe, .request = request, .next = true});
    }
    call.evidence().diagnostics.clear();
    // A probe without requests of its own goes no deeper than the load after it.
    if (call.evidence().calls > 0) ++call.evidence().height;
    scope_.evidence().add(call.evidence());
    keep_traces(call);
    if (taken && order_.operation == Operation::probe && call.evidence().calls == 0 && !call.evidence().tainted) {
      source_->remember_acceptance(task, std::move(call.evidence()));
    }
    return taken;
  }

  /// From the cache, or from the plugin.
  AnswerPtr obtain(Task& task) {
    if (!caching_) return produce(task);
    Cache& cache = job_.engine().cache();
    const Hash key = key_of(task);
    std::optional<Cache::Flight> flight;
    AnswerPtr answer = cache.find(key, scope_.level() == 0, job_.options().cancel, flight);
    if (answer && afford(*answer)) {
      if (trace_) trace_->steps.back().verdict = Verdict::cached;
    } else {
      answer = produce(task);
      if (!answer->result || answer->evidence.tainted) return answer;
      answer = cache.store(&job_.registry(), key, std::move(answer));
    }
    stored_under_ = key;
    return answer;
  }

  AnswerPtr produce(Task& task) {
    if (job_.cancelled()) return make_answer(task, Error{Status::cancelled, "cancelled"}, {.tainted = true});
    Call call(scope_, task);
    auto result = invoke(call, order_);
    keep_traces(call);
    if (result.status() == Status::unsupported) return describe_by_loading(task);
    // A plugin that carried on may have taken a cancelled request for a missing part.
    if (job_.cancelled()) return make_answer(task, Error{Status::cancelled, "cancelled"}, {.tainted = true});
    ++call.evidence().height;
    if (caching_ ||
        (!result && (result.status() == Status::declined || job_.registry().configuration().fall_through))) {
      return make_answer(task, std::move(result), std::move(call.evidence()));
    }
    // This settles the request and nobody else will see it, so it can hold what dispatch learnt from the start.
    scope_.evidence().add(call.evidence());
    return make_answer(task, std::move(result), std::exchange(scope_.evidence(), {}));
  }

  AnswerPtr describe_by_loading(Task& task) {
    task.operation = Operation::load;
    AnswerPtr loaded = obtain(task);
    task.operation = Operation::describe;
    stored_under_.reset();
    if (!loaded->result) return loaded;
    return make_answer(task, facts_of(*loaded->result).seal(job_.store()), Evidence(loaded->evidence));
  }

  static AnswerPtr make_answer(const Task& task, Result<Content>&& result, Evidence&& evidence) {
    auto answer =
        std::make_shared<Answer>(std::move(result), task.candidate.id(),
                                 task.source != nullptr ? SourcePath(*task.source) : SourcePath(), std::move(evidence));
    answer->evidence.remove_repeats();
    if (task.operation == Operation::list_archive && answer->result) {
      answer->archive = std::make_shared<ArchiveIndex>(Listing(*answer->result));
    }
    return answer;
  }

  /// Whether loading this afresh would stay within the budgets, which are then charged for it.
  bool afford(const Answer& known) {
    return scope_.level() + known.evidence.height <= job_.limits().depth && job_.spend(known.evidence.calls);
  }

  AnswerPtr refuse(Error error) {
    auto answer = std::make_shared<Answer>();
    answer->evidence.tainted = taints(error.status);
    answer->result = std::move(error);
    if (source_ != nullptr) answer->source = static_cast<const SourcePath&>(*source_);
    return finish(std::move(answer));
  }

  /// Adds what dispatch itself learnt to a plugin's answer.
  AnswerPtr finish(AnswerPtr answer, const AnswerPtr& fallen_through = nullptr) {
    if (fallen_through) warn_of(*fallen_through);
    if (!is_covered(scope_.evidence(), *answer)) {
      scope_.evidence().add(answer->evidence);
      scope_.evidence().remove_repeats();
      answer = copy_of(*answer, std::move(scope_.evidence()));
    }
    if (stored_under_ && answer->result && !answer->evidence.tainted) {
      job_.engine().cache().memorize(&job_.registry(), request_key_, *stored_under_, answer);
    }
    if (!trace_) return answer;
    trace_->seconds = seconds_since(started_);
    trace_->calls = std::move(scope_.traces());
    if (scope_.level() == 0 && job_.untraced() > 0) {
      trace_->calls.push_back({concat("(", job_.untraced(), " later requests are not recorded)")});
    }
    auto traced = copy_of(*answer, answer->evidence);
    traced->trace = std::move(trace_);
    return traced;
  }

  static std::shared_ptr<Answer> copy_of(const Answer& answer, Evidence evidence) {
    return std::make_shared<Answer>(
        Answer{answer.result, answer.plugin, answer.source, std::move(evidence), nullptr, answer.archive});
  }

  void begin_trace() {
    const Request& request = order_.request;
    Texts words{std::string(to_string(order_.operation)), order_.next ? "next" : "", std::string(order_.kind()),
                request.source, request.plugin.empty() ? "" : "by " + request.plugin};
    for (const auto& [name, value] : request.parameters) words.push_back(concat(name, "=", to_string(value)));
    std::erase(words, "");
    trace_ = std::make_unique<Trace>(Trace{join(words, " ")});
    started_ = Clock::now();
  }

  void keep_traces(Call& call) {
    if (!trace_) return;
    std::move(call.traces().begin(), call.traces().end(), std::back_inserter(trace_->steps.back().calls));
  }

  void end_step(const Answer& answer, Clock::time_point start) {
    TraceStep& step = trace_->steps.back();
    step.seconds = seconds_since(start);
    if (!answer.result) {
      step.verdict = answer.result.status() == Status::declined ? Verdict::declined : Verdict::failed;
      step.reason = answer.result.error().message;
    } else if (step.verdict != Verdict::cached) {
      step.verdict = order_.operation == Operation::probe ? Verdict::accepted : Verdict::answered;
    }
  }

  const Order& order_;
  Job& job_;
  Call scope_;
  bool caching_;
  std::string_view path_;
  std::string own_path_;
  std::optional<Source> own_source_;
  Source* source_ = nullptr;
  Hash request_key_;
  std::optional<Hash> stored_under_;
  std::unique_ptr<Trace> trace_;
  Clock::time_point started_;
};

}  // namespace

void admit(Call& caller) {
  Job& job = caller.job();
  if (job.cancelled()) throw Failure({Status::cancelled, "cancelled"});
  if (caller.level() >= job.limits().depth) {
    Error error = over_limit(Limit::depth, job.limits().depth, caller.level() + 1, "levels of chained calls");
    Texts links;
    for (const Task* link = caller.task(); link != nullptr && links.size() < 4; link = link->outer) {
      links.insert(links.begin(), link->candidate.id());
    }
    error.message += concat(" (the chain ends ", join(links, " -> "), ")");
    throw Failure(error);
  }
  if (!job.spend(1))
    throw Failure(over_limit(Limit::calls, job.limits().calls, job.limits().calls + 1, "chained requests"));
}

AnswerPtr dispatch(Call& caller, const Order& order) { return Dispatch(caller, order).run(); }

}  // namespace wayside::host
