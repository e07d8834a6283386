#include "embed/c/request.hpp"

#include <wayside/provenance.hpp>

#include "content/record.hpp"
#include "embed/reporter.hpp"

namespace wayside::c_api {

namespace {

constexpr std::string_view report_type = "report";

Content seal_trace(const Trace& trace) {
  Builder record(answer_store(), "trace");
  record.text("request", trace.request).value("seconds", trace.seconds);
  for (const TraceStep& step : trace.steps) {
    Builder part(answer_store(), "trace.step");
    part.text("plugin", step.plugin).text("kind", step.kind).value("priority", step.priority);
    part.text("verdict", to_string(step.verdict)).text("reason", step.reason).value("seconds", step.seconds);
    for (const Trace& call : step.calls) part.add("call", seal_trace(call));
    record.add("step", *part.seal());
  }
  for (const Trace& call : trace.calls) record.add("call", seal_trace(call));
  return *record.seal();
}

std::string_view name_of(Fault fault) {
  constexpr std::array names{"", "unusable", "unimplemented", "exception", "bad_result", "process_ended"};
  return names.at(static_cast<std::size_t>(fault));
}

}  // namespace

std::stop_token token_of(wayside_cancellation* cancellation) {
  return cancellation != nullptr ? use(cancellation).source.get_token() : std::stop_token();
}

RequestOptions::RequestOptions(const wayside_call_options* given) {
  if (given != nullptr) given_ = host::read_sized(given);
  if (given_.report != nullptr) *given_.report = nullptr;
  if ((given_.flags & ~(WAYSIDE_CALL_NO_CACHE | WAYSIDE_CALL_TRACE)) != 0) {
    reject_argument("the call's 'flags' has a bit that this version does not know");
  }
  options_.cancel = token_of(given_.cancellation);
  options_.cache = (given_.flags & WAYSIDE_CALL_NO_CACHE) == 0;
  options_.trace = (given_.flags & WAYSIDE_CALL_TRACE) != 0;
  if (given_.progress == nullptr) return;
  options_.progress = [progress = given_.progress, context = given_.context](double fraction, std::string_view stage) {
    progress(context, fraction, to_abi(stage));
  };
}

Report RequestOptions::origin() const {
  const Content record = host::read_content(given_.origin, report_type);
  if (!record) return {};
  host::Answer answer;
  answer.plugin = record.text("plugin");
  answer.source.own_path = record.text("source");
  answer.evidence.diagnostics = Provenance(record).diagnostics();
  return host::Reporter::report(host::share(std::move(answer)), record.text("name"));
}

void RequestOptions::hand_over(const Report& report) const {
  if (given_.report == nullptr) return;
  Builder record(answer_store(), report_type);
  record.text("name", report.name()).text("plugin", report.plugin()).text("source", report.source());
  record.texts("dependencies", report.dependencies()).text("fault", name_of(report.fault()));
  for (const Diagnostic& each : report.diagnostics()) {
    record.add("diagnostic", host::make_diagnostic(answer_store(), each));
  }
  if (report.trace() != nullptr) record.add("trace", seal_trace(*report.trace()));
  *given_.report = record.seal()->detach();
}

}  // namespace wayside::c_api

using namespace wayside::c_api;

wayside_result wayside_cancellation_create(wayside_cancellation** cancellation) {
  return answer([&] {
    auto& made = output(cancellation, "cancellation");
    made = make_handle<wayside_cancellation>().release();
  });
}

wayside_result wayside_cancel(wayside_cancellation* cancellation) {
  return answer([&] { use(cancellation).source.request_stop(); });
}
