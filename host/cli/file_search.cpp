#include "file_search.hpp"

#include "cli/terminal.hpp"

namespace wayside::cli {

FileSearch::FileSearch(Host& host, const Options& options)
    : host_(host), options_(options), cancel_(cancel_on_interrupt()) {}

void FileSearch::add(const std::string& path, Origin origin, bool is_folder) {
  if (cancel_.stop_requested()) return;
  const Outcome<void> probed = host_.probe(options_.request(path));
  if (probed.status() == Status::invalid) refuse_wrong_usage(probed.error());
  const bool claimed = probed.status() != Status::declined;
  const auto listing = host_.list(path);
  const bool unreadable = !listing && (origin == Origin::named || is_folder || listing.status() != Status::not_found);
  if (claimed || unreadable) {
    files_.push_back(path);
  } else if (!listing) {
    unclaimed_.push_back(path);
  }
  if (!listing) return;
  // Entries may share their bytes, so a few nested archives can hold any number of files, or hold themselves.
  if (origin == Origin::archive && !is_folder) return left_closed_.push_back(path);
  // Links can lead back up.
  if (!visited_.insert(native_->real_path(path)).second) return;
  const bool plain =
      origin == Origin::named ? native_->status(path).type != FileType::file : origin == Origin::folder && is_folder;
  for (const ListedName& entry : listing->entries()) {
    if (entry.name.starts_with('.')) continue;
    add(path + (path.ends_with('/') ? "" : "/") + std::string(entry.name), plain ? Origin::folder : Origin::archive,
        entry.is_folder);
  }
}

}  // namespace wayside::cli
