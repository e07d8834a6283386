// From a path as content spells it to the file that it means.
#pragma once

#include <array>
#include <deque>
#include <mutex>
#include <unordered_map>

#include <wayside/host/file_system.hpp>

namespace wayside::host {

struct Lookup {
  std::string asked;
  std::string path;  ///< As stored. Empty if missing.
  FileType type = FileType::missing;
  std::string inside;         ///< If `path` is a file on the way to `asked`: the rest, which it may hold as an archive.
  bool outside_root = false;  ///< Then it says nothing about whether there is such a file.

  [[nodiscard]] const std::string& name() const { return path.empty() ? asked : path; }
  /// The memory that it takes, if it is of a path that is no file or folder. Content can name any number of those.
  [[nodiscard]] std::size_t unbounded_bytes() const {
    return type == FileType::missing || !inside.empty() ? 2 * sizeof(Lookup) + 2 * asked.size() : 0;
  }
  friend bool operator==(const Lookup&, const Lookup&) = default;
};

/// Something about the files that a result relies on.
struct Dependency {
  std::shared_ptr<const Lookup> lookup;
  FileStatus contents;  ///< As it was when read, or as status_of_listing gave. Missing if only the lookup mattered.
  friend bool operator==(const Dependency&, const Dependency&) = default;
};

/// Depends on the names alone, so that replacing a file in a folder does not outdate a listing of it.
/// A folder that cannot be listed has a status too.
FileStatus status_of_listing(const Result<std::vector<FolderEntry>>& entries);

/// What is found is remembered until `poll`. What is missing is looked for again each time.
class Resolver {
 public:
  using Known = std::unordered_map<std::string_view, Dependency>;  // Each key lies in its value.

  /// `root` is absolute, or empty for none.
  Resolver(std::shared_ptr<FileSystem> files, const std::string& root);

  [[nodiscard]] FileSystem& files() const { return *files_; }
  [[nodiscard]] const std::string& root() const { return root_; }

  /// Takes what absolute_path gives. Each name is matched exactly, or else as fold_name has it.
  std::shared_ptr<const Lookup> find(std::string_view path);
  /// Has `poll` look at this too. What `find` gave is watched already, but not its contents.
  void watch(const Dependency& dependency);

  /// Past this many bytes of missing paths, `poll` no longer looks for the oldest. Cached results keep their own.
  void set_budget(std::uint64_t bytes);
  /// Gives what it knew.
  Known forget();
  /// Forgets, and gives the watched paths that are no longer as they were.
  std::vector<std::string> poll();
  /// Looks at the files again. Call `poll` first.
  bool is_current(const Dependency& dependency);

 private:
  class Names;
  struct Folder {
    unsigned searches = 0;
    std::shared_ptr<const Names> names;
  };

  Dependency& remember(const Dependency& dependency);
  Lookup search(std::string_view path);
  FolderEntry search_folder(const std::string& folder, std::string_view name);

  std::shared_ptr<FileSystem> files_;
  std::string root_;
  std::array<std::string, 2> root_shares_;  // Folded: where the root is said to lie, and where it really does.
  std::mutex mutex_;
  Known known_;
  std::unordered_map<std::string, Folder> folders_;
  std::deque<std::shared_ptr<const Lookup>> missed_;  // Those of `known_` that count against the budget, oldest first.
  std::uint64_t missed_bytes_ = 0;
  std::uint64_t budget_ = UINT64_MAX;
};

}  // namespace wayside::host
