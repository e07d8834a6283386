// What dispatch needs of isolation/, which builds on it.
#pragma once

#include "dispatch/request.hpp"

namespace wayside::host {

class CallContext;

/// Runs plugins in other processes.
class Isolator {
 public:
  /// Makes the plugin call of `call` there, and serves the callbacks that come from it.
  virtual Result<Content> invoke(CallContext& call, const DispatchRequest& asked) = 0;
  /// Ends the idle processes of plugins that `registry` no longer has.
  virtual void retire_outdated(const Registry& registry) = 0;

  Isolator() = default;
  Isolator(const Isolator&) = delete;
  Isolator& operator=(const Isolator&) = delete;
  virtual ~Isolator() = default;
};

}  // namespace wayside::host
