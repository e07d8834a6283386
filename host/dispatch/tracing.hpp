// The record of one request's decisions. Unless the request asked for a trace, it does nothing.
#pragma once

#include <chrono>

#include "dispatch/call_context.hpp"

namespace wayside::host {

struct Served {
  AnswerPtr answer;
  bool cached = false;
};

class Tracer {
 public:
  Tracer(CallContext& scope, const DispatchRequest& asked);

  void skip(const Candidate& candidate, std::string_view reason);
  /// Records what `serve` gives for a candidate, with the requests that were made meanwhile.
  template <class Serve>
  AnswerPtr step(const Candidate& candidate, Serve serve) {
    if (!trace_) return serve().answer;
    const Clock::time_point start = begin_step(candidate);
    Served served = serve();
    end_step(served, start);
    return std::move(served.answer);
  }
  /// Gives the request's answer, with its trace.
  AnswerPtr finish(Served served);

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point begin_step(const Candidate& candidate);
  void end_step(const Served& served, Clock::time_point start);

  CallContext& scope_;
  bool probing_;
  std::shared_ptr<Trace> trace_;
  Clock::time_point started_;
};

}  // namespace wayside::host
