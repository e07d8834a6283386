#include "listing.hpp"

#include <wayside/sdk/dos_names.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::archives {
namespace {

constexpr std::size_t most_entries = 1'000'000;

/// Where the header of a ZIP entry starts, given where it ends. libarchive cannot go to an entry by its number, but it
/// can start reading there. A header has 30 bytes, the last four of which give the sizes of two fields that follow.
std::uint64_t header_before(v1::IHost& host, const std::string& path, std::uint64_t end) {
  constexpr std::size_t fixed = 30;
  for (const std::uint64_t reach : {std::size_t{512}, fixed + 2 * 0xFFFF}) {
    const std::uint64_t start = end - std::min(end, reach);
    const Bytes bytes = *host.read(path, start, end - start);
    const auto size_at = [&](std::size_t at) { return bytes.data()[at] + std::size_t{256} * bytes.data()[at + 1]; };
    const std::string_view text = bytes.chars();
    for (std::size_t at = text.size(); at > 0 && (at = text.rfind("PK\3\4", at - 1)) != std::string_view::npos;) {
      if (at + fixed <= text.size() && at + fixed + size_at(at + 26) + size_at(at + 28) == text.size()) {
        return start + at;
      }
    }
  }
  throw Failure(failed("the archive is damaged: an entry has no header", Location::at_byte(end)));
}

/// Only after decoding is a backslash sure to be one: in CP932 it is also the second byte of many letters.
void decode_names(v1::IHost& host, std::span<std::string> names, std::string_view encoding) {
  if (!sdk::dos_names_to_utf8(names, encoding)) {
    throw Failure(failed("the encoding " + sdk::quote(encoding) + " is unknown; name one such as cp437 or cp932"));
  }
  for (std::string& name : names) {
    std::replace(name.begin(), name.end(), '\\', '/');
    const auto levels = static_cast<std::uint64_t>(std::count(name.begin(), name.end(), '/'));
    host.check_limit(Limit::depth, levels, "levels of folders").value();
  }
}

}  // namespace

Result<void> check_reach(const v1::IHost& host, std::uint64_t end) {
  return host.check_limit(Limit::file_bytes, end, "unpacked bytes, with the entries before it,");
}

Listing list_entries(v1::IHost& host, const Request& request, Layout layout) {
  constexpr std::size_t window = std::size_t{16} * 1024;
  constexpr std::uint64_t beyond_any = UINT64_MAX / 2;
  Reader reader(host, request.source, layout, window);
  std::vector<std::string> names;
  std::vector<Extent> extents;
  std::uint64_t unpacked = 0;
  std::uint64_t name_bytes = 0;
  std::optional<std::size_t> last_file;  // Among `extents`.
  for (std::uint64_t number = 0; auto header = reader.next(host); ++number) {
    if (number == most_entries) {
      throw Failure(failed("the archive has more than " + std::to_string(most_entries) + " entries"));
    }
    Extent extent{unpacked, std::min(header->size, beyond_any), number, header->kind};
    if (layout == Layout::seven_zip) {
      unpacked = std::min(unpacked + extent.size, beyond_any);
      // To list a link, the library unpacks all that comes before it.
      if (const auto reach = check_reach(host, unpacked); !reach) reader.forbid_reading(reach.error());
    } else if (extent.kind == EntryKind::file) {
      extent.offset = header_before(host, request.source, reader.position());
      // The library lists entries in the order of their offsets.
      if (last_file) extents[*last_file].end = reader.position();
      if (!header->name.empty()) last_file = extents.size();
    }
    if (extent.kind == EntryKind::folder) continue;
    if (header->name.empty()) {
      host.error("entry " + std::to_string(number + 1) + " has no name that can be read; it is left out");
      continue;
    }
    host.check_limit(Limit::file_bytes, name_bytes += header->name.size(), "bytes of names").value();
    names.push_back(std::move(header->name));
    extents.push_back(extent);
  }
  decode_names(host, names, request.parameters.text("encoding"));

  Builder listing = listing_builder(host, names);
  const auto folders = listing.allocate<bool>("folders", names.size());
  std::transform(names.begin(), names.end(), folders.begin(), [](const auto& name) { return name.ends_with('/'); });
  return *listing.copy("extents", extents).seal<Listing>();
}

}  // namespace wayside::archives
