// The file system behind everything that plugins read and the host writes. An embedder can supply its own.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <wayside/host/export.hpp>
#include <wayside/result.hpp>

namespace wayside {

enum class FileType { missing, file, folder, other };

/// What a FileSystem says about one path.
struct FileStatus {
  FileType type = FileType::missing;
  std::uint64_t size = 0;
  std::uint64_t version = 0;  ///< Any number that differs once a file's bytes, or a folder's names, have changed.
  friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

/// One name in a folder of a FileSystem.
struct FolderEntry {
  std::string name{};
  FileType type = FileType::file;
};

/// A regular file, open for reading by one thread.
class WAYSIDE_HOST_API OpenFile {
 public:
  [[nodiscard]] virtual FileStatus status() const = 0;
  /// Fills all of `into`, or fails.
  virtual Result<void> read(std::uint64_t offset, std::span<std::uint8_t> into) = 0;

  OpenFile() = default;
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  virtual ~OpenFile() = default;
};

/// The paths that it gets are absolute, with `/` between names and no `.` or `..`. They start with `/`, or like the
/// working folder if that starts with a drive such as `C:/`. Match them exactly, since the host deals with case, the
/// root and archives. Many threads call at once. An error needs to give only its cause.
class WAYSIDE_HOST_API FileSystem {
 public:
  virtual FileStatus status(const std::string& path) = 0;
  /// In any order.
  virtual Result<std::vector<FolderEntry>> list(const std::string& folder) = 0;
  virtual Result<std::unique_ptr<OpenFile>> open(const std::string& path) = 0;
  /// Replaces the file whole, or fails and leaves the old one as it was.
  virtual Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes);
  /// The path with every link followed. Empty if it exists but cannot be followed, which counts as outside the root.
  /// The host asks only when a root is set.
  virtual std::string real_path(const std::string& path) { return path; }
  /// Where an embedder's relative paths start. The host asks once, when it is made.
  virtual std::string working_folder() { return "/"; }

  FileSystem() = default;
  FileSystem(const FileSystem&) = delete;
  FileSystem& operator=(const FileSystem&) = delete;
  virtual ~FileSystem() = default;
};

/// The operating system's files.
WAYSIDE_HOST_API std::shared_ptr<FileSystem> native_file_system();

/// Files held in memory, which start as an empty `/`. Writing a file makes its folders.
WAYSIDE_HOST_API std::shared_ptr<FileSystem> memory_file_system();

}  // namespace wayside
