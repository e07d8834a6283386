// Finding plugins. Only manifests are read.
#pragma once

#include <wayside/host.hpp>

namespace wayside::host {

struct FoundPlugin {
  PluginInfo info;
  wayside_entry entry = nullptr;  ///< Set for a linked-in plugin.
};

/// In order of id, with shadowed ones left out. What is wrong goes to `problems` and stops nothing.
std::vector<FoundPlugin> discover(const HostOptions& options, const Configuration& configuration,
                                  std::vector<Diagnostic>& problems);

/// Empty if unset.
std::string environment(const char* name);

/// The folder that an XDG variable names, or its default under the user's home. Empty if there is neither.
std::string xdg_folder(const char* variable, std::string_view under_home);

}  // namespace wayside::host
