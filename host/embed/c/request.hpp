// One request of the C API: its options going in, and its report coming out.
#pragma once

#include "embed/c/boundary.hpp"

namespace wayside::c_api {

/// Empty for null. Throws Failure.
std::stop_token token_of(wayside_cancellation* cancellation);

class RequestOptions {
 public:
  /// `given` may be null. Throws Failure.
  explicit RequestOptions(const wayside_call_options* given);

  [[nodiscard]] const CallOptions& options() const { return options_; }
  [[nodiscard]] Report origin() const;

  /// Hands the report to the caller, if it asked for one, and gives the result.
  template <class T>
  Result<T> finish(Outcome<T> outcome) const {
    hand_over(outcome);
    return std::move(static_cast<Result<T>&>(outcome));
  }

 private:
  void hand_over(const Report& report) const;

  wayside_call_options given_{};
  CallOptions options_;
};

}  // namespace wayside::c_api
