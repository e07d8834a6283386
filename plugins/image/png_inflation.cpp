#include "png_inflation.hpp"

#include <libdeflate.h>

namespace image {
namespace {

/// Inflating cannot be cancelled either, and this much takes about 0.1 s.
constexpr std::uint64_t most_inflated_bytes = 80U << 20U;
constexpr std::size_t stored_block_bytes = 65535;
constexpr std::size_t stored_block_header_bytes = 5;

struct PixelStream {
  std::size_t offset = 0;  ///< Of the first IDAT chunk.
  std::vector<std::uint8_t> deflated;
};

/// Joins the first run of IDAT chunks. Nothing if one is cut off or has a wrong checksum.
PixelStream find_pixel_stream(ByteSpan file) {
  PixelStream stream;
  for (std::size_t at = 8; file.size() - at >= 12;) {
    const std::size_t length = big_endian(file, at, 4);
    const bool is_pixels = as_text(file.subspan(at + 4, 4)) == "IDAT";
    if (!is_pixels && stream.offset != 0) break;
    if (length > file.size() - at - 12) return {};
    if (is_pixels) {
      if (libdeflate_crc32(0, &file[at + 4], length + 4) != big_endian(file, at + 8 + length, 4)) return {};
      if (stream.offset == 0) stream.offset = at;
      const ByteSpan data = file.subspan(at + 8, length);
      stream.deflated.reserve(file.size());
      stream.deflated.insert(stream.deflated.end(), data.begin(), data.end());
    }
    at += length + 12;
  }
  return stream;
}

/// At least what the rows take. Interlacing makes under two rows of each, with a byte for its filter and some padding.
double room_for_rows(ByteSpan file) {
  constexpr std::array channels_by_color_type{1, 0, 3, 1, 2, 0, 4, 0};
  const double width = big_endian(file, 16, 4);
  const double height = big_endian(file, 20, 4);
  return width * height * file[24] * channels_by_color_type[file[25] % 8U] / 8 + 4 * (height + 8);
}

std::uint8_t* put(std::uint8_t* into, std::initializer_list<std::size_t> low_bytes) {
  for (const std::size_t each : low_bytes) *into++ = static_cast<std::uint8_t>(each);
  return into;
}

/// `rows` may lie in the same memory, further on than all the blocks' headers take.
std::uint8_t* put_stored_chunk(std::uint8_t* into, ByteSpan rows) {
  const std::size_t blocks = (rows.size() + stored_block_bytes - 1) / stored_block_bytes;
  const std::size_t length = 2 + blocks * stored_block_header_bytes + rows.size() + 4;
  into = put(into, {length >> 24U, length >> 16U, length >> 8U, length, 'I', 'D', 'A', 'T'});
  into = put(into, {0x78, 0x01});  // zlib's header.
  while (!rows.empty()) {
    const std::size_t size = std::min(rows.size(), stored_block_bytes);
    into = put(into, {size == rows.size() ? 1U : 0U, size, size >> 8U, ~size, ~size >> 8U});
    into = std::copy(rows.data(), rows.data() + size, into);
    rows = rows.subspan(size);
  }
  return std::fill_n(into, 8, 0);  // The checksums of the stream and of the chunk.
}

}  // namespace

InflatedPng inflate_png(ByteSpan file) {
  if (room_for_rows(file) > most_inflated_bytes) return {};
  const PixelStream stream = find_pixel_stream(file);
  if (stream.deflated.empty()) return {};
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();

  const auto room = static_cast<std::size_t>(room_for_rows(file));
  const std::size_t framing = 18 + (room / stored_block_bytes + 1) * stored_block_header_bytes;
  InflatedPng inflated{std::make_unique_for_overwrite<std::uint8_t[]>(stream.offset + framing + room)};
  std::uint8_t* const start = inflated.memory.get();
  std::uint8_t* const rows = start + stream.offset + framing;
  std::size_t size = 0;
  if (libdeflate_zlib_decompress(inflater.get(), stream.deflated.data(), stream.deflated.size(), rows, room, &size) !=
      LIBDEFLATE_SUCCESS) {
    return {};
  }
  const std::uint8_t* const end = put_stored_chunk(std::copy_n(file.data(), stream.offset, start), {rows, size});
  inflated.size = static_cast<std::size_t>(end - start);
  return inflated;
}

}  // namespace image
