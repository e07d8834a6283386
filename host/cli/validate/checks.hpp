// The conformance checks. Each runs in a process of its own, which is free to crash.
#pragma once

#include "cli/options.hpp"

namespace wayside::cli {

struct Subject {
  PluginInfo plugin;
  HostOptions host;       ///< For a host that has the plugin.
  Texts samples;          ///< Files to try it on.
  Parameters parameters;  ///< From -p.

  [[nodiscard]] bool has(PluginRole role) const {
    return std::any_of(plugin.capabilities.begin(), plugin.capabilities.end(),
                       [&](const Capability& each) { return each.role == role; });
  }
};

struct Finding {
  enum class Result : char { passed, skipped, failed };
  Result result = Result::passed;
  std::string detail;
};

inline Finding fault(std::string detail) { return {Finding::Result::failed, std::move(detail)}; }
inline Finding skipped(std::string reason) { return {Finding::Result::skipped, std::move(reason)}; }

/// Says what the process is about to try, in case it does not come back.
using Announce = std::function<void(const std::string&)>;

Finding check_interfaces(const Subject& subject, const Announce& announce);
Finding check_symbols(const Subject& subject, const Announce& announce);
Finding check_bad_input(const Subject& subject, const Announce& announce);
Finding check_determinism(const Subject& subject, const Announce& announce);
Finding check_cancellation(const Subject& subject, const Announce& announce);
Finding check_concurrency(const Subject& subject, const Announce& announce);
Finding check_leaks(const Subject& subject, const Announce& announce);

}  // namespace wayside::cli
