#include <wayside/plugin.hpp>
#include <wayside/sdk/text.hpp>

#include "solid.hpp"

namespace wayside::archives {
namespace {

constexpr std::size_t head_bytes = 32;

bool is_seven_zip(std::string_view head) { return head.starts_with("7z\xBC\xAF\x27\x1C"); }

/// It stops at the next entry. Entries that overlap could all unpack the same few bytes, to terabytes in all.
Result<Bytes> read_zip_entry(v1::IHost& host, const std::string& path, const Extent& extent) {
  Reader reader(host, path, Layout::zip_entry, std::min<std::uint64_t>(extent.size + 1024, 1U << 20U), extent.offset,
                extent.end);
  reader.next(host);
  const auto bytes = reader.unpack(host, extent.size);
  if (!bytes) return bytes.error();
  return make_bytes(host, *bytes);
}

}  // namespace

class Archives final : public v1::IPlugin {
  Result<Listing> list_archive(v1::IHost& host, const Request& request) override {
    const Bytes bytes = *host.read(request.source, 0, head_bytes);
    const std::string_view head = bytes.chars();
    if (is_seven_zip(head)) return list_entries(host, request, Layout::seven_zip);
    // libarchive finds no directory in an archive that has nothing else.
    if (head.starts_with("PK\5\6")) return listing_builder(host, std::vector<std::string>()).seal<Listing>();
    if (head.starts_with("PK")) return list_entries(host, request, Layout::zip);
    return declined(head.empty() ? "it is empty" : "its first bytes are not those of a ZIP or 7z archive");
  }

  Result<Bytes> read_archive(v1::IHost& host, const Request& request, const Listing& listing,
                             std::size_t index) override {
    const auto extents = listing.array<Extent>("extents");
    if (index >= extents.size()) return Error{Status::invalid, "the archive has no entry " + std::to_string(index)};
    auto bytes = read_entry(host, request.source, listing, extents[index]);
    if (bytes) return bytes;
    Error error = bytes.error();
    error.message = sdk::quote(listing.entries()[index].name) + " cannot be read: " + error.message;
    return error;
  }

  Result<Bytes> read_entry(v1::IHost& host, const std::string& path, const Listing& listing, const Extent& extent) {
    if (extent.kind == EntryKind::link) return failed("it is a link, and links in archives are not followed");
    if (extent.kind == EntryKind::encrypted) return failed("it is encrypted; unpack the archive with its password");
    if (const auto fits = host.check_limit(Limit::file_bytes, extent.size, "unpacked bytes"); !fits) {
      return fits.error();
    }
    const Bytes head = *host.read(path, 0, head_bytes);
    if (!is_seven_zip(head.chars())) return read_zip_entry(host, path, extent);
    // An empty file needs nothing unpacked, wherever it lies.
    return extent.size == 0 ? make_bytes(host, std::string_view())
                            : solid_.read(host, path, head.chars(), listing, extent);
  }

  SolidArchives solid_;
};

}  // namespace wayside::archives

WAYSIDE_PLUGIN(wayside::archives::Archives)
