#include <algorithm>
#include <optional>

#include <wayside/notation/paths.hpp>

namespace wayside {

namespace {

bool is_separator(char c) { return c == '/' || c == '\\'; }
bool starts_with_separator(std::string_view path) { return !path.empty() && is_separator(path.front()); }

bool starts_with_drive(std::string_view path) {
  return path.size() >= 2 && path[1] == ':' && (path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z';
}

/// Takes the first name, which may be empty, and the separator after it.
std::string_view take_name(std::string_view& path) {
  const std::string_view name(path.begin(), std::find_if(path.begin(), path.end(), is_separator));
  path.remove_prefix(std::min(path.size(), name.size() + 1));
  return name;
}

/// Takes `server\share\`, if there are both.
std::optional<std::string> take_share(std::string_view& path) {
  std::string_view rest = path;
  const std::string_view server = take_name(rest);
  const std::string_view share = take_name(rest);
  // `\\.\` and `\\?\` lead to devices.
  const auto is_name = [](std::string_view name) { return name.find_first_not_of(".?") != std::string_view::npos; };
  if (!is_name(server) || !is_name(share)) return std::nullopt;
  path = rest;
  return std::string("//").append(server).append("/").append(share);
}

/// Takes whatever says where a path of Windows starts, and gives that folder.
std::string take_windows_start(std::string_view folder, std::string_view& path) {
  if (path.size() > 2 && is_separator(path[0]) && is_separator(path[1])) {
    std::string_view rest = path.substr(2);
    // Of the long forms, only `\\?\D:` and `\\?\UNC\server\share` lead to files.
    if (std::string_view after = rest; take_name(after) == "?") {
      if (starts_with_drive(after)) path = after;
      if (take_name(after) == "UNC") rest = after;
    }
    if (auto share = take_share(rest)) {
      path = rest;
      return *std::move(share);
    }
  }
  // A file system whose root is `/` spells a drive so.
  if (path.starts_with('/') && starts_with_drive(path.substr(1))) path.remove_prefix(1);
  if (starts_with_drive(path)) {
    std::string drive{static_cast<char>(path[0] & ~' '), ':', '/'};
    path.remove_prefix(2);
    if (!folder.starts_with(drive)) return drive;
  }
  return std::string(starts_with_separator(path) ? root_of(folder) : folder);
}

}  // namespace

std::string_view root_of(std::string_view path) {
  if (starts_with_drive(path)) return path.substr(0, 3);
  if (!path.starts_with("//")) return "/";
  const std::size_t share = path.find('/', 2);
  return share == std::string_view::npos ? path : path.substr(0, path.find('/', share + 1));
}

std::string absolute_path(std::string_view folder, std::string_view path) {
  std::string result;
  result.reserve(folder.size() + path.size() + 1);
  if (root_of(folder) != "/") {
    result += take_windows_start(folder, path);
  } else {
    result += starts_with_separator(path) || folder.empty() ? "/" : folder;
  }
  const std::size_t root = root_of(result).size();
  while (!path.empty()) {
    const std::string_view name = take_name(path);
    if (name == "..") {
      result.erase(std::clamp(result.rfind('/'), root, result.size()));
    } else if (!name.empty() && name != ".") {
      if (!result.ends_with('/')) result += '/';
      result += name;
    }
  }
  return result;
}

}  // namespace wayside
