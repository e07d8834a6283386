// A package: one plugin's folder as a ZIP archive. docs/sharing.md gives its layout. Functions throw Failure.
#pragma once

#include <map>

#include <wayside/host/plugin_info.hpp>

namespace wayside::cli {

struct PackedFile {
  std::string bytes;
  bool executable = false;
};

/// By name, with `/` between folders.
using PackedFiles = std::map<std::string, PackedFile>;

struct Package {
  PluginInfo plugin;
  std::string library;  ///< Its name among `files`. Empty for a plugin that only declares types.
  PackedFiles files;    ///< Named from the plugin's folder.
};

/// Whether this system could open the library of a package that lies in `folder`. It runs nothing.
Result<void> check_library_in(const std::string& folder, const Package& package);

/// `folder` is absolute, and is the plugin's or holds only that. The file `output` is left out.
Package package_from_folder(const std::string& folder, const std::string& output, std::vector<Diagnostic>& warnings);
/// `path` is absolute.
Package package_from_zip(const std::string& path, std::vector<Diagnostic>& warnings);

}  // namespace wayside::cli
