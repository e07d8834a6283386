// Opening plugins' libraries, again after each rebuild.
#pragma once

#include <map>
#include <mutex>

#include <wayside/c/plugin.h>
#include <wayside/host/file_system.hpp>

#include "platform/library.hpp"

namespace wayside::host {

struct Library {
  wayside_entry entry = nullptr;
  platform::SharedLibrary handle;  ///< Keeps it open. Empty for a linked-in plugin.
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

}  // namespace wayside::host
