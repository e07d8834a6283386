// Paths as text, in the form that <wayside/notation/paths.hpp> describes. Nothing here touches a file.
#pragma once

#include <wayside/notation/paths.hpp>

namespace wayside::host {

using wayside::absolute_path;

/// Whether a path starts from a root, and not from some folder. Only Windows has drives.
bool is_absolute(std::string_view path);

/// An absolute path in any spelling, as absolute_path gives it.
std::string normal_path(std::string_view path);

/// The folder that holds an absolute path. That of a root is itself.
std::string_view parent_of(std::string_view path);

std::string child_of(std::string_view folder, std::string_view name);

/// Whether `path` is `folder` or lies under it.
bool is_within(std::string_view path, std::string_view folder);

/// Whether Windows allows no file of this name: a device's, such as `nul.txt`, or one with certain punctuation.
bool is_reserved_on_windows(std::string_view name);

}  // namespace wayside::host
