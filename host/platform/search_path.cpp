#include "platform/folders.hpp"

namespace wayside::platform {

std::vector<std::string> search_path(const char* variable) {
  const std::string list = environment(variable);
  std::vector<std::string> folders;
  for (std::size_t start = 0; start < list.size();) {
    std::string folder = list.substr(start, list.find(is_windows ? ';' : ':', start) - start);
    start += folder.size() + 1;
    if (is_windows) std::erase(folder, '"');
    if (!folder.empty()) folders.push_back(std::move(folder));
  }
  return folders;
}

}  // namespace wayside::platform
