#include "platform/path.hpp"

#include <algorithm>
#include <array>

#include <wayside/notation/names.hpp>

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

bool is_reserved_on_windows(std::string_view name) {
  constexpr std::array<std::string_view, 4> devices{"con", "prn", "aux", "nul"};
  const std::string stem = fold_name(name.substr(0, name.find('.')));
  const bool is_port =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '1' && stem[3] <= '9';
  return is_port || std::find(devices.begin(), devices.end(), stem) != devices.end() || name.ends_with('.') ||
         name.ends_with(' ') || name.find_first_of(R"(<>:"|?*)") != std::string_view::npos;
}

}  // namespace wayside::host
