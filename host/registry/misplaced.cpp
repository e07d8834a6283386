#include "registry/misplaced.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include <wayside/request.hpp>

#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::host {

std::optional<Diagnostic> unopened_archive(const std::string& path) {
  constexpr std::array<std::string_view, 9> extensions{"zip", "7z", "rar", "tar", "gz", "tgz", "xz", "bz2", "zst"};
  const auto fits = [&](std::string_view extension) { return has_extension(path, extension); };
  if (std::none_of(extensions.begin(), extensions.end(), fits)) return std::nullopt;
  return Diagnostic{Severity::warning,
                    concat("no plugin is taken from an unopened archive; ",
                           fits("zip") ? "give it to 'wayside install'" : "unpack it", ", and keep it elsewhere"),
                    {path}};
}

std::vector<Diagnostic> misplaced_plugins(FileSystem& files, const std::string& path, FileType type) {
  constexpr std::size_t most_folders = 32;
  std::vector<Diagnostic> warnings;
  std::deque<std::string> folders;
  const auto meet = [&](std::string entry, FileType entry_type, bool is_near) {
    if (file_name(entry).starts_with('.') || file_name(entry) == "__MACOSX") return;
    if (entry_type == FileType::folder) {
      if (folders.size() < most_folders) folders.push_back(std::move(entry));
    } else if (auto archive = unopened_archive(entry); archive && is_near) {
      warnings.push_back(*std::move(archive));
    }
  };
  meet(path, type, true);
  for (std::size_t next = 0; next < folders.size(); ++next) {
    const std::string& folder = folders[next];
    if (const std::string manifest = child_of(folder, "plugin.toml"); files.status(manifest).type == FileType::file) {
      warnings.push_back({Severity::warning,
                          concat("this plugin is nested too deep to be used; move its folder '", file_name(folder),
                                 "' directly into ", parent_of(path)),
                          {manifest}});
    } else if (auto entries = files.list(folder)) {
      std::sort(entries->begin(), entries->end(), [](const auto& a, const auto& b) { return a.name < b.name; });
      for (const FolderEntry& entry : *entries) meet(child_of(folder, entry.name), entry.type, next == 0);
    }
  }
  return warnings;
}

}  // namespace wayside::host
