#include "files/resolver.hpp"

#include <algorithm>
#include <utility>

#include <wayside/notation/names.hpp>

#include "platform/path.hpp"
#include "platform/system.hpp"

namespace wayside::host {

namespace {

// PATH_MAX on Linux. It also bounds the recursion through parents.
constexpr std::size_t longest_path = 4096;
// Listing a folder of a few hundred files costs about as much as asking for this many one by one.
constexpr unsigned searches_before_listing = 12;

}  // namespace

/// One folder's listing.
class Resolver::Names {
 public:
  Names(FileStatus status, std::vector<FolderEntry> entries) : status_(status) {
    for (FolderEntry& entry : entries) {
      if (entry.type != FileType::missing) by_folded_[fold_name(entry.name)].push_back(std::move(entry));
    }
  }

  [[nodiscard]] const FileStatus& status() const { return status_; }

  /// The exact name, or else the first in byte order of those that fold alike.
  [[nodiscard]] const FolderEntry* find(std::string_view name) const {
    const auto alike = by_folded_.find(fold_name(name));
    if (alike == by_folded_.end()) return nullptr;
    const auto rank = [&](const FolderEntry& entry) {
      return std::pair(entry.name != name, std::string_view(entry.name));
    };
    return &*std::min_element(alike->second.begin(), alike->second.end(),
                              [&](const FolderEntry& a, const FolderEntry& b) { return rank(a) < rank(b); });
  }

 private:
  FileStatus status_;
  std::unordered_map<std::string, std::vector<FolderEntry>> by_folded_;
};

FileStatus status_of_listing(const Result<std::vector<FolderEntry>>& entries) {
  if (!entries) return {FileType::other};
  FileStatus status{FileType::folder, entries->size()};
  for (const FolderEntry& entry : *entries) {
    status.version += std::hash<std::string>()(entry.name) * (2 * static_cast<std::uint64_t>(entry.type) + 1);
  }
  return status;
}

Resolver::Resolver(std::shared_ptr<FileSystem> files, const std::string& root)
    : files_(std::move(files)),
      root_(root.empty() ? root : files_->real_path(root)),
      root_shares_{fold_name(root_of(root)), fold_name(root_of(root_))} {
  // A root that cannot be followed must not turn into none.
  if (root_.empty()) root_ = root;
}

std::shared_ptr<const Lookup> Resolver::find(std::string_view path) {
  {
    const std::scoped_lock lock(mutex_);
    const auto known = known_.find(path);
    if (known != known_.end() && known->second.lookup->type != FileType::missing) return known->second.lookup;
  }
  auto lookup = std::make_shared<const Lookup>(search(path));
  const std::scoped_lock lock(mutex_);
  // A path that was missing stays so here, so that `poll` tells of its appearing.
  const auto& first = remember({lookup}).lookup;
  return first == lookup || *first == *lookup ? first : lookup;
}

/// The lock must be held. Gives what is known of that path, which may be older.
Dependency& Resolver::remember(const Dependency& dependency) {
  const auto [known, added] = known_.try_emplace(dependency.lookup->asked, dependency);
  if (!added || dependency.lookup->unbounded_bytes() == 0) return known->second;
  for (; missed_bytes_ > budget_; missed_.pop_front()) {
    missed_bytes_ -= missed_.front()->unbounded_bytes();
    known_.erase(missed_.front()->asked);
  }
  missed_bytes_ += missed_.emplace_back(dependency.lookup)->unbounded_bytes();
  return known->second;
}

Lookup Resolver::search(std::string_view path) {
  Lookup lookup{std::string(path)};
  // The operating system would end the path at a zero byte, and so open another file.
  if (path.size() > longest_path || path.find('\0') != std::string::npos) return lookup;
  // Merely looking at another machine's share would hand it the user's name and credentials.
  if (const std::string_view share = root_of(path); share.starts_with("//") && !root_.empty()) {
    lookup.outside_root = std::find(root_shares_.begin(), root_shares_.end(), fold_name(share)) == root_shares_.end();
    if (lookup.outside_root) return lookup;
  }
  const auto parent = path == root_of(path) ? std::make_shared<const Lookup>() : find(parent_of(path));
  const std::string_view name = path.substr(path.rfind('/') + 1);
  lookup.outside_root = parent->outside_root;

  if (parent->type == FileType::file) {
    lookup.path = parent->path;
    lookup.type = FileType::file;
    lookup.inside = parent->inside.empty() ? std::string(name) : child_of(parent->inside, name);
    return lookup;
  }
  // An embedder's file system may have files without having their folders.
  FolderEntry found = parent->type == FileType::folder ? search_folder(parent->path, name)
                                                       : FolderEntry{lookup.asked, files_->status(lookup.asked).type};
  if (found.type == FileType::missing) return lookup;
  lookup.path = std::move(found.name);
  lookup.type = found.type;
  lookup.outside_root = !root_.empty() && !is_within(files_->real_path(lookup.path), root_);
  return lookup;
}

/// Gives the whole path as the entry's name.
FolderEntry Resolver::search_folder(const std::string& folder, std::string_view name) {
  Folder known;
  {
    const std::scoped_lock lock(mutex_);
    Folder& entry = folders_[folder];
    ++entry.searches;
    known = entry;
  }
  const auto listed = [&]() -> FolderEntry {
    const FolderEntry* entry = known.names ? known.names->find(name) : nullptr;
    return entry != nullptr ? FolderEntry{child_of(folder, entry->name), entry->type}
                            : FolderEntry{{}, FileType::missing};
  };
  if (FolderEntry entry = listed(); entry.type != FileType::missing) return entry;

  const auto exact = [&] { return FolderEntry{child_of(folder, name), files_->status(child_of(folder, name)).type}; };
  // Windows answers to a name in any case, so only a listing tells how it is spelt.
  const bool lists_first = !known.names && (platform::is_windows || known.searches == searches_before_listing);
  if (!lists_first) {
    if (FolderEntry entry = exact(); entry.type != FileType::missing) return entry;
  }
  if (const FileStatus status = files_->status(folder); !known.names || known.names->status() != status) {
    auto entries = files_->list(folder);
    if (!entries) return exact();
    known.names = std::make_shared<const Names>(status, *std::move(entries));
    const std::scoped_lock lock(mutex_);
    folders_[folder].names = known.names;
  }
  // No listing has the short names of Windows, such as PROGRA~1.
  const FolderEntry entry = listed();
  return entry.type == FileType::missing && lists_first && platform::is_windows ? exact() : entry;
}

void Resolver::watch(const Dependency& dependency) {
  const std::scoped_lock lock(mutex_);
  Dependency& known = remember(dependency);
  // The oldest contents are kept: some result may have been made from them.
  if (known.contents.type == FileType::missing) known.contents = dependency.contents;
}

void Resolver::set_budget(std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  budget_ = bytes;
}

Resolver::Known Resolver::forget() {
  const std::scoped_lock lock(mutex_);
  folders_.clear();
  missed_.clear();
  missed_bytes_ = 0;
  return std::exchange(known_, {});
}

std::vector<std::string> Resolver::poll() {
  std::vector<std::string> changed;
  for (const auto& [asked, dependency] : forget()) {
    if (is_current(dependency)) {
      watch(dependency);
    } else {
      changed.push_back(dependency.lookup->name());
    }
  }
  return changed;
}

bool Resolver::is_current(const Dependency& dependency) {
  const Lookup& before = *dependency.lookup;
  if (*find(before.asked) != before) return false;
  if (dependency.contents.type == FileType::missing) return true;
  if (dependency.contents.type == FileType::file) return files_->status(before.path) == dependency.contents;
  return status_of_listing(files_->list(before.path)) == dependency.contents;
}

}  // namespace wayside::host
