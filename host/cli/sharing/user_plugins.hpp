// The user's plugin folder. Functions throw Failure.
#pragma once

#include "platform/folder_lock.hpp"
#include "sharing/package.hpp"

namespace wayside::cli {

struct InstalledPlugin {
  std::string folder;
  std::string id;       ///< The folder's name, if the manifest is too broken to tell.
  std::string version;  ///< "(unreadable)" in that case.
};

/// Those that have a folder of their own there, usable or not, in order of that folder's name.
std::vector<InstalledPlugin> installed_plugins();

/// One change to the folder. Plugins come and go only by renaming, so wherever the process is killed, a host finds a
/// whole version. What is on its way in or out lies where no host looks, and the next change clears it away.
class PluginFolderChange {
 public:
  PluginFolderChange();
  PluginFolderChange(const PluginFolderChange&) = delete;
  PluginFolderChange& operator=(const PluginFolderChange&) = delete;
  ~PluginFolderChange();

  /// The folder that `install` gives a plugin.
  [[nodiscard]] std::string folder_for(const std::string& id) const;
  /// Gives the copies that it replaces, under whatever folder names. `source` is for messages.
  std::vector<InstalledPlugin> install(const Package& package, const std::string& source);
  /// Gives the copies that it removes. Of a link to a plugin's folder, it removes only the link.
  std::vector<InstalledPlugin> remove(const std::string& id);

 private:
  void discard(const std::string& folder);

  std::string folder_;
  platform::FolderLock lock_;
  std::string workroom_;
  std::size_t discarded_ = 0;
};

}  // namespace wayside::cli
