#include "sharing/user_plugins.hpp"

#include <wayside/notation/toml.hpp>

#include "cli/terminal.hpp"
#include "platform/file_operations.hpp"
#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "whole_files.hpp"

namespace wayside::cli {

namespace {

std::string users_folder() {
  const std::string folder = platform::user_plugin_folder();
  if (!folder.empty()) return host::normal_path(folder);
  throw Failure(failed(
      host::concat("you have no plugin folder; set ", platform::plugin_folder_variables, " to an absolute path")));
}

void move_folder(const std::string& from, const std::string& to) {
  const Result<void> moved = platform::move_folder(from, to);
  if (!moved) throw Failure(failed("cannot move this folder: " + moved.error().message, {from}));
}

/// A link that leads nowhere takes a name too.
bool is_taken(const std::string& path) {
  return native_file_system()->status(path).type != FileType::missing || platform::is_link(path);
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
    if (file.executable) platform::make_executable(path);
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
  const Result<void> cleared = platform::remove_all(workroom_);
  if (!cleared) throw Failure(failed("cannot clear this folder away: " + cleared.error().message, {workroom_}));
  make_folder(workroom_);
}

PluginFolderChange::~PluginFolderChange() { (void)platform::remove_all(workroom_); }

std::string PluginFolderChange::folder_for(const std::string& id) const { return host::child_of(folder_, id); }

std::vector<InstalledPlugin> PluginFolderChange::install(const Package& package, const std::string& source) {
  const std::string target = folder_for(package.plugin.id);
  std::vector<InstalledPlugin> old = copies_of(package.plugin.id);
  const bool in_place = std::any_of(old.begin(), old.end(), [&](const auto& each) { return each.folder == target; });
  if (!in_place && is_taken(target) && !is_empty_folder(target)) {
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
    if (in_place) (void)platform::move_folder(aside, target);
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
