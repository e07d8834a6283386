// Shared libraries. Boost.DLL stays behind this header.
#pragma once

#include <memory>
#include <vector>

#include <wayside/c/plugin.h>
#include <wayside/result.hpp>

namespace wayside::host {

struct Library {
  wayside_entry entry = nullptr;
  std::shared_ptr<void> handle;  ///< Keeps it open. Null for a linked-in plugin.
};

Result<Library> open_library(const std::string& path);

/// `lib` beside the program's own folder, and the folder that the host library was loaded from.
std::vector<std::string> installed_library_folders();

}  // namespace wayside::host
