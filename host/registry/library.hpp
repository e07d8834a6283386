// Shared libraries. Boost.DLL stays behind this header.
#pragma once

#include <map>
#include <mutex>

#include <wayside/c/plugin.h>
#include <wayside/host/file_system.hpp>

namespace wayside::host {

struct Library {
  wayside_entry entry = nullptr;
  std::shared_ptr<void> handle;  ///< Keeps it open. Null for a linked-in plugin.
};

/// Opens the libraries of one host. The dynamic loader goes by name and would hand back the old code of a rebuilt
/// library, so one that has changed since this host first opened it is opened as a uniquely named copy.
class Libraries {
 public:
  Result<Library> open(const std::string& path);

 private:
  std::mutex mutex_;
  std::map<std::string, FileStatus> first_opened_;
};

/// `lib` beside the program's own folder, and the folder that the host library was loaded from.
std::vector<std::string> installed_library_folders();

}  // namespace wayside::host
