// Truevision TGA. stb_image pads a cut-off file without a word, drops the palette and ignores right-to-left rows.
#include "formats.hpp"
#include "packed_pixels.hpp"

namespace image {
namespace {

constexpr std::size_t tga_header_bytes = 18;

enum class Colors : std::uint8_t { indexed = 1, direct = 2, grey = 3 };

struct TgaHeader {
  explicit TgaHeader(ByteSpan bytes)
      : id_bytes(bytes[0]),
        map_type(bytes[1]),
        colors(static_cast<Colors>(bytes[2] & ~8U)),
        runs((bytes[2] & 8U) != 0),
        map_first(little_endian(bytes, 3, 2)),
        map_size(map_type == 1 ? little_endian(bytes, 5, 2) : 0),
        map_bits(bytes[7]),
        facts{little_endian(bytes, 12, 2), little_endian(bytes, 14, 2)},
        bits(bytes[16]),
        alpha_bits(bytes[17] & 0x0FU),
        right_to_left((bytes[17] & 0x10U) != 0),
        top_down((bytes[17] & 0x20U) != 0),
        interleaved((bytes[17] & 0xC0U) != 0) {}

  std::size_t id_bytes;
  std::uint8_t map_type;
  Colors colors;
  bool runs;
  std::size_t map_first;
  std::size_t map_size;
  std::size_t map_bits;
  Facts facts;
  std::size_t bits;
  std::size_t alpha_bits;
  bool right_to_left;
  bool top_down;
  bool interleaved;
};

bool is_color_depth(std::size_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }
std::size_t bytes_for(std::size_t bits) { return (bits + 7) / 8; }

/// Many programs write 32-bit alpha without declaring it, and few mean anything by an undeclared 16th bit.
Masks color_masks(std::size_t bits, std::size_t alpha_bits) {
  if (bits <= 16) return {0x7C00, 0x03E0, 0x001F, bits == 16 && alpha_bits == 1 ? 0x8000U : 0};
  return {0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000U : 0};
}

Masks pixel_masks(const TgaHeader& header) {
  if (header.colors == Colors::grey) return {0xFF, 0xFF, 0xFF, header.bits == 16 ? 0xFF00U : 0};
  return color_masks(header.bits, header.alpha_bits);
}

class PixelReader {
 public:
  PixelReader(Source& source, const TgaHeader& header)
      : source_(source),
        header_(header),
        channels_(pixel_masks(header)),
        size_(bytes_for(header.bits)),
        at_(tga_header_bytes + header.id_bytes) {
    const std::size_t entry_bytes = bytes_for(header.map_bits);
    const ByteSpan map = take(header.map_size * entry_bytes, "its palette");
    if (header.colors == Colors::indexed) {
      palette_.resize(header.map_size);
      MaskedChannels(color_masks(header.map_bits, header.alpha_bits)).unpack_row(map, entry_bytes, palette_);
      make_solid_if_all_clear(palette_);
    }
    const std::uint64_t count = std::uint64_t{header.facts.width} * header.facts.height;
    source.exactly(at_, header.runs ? (count + 127) / 128 * (size_ + 1) : count * size_, "its pixels");
  }

  [[nodiscard]] std::span<const Pixel8> palette() const { return palette_; }

  /// A packet may run on from one row into the next.
  Pixel8 next() {
    if (!header_.runs) return read_pixel();
    if (left_in_packet_ == 0) {
      const std::uint8_t packet = take(1, "its pixels")[0];
      left_in_packet_ = (packet & 0x7FU) + 1;
      repeating_ = (packet & 0x80U) != 0;
      if (repeating_) repeated_ = read_pixel();
    }
    --left_in_packet_;
    return repeating_ ? repeated_ : read_pixel();
  }

 private:
  ByteSpan take(std::size_t size, std::string_view part) {
    return source_.exactly(std::exchange(at_, at_ + size), size, part);
  }

  Pixel8 read_pixel() {
    const std::uint32_t packed = little_endian(take(size_, "its pixels"), 0, size_);
    if (header_.colors != Colors::indexed) return channels_.unpack(packed);
    if (packed < header_.map_first || packed - header_.map_first >= palette_.size()) {
      fail("a pixel uses colour " + std::to_string(packed) + ", but the palette has " +
               std::to_string(header_.map_first) + " to " + std::to_string(header_.map_first + palette_.size() - 1),
           at_ - size_);
    }
    return palette_[packed - header_.map_first];
  }

  Source& source_;
  const TgaHeader& header_;
  MaskedChannels channels_;
  std::vector<Pixel8> palette_;
  std::size_t size_;
  std::size_t at_;
  std::size_t left_in_packet_ = 0;
  bool repeating_ = false;
  Pixel8 repeated_{};
};

}  // namespace

bool is_tga(ByteSpan head) {
  if (head.size() < tga_header_bytes) return false;
  const TgaHeader header(head);
  if (header.map_type > 1 || header.interleaved || header.facts.width == 0 || header.facts.height == 0) return false;
  if (header.map_size != 0 && !is_color_depth(header.map_bits)) return false;
  if (header.colors == Colors::direct) return is_color_depth(header.bits);
  const bool known = header.colors == Colors::grey || (header.colors == Colors::indexed && header.map_size != 0);
  return known && (header.bits == 8 || header.bits == 16);
}

Facts describe_tga(Source& source) { return TgaHeader(source.exactly(0, tga_header_bytes, "its header")).facts; }

Texture decode_tga(Source& source) {
  const TgaHeader header(source.exactly(0, tga_header_bytes, "its header"));
  source.check_size(header.facts);
  PixelReader reader(source, header);

  const std::size_t width = header.facts.width;
  const std::size_t height = header.facts.height;
  wayside::TextureBuilder texture(source.host(), header.facts.width, header.facts.height);
  for (std::size_t y = 0; y < height; ++y) {
    source.poll(y);
    const auto row = texture.pixels().subspan((header.top_down ? y : height - 1 - y) * width, width);
    for (Pixel8& pixel : row) pixel = reader.next();
    if (header.right_to_left) std::reverse(row.begin(), row.end());
  }
  if (header.colors == Colors::indexed) {
    texture.palette(reader.palette());
  } else if (header.alpha_bits != 8) {
    make_solid_if_all_clear(texture.pixels());
  }
  return *texture.seal();
}

}  // namespace image
