#include "files/resolver.hpp"

#include "files/path.hpp"

namespace wayside::host {

namespace {
// PATH_MAX on Linux. It also bounds the recursion through parents.
constexpr std::size_t longest_path = 4096;
}  // namespace

Resolver::Resolver(std::shared_ptr<FileSystem> files, const std::string& root)
    : files_(std::move(files)), root_(root.empty() ? root : files_->real_path(root)) {}

std::shared_ptr<const Lookup> Resolver::find(const std::string& path) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = found_.find(path); known != found_.end()) return known->second;
  }
  auto lookup = std::make_shared<const Lookup>(search(path));
  if (lookup->type == FileType::missing) return lookup;
  const std::scoped_lock lock(mutex_);
  return found_.emplace(lookup->asked, lookup).first->second;
}

Lookup Resolver::search(const std::string& path) {
  // The operating system would end the path at a zero byte, and so open another file.
  if (path.size() > longest_path || path.find('\0') != std::string::npos) return {path};
  const auto found = [&](std::string stored, FileType type) {
    const bool outside = !root_.empty() && !is_within(files_->real_path(stored), root_);
    return Lookup{path, std::move(stored), type, {}, outside};
  };
  if (const FileType type = files_->status(path).type; type != FileType::missing) return found(path, type);
  if (path == "/") return {path};

  const auto parent = find(std::string(parent_of(path)));
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  if (parent->type == FileType::file) {
    std::string inside = parent->inside.empty() ? std::string(name) : child_of(parent->inside, name);
    return {path, parent->path, FileType::file, std::move(inside), parent->outside_root};
  }
  if (parent->type == FileType::folder) {
    if (parent->path != parent->asked) {
      std::string exact = child_of(parent->path, name);
      if (const FileType type = files_->status(exact).type; type != FileType::missing) return found(exact, type);
    }
    if (std::string other = match_ignoring_case(parent->path, name); !other.empty()) {
      if (const FileType type = files_->status(other).type; type != FileType::missing) return found(other, type);
    }
  }
  return {.asked = path, .outside_root = parent->outside_root};
}

std::string Resolver::match_ignoring_case(const std::string& folder, std::string_view name) {
  const FileStatus status = files_->status(folder);
  std::shared_ptr<const Names> names;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = folders_.find(folder); known != folders_.end()) names = known->second;
  }
  if (!names || names->status != status) {
    auto fresh = std::make_shared<Names>(Names{status, {}});
    auto entries = files_->list(folder);
    if (!entries) return {};
    for (FolderEntry& entry : *entries) {
      if (entry.type == FileType::missing) continue;
      // Of several that match, the first in byte order counts, whatever order the folder lists them in.
      std::string& chosen = fresh->by_folded[fold_case(entry.name)];
      if (chosen.empty() || entry.name < chosen) chosen = std::move(entry.name);
    }
    const std::scoped_lock lock(mutex_);
    names = folders_[folder] = std::move(fresh);
  }
  const auto match = names->by_folded.find(fold_case(name));
  return match != names->by_folded.end() ? child_of(folder, match->second) : std::string();
}

void Resolver::forget() {
  const std::scoped_lock lock(mutex_);
  found_.clear();
  folders_.clear();
}

bool Resolver::is_current(const Dependency& dependency) {
  const Lookup& before = *dependency.lookup;
  return *find(before.asked) == before &&
         (dependency.contents.type == FileType::missing || files_->status(before.path) == dependency.contents);
}

}  // namespace wayside::host
