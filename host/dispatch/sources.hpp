// Files as plugins see them: resolved, confined to the root, reaching into archives, and noted as dependencies.
#pragma once

#include <wayside/files.hpp>

#include "dispatch/call.hpp"

namespace wayside::host {

/// The names in an archive's listing, for look-up. The folders on the way to a name are implied and not stored, since
/// they would take the square of its length.
class ArchiveIndex {
 public:
  struct Item {
    std::string path;  ///< Inside the archive, from a `/`, as it is spelt there.
    FileType type = FileType::folder;
    std::size_t number = 0;  ///< A file's place in the listing.
  };

  explicit ArchiveIndex(const Listing& listing);
  /// Ignores case.
  [[nodiscard]] std::optional<Item> find(std::string_view path) const;
  [[nodiscard]] std::vector<FolderEntry> list(std::string_view folder) const;

 private:
  std::map<std::string, Item> by_folded_;
};

/// Where a path led.
struct Found : SourcePath {
  FileType type = FileType::file;
  AnswerPtr archive;       ///< The listing of the archive that holds it, if one does.
  std::size_t number = 0;  ///< Its place in that listing.

  /// Whether it lies directly in the file system.
  [[nodiscard]] bool is_plain() const { return lookup && !archive; }
};

/// The source of a request. Its probes, its load and the overrides chained on it share one reading of it.
struct Source : Found {
  explicit Source(Found found) : Found(std::move(found)) {}

  /// A probe that made no request of its own has taken this source, having looked at `evidence`.
  void remember_acceptance(const Task& probe, Evidence evidence);
  /// Whether this same probe has done so. Then `scope` takes on what it looked at.
  bool recall_acceptance(const Task& probe, Call& scope);

  std::mutex mutex;
  Bytes bytes;          ///< All of it, once that has been read.
  FileStatus contents;  ///< At the time of that reading.

 private:
  struct Acceptance {
    const Capability* capability;
    bool guessing;
    Content parameters;
    Evidence evidence;
  };
  std::unique_ptr<Acceptance> acceptance_;
};

/// `path` is absolute. It gives a file or a folder.
Result<Found> locate(Call& call, std::string_view path);

/// A size of 0 reads to the end.
Result<Bytes> read_source(Call& call, Source& source, std::uint64_t offset, std::uint64_t size);

// The callbacks. These paths are as the plugin spelt them.
Result<Content> find_path(Call& call, std::string_view path);
Result<Bytes> read_path(Call& call, std::string_view path, std::uint64_t offset, std::uint64_t size);
Result<Content> list_path(Call& call, std::string_view path);

}  // namespace wayside::host
