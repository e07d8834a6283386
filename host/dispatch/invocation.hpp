// One call into a plugin, with the checks on either side of it.
#pragma once

#include "dispatch/dispatch.hpp"

namespace wayside::host {

/// A plugin's session, with the instance that it keeps in use.
class OpenSession {
 public:
  OpenSession(Candidate candidate, Plugin::Lease lease, const wayside_session_v1& table, void* state)
      : candidate_(std::move(candidate)), lease_(std::move(lease)), table_(table), state_(state) {}
  OpenSession(const OpenSession&) = delete;
  OpenSession& operator=(const OpenSession&) = delete;
  ~OpenSession();

  /// `query` is a "parameters" record, or empty.
  AnswerPtr query(Call& caller, const Content& query);

 private:
  Candidate candidate_;
  Plugin::Lease lease_;
  const wayside_session_v1& table_;
  void* state_;
  std::atomic<bool> busy_{false};
};

/// Does the task of `call`. A result is of the right type and holds the call's placements; an error names its plugin
/// and file. A probe or describe that the plugin leaves to the host gives Status::unsupported.
Result<Content> invoke(Call& call, const Order& order);

}  // namespace wayside::host
