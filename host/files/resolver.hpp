// From a path as content spells it to the file that it means.
#pragma once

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
  friend bool operator==(const Lookup&, const Lookup&) = default;
};

/// Something about the files that a result relies on.
struct Dependency {
  std::shared_ptr<const Lookup> lookup;
  FileStatus contents;  ///< As it was when read or listed. Missing if only the lookup mattered.
  friend bool operator==(const Dependency&, const Dependency&) = default;
};

/// What is found is remembered until `forget`. What is missing is looked for again each time.
class Resolver {
 public:
  /// `root` is absolute, or empty for none.
  Resolver(std::shared_ptr<FileSystem> files, const std::string& root);

  [[nodiscard]] FileSystem& files() const { return *files_; }
  [[nodiscard]] const std::string& root() const { return root_; }

  /// Takes what absolute_path gives. Each name is matched exactly, or else ignoring case.
  std::shared_ptr<const Lookup> find(const std::string& path);
  void forget();
  /// Looks at the files again. Call `forget` first.
  bool is_current(const Dependency& dependency);

 private:
  struct Names {
    FileStatus status;
    std::unordered_map<std::string, std::string> by_folded;
  };

  Lookup search(const std::string& path);
  std::string match_ignoring_case(const std::string& folder, std::string_view name);

  std::shared_ptr<FileSystem> files_;
  std::string root_;
  std::mutex mutex_;
  std::unordered_map<std::string_view, std::shared_ptr<const Lookup>> found_;  // Each key lies in its value.
  std::unordered_map<std::string, std::shared_ptr<const Names>> folders_;
};

}  // namespace wayside::host
