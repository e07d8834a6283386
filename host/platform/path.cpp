#include "platform/path.hpp"

#include <algorithm>

namespace wayside::host {

namespace {

bool is_separator(char c) { return c == '/' || c == '\\'; }

}  // namespace

bool is_absolute(std::string_view path) { return !path.empty() && is_separator(path.front()); }

std::string absolute_path(std::string_view folder, std::string_view path) {
  std::string result;
  result.reserve(folder.size() + path.size() + 1);
  if (!is_absolute(path) && folder != "/") result = folder;
  while (!path.empty()) {
    const std::string_view name(path.begin(), std::find_if(path.begin(), path.end(), is_separator));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (name == "..") {
      if (!result.empty()) result.erase(result.rfind('/'));
    } else if (!name.empty() && name != ".") {
      result += '/';
      result += name;
    }
  }
  if (result.empty()) result.push_back('/');
  return result;
}

std::string_view parent_of(std::string_view path) { return path.substr(0, std::max<std::size_t>(1, path.rfind('/'))); }

std::string child_of(std::string_view folder, std::string_view name) {
  return std::string(folder == "/" ? "" : folder).append(1, '/').append(name);
}

bool is_within(std::string_view path, std::string_view folder) {
  return folder == "/" || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

}  // namespace wayside::host
