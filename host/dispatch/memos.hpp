// The two ways into the cache: by what a caller asked, and by what a plugin is given.
#pragma once

#include "dispatch/sources.hpp"

namespace wayside::host {

/// Remembers which result each request led to, so that a repeated request touches neither files nor plugins.
class RequestMemo {
 public:
  RequestMemo(CallContext& scope, const DispatchRequest& asked, const RequestSource& source);

  /// Null if the request is new.
  [[nodiscard]] const AnswerPtr& known() const { return known_; }
  [[nodiscard]] AnswerPtr keep(Answer answer) const;

 private:
  CallContext& scope_;
  Hash key_;
  AnswerPtr known_;
};

/// The place in the cache for the result of one plugin's call. While it lives, other threads can wait for that result.
class ResultSlot {
 public:
  ResultSlot(CallContext& scope, const ChainLink& link);

  /// Null if the plugin has to run.
  [[nodiscard]] const AnswerPtr& known() const { return known_; }
  /// Gives the answer to use, which is another thread's if that finished first.
  [[nodiscard]] AnswerPtr keep(Answer answer) const;

 private:
  [[nodiscard]] Hash variant_for(const NameSet& consulted) const;

  CallContext& scope_;
  std::optional<Hash> key_;  // None if results like this one are not kept.
  std::optional<Cache::Flight> flight_;
  AnswerPtr known_;
};

}  // namespace wayside::host
