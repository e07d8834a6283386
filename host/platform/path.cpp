#include "platform/path.hpp"

#include <algorithm>

#include "platform/system.hpp"

namespace wayside::host {

bool is_absolute(std::string_view path) {
  if (platform::is_windows && root_of(path).find(':') == 1) path.remove_prefix(2);
  return path.starts_with('/') || path.starts_with('\\');
}

std::string normal_path(std::string_view path) {
  const bool names_root = platform::is_windows && (root_of(path) != "/" || path.starts_with(R"(\\)"));
  // Any drive serves as the folder, since the path names its own.
  return absolute_path(names_root ? "C:/" : "/", path);
}

std::string_view parent_of(std::string_view path) {
  return path.substr(0, std::max(root_of(path).size(), path.rfind('/')));
}

std::string child_of(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

bool is_within(std::string_view path, std::string_view folder) {
  return folder == "/" || (path.starts_with(folder) &&
                           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/'));
}

}  // namespace wayside::host
