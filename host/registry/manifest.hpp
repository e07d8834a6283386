// plugin.toml.
#pragma once

#include <wayside/host/plugin_info.hpp>

namespace wayside::host {

/// The `kind` of a loader whose files say what they hold.
constexpr std::string_view any_kind = "*";

/// `path` is empty for a linked-in plugin. An unknown key is only a warning, added to `problems`, so that a manifest
/// written for a later release still opens.
Result<PluginInfo> parse_manifest(std::string_view text, const std::string& path, std::vector<Diagnostic>& problems);

}  // namespace wayside::host
