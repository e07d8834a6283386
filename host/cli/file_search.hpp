// Finding the files that `check` looks at.
#pragma once

#include "commands.hpp"

namespace wayside::cli {

class FileSearch {
 public:
  FileSearch(Host& host, const Options& options);

  /// A file that the user named is always checked. In a folder or an archive, only what some plugin claims is, which
  /// may be a whole folder, as a train is.
  void add_named(const std::string& path) { add(path, Origin::named, false); }

  [[nodiscard]] const Paths& files() const { return files_; }
  /// Archives inside archives.
  [[nodiscard]] const Paths& left_closed() const { return left_closed_; }
  /// The files that no plugin claims.
  [[nodiscard]] const Paths& unclaimed() const { return unclaimed_; }

 private:
  enum class Origin { named, folder, archive };
  void add(const std::string& path, Origin origin, bool is_folder);

  Host& host_;
  const Options& options_;
  std::stop_token cancel_;
  std::shared_ptr<FileSystem> native_ = native_file_system();
  std::set<std::string> visited_;
  Paths files_;
  Paths left_closed_;
  Paths unclaimed_;
};

}  // namespace wayside::cli
