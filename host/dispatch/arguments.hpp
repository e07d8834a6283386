// The host's side of a callback: checking what a plugin passed, and letting no exception out.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

// Each of these throws Failure for what breaks the ABI's rules.

[[noreturn]] void reject_argument(std::string problem);

/// A struct that may come from a plugin with older or newer headers.
template <class Sized>
Sized read_sized(const Sized* given) {
  if (given != nullptr && given->size == sizeof(Sized)) return *given;
  if (given == nullptr || given->size < sizeof given->size)
    reject_argument("a struct is null, or its 'size' is not set");
  Sized whole{};
  std::memcpy(&whole, given, std::min<std::size_t>(given->size, sizeof whole));
  return whole;
}

std::string_view read_text(wayside_string text);
/// Null gives an empty handle.
Content read_content(const wayside_content* content, std::string_view type = {});
Diagnostic read_diagnostic(const wayside_diagnostic* given);
wayside_request read_request(const wayside_request* given);
void refuse_in_probe(const CallContext& call);

/// What the exception that is being handled says. One that is no std::exception goes on.
Error current_error();

wayside_result to_result(CallContext& call, const Error& error) noexcept;
/// For the exception that is being handled.
wayside_result to_result(CallContext& call) noexcept;

/// Runs `body`, which takes the CallContext and gives a Result of content.
template <class Body>
wayside_result guarded(const wayside_call* context, Body body) noexcept {
  CallContext& call = CallContext::from(context);
  try {
    auto result = body(call);
    if (!result) return to_result(call, result.error());
    return {WAYSIDE_OK, 0, result->detach()};
  } catch (...) {
    return to_result(call);
  }
}

/// The host's own callbacks.
const wayside_host_v2& host_tables();

}  // namespace wayside::host
