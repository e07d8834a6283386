// The names in an archive's listing, for look-up.
#pragma once

#include <map>

#include <wayside/files.hpp>
#include <wayside/host/file_system.hpp>

namespace wayside::host {

/// The folders on the way to a name are implied and not stored, since they would take the square of its length.
class ArchiveIndex {
 public:
  struct Item {
    std::string path;  ///< Inside the archive, from a `/`, as it is spelt there.
    FileType type = FileType::folder;
    std::size_t number = 0;  ///< A file's place in the listing.
  };

  explicit ArchiveIndex(const Listing& listing);
  /// Ignores case and Unicode normal form.
  [[nodiscard]] std::optional<Item> find(std::string_view path) const;
  [[nodiscard]] std::vector<FolderEntry> list(std::string_view folder) const;

 private:
  std::map<std::string, Item> by_folded_;
};

}  // namespace wayside::host
