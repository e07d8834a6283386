#include "solid.hpp"

namespace wayside::archives {

class SolidArchives::Unpacked {
 public:
  Result<Bytes> read(v1::IHost& host, const std::string& path, const Listing& listing, std::uint64_t number) {
    const std::scoped_lock lock(mutex_);
    while (entries_.size() <= number) {
      if (damage_ && damaged_ == listing) return *damage_;
      // The reader is put back only after a good entry, so a call that is cancelled makes the next start again.
      std::unique_ptr<Reader> reader = std::move(reader_);
      if (!reader) {
        entries_.clear();
        damage_.reset();
        reader = std::make_unique<Reader>(host, path, Layout::seven_zip, window);
      }
      if (auto entry = unpack_next(host, *reader)) {
        entries_.push_back(*std::move(entry));
        reader_ = std::move(reader);
      } else {
        damage_ = entry.error();
        damaged_ = listing;
      }
    }
    return make_bytes(host, entries_[number]);
  }

 private:
  static constexpr std::size_t window = std::size_t{1} << 20U;

  static Result<std::string> unpack_next(v1::IHost& host, Reader& reader) {
    const auto header = reader.next(host);
    if (!header) return failed("the archive has changed since it was listed");
    return header->kind == EntryKind::file ? reader.unpack(host, header->size) : std::string();
  }

  std::mutex mutex_;
  std::unique_ptr<Reader> reader_;
  std::vector<std::string> entries_;
  // What ended `entries_`, in the file that `damaged_` lists. A mended one is listed anew.
  std::optional<Error> damage_;
  Listing damaged_;
};

Result<Bytes> SolidArchives::read(v1::IHost& host, const std::string& path, std::string_view head,
                                  const Listing& listing, const Extent& extent) {
  const std::uint64_t end = extent.offset + extent.size;
  if (const auto reach = check_reach(host, end); !reach) return reach.error();
  const std::string key = std::string(head) + path;
  return make_room(key, end, host.limit(Limit::file_bytes))->read(host, path, listing, extent.number);
}

std::shared_ptr<SolidArchives::Unpacked> SolidArchives::make_room(const std::string& key, std::uint64_t bytes,
                                                                  std::uint64_t most_bytes) {
  constexpr std::size_t most_archives = 8;
  const std::scoped_lock lock(mutex_);
  const auto found = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& each) { return each.key == key; });
  if (found == kept_.end()) {
    kept_.push_front({key, 0, std::make_shared<Unpacked>()});
  } else {
    kept_.splice(kept_.begin(), kept_, found);
  }
  kept_.front().bytes = std::max(kept_.front().bytes, bytes);
  std::uint64_t total = 0;
  for (const Kept& each : kept_) total += each.bytes;
  while (kept_.size() > most_archives || (kept_.size() > 1 && total > most_bytes)) {
    total -= kept_.back().bytes;
    kept_.pop_back();
  }
  return kept_.front().archive;
}

}  // namespace wayside::archives
