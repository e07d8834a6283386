#include "sharing/package.hpp"

#include <wayside/host/file_system.hpp>
#include <wayside/host/scripts.hpp>
#include <wayside/host/sharing.hpp>
#include <wayside/notation/names.hpp>
#include <wayside/notation/toml.hpp>

#include "platform/file_operations.hpp"
#include "platform/library.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "sharing/contents.hpp"
#include "sharing/zip.hpp"
#include "whole_files.hpp"

namespace wayside::cli {

namespace {

/// A package with no files yet. Its id names a folder and its library lies in that, whatever folder it came from.
Package start_package(std::string_view manifest, const std::string& path, std::vector<Diagnostic>& warnings) {
  Package package{*read_manifest(manifest, path, warnings)};
  const TomlTable top = TomlTable::parse(manifest, path);
  const std::string& id = package.plugin.id;
  if (id.starts_with('.') || id.ends_with('.')) {
    top.reject("id", "a package's 'id' names its folder, so it cannot start or end with '.'");
  }
  if (host::is_reserved_on_windows(id) || fold_name(id) == "plugin.toml") {
    top.reject("id", "a package's 'id' names its folder, so it cannot be '" + id + "'");
  }
  if (package.plugin.capabilities.empty()) return package;  // It only declares types.
  const Result<std::string> library = plain_name(top.text("library"));
  if (!library || library->empty()) {
    const std::string problem = library ? "names no file" : library.error().message;
    top.reject("library", "'library' " + problem + "; in a package it names one of the plugin's files");
  }
  package.library = *library;
  return package;
}

/// A package may hold a build for each system.
void choose_library(Package& package) {
  package.library =
      platform::choose_library(package.library, [&](const auto& name) { return package.files.contains(name); });
}

bool lacks_library(const Package& package) {
  return !package.library.empty() && !package.files.contains(package.library);
}

[[noreturn]] void refuse_several(const Texts& folders, const std::string& place) {
  throw Failure(failed(host::concat("it holds ", folders.size(), " plugins, such as '", folders[0], "' and '",
                                    folders[1], "', and a package is of one"),
                       {place}));
}

std::string plugin_folder_at(const std::string& folder) {
  const auto files = native_file_system();
  const auto is_plugin = [&](const std::string& path) {
    return files->status(host::child_of(path, "plugin.toml")).type != FileType::missing;
  };
  if (is_plugin(folder)) return folder;
  const auto entries = files->list(folder);
  if (!entries) throw Failure(failed(entries.error().message, {folder}));
  Texts plugins;
  for (const FolderEntry& entry : *entries) {
    if (is_plugin(host::child_of(folder, entry.name))) plugins.push_back(entry.name);
  }
  std::sort(plugins.begin(), plugins.end());
  if (plugins.empty())
    throw Failure(failed("there is no plugin.toml here, or in a folder directly under it", {folder}));
  if (plugins.size() > 1) refuse_several(plugins, folder);
  return host::child_of(folder, plugins.front());
}

/// A link is packed as a copy of its file, but only from within the folder, so that nothing private goes along unseen.
void check_packable(const std::string& path, const FolderEntry& entry, const std::string& folder) {
  const auto files = native_file_system();
  if (platform::is_link(path) &&
      (entry.type != FileType::file || !host::is_within(files->real_path(path), files->real_path(folder)))) {
    throw Failure(failed("this link leads to no file in the plugin's folder; put a copy in its place", {path}));
  }
  if (entry.type != FileType::file && entry.type != FileType::folder) {
    throw Failure(failed("it is not a regular file", {path}));
  }
  if (entry.name.find('\\') != std::string::npos) {
    throw Failure(failed("in a package a backslash separates folders; give this another name", {path}));
  }
}

/// Lists in `package` the files of its folder `own`, without their bytes.
void gather_files(Package& package, const std::string& own, const std::string& output,
                  std::vector<Diagnostic>& warnings) {
  const auto files = native_file_system();
  Contents contents(own);
  for (Texts waiting{""}; !waiting.empty();) {
    const std::string prefix = std::move(waiting.back());
    waiting.pop_back();
    const std::string folder = host::absolute_path(own, prefix);
    const auto entries = files->list(folder);
    if (!entries) throw Failure(failed(entries.error().message, {folder}));
    for (const FolderEntry& entry : *entries) {
      const std::string name = prefix + entry.name;
      const std::string path = host::child_of(own, name);
      if (is_litter(name) || platform::is_same_file(path, output)) continue;
      if (entry.name.starts_with('.')) {
        warnings.push_back({Severity::warning, "it is hidden, so it is not packed", {path}});
        continue;
      }
      check_packable(path, entry, own);
      const bool is_folder = entry.type == FileType::folder;
      if (is_folder) waiting.push_back(name + "/");
      // As `install` will see it.
      if (contents.add(host::child_of(package.plugin.id, name), is_folder, is_folder ? 0 : files->status(path).size)) {
        package.files[name].executable = platform::is_executable(path);
      }
    }
  }
}

/// The start of the names in the plugin's folder, which is the one with the shallowest manifest.
std::string plugin_prefix(const PackedFiles& files, const std::string& path) {
  std::map<std::ptrdiff_t, Texts> by_depth;
  std::string advice;
  for (const auto& [name, file] : files) {
    if (has_extension(name, "zip")) advice = "; if '" + name + "' in it is the package, unpack that and install it";
    if (file_name(name) == "plugin.toml") {
      by_depth[std::count(name.begin(), name.end(), '/')].emplace_back(folder_of(name));
    }
  }
  if (by_depth.empty()) throw Failure(failed("it holds no plugin.toml, so it is no plugin" + advice, {path}));
  const Texts& shallowest = by_depth.begin()->second;
  if (shallowest.size() > 1) refuse_several(shallowest, path);
  return shallowest.front();
}

}  // namespace

Result<void> check_library_in(const std::string& folder, const Package& package) {
  if (package.library.empty() || is_script(package.plugin)) return {};
  return platform::check_library(host::child_of(folder, package.library));
}

Package package_from_folder(const std::string& folder, const std::string& output, std::vector<Diagnostic>& warnings) {
  const std::string own = plugin_folder_at(folder);
  const std::string manifest = host::child_of(own, "plugin.toml");
  Package package = start_package(read_file(manifest), manifest, warnings);
  const Error unbuilt = failed(host::concat("its library '", package.library, "' is not among its files; build the ",
                                            "plugin, and pack a folder such as build/plugins/", package.plugin.id),
                               {own});
  if (!package.library.empty() && native_file_system()->status(package.plugin.library).type != FileType::file)
    throw Failure(unbuilt);

  gather_files(package, own, output, warnings);
  choose_library(package);
  if (lacks_library(package)) throw Failure(unbuilt);
  for (auto& [name, file] : package.files) file.bytes = read_file(host::child_of(own, name));
  return package;
}

Package package_from_zip(const std::string& path, std::vector<Diagnostic>& warnings) {
  if (native_file_system()->status(path).type == FileType::folder) {
    throw Failure(failed("this is a folder; make a package of it with 'wayside pack'", {path}));
  }
  PackedFiles files = unzip(read_file(path), path);
  const std::string prefix = plugin_prefix(files, path);
  const std::string manifest = prefix + "plugin.toml";
  Package package = start_package(files.at(manifest).bytes, host::child_of(path, manifest), warnings);
  Texts outside;
  for (auto& [name, file] : files) {
    if (name.starts_with(prefix)) {
      package.files[name.substr(prefix.size())] = std::move(file);
    } else {
      outside.push_back(name);
    }
  }
  choose_library(package);
  if (lacks_library(package)) {
    throw Failure(failed(host::concat("it lacks its library '", package.library,
                                      "', so it holds the plugin's source, or a build for another system"),
                         {path}));
  }
  if (!outside.empty()) {
    const std::string others = outside.size() > 1 ? host::concat(" and ", outside.size() - 1, " more") : "";
    warnings.push_back({Severity::warning,
                        host::concat("what lies outside '", prefix, "' is not installed: '", outside[0], "'", others),
                        {path}});
  }
  return package;
}

}  // namespace wayside::cli
