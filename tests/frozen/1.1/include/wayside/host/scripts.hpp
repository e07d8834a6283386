// Plugins that are Python scripts. docs/python-plugins.md explains them.
#pragma once

#include <wayside/host.hpp>

namespace wayside {

/// Whether the plugin's `library` is a Python script. Such a plugin always runs in a worker.
WAYSIDE_HOST_API bool is_script(const PluginInfo& plugin);

/// The interpreter for scripts, in place of the one that WAYSIDE_PYTHON names or that is on the PATH.
WAYSIDE_HOST_API void set_python(HostOptions& options, std::string program);

/// Runs the script of a plugin that Host::plugins listed, in a worker of its own, and says why it cannot be used if so.
WAYSIDE_HOST_API Result<void> check_script(const PluginInfo& plugin);

}  // namespace wayside
