// Conversions between the C ABI and its C++ form. Not part of the API.
#pragma once

#include <wayside/c/call.h>
#include <wayside/provenance.hpp>
#include <wayside/request.hpp>

namespace wayside::detail {

/// Borrows the strings.
inline wayside_diagnostic to_abi(Severity severity, const std::string& message, const Location& at,
                                 const std::string& plugin) {
  return {sizeof(wayside_diagnostic),
          static_cast<std::uint32_t>(severity),
          to_abi(message),
          to_abi(at.file),
          at.offset.value_or(0),
          at.line,
          at.offset ? WAYSIDE_DIAGNOSTIC_HAS_OFFSET : 0U,
          to_abi(plugin)};
}

/// Takes over the result's reference.
inline Result<Content> take(wayside_result result) {
  Content content = Content::adopt(result.content);
  if (result.status == WAYSIDE_OK) return content;
  const bool known = result.status > WAYSIDE_OK && result.status <= WAYSIDE_CANCELLED;
  const Status status = known ? static_cast<Status>(result.status) : Status::failed;
  if (!content.is("diagnostic")) {
    return Error{status, known ? "" : "it returned the unknown status " + std::to_string(result.status)};
  }
  Diagnostic reason = read_diagnostic(content);
  return Error{status, std::move(reason.message), std::move(reason.location), std::move(reason.plugin)};
}

inline Request from_abi(const wayside_request& request) {
  return {std::string(from_abi(request.source)),
          std::string(from_abi(request.kind)),
          request.parameters != nullptr ? Parameters::from(Content::share(request.parameters)) : Parameters(),
          std::string(from_abi(request.plugin)),
          Content::share(request.input),
          (request.flags & WAYSIDE_REQUEST_GUESSING) != 0,
          (request.flags & WAYSIDE_REQUEST_HINTS) != 0};
}

/// Borrows from `request` and `parameters`, which is its parameters sealed. `kind` stands in for an empty kind.
inline wayside_request to_abi(const Request& request, const Content& parameters, std::string_view kind, bool next) {
  return {sizeof(wayside_request),
          (next ? WAYSIDE_REQUEST_NEXT : 0U) | (request.guessing ? WAYSIDE_REQUEST_GUESSING : 0U) |
              (request.hints ? WAYSIDE_REQUEST_HINTS : 0U),
          to_abi(request.kind.empty() ? kind : request.kind),
          to_abi(request.source),
          to_abi(request.plugin),
          request.input.record(),
          parameters.record()};
}

/// No parameters cross the ABI as a null pointer.
inline Result<Content> seal_unless_empty(Store& store, const Parameters& parameters) {
  return parameters.empty() ? Result<Content>(Content()) : parameters.seal(store);
}

}  // namespace wayside::detail
