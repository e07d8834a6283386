// Paths as text. Nothing here touches a file, or depends on the system that runs it.
//
// A whole path has `/` separators and starts with its root: `/`, or on Windows `C:/` or `//server/share`.
#pragma once

#include <string>
#include <string_view>

namespace wayside {

/// The root of a whole path.
std::string_view root_of(std::string_view path);

/// `path` from the whole path `folder`, with single `/` separators and no `.` or `..`. `\` separates too.
///
/// `..` undoes the name before it even if that is a link, and links are never followed: content refers to its
/// neighbours by where it appears to be.
///
/// Only from a folder on a drive or a share can `path` name another, as `D:\a`, `\\server\share\a` and `\\?\D:\a` do.
/// There, `\a` starts from the folder's own root.
std::string absolute_path(std::string_view folder, std::string_view path);

}  // namespace wayside
