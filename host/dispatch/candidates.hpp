// Which candidates a request is put to, going by manifests alone.
#pragma once

#include "dispatch/call_context.hpp"

namespace wayside::host {

struct Declined {
  const Candidate* candidate;
  std::string reason;
};

/// Whether an exporter takes that content.
bool exports(const Capability& capability, const Content& content);

class Selection {
 public:
  /// `scope` is the host's context for the request, and `given` its parameters. Throws Failure for a plugin that does
  /// not exist, or a parameter that nobody declares.
  Selection(CallContext& scope, const DispatchRequest& asked, const Parameters& given);

  [[nodiscard]] std::span<const Candidate> all() const { return all_; }
  /// Whether all kinds compete, so that probes must be strict.
  [[nodiscard]] bool guessing() const { return guessing_; }
  /// Whether the request leaves this one of `all` in, by its named plugin or by `next`.
  [[nodiscard]] bool includes(const Candidate& candidate) const;
  /// Why an included candidate is not asked about this source. Empty if it is asked.
  [[nodiscard]] std::string_view reason_to_skip(const Candidate& candidate, Source* source) const;
  [[nodiscard]] Error no_taker(const std::vector<Declined>& declined, Source* source) const;

 private:
  void check_request() const;
  void check_plugin() const;
  void check_parameter_names() const;
  [[nodiscard]] std::string_view reason_in_manifest(const Candidate& candidate, Source* source) const;
  [[nodiscard]] bool starts_with_magic(const Capability& capability, Source& source) const;

  CallContext& scope_;
  const DispatchRequest& asked_;
  const Parameters& given_;
  PluginRole role_;
  std::string_view kind_;
  std::span<const Candidate> all_;
  bool guessing_;
  std::int32_t callers_priority_ = 0;
};

}  // namespace wayside::host
