// One call into a plugin, with the checks on either side of it.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// The error of a call whose plugin cannot be opened.
Error unusable(CallContext& call, const Error& reason);

/// A plugin's session, in this process or in a worker. Destroying it closes it.
class OpenSession {
 public:
  explicit OpenSession(Candidate candidate) : candidate_(std::move(candidate)) {}
  OpenSession(const OpenSession&) = delete;
  OpenSession& operator=(const OpenSession&) = delete;
  virtual ~OpenSession() = default;

  [[nodiscard]] const Candidate& candidate() const { return candidate_; }
  /// `query` is a "parameters" record, or empty.
  AnswerPtr query(CallContext& caller, const Content& query);
  /// As `query`, in a call that has been made for it.
  Result<Content> answer(CallContext& call, const Content& query);

 private:
  virtual Result<Content> ask(CallContext& call, const Content& query) = 0;

  Candidate candidate_;
  std::atomic<bool> busy_{false};
};

/// Tells current_plugin_call what this thread is running, for as long as it lives.
class RunningPlugin {
 public:
  explicit RunningPlugin(const ChainLink* link);
  RunningPlugin(const RunningPlugin&) = delete;
  RunningPlugin& operator=(const RunningPlugin&) = delete;
  ~RunningPlugin();

 private:
  const ChainLink* outer_;
};

/// Makes the plugin call that `call` is for. A result is of the right type and holds the call's placements; an error
/// names its plugin and file. A probe or describe that the plugin leaves to the host gives Status::unsupported.
Result<Content> invoke(CallContext& call, const DispatchRequest& asked);

}  // namespace wayside::host
