#include "sharing/user_plugins.hpp"

#include <filesystem>

#include <wayside/notation/toml.hpp>

#include "cli/terminal.hpp"
#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::cli {

namespace {

namespace fs = std::filesystem;

std::string users_folder() {
  const std::string folder = platform::user_plugin_folder();
  if (folder.empty()) throw Failure(failed("you have no plugin folder; set HOME or XDG_DATA_HOME to an absolute path"));
  return host::absolute_path("/", folder);
}

std::string make_folder(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw Failure(failed("cannot make this folder: " + error.message(), {folder}));
  return folder;
}

void move_folder(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) throw Failure(failed("cannot move this folder: " + error.message(), {from}));
}

/// A link that leads nowhere takes a name too.
bool is_taken(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// It asks less of a manifest than a host does, so that a plugin which is left out can be replaced and removed.
InstalledPlugin identify(const std::string& folder) try {
  const TomlTable manifest = TomlTable::parse(read_file(host::child_of(folder, "plugin.toml")), {});
  manifest.require("id", {});
  return {folder, manifest.text("id"), manifest.text("version")};
} catch (const Failure&) {
  return {folder, std::string(file_name(folder)), "(unreadable)"};
}

std::vector<InstalledPlugin> copies_of(const std::string& id) {
  std::vector<InstalledPlugin> copies = installed_plugins();
  std::erase_if(copies, [&](const InstalledPlugin& each) { return each.id != id; });
  return copies;
}

void write_package(const Package& package, const std::string& folder) {
  for (const auto& [name, file] : package.files) {
    if (cancel_on_interrupt().stop_requested()) throw Failure({Status::cancelled, "cancelled"});
    const std::string path = host::child_of(folder, name);
    make_folder(std::string(host::parent_of(path)));
    write_file(path, file.bytes);
    if (std::error_code ignored; file.executable) {
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add, ignored);
    }
  }
}

}  // namespace

std::vector<InstalledPlugin> installed_plugins() {
  const std::string folder = users_folder();
  const auto entries = native_file_system()->list(folder);
  if (entries.status() == Status::not_found) return {};
  if (!entries) throw Failure(failed(entries.error().message, {folder}));
  std::vector<InstalledPlugin> plugins;
  for (const FolderEntry& entry : *entries) {
    const std::string path = host::child_of(folder, entry.name);
    if (is_taken(host::child_of(path, "plugin.toml"))) plugins.push_back(identify(path));
  }
  std::sort(plugins.begin(), plugins.end(), [](const auto& a, const auto& b) { return a.folder < b.folder; });
  return plugins;
}

PluginFolderChange::PluginFolderChange()
    : folder_(users_folder()), lock_(make_folder(folder_)), workroom_(host::child_of(folder_, ".wayside-work")) {
  std::error_code error;
  fs::remove_all(workroom_, error);
  if (error) throw Failure(failed("cannot clear this folder away: " + error.message(), {workroom_}));
  make_folder(workroom_);
}

PluginFolderChange::~PluginFolderChange() {
  std::error_code ignored;
  fs::remove_all(workroom_, ignored);
}

std::string PluginFolderChange::folder_for(const std::string& id) const { return host::child_of(folder_, id); }

std::vector<InstalledPlugin> PluginFolderChange::install(const Package& package, const std::string& source) {
  const std::string target = folder_for(package.plugin.id);
  std::vector<InstalledPlugin> old = copies_of(package.plugin.id);
  const bool in_place = std::any_of(old.begin(), old.end(), [&](const auto& each) { return each.folder == target; });
  if (std::error_code ignored; !in_place && is_taken(target) && !fs::is_empty(target, ignored)) {
    throw Failure(
        failed("'" + package.plugin.id + "' belongs here, and this is something else; move it away", {target}));
  }

  const std::string fresh = host::child_of(workroom_, "new");
  write_package(package, fresh);
  if (const auto usable = check_library_in(fresh, package); !usable) {
    throw Failure(failed("its library '" + package.library + "' " + usable.error().message, {source}));
  }

  // The old version steps aside to a name under which hosts still find it.
  std::string aside = target + "~";
  while (is_taken(aside)) aside += '~';
  if (in_place) move_folder(target, aside);
  try {
    move_folder(fresh, target);
  } catch (const Failure&) {
    if (std::error_code ignored; in_place) fs::rename(aside, target, ignored);
    throw;
  }
  for (const InstalledPlugin& each : old) discard(each.folder == target ? aside : each.folder);
  return old;
}

std::vector<InstalledPlugin> PluginFolderChange::remove(const std::string& id) {
  std::vector<InstalledPlugin> old = copies_of(id);
  for (const InstalledPlugin& each : old) discard(each.folder);
  return old;
}

void PluginFolderChange::discard(const std::string& folder) {
  move_folder(folder, host::concat(workroom_, "/old-", ++discarded_));
}

}  // namespace wayside::cli
