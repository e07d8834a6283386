// The keys of a manifest that say who made a plugin and what it needs.
#pragma once

#include <wayside/host/sharing.hpp>
#include <wayside/notation/toml.hpp>

namespace wayside::host {

/// Throws Failure if the plugin needs a later host. Release 1.0 ran a plugin whatever these keys held, so a mistake in
/// one is only a warning, added to `problems`.
SharingInfo read_sharing(const TomlTable& manifest, std::vector<Diagnostic>& problems);

/// What became of the plugin that another one needs.
struct Provider {
  const PluginInfo* plugin = nullptr;  ///< Null if it is missing or left out.
  bool is_left_out = false;
  bool is_disabled = false;
};

/// Why the need is not met, and what to do. Empty if it is met.
std::string why_unmet(const PluginNeed& need, const Provider& provider);

}  // namespace wayside::host
