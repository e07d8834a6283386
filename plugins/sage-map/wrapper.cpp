// The wrapper around a map: none, RefPack or zlib.
#define ZLIB_CONST
#include <memory>

#include <zlib.h>

#include <wayside/sdk/refpack.hpp>

#include "map_file.hpp"

namespace wayside::sage {

namespace {

using namespace std::string_view_literals;

constexpr std::array signatures{"CkMp"sv,  "EAR\0"sv, "ZL1\0"sv, "ZL2\0"sv, "ZL3\0"sv, "ZL4\0"sv, "ZL5\0"sv,
                                "ZL6\0"sv, "ZL7\0"sv, "ZL8\0"sv, "ZL9\0"sv, "NOX\0"sv, "EAB\0"sv, "EAH\0"sv};
constexpr std::size_t size_at = 4;
constexpr std::size_t header_size = 8;

[[noreturn]] void fail(std::uint64_t offset, std::string message) {
  throw Failure(failed(std::move(message), Location::at_byte(offset)));
}

Bytes unpack_refpack(v1::IHost& host, std::span<const std::uint8_t> packed, std::uint32_t size) {
  const auto stream = *sdk::RefPack::open(packed, header_size);
  if (stream.unpacked_size() != size) {
    fail(size_at, "the wrapper claims " + std::to_string(size) + " unpacked bytes, but its RefPack header " +
                      std::to_string(stream.unpacked_size()) + "; the file is corrupt");
  }
  const Allocation memory = *host.allocate(size);
  stream.unpack(memory.data).value();
  return memory.owner;
}

Bytes unpack_zlib(v1::IHost& host, std::span<const std::uint8_t> packed, std::uint32_t size) {
  constexpr std::size_t best_ratio = 1032;
  if (size / best_ratio > packed.size()) {
    fail(size_at, std::to_string(packed.size()) + " bytes of zlib data cannot unpack to the " + std::to_string(size) +
                      " that they claim; the file is cut off or corrupt");
  }
  const Allocation memory = *host.allocate(size);
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ending(&stream, inflateEnd);
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(std::min<std::size_t>(packed.size(), UINT32_MAX));
  stream.next_out = memory.data.data();
  // With Z_FINISH, a full output gives Z_BUF_ERROR, after which zlib can go on.
  constexpr uLong slice = 1U << 25U;
  int status = Z_BUF_ERROR;
  while (status == Z_BUF_ERROR && stream.avail_out == 0 && stream.total_out < size) {
    host.check_cancelled().value();
    stream.avail_out = static_cast<uInt>(std::min(size - stream.total_out, slice));
    status = inflate(&stream, Z_FINISH);
  }
  if (status == Z_MEM_ERROR) throw std::bad_alloc();

  const std::uint64_t offset = header_size + stream.total_in;
  if (status == Z_STREAM_END && stream.total_out == size) return memory.owner;
  if (status == Z_BUF_ERROR && stream.avail_in == 0) fail(offset, "the zlib data ends early; the file is cut off");
  if (status == Z_BUF_ERROR || status == Z_STREAM_END) {
    fail(offset, "the zlib data does not hold its declared " + std::to_string(size) + " bytes; the file is corrupt");
  }
  fail(offset,
       std::string("the zlib data is corrupt: ") + (stream.msg != nullptr ? stream.msg : "it needs a dictionary"));
}

}  // namespace

bool has_map_signature(std::string_view head) {
  return std::any_of(signatures.begin(), signatures.end(), [&](auto each) { return each.starts_with(head); });
}

Stream unwrap(v1::IHost& host, const Bytes& file) {
  const auto bytes = file.data();
  if (bytes.empty()) fail(0, "the file is empty; save or copy the map again");
  if (file.chars().starts_with("CkMp")) return {"none", file};
  if (!has_map_signature(file.chars().substr(0, 4))) fail(0, "this is not the signature of a SAGE map");
  if (bytes.size() < header_size) fail(bytes.size(), "the file is cut off in its header");
  const std::string codec(file.chars().substr(0, 3));
  if (codec != "EAR" && !codec.starts_with("ZL")) {
    fail(0, "the map is packed with the codec " + codec + ", which is not supported; save it again in World Builder");
  }

  std::uint32_t size = 0;
  for (std::size_t i = header_size; i-- > size_at;) size = size << 8U | bytes[i];
  host.check_limit(Limit::file_bytes, size, "unpacked bytes", Location::at_byte(size_at)).value();
  if (size < header_size) fail(size_at, std::to_string(size) + " unpacked bytes are too few for a map");
  const auto packed = bytes.subspan(header_size);
  return {codec, codec == "EAR" ? unpack_refpack(host, packed, size) : unpack_zlib(host, packed, size)};
}

std::uint32_t checksum(const Stream& stream) {
  return static_cast<std::uint32_t>(crc32_z(0, stream.bytes.data().data(), stream.bytes.data().size()));
}

}  // namespace wayside::sage
