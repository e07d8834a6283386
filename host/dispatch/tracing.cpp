#include "dispatch/tracing.hpp"

#include "platform/message.hpp"

namespace wayside::host {

namespace {

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string title_of(const DispatchRequest& asked) {
  const Request& request = asked.request;
  Texts words{std::string(to_string(asked.operation)), asked.next ? "next" : "", std::string(asked.kind()),
              request.source, request.plugin.empty() ? "" : "by " + request.plugin};
  for (const auto& [name, value] : request.parameters) words.push_back(concat(name, "=", to_string(value)));
  std::erase(words, "");
  return join(words, " ");
}

void move_traces(CallContext& from, std::vector<Trace>& to) {
  std::move(from.traces().begin(), from.traces().end(), std::back_inserter(to));
  from.traces().clear();
}

}  // namespace

Tracer::Tracer(CallContext& scope, const DispatchRequest& asked)
    : scope_(scope), probing_(asked.operation == Operation::probe) {
  if (!scope.tree().may_trace()) return;
  trace_ = std::make_shared<Trace>(Trace{title_of(asked)});
  started_ = Clock::now();
}

void Tracer::skip(const Candidate& candidate, std::string_view reason) {
  if (!trace_) return;
  begin_step(candidate);
  trace_->steps.back().reason = reason;
}

Tracer::Clock::time_point Tracer::begin_step(const Candidate& candidate) {
  move_traces(scope_, trace_->calls);
  trace_->steps.push_back({candidate.id(), std::string(candidate.key), candidate.priority()});
  return Clock::now();
}

void Tracer::end_step(const Served& served, Clock::time_point start) {
  TraceStep& step = trace_->steps.back();
  step.seconds = seconds_since(start);
  move_traces(scope_, step.calls);
  if (const Result<Content>& result = served.answer->result; !result) {
    step.verdict = result.status() == Status::declined ? Verdict::declined : Verdict::failed;
    step.reason = result.error().message;
  } else {
    step.verdict = served.cached ? Verdict::cached : probing_ ? Verdict::accepted : Verdict::answered;
  }
}

AnswerPtr Tracer::finish(Served served) {
  if (!trace_) return std::move(served.answer);
  Answer traced = *served.answer;
  if (served.cached) trace_->steps.push_back({traced.plugin, std::string(traced.result->kind()), 0, Verdict::cached});
  trace_->seconds = seconds_since(started_);
  move_traces(scope_, trace_->calls);
  if (const std::uint64_t untraced = scope_.tree().untraced(); scope_.level() == 0 && untraced > 0) {
    trace_->calls.push_back({concat("(", untraced, " later requests are not recorded)")});
  }
  traced.trace = std::move(trace_);
  return share(std::move(traced));
}

}  // namespace wayside::host
