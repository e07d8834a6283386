// Plugins that someone has put into a plugin folder in a way that the host cannot use.
#pragma once

#include <wayside/host/file_system.hpp>

namespace wayside::host {

/// A warning if the file is named as an archive is.
std::optional<Diagnostic> unopened_archive(const std::string& path);

/// Warnings of archives and of manifests that lie too deep, at or under `path`, which is an entry of a plugin folder
/// and no plugin. Only a few folders are looked into, since it may be anything.
std::vector<Diagnostic> misplaced_plugins(FileSystem& files, const std::string& path, FileType type);

}  // namespace wayside::host
