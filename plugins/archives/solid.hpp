// A 7z archive packs its entries as one stream. To read them in any order and unpack each once, they are kept.
#pragma once

#include <list>
#include <mutex>

#include "listing.hpp"

namespace wayside::archives {

/// The 7z archives that were read last, as far as each has been unpacked. Any thread may use it.
class SolidArchives {
 public:
  /// `head` is the file's first 32 bytes. They hold a checksum over its directory, and so change with any entry.
  Result<Bytes> read(v1::IHost& host, const std::string& path, std::string_view head, const Listing& listing,
                     const Extent& extent);

 private:
  class Unpacked;
  struct Kept {
    std::string key;
    std::uint64_t bytes = 0;
    std::shared_ptr<Unpacked> archive;
  };

  std::shared_ptr<Unpacked> make_room(const std::string& key, std::uint64_t bytes, std::uint64_t most_bytes);

  std::mutex mutex_;
  std::list<Kept> kept_;  // The latest first.
};

}  // namespace wayside::archives
