// A program's arguments, as execv and posix_spawn take them.
#pragma once

#include <string>
#include <vector>

namespace wayside::platform {

/// It points into `command`.
inline std::vector<char*> argument_list(std::vector<std::string>& command) {
  std::vector<char*> list;
  list.reserve(command.size() + 1);
  for (std::string& word : command) list.push_back(word.data());
  list.push_back(nullptr);
  return list;
}

}  // namespace wayside::platform
