// What a manifest says for the sake of those who install the plugin. docs/sharing.md gives the keys.
#pragma once

#include <wayside/host/plugin_info.hpp>

namespace wayside {

/// Another plugin that a plugin calls, and so needs.
struct PluginNeed {
  std::string id{};
  std::string version{};  ///< The least that will do, or `*` for any.
};

/// Each is empty where the manifest does not give it.
struct SharingInfo {
  std::string author{};
  std::string license{};
  std::string homepage{};
  std::string min_host{};           ///< The least version of Wayside that will do.
  std::vector<PluginNeed> needs{};  ///< In order of id.
};

/// Who made a plugin, and what it needs.
WAYSIDE_HOST_API SharingInfo sharing_info(const PluginInfo& plugin);

/// Reads the text of a plugin.toml as a host would at the absolute `path`, without looking for the plugins that it
/// needs. What is wrong but leaves the plugin usable is added to `warnings`.
WAYSIDE_HOST_API Result<PluginInfo> read_manifest(std::string_view text, const std::string& path,
                                                  std::vector<Diagnostic>& warnings);

}  // namespace wayside
