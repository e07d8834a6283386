#include "registry/discovery.hpp"

#include <set>

#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "registry/later.hpp"
#include "registry/manifest.hpp"
#include "registry/misplaced.hpp"
#include "registry/python.hpp"
#include "registry/settings_file.hpp"
#include "registry/sharing.hpp"
#include "registry/versions.hpp"

namespace wayside::host {

namespace {

/// The id in a manifest that has a mistake, or else its folder's name.
std::string likely_id(std::string_view manifest, const std::string& path) try {
  return TomlTable::parse(manifest, path).text("id");
} catch (const Failure&) {
  return std::string(file_name(parent_of(path)));
}

bool is_disabled(const std::string& id, const Configuration& configuration) {
  const auto settings = configuration.plugins.find(id);
  return settings != configuration.plugins.end() && !settings->second.enabled;
}

class Discovery {
 public:
  /// Unless `reading`, it only finds manifests.
  Discovery(const HostOptions& options, std::vector<Diagnostic>& problems, bool reading)
      : options_(options), problems_(problems), reading_(reading) {}

  void add_linked(const LinkedPlugin& linked, std::shared_ptr<void> instance) {
    ++searches_;
    if (linked.entry == nullptr) {
      problems_.push_back({Severity::error, "a linked-in plugin has no entry point, and is left out"});
      return;
    }
    add(linked.manifest, {}, {.entry = linked.entry, .instance = std::move(instance)});
  }

  /// Looks for a manifest in the folder and in each folder directly under it.
  void search(const std::string& named, bool must_exist) {
    ++searches_;
    const std::string folder = absolute_path(working_folder_, named);
    if (!searched_.insert(files_->real_path(folder)).second) return;
    auto entries = files_->list(folder);
    if (!entries) {
      if (must_exist || files_->status(folder).type != FileType::missing) {
        problems_.push_back(unopened_archive(folder).value_or(
            Diagnostic{Severity::warning, "no plugins are taken from here: " + entries.error().message, {folder}}));
      }
      return;
    }
    std::sort(entries->begin(), entries->end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    const bool is_a_plugin = read(child_of(folder, "plugin.toml"));
    for (const FolderEntry& entry : *entries) {
      const std::string path = child_of(folder, entry.name);
      if (entry.type == FileType::folder && read(child_of(path, "plugin.toml"))) continue;
      // What lies in a plugin's own folder is that plugin's business.
      if (is_a_plugin || !reading_) continue;
      for (Diagnostic& each : misplaced_plugins(*files_, path, entry.type)) misplaced_.push_back(std::move(each));
    }
  }

  Discovered result(const Configuration& configuration) && {
    for (Diagnostic& each : misplaced_) {
      // It may lie at the right depth in another folder that was searched.
      const auto is_it = [&](const auto& manifest) { return manifest.first == each.location.file; };
      if (std::none_of(manifests_.begin(), manifests_.end(), is_it)) problems_.push_back(std::move(each));
    }
    leave_out_the_needy(configuration);
    std::vector<FoundPlugin> list;
    list.reserve(found_.size());
    for (auto& [id, rivals] : found_) {
      if (rivals.empty()) continue;
      for (const Rival& other : std::span(rivals).subspan(1)) report_unused(other, rivals.front());
      list.push_back(std::move(rivals.front().plugin));
    }
    return {std::move(list), std::move(manifests_)};
  }

 private:
  /// One of the plugins that have the same id.
  struct Rival {
    FoundPlugin plugin;
    int search = 0;
  };

  /// Gives whether there is such a file.
  bool read(std::string path) {
    // A plugin's own folder may be searched as well as the one that holds it.
    if (!read_.insert(path).second) return files_->status(path).type != FileType::missing;
    FileStatus status;
    if (!reading_) {
      status = files_->status(path);
    } else if (const auto text = read_settings_file(path, &status)) {
      add(*text, path, {});
    } else if (text.status() != Status::not_found) {
      leave_out(text.error());
      status = files_->status(path);
    }
    if (status.type != FileType::missing) manifests_.emplace_back(std::move(path), status);
    return status.type != FileType::missing;
  }

  void leave_out(const Error& error) {
    problems_.push_back({Severity::error, error.message + " (the plugin is left out)", error.location});
  }

  void add(std::string_view manifest, const std::string& path, FoundPlugin plugin) {
    auto info = parse_manifest(manifest, path, problems_);
    if (!info) {
      found_.try_emplace(likely_id(manifest, path));
      return leave_out(info.error());
    }
    std::vector<Rival>& rivals = found_[info->id];
    const auto place = std::find_if(rivals.begin(), rivals.end(), [&](const Rival& other) {
      return other.search == searches_ && is_older(other.plugin.info.version, info->version);
    });
    plugin.info = *std::move(info);
    rivals.insert(place, {std::move(plugin), searches_});
  }

  /// Reports each need that is not met.
  bool meet_needs(PluginInfo& plugin, const Configuration& configuration) {
    const std::size_t before = problems_.size();
    if (is_script(plugin)) {
      if (const auto pythons = find_pythons(options_)) {
        change(plugin.later).pythons = *pythons;
      } else {
        leave_out(failed(concat("'", plugin.id, "' ", pythons.error().message), {plugin.manifest}));
      }
    }
    for (const PluginNeed& need : settings_in(plugin.later).sharing.needs) {
      Provider provider{.is_disabled = is_disabled(need.id, configuration)};
      if (const auto found = found_.find(need.id); found != found_.end()) {
        provider.is_left_out = found->second.empty();
        if (!provider.is_left_out) provider.plugin = &found->second.front().plugin.info;
      }
      const std::string why = why_unmet(need, provider);
      if (!why.empty()) leave_out(failed(concat("'", plugin.id, "' ", why), {plugin.manifest}));
    }
    return problems_.size() == before;
  }

  /// Whoever is left out gives way to the next with its id, and may take others with it.
  void leave_out_the_needy(const Configuration& configuration) {
    for (bool again = true; std::exchange(again, false);) {
      for (auto& [id, rivals] : found_) {
        if (is_disabled(id, configuration)) continue;
        while (!rivals.empty() && !meet_needs(rivals.front().plugin.info, configuration)) {
          rivals.erase(rivals.begin());
          again = true;
        }
      }
    }
  }

  /// Shadowing from an earlier folder is how a plugin is replaced. Within one folder it is a mistake.
  void report_unused(const Rival& loser, const Rival& winner) {
    const PluginInfo& unused = loser.plugin.info;
    const PluginInfo& used = winner.plugin.info;
    const bool same_folder = loser.search == winner.search;
    const bool by_version = same_folder && is_older(unused.version, used.version);
    problems_.push_back(
        {same_folder ? Severity::warning : Severity::note,
         concat("the id '", used.id, "' is taken by ", used.manifest.empty() ? "a linked-in plugin" : used.manifest,
                by_version ? ", which has the higher version " + used.version : "", ", so this plugin is not used"),
         {unused.manifest}});
  }

  const HostOptions& options_;
  std::vector<Diagnostic>& problems_;
  bool reading_;
  Manifests manifests_;
  std::shared_ptr<FileSystem> files_ = native_file_system();
  std::string working_folder_ = files_->working_folder();
  std::set<std::string> searched_;
  std::set<std::string> read_;
  std::map<std::string, std::vector<Rival>> found_;  // By id, with the best first. Empty if all are left out.
  std::vector<Diagnostic> misplaced_;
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
  Discovery discovery(options, problems, true);
  auto instances = settings_in(options.later).linked_instances;
  instances.resize(options.linked_plugins.size());
  for (std::size_t i = 0; i < instances.size(); ++i) discovery.add_linked(options.linked_plugins[i], instances[i]);
  search_all(discovery, options, configuration, problems);
  return std::move(discovery).result(configuration);
}

Manifests find_manifests(const HostOptions& options, const Configuration& configuration) {
  std::vector<Diagnostic> ignored;
  Discovery discovery(options, ignored, false);
  search_all(discovery, options, configuration, ignored);
  return std::move(discovery).result(configuration).manifests;
}

}  // namespace wayside::host
