// BIG archives: a header, an index of offsets, sizes and paths, and then the files, some of them packed with RefPack.
#include <wayside/plugin.hpp>
#include <wayside/sdk/refpack.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::big {

namespace {

constexpr std::size_t header_size = 16;
constexpr std::size_t count_at = 8;
constexpr std::size_t longest_path = 4096;
// The games' largest archives have some tens of thousands.
constexpr std::size_t most_entries = 1'000'000;

struct Extent {
  using Scalar = std::uint32_t;
  std::uint32_t offset, size;
};

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8U | static_cast<std::uint8_t>(byte);
  return value;
}

// Tools disagree on what the header's sizes mean, so the index is read a window at a time until it is complete.
class Index {
 public:
  Index(v1::IHost& host, std::string_view path) : host_(host), path_(path) {}

  void read_entry(std::uint32_t count) {
    constexpr std::size_t longest_entry = sizeof(Extent) + longest_path + 1;
    if (rest_.size() < longest_entry && !at_end_) {
      constexpr std::size_t window_size = 1U << 16U;
      host_.check_cancelled().value();
      host_.check_limit(Limit::file_bytes, offset_, "bytes of index", Location::at_byte(offset_)).value();
      window_ = *host_.read(path_, offset_, window_size);
      rest_ = window_.chars();
      at_end_ = rest_.size() < window_size;
    }
    const std::size_t end = rest_.substr(0, longest_entry).find('\0', sizeof(Extent));
    if (end == std::string_view::npos || end == sizeof(Extent)) {
      throw Failure(failed("entry " + std::to_string(names.size() + 1) + " of " + std::to_string(count) +
                               " has no complete path; the archive is cut off or corrupt",
                           Location::at_byte(offset_)));
    }
    const Location at = Location::at_byte(offset_);
    if (names.size() == most_entries) {
      throw Failure(failed("the archive claims " + std::to_string(count) + " entries, but at most " +
                               std::to_string(most_entries) + " can be read",
                           at));
    }
    extents.push_back({big_endian(rest_), big_endian(rest_.substr(4))});
    std::string& name = names.emplace_back(sdk::name_to_utf8(rest_.substr(sizeof(Extent), end - sizeof(Extent))));
    std::replace(name.begin(), name.end(), '\\', '/');
    // The host makes a folder for each level.
    host_
        .check_limit(Limit::depth, static_cast<std::uint64_t>(std::count(name.begin(), name.end(), '/')),
                     "levels of folders", at)
        .value();
    rest_.remove_prefix(end + 1);
    offset_ += end + 1;
  }

  std::vector<std::string> names;
  std::vector<Extent> extents;

 private:
  v1::IHost& host_;
  std::string_view path_;
  Bytes window_;
  std::string_view rest_;
  std::uint64_t offset_ = header_size;
  bool at_end_ = false;
};

Result<Bytes> unpack(v1::IHost& host, const Bytes& packed, std::uint64_t offset) {
  const auto stream = *sdk::RefPack::open(packed.data(), offset);
  host.check_limit(Limit::file_bytes, stream.unpacked_size(), "unpacked bytes", Location::at_byte(offset)).value();
  const Allocation memory = *host.allocate(stream.unpacked_size());
  stream.unpack(memory.data).value();
  return memory.owner;
}

}  // namespace

class BigArchive final : public v1::IPlugin {
  Result<Listing> list_archive(v1::IHost& host, const Request& request) override {
    const Bytes head = *host.read(request.source, 0, header_size);
    const std::string_view header = head.chars();
    if (header.empty()) return declined("it is empty");
    if (!header.starts_with("BIGF") && !header.starts_with("BIG4")) return declined("it starts with no BIGF or BIG4");
    if (header.size() < header_size) {
      return failed("the archive is cut off in its header", Location::at_byte(header.size()));
    }
    const std::uint32_t count = big_endian(header.substr(count_at));
    Index index(host, request.source);
    while (index.names.size() < count) index.read_entry(count);
    return listing_builder(host, index.names).copy("extents", index.extents).seal<Listing>();
  }

  Result<Bytes> read_archive(v1::IHost& host, const Request& request, const Listing& listing,
                             std::size_t index) override {
    const auto extents = listing.array<Extent>("extents");
    if (index >= extents.size()) return Error{Status::invalid, "the archive has no entry " + std::to_string(index)};
    const auto [offset, size] = extents[index];
    if (size == 0) return make_bytes(host, std::string_view());
    const Bytes stored = *host.read(request.source, offset, size);
    if (stored.data().size() < size) {
      return failed("'" + std::string(listing.entries()[index].name) + "' has " + std::to_string(size) +
                        " bytes, but the archive ends after " + std::to_string(stored.data().size()) +
                        " of them; it is cut off or corrupt",
                    Location::at_byte(offset));
    }
    return sdk::RefPack::detect(stored.data()) ? unpack(host, stored, offset) : stored;
  }
};

}  // namespace wayside::big

WAYSIDE_PLUGIN(wayside::big::BigArchive)
