// Taking turns at a folder with other processes.
#pragma once

#include <cstdint>
#include <string>

namespace wayside::platform {

/// Waits until no other process holds the folder's lock, and holds it for as long as it lives, or its process does. On
/// a file system that has no such locks it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::intptr_t handle_;
};

}  // namespace wayside::platform
