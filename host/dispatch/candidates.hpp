// Which candidates a request is put to, going by manifests alone.
#pragma once

#include "dispatch/dispatch.hpp"

namespace wayside::host {

class Selection {
 public:
  /// `scope` is the host's context for the request.
  Selection(Call& scope, const Order& order);

  [[nodiscard]] std::span<const Candidate> all() const { return all_; }
  /// Whether all kinds compete, so that probes must be strict.
  [[nodiscard]] bool guessing() const { return guessing_; }
  /// Throws Failure for a plugin, kind or generator that does not exist, or a parameter that nobody declares.
  void check_request() const;
  /// Whether the request leaves this one of `all` in, by its named plugin or by `next`.
  [[nodiscard]] bool includes(const Candidate& candidate) const;
  /// Why an included candidate is not asked about this source. Empty if it is asked.
  [[nodiscard]] std::string_view reason_to_skip(const Candidate& candidate, Source* source) const;
  /// `asked` says who declined, and why.
  [[nodiscard]] Error no_taker(const std::vector<std::string>& asked, Source* source) const;

 private:
  void check_plugin() const;
  void check_parameter_names() const;
  [[nodiscard]] bool starts_with_magic(const Capability& capability, Source& source) const;

  Call& scope_;
  const Order& order_;
  PluginRole role_;
  std::string_view kind_;
  std::span<const Candidate> all_;
  bool guessing_;
  std::int32_t callers_priority_ = 0;
};

}  // namespace wayside::host
