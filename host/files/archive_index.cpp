#include "files/archive_index.hpp"

#include <wayside/notation/names.hpp>

#include "platform/path.hpp"

namespace wayside::host {

namespace {

/// As many of the first names of `path` as `folded` has. Folding may change the length of a name.
std::string_view as_deep_as(std::string_view path, std::string_view folded) {
  std::size_t end = 0;
  for (auto names = std::count(folded.begin(), folded.end(), '/'); names > 0; --names) end = path.find('/', end + 1);
  return path.substr(0, end);
}

}  // namespace

ArchiveIndex::ArchiveIndex(const Listing& listing) {
  by_folded_["/"] = {"/"};
  const auto entries = listing.entries();
  for (std::size_t number = 0; number < entries.size(); ++number) {
    // Made absolute, a name cannot climb out of its archive.
    const std::string path = absolute_path("/", entries[number].name);
    if (path == "/") continue;
    by_folded_[fold_name(path)] = {path, entries[number].is_folder ? FileType::folder : FileType::file, number};
  }
}

std::optional<ArchiveIndex::Item> ArchiveIndex::find(std::string_view path) const {
  const std::string folded = fold_name(path);
  if (const auto listed = by_folded_.find(folded); listed != by_folded_.end()) return listed->second;
  const auto under = by_folded_.lower_bound(folded + '/');
  if (under == by_folded_.end() || !is_within(under->first, folded)) return std::nullopt;
  return Item{std::string(as_deep_as(under->second.path, folded))};
}

std::vector<FolderEntry> ArchiveIndex::list(std::string_view folder) const {
  const std::string prefix = child_of(fold_name(folder), "");
  std::vector<FolderEntry> entries;
  for (auto at = by_folded_.upper_bound(prefix); at != by_folded_.end() && at->first.starts_with(prefix);) {
    const std::size_t slash = at->first.find('/', prefix.size());
    const std::string_view spelt = as_deep_as(at->second.path, prefix);
    std::string name(spelt.substr(spelt.rfind('/') + 1));
    if (slash == std::string::npos) {
      entries.push_back({std::move(name), (at++)->second.type});
      continue;
    }
    const std::string implied = at->first.substr(0, slash);
    if (!by_folded_.contains(implied)) entries.push_back({std::move(name), FileType::folder});
    at = by_folded_.lower_bound(implied + static_cast<char>('/' + 1));
  }
  return entries;
}

}  // namespace wayside::host
