// Requests that put a plugin to work, found from its manifest and the samples.
#pragma once

#include "validate/checks.hpp"

namespace wayside::cli {

struct Trial {
  std::string name;  ///< Such as "loading hut.b3d".
  PluginRole role;
  Request request;

  /// Past the cache. A session is opened and queried once.
  Outcome<Content> run(Host& host, CallOptions options = {}) const;
};

/// A few for each capability that a sample, or content made from the samples, can be found for. All have succeeded
/// once. Throws Failure if the plugin declares something that it does not implement.
std::vector<Trial> find_trials(const Subject& subject, const Announce& announce);

}  // namespace wayside::cli
