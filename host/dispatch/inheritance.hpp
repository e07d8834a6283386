// Parameters that travel with everything loaded under a request.
//
// They reach the requests that plugins make through the CallContext. They reach lazy references by being stamped on the
// result, after the cache and only by the request that brought them in. So a plugin's own result never holds a value
// that it did not ask for, and requests with different values share it.
#pragma once

#include "dispatch/sources.hpp"

namespace wayside::host {

/// Values that one request, or one plugin's configuration, brings in. They are in force in `call` from here on.
class Bequest {
 public:
  Bequest(CallContext& call, Parameters values);
  Bequest(const Bequest&) = delete;
  Bequest& operator=(const Bequest&) = delete;

  /// `content` with the values on each of its lazy references. One that a reference has already stays.
  [[nodiscard]] Content stamp(const Content& content) const;

 private:
  CallContext& call_;
  Parameters values_;
  Parameters in_force_;
};

/// What one request's parameters come to, with those of its reference and of the configuration's scopes.
class RequestParameters {
 public:
  RequestParameters(CallContext& scope, const DispatchRequest& asked, const RequestSource& source);

  /// For the candidates, with paths made absolute.
  [[nodiscard]] const Parameters& given() const { return given_; }
  /// Stamps the result, and warns of each parameter that nothing used.
  [[nodiscard]] Answer finish(Answer answer) const;

 private:
  Parameters gather(const RequestSource& source);

  CallContext& scope_;
  const DispatchRequest& asked_;
  Parameters given_;
  Bequest bequest_;
};

/// The values, as the link's plugin gets them, of the inherited parameters that the user's configuration sets for it.
Parameters configured_for(const ChainLink& link);

/// Notes in `scope` which of `given` the plugin that answered has declared.
void note_use(CallContext& scope, const Candidate& winner, const Parameters& given);

}  // namespace wayside::host
