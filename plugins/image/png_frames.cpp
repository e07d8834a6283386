#include "png_frames.hpp"

#include <zlib.h>

namespace image {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
constexpr std::size_t size_offset = 16;
constexpr std::size_t header_end = 33;
constexpr std::size_t chunk_overhead = 12;  // Length and name before the data, and a checksum after it.

struct Chunk {
  Chunk(Source& source, std::uint64_t at) : offset(at) {
    const ByteSpan start = source.exactly(at, 8, "a chunk");
    length = big_endian(start, 0, 4);
    name = as_text(start.subspan(4));
  }
  [[nodiscard]] std::uint64_t end() const { return offset + chunk_overhead + length; }
  ByteSpan whole(Source& source) const { return source.exactly(offset, end() - offset, "a chunk"); }

  /// At least `least` bytes, under a checksum that holds.
  ByteSpan data(Source& source, std::size_t least) const {
    const ByteSpan bytes = whole(source);
    if (length < least || crc32_z(0, &bytes[4], length + 4) != big_endian(bytes, length + 8, 4)) {
      fail("the PNG's " + name + " chunk is damaged", offset);
    }
    return bytes.subspan(8, length);
  }

  std::uint64_t offset;
  std::size_t length = 0;
  std::string name;
};

PngFrame read_frame_control(ByteSpan data, const Facts& picture, std::uint64_t offset) {
  const std::uint32_t ticks_per_second = big_endian(data, 22, 2);
  const Patch patch{
      big_endian(data, 12, 4),
      big_endian(data, 16, 4),
      big_endian(data, 4, 4),
      big_endian(data, 8, 4),
      std::array{Disposal::keep, Disposal::clear, Disposal::restore}[data[24] % 3U],
      static_cast<float>(big_endian(data, 20, 2)) / static_cast<float>(ticks_per_second == 0 ? 100 : ticks_per_second)};
  if (patch.width == 0 || patch.height == 0 || std::uint64_t{patch.left} + patch.width > picture.width ||
      std::uint64_t{patch.top} + patch.height > picture.height) {
    fail("a frame of the APNG is empty or lies outside the picture", offset);
  }
  if (data[24] > 2 || data[25] > 1) fail("a frame of the APNG has an unknown way to dispose or blend", offset);
  return {patch, data[25] == 1, {}, offset};
}

void append_number(std::vector<std::uint8_t>& file, std::uint64_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) file.push_back(static_cast<std::uint8_t>(number >> shift));
}

void append_chunk(std::vector<std::uint8_t>& file, std::string_view name, ByteSpan data) {
  append_number(file, data.size());
  const std::size_t start = file.size();
  file.insert(file.end(), name.begin(), name.end());
  file.insert(file.end(), data.begin(), data.end());
  append_number(file, crc32_z(0, &file[start], file.size() - start));
}

}  // namespace

PngHeader read_png_header(Source& source) {
  const ByteSpan start = source.exactly(0, header_end, "its header");
  if (!as_text(start).starts_with(signature)) {
    fail("the PNG's signature is damaged, as by a copy that changed line endings; get a true copy", 4);
  }
  if (as_text(start.subspan(12, 4)) != "IHDR") fail("the PNG does not start with an IHDR chunk", 12);
  PngHeader header{still_of_size(big_endian(start, size_offset, 4), big_endian(start, size_offset + 4, 4), size_offset),
                   start[24] == 16};

  for (Chunk chunk(source, header_end); chunk.name != "IDAT"; chunk = Chunk(source, chunk.end())) {
    if (chunk.name == "IEND") fail("the PNG has no pixels", chunk.offset);
    if (chunk.name != "acTL") continue;
    const ByteSpan data = chunk.data(source, 8);
    header.facts.frames = std::max(big_endian(data, 0, 4), 1U);
    header.animated = big_endian(data, 0, 4) != 0;
    header.plays = big_endian(data, 4, 4);
    break;
  }
  return header;
}

PngAnimation read_png_animation(Source& source, const PngHeader& header) {
  PngAnimation animation;
  auto& frames = animation.frames;
  Chunk(source, signature.size()).data(source, 13);
  Chunk chunk(source, header_end);
  for (; chunk.name != "IEND"; chunk = Chunk(source, chunk.end())) {
    if ((chunk.name == "PLTE" || chunk.name == "tRNS") && animation.shared.size() < 2) {
      animation.shared.push_back(chunk.whole(source));
    } else if (chunk.name == "fcTL") {
      frames.push_back(read_frame_control(chunk.data(source, 26), header.facts, chunk.offset));
    } else if ((chunk.name == "IDAT" || chunk.name == "fdAT") && !frames.empty()) {
      // An IDAT before any fcTL is a picture for programs that show no animation, and is not one of the frames.
      const std::size_t sequence_bytes = chunk.name == "fdAT" ? 4 : 0;
      frames.back().data.push_back(chunk.data(source, sequence_bytes).subspan(sequence_bytes));
    }
  }
  if (frames.size() != header.facts.frames) {
    fail("the APNG has " + std::to_string(frames.size()) + " frames, but its header says " +
             std::to_string(header.facts.frames),
         chunk.offset);
  }
  return animation;
}

std::vector<std::uint8_t> with_alpha_table_mended(ByteSpan file) {
  constexpr std::uint8_t indexed = 3;
  if (file[size_offset + 9] != indexed) return {};
  ByteSpan colors;
  ByteSpan alphas;
  bool misplaced = false;
  bool after_pixels = false;
  for (ByteSpan rest = file.subspan(header_end); rest.size() >= chunk_overhead && (colors.empty() || alphas.empty());) {
    const std::size_t size = chunk_overhead + big_endian(rest, 0, 4);
    const std::string_view name = as_text(rest.subspan(4, 4));
    if (size > rest.size() || name == "IEND") break;
    if (name == "PLTE") colors = rest.first(size);
    if (name == "tRNS") {
      alphas = rest.subspan(8, size - chunk_overhead);
      misplaced = colors.empty() || after_pixels;
    }
    after_pixels = after_pixels || name == "IDAT";
    rest = rest.subspan(size);
  }
  if (colors.empty() || alphas.empty()) return {};
  const std::size_t most =
      std::min((colors.size() - chunk_overhead) / 3, std::size_t{1} << (file[size_offset + 8] & 15U));
  if (!misplaced && alphas.size() <= most) return {};
  // The table as it was stays too, and is dropped.
  const auto after_colors = file.begin() + (colors.data() - file.data()) + std::ssize(colors);
  std::vector<std::uint8_t> mended(file.begin(), after_colors);
  append_chunk(mended, "tRNS", alphas.first(std::min(alphas.size(), most)));
  mended.insert(mended.end(), after_colors, file.end());
  return mended;
}

std::vector<std::uint8_t> png_frame_file(Source& source, const PngAnimation& animation, const PngFrame& frame) {
  if (frame.data.empty()) fail("a frame of the APNG has no pixels", frame.offset);
  std::vector<std::uint8_t> header;
  append_number(header, frame.patch.width);
  append_number(header, frame.patch.height);
  for (const std::uint8_t each : source.exactly(size_offset + 8, 5, "its header")) header.push_back(each);

  std::vector<std::uint8_t> file(signature.begin(), signature.end());
  append_chunk(file, "IHDR", header);
  for (const ByteSpan chunk : animation.shared) file.insert(file.end(), chunk.begin(), chunk.end());
  for (const ByteSpan piece : frame.data) append_chunk(file, "IDAT", piece);
  append_chunk(file, "IEND", {});
  return file;
}

}  // namespace image
