// Finding plugins. Only manifests are read.
#pragma once

#include <wayside/host.hpp>

namespace wayside::host {

struct FoundPlugin {
  PluginInfo info;
  wayside_entry entry = nullptr;     ///< Set for a linked-in plugin.
  std::shared_ptr<void> instance{};  ///< What a linked-in plugin gets, if it makes no instances itself.
};

/// Each manifest that was read, whether or not it gave a plugin, and how it was then.
using Manifests = std::vector<std::pair<std::string, FileStatus>>;

struct Discovered {
  std::vector<FoundPlugin> plugins;  ///< In order of id, without those that are shadowed or lack what they need.
  Manifests manifests;
};

/// What is wrong goes to `problems` and stops nothing.
Discovered discover(const HostOptions& options, const Configuration& configuration, std::vector<Diagnostic>& problems);

/// The manifests that `discover` would read now.
Manifests find_manifests(const HostOptions& options, const Configuration& configuration);

}  // namespace wayside::host
