// Paths as text. Nothing here touches a file.
#pragma once

#include <string>
#include <string_view>

namespace wayside::host {

/// `path` from the absolute `folder`, with single `/` separators and no `.` or `..`. `\` separates too.
///
/// `..` undoes the name before it even if that is a link, and links are never followed: content refers to its
/// neighbours by where it appears to be.
std::string absolute_path(std::string_view folder, std::string_view path);

/// Whether a path starts from the top of the file system, and not from some folder.
bool is_absolute(std::string_view path);

/// The folder that holds an absolute path. That of `/` is `/`.
std::string_view parent_of(std::string_view path);

std::string child_of(std::string_view folder, std::string_view name);

/// Whether `path` is `folder` or lies under it.
bool is_within(std::string_view path, std::string_view folder);

}  // namespace wayside::host
