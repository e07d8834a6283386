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

/// Opens the libraries of one host, and knows which have changed since it first opened them.
class Libraries {
 public:
  Result<Library> open(const std::string& path);

 private:
  std::mutex mutex_;
  std::map<std::string, FileStatus> first_opened_;
};

}  // namespace wayside::host
