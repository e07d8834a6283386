// Serving one request: choosing among the candidates, with the cache, the budgets and the record of decisions.
#pragma once

#include "dispatch/call.hpp"

namespace wayside::host {

class OpenSession;

struct Order {
  Operation operation;
  const Request& request;
  std::string_view default_kind;  ///< For a request that names none.
  bool next = false;              ///< Only the candidates below the caller's plugin.
  bool optional = false;          ///< No taker is Status::declined, as it is for `next` and for probes.
  std::size_t entry = 0;          ///< For read_archive, whose request has the listing as its input.
  std::shared_ptr<OpenSession>* session = nullptr;  ///< Set by open_session.

  /// A loader's kind or a generator's name. Empty if all compete, and for exporters and archives.
  [[nodiscard]] std::string_view kind() const {
    if (role_of(operation) > PluginRole::session) return {};
    return request.kind.empty() ? default_kind : request.kind;
  }
};

/// The caller is left as it was: it takes on the evidence with Call::absorb.
AnswerPtr dispatch(Call& caller, const Order& order);

/// Dispatches and absorbs.
inline Result<Content> serve(Call& caller, const Order& order) { return caller.absorb(*dispatch(caller, order)); }

/// Throws Failure if `caller` may not start another request: it is cancelled, too deep, or has made too many.
void admit(Call& caller);

/// Whether a result that met this status depends on more than its own inputs.
inline bool taints(Status status) {
  return status == Status::cycle || status == Status::over_limit || status == Status::cancelled;
}

}  // namespace wayside::host
