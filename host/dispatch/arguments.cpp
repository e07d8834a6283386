#include "dispatch/arguments.hpp"

#include "platform/message.hpp"

namespace wayside::host {

void reject_argument(std::string problem) { throw Failure({Status::invalid, std::move(problem)}); }

std::string_view read_text(wayside_string text) {
  if (text.data == nullptr && text.size > 0) reject_argument("a string has a size but no data");
  return detail::from_abi(text);
}

Content read_content(const wayside_content* content, std::string_view type) {
  if (content == nullptr) return {};
  if (!is_record(content)) reject_argument("a record was passed that the host did not seal");
  Content shared = Content::share(content);
  if (!shared.is(type)) reject_argument(concat("a record of type '", type, "' is needed, not '", shared.type(), "'"));
  return shared;
}

Diagnostic read_diagnostic(const wayside_diagnostic* given) {
  const wayside_diagnostic plain = read_sized(given);
  const bool has_offset = (plain.flags & WAYSIDE_DIAGNOSTIC_HAS_OFFSET) != 0;
  return {plain.severity <= WAYSIDE_SEVERITY_NOTE ? static_cast<Severity>(plain.severity) : Severity::error,
          std::string(read_text(plain.message)),
          {std::string(read_text(plain.file)), plain.line, has_offset ? std::optional(plain.offset) : std::nullopt},
          std::string(read_text(plain.plugin))};
}

wayside_request read_request(const wayside_request* given) {
  const wayside_request plain = read_sized(given);
  for (const wayside_string text : {plain.kind, plain.source, plain.plugin}) read_text(text);
  read_content(plain.input);
  read_content(plain.parameters, Parameters::type_name);
  return plain;
}

void refuse_in_probe(const CallContext& call) {
  if (call.link()->operation == Operation::probe)
    reject_argument("a probe may read files and probe, but not load or place");
}

wayside_result to_result(CallContext& call, const Error& error) noexcept {
  const auto status = static_cast<wayside_status>(error.status);
  try {
    return {status, 0, make_diagnostic(call.tree().store(), error.diagnostic()).detach()};
  } catch (...) {
    return {status, 0, nullptr};
  }
}

Error current_error() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure.error();
  } catch (const std::bad_alloc&) {
    return {Status::over_limit, "out of memory"};
  } catch (const std::exception& exception) {
    // An embedder's file system or progress function may throw.
    return failed(exception.what());
  }
}

wayside_result to_result(CallContext& call) noexcept {
  try {
    return to_result(call, current_error());
  } catch (...) {
    return {WAYSIDE_FAILED, 0, nullptr};
  }
}

}  // namespace wayside::host
