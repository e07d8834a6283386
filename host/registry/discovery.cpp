#include "registry/discovery.hpp"

#include <set>

#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "registry/manifest.hpp"
#include "registry/settings_file.hpp"

namespace wayside::host {

namespace {

class Discovery {
 public:
  /// Unless `reading`, it only finds manifests.
  Discovery(std::vector<Diagnostic>& problems, bool reading) : problems_(problems), reading_(reading) {}

  void add_linked(const LinkedPlugin& linked) {
    ++searches_;
    if (linked.entry == nullptr) {
      problems_.push_back({Severity::error, "a linked-in plugin has no entry point, and is left out"});
      return;
    }
    add(linked.manifest, {}, linked.entry);
  }

  /// Looks for a manifest in the folder and in each folder directly under it.
  void search(const std::string& named, bool must_exist) {
    ++searches_;
    const std::string folder = absolute_path(working_folder_, named);
    if (!searched_.insert(files_->real_path(folder)).second) return;
    auto entries = files_->list(folder);
    if (!entries) {
      if (must_exist || files_->status(folder).type != FileType::missing) {
        problems_.push_back(
            {Severity::warning, "no plugins are taken from here: " + entries.error().message, {folder}});
      }
      return;
    }
    std::sort(entries->begin(), entries->end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    read(child_of(folder, "plugin.toml"));
    for (const FolderEntry& entry : *entries) {
      if (entry.type == FileType::folder) read(concat(folder, "/", entry.name, "/plugin.toml"));
    }
  }

  Discovered result() && {
    std::vector<FoundPlugin> list;
    list.reserve(found_.size());
    for (auto& [id, first] : found_) list.push_back(std::move(first.plugin));
    return {std::move(list), std::move(manifests_)};
  }

 private:
  struct First {
    FoundPlugin plugin;
    int search = 0;
  };

  void read(std::string path) {
    FileStatus status;
    if (!reading_) {
      status = files_->status(path);
    } else if (const auto text = read_settings_file(path, &status)) {
      add(*text, path, nullptr);
    } else if (text.status() != Status::not_found) {
      leave_out(text.error());
      status = files_->status(path);
    }
    if (status.type != FileType::missing) manifests_.emplace_back(std::move(path), status);
  }

  void leave_out(const Error& error) {
    problems_.push_back({Severity::error, error.message + " (the plugin is left out)", error.location});
  }

  void add(std::string_view manifest, const std::string& path, wayside_entry entry) {
    auto info = parse_manifest(manifest, path, problems_);
    if (!info) return leave_out(info.error());
    const auto [at, added] = found_.try_emplace(info->id);
    if (added) {
      at->second = {{*std::move(info), entry}, searches_};
      return;
    }
    // Shadowing from an earlier folder is how a plugin is replaced. Within one folder it is a mistake.
    const std::string& first = at->second.plugin.info.manifest;
    problems_.push_back({at->second.search == searches_ ? Severity::warning : Severity::note,
                         concat("the id '", info->id, "' is taken by ", first.empty() ? "a linked-in plugin" : first,
                                ", so this plugin is not used"),
                         {path}});
  }

  std::vector<Diagnostic>& problems_;
  bool reading_;
  Manifests manifests_;
  std::shared_ptr<FileSystem> files_ = native_file_system();
  std::string working_folder_ = files_->working_folder();
  std::set<std::string> searched_;
  std::map<std::string, First> found_;
  int searches_ = 0;
};

void search_users(Discovery& discovery, std::vector<Diagnostic>& problems) {
  for (const std::string& folder : platform::search_path("WAYSIDE_PLUGIN_PATH")) {
    // A relative entry would run the code of whichever add-on the user happens to stand in.
    if (is_absolute(folder)) {
      discovery.search(folder, true);
    } else {
      problems.push_back(
          {Severity::warning, concat("'", folder, "' in WAYSIDE_PLUGIN_PATH is ignored; give an absolute path")});
    }
  }
  if (const std::string folder = platform::user_plugin_folder(); !folder.empty()) discovery.search(folder, false);
}

void search_all(Discovery& discovery, const HostOptions& options, const Configuration& configuration,
                std::vector<Diagnostic>& problems) {
  for (const std::string& folder : options.plugin_folders) discovery.search(folder, true);
  for (const std::string& folder : configuration.plugin_folders) discovery.search(folder, true);
  if (options.user_plugins) search_users(discovery, problems);
  if (options.bundled_plugins) {
    for (const std::string& folder : platform::installed_library_folders())
      discovery.search(folder + "/wayside/plugins", false);
  }
}

}  // namespace

Discovered discover(const HostOptions& options, const Configuration& configuration, std::vector<Diagnostic>& problems) {
  Discovery discovery(problems, true);
  for (const LinkedPlugin& linked : options.linked_plugins) discovery.add_linked(linked);
  search_all(discovery, options, configuration, problems);
  return std::move(discovery).result();
}

Manifests find_manifests(const HostOptions& options, const Configuration& configuration) {
  std::vector<Diagnostic> ignored;
  Discovery discovery(ignored, false);
  search_all(discovery, options, configuration, ignored);
  return std::move(discovery).result().manifests;
}

}  // namespace wayside::host
