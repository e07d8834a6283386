// Windows and OS/2 bitmaps. No packaged decoder reads run-length files and also forgives what real ones get wrong.
#include "formats.hpp"
#include "packed_pixels.hpp"

namespace image {
namespace {

constexpr std::size_t file_header_bytes = 14;
constexpr std::uint32_t core_header_bytes = 12;
constexpr std::size_t masks_offset = 54;

enum class Packing { rows, runs };

struct BmpHeader {
  Facts facts;
  bool top_down = false;
  std::uint32_t bits = 0;
  Packing packing = Packing::rows;
  Masks masks{};
  std::size_t palette_offset = 0;
  std::size_t palette_entry_bytes = 4;
  std::size_t palette_size = 0;
  std::size_t pixel_offset = 0;
};

bool is_windows_header(std::uint32_t size) {
  return size == 40 || size == 52 || size == 56 || size == 108 || size == 124;
}

/// OS/2 2.x may end its header after any field.
bool is_os2_header(std::uint32_t size) { return size >= 16 && size <= 64 && size % 2 == 0; }

void read_packing(Source& source, std::uint32_t header_size, std::uint32_t compression, BmpHeader& header) {
  constexpr std::array<std::uint32_t, 7> depths{1, 2, 4, 8, 16, 24, 32};
  const std::uint32_t bits = header.bits;
  const bool windows = is_windows_header(header_size);
  const bool masked = windows && (compression == 3 || compression == 6) && bits >= 16;
  if ((compression == 1 && bits == 8) || (compression == 2 && bits == 4) || (compression == 4 && bits == 24)) {
    header.packing = Packing::runs;
  } else if (compression != 0 && !masked) {
    fail("BMP compression " + std::to_string(compression) + " with " + std::to_string(bits) +
             " bits per pixel is not supported; save the image uncompressed",
         30);
  }
  if (std::find(depths.begin(), depths.end(), bits) == depths.end()) {
    fail("a BMP has 1, 2, 4, 8, 16, 24 or 32 bits per pixel, but this header says " + std::to_string(bits), 28);
  }

  header.masks = bits == 16 ? Masks{0x7C00, 0x03E0, 0x001F, 0} : Masks{0xFF0000, 0xFF00, 0xFF, 0};
  const bool has_alpha_mask = windows && (header_size >= 56 || compression == 6);
  if (masked) {
    const ByteSpan masks = source.exactly(masks_offset, has_alpha_mask ? 16 : 12, "its colour masks");
    for (std::size_t i = 0; i < masks.size() / 4; ++i) header.masks[i] = little_endian(masks, i * 4, 4);
    header.palette_offset = std::max(header.palette_offset, masks_offset + masks.size());
  } else if (has_alpha_mask && bits == 32) {
    header.masks[3] = little_endian(source.exactly(masks_offset + 12, 4, "its header"), 0, 4) & 0xFF000000U;
  }
}

void locate_palette_and_pixels(std::size_t stated_offset, std::size_t stated_colors, BmpHeader& header) {
  if (header.bits <= 8) {
    const std::size_t full = std::size_t{1} << header.bits;
    header.palette_size = stated_colors == 0 ? full : std::min(stated_colors, full);
  }
  if (stated_offset < header.palette_offset) {
    header.pixel_offset = header.palette_offset + header.palette_size * header.palette_entry_bytes;
    return;
  }
  header.pixel_offset = stated_offset;
  header.palette_size =
      std::min(header.palette_size, (stated_offset - header.palette_offset) / header.palette_entry_bytes);
}

BmpHeader read_header(Source& source) {
  const std::uint32_t size = little_endian(source.exactly(0, head_bytes, "its header"), 14, 4);
  const ByteSpan bytes = source.exactly(0, file_header_bytes + size, "its header");
  const auto field = [&](std::size_t at, std::size_t length) {
    return at + length <= bytes.size() ? little_endian(bytes, at, length) : 0;
  };

  BmpHeader header;
  header.palette_offset = bytes.size();
  if (size == core_header_bytes) {
    header.facts = still_of_size(field(18, 2), field(20, 2), 18);
    header.bits = field(24, 2);
    header.palette_entry_bytes = 3;
  } else {
    const std::int64_t height = static_cast<std::int32_t>(field(22, 4));
    header.top_down = height < 0;
    header.facts = still_of_size(static_cast<std::int32_t>(field(18, 4)), std::abs(height), 18);
    header.bits = field(28, 2);
  }
  const std::uint32_t stated_offset = field(10, 4);
  const std::uint32_t stated_colors = field(46, 4);
  read_packing(source, size, field(30, 4), header);
  locate_palette_and_pixels(stated_offset, stated_colors, header);
  return header;
}

Pixel8 blue_first(ByteSpan bytes, std::size_t at) { return {bytes[at + 2], bytes[at + 1], bytes[at], 255}; }

/// What openBVE shows for a file that has none: black and white, Windows's 16 colours, or a cube of 6 x 7 x 6.
Palette standard_palette(std::uint32_t bits) {
  Palette palette;
  const auto add = [&](unsigned red, unsigned green, unsigned blue) {
    palette.add(
        {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue), 255});
  };
  for (unsigned i = 0; bits == 1 && i < 2; ++i) add(i * 255, i * 255, i * 255);
  for (unsigned i = 0; bits == 4 && i < 16; ++i) {
    const unsigned level = i == 7 ? 192 : i <= 8 ? 128 : 255;
    const unsigned lit = i == 8 ? 7 : i;
    add(lit % 2 * level, lit / 2 % 2 * level, lit / 4 % 2 * level);
  }
  for (unsigned i = 0; bits == 8 && i < 252; ++i) add(i % 6 * 51, (i / 6 % 7 * 255 + 3) / 6, i / 42 * 51);
  return palette;
}

/// Where the pixels go, and what their bits mean.
struct Canvas {
  const BmpHeader& header;
  Palette& palette;
  std::span<Pixel8> pixels;

  /// Rows are counted in the order that the file has them.
  [[nodiscard]] std::span<Pixel8> row(std::size_t stored) const {
    const std::size_t y = header.top_down ? stored : header.facts.height - 1 - stored;
    return pixels.subspan(y * header.facts.width, header.facts.width);
  }

  void unpack(ByteSpan bytes, std::span<Pixel8> into) const {
    const std::size_t bits = header.bits;
    if (bits == 8) {
      for (std::size_t x = 0; x < into.size(); ++x) into[x] = palette[bytes[x]];
    } else if (bits < 8) {
      for (std::size_t x = 0; x < into.size(); ++x) {
        into[x] = palette[std::size_t{bytes[x * bits / 8]} >> (8 - bits - x * bits % 8) & ((1U << bits) - 1)];
      }
    } else if (bits == 24 && header.masks == Masks{0xFF0000, 0xFF00, 0xFF, 0}) {
      for (std::size_t x = 0; x < into.size(); ++x) into[x] = blue_first(bytes, x * 3);
    } else {
      MaskedChannels(header.masks).unpack_row(bytes, bits / 8, into);
    }
  }
};

std::uint64_t row_bytes(const BmpHeader& header) { return (std::uint64_t{header.facts.width} * header.bits + 7) / 8; }
std::uint64_t row_stride(const BmpHeader& header) { return (row_bytes(header) + 3) / 4 * 4; }

/// Some programs leave out the last row's padding.
ByteSpan stored_rows(Source& source, const BmpHeader& header) {
  const std::uint64_t size = row_stride(header) * (header.facts.height - 1) + row_bytes(header);
  return source.exactly(header.pixel_offset, size, "its pixels");
}

void unpack_rows(Source& source, ByteSpan rows, const Canvas& canvas) {
  const std::uint64_t stride = row_stride(canvas.header);
  for (std::size_t y = 0; y < canvas.header.facts.height; ++y) {
    source.poll(y);
    canvas.unpack(rows.subspan(y * stride), canvas.row(y));
  }
  if (canvas.header.masks[3] != 0) make_solid_if_all_clear(canvas.pixels);
}

/// Runs that pass the end of a row are clipped, and pixels that are skipped have the palette's first colour.
class RunDecoder {
 public:
  RunDecoder(Source& source, const Canvas& canvas)
      : source_(source), canvas_(canvas), at_(canvas.header.pixel_offset) {}

  void decode() {
    const auto colors = canvas_.palette.colors();
    std::fill(canvas_.pixels.begin(), canvas_.pixels.end(), colors.empty() ? black : colors.front());
    const Facts& size = canvas_.header.facts;
    while (y_ + 1 < size.height || (y_ + 1 == size.height && x_ < size.width)) {
      if (at_ > canvas_.header.pixel_offset && source_.up_to(at_, 2).size() < 2) {
        source_.host().error("the file is cut off in its pixels; the rest have the palette's first colour",
                             wayside::Location::at_byte(source_.whole().size()));
        return;
      }
      if (const std::uint8_t count = take(1)[0]; count != 0) {
        repeat(count);
      } else if (!escape(take(1)[0])) {
        return;
      }
    }
  }

 private:
  ByteSpan take(std::size_t size) { return source_.exactly(std::exchange(at_, at_ + size), size, "its pixels"); }

  std::span<Pixel8> advance(std::size_t count) {
    const auto row = canvas_.row(y_);
    const auto rest = row.subspan(std::min(std::exchange(x_, x_ + count), row.size()));
    return rest.first(std::min(count, rest.size()));
  }

  void repeat(std::size_t count) {
    const std::size_t period = canvas_.header.bits == 4 ? 2 : 1;
    const auto run = advance(count);
    canvas_.unpack(take(canvas_.header.bits == 24 ? 3 : 1), run.first(std::min(period, run.size())));
    for (std::size_t i = period; i < run.size(); ++i) run[i] = run[i - period];
  }

  /// False at the end of the picture.
  bool escape(std::uint8_t code) {
    if (code == 0) {
      x_ = 0;
      source_.poll(++y_);
    } else if (code == 2) {
      const ByteSpan step = take(2);
      x_ += step[0];
      y_ += step[1];
    } else if (code > 2) {
      const std::size_t size = (std::size_t{code} * canvas_.header.bits + 7) / 8;
      canvas_.unpack(take(size), advance(code));
      at_ += size % 2;
    }
    return code != 1;
  }

  Source& source_;
  const Canvas& canvas_;
  std::size_t at_;
  std::size_t x_ = 0;
  std::size_t y_ = 0;
};

}  // namespace

bool is_bmp(ByteSpan head) {
  if (!as_text(head).starts_with("BM")) return false;
  if (head.size() < head_bytes) return true;
  const std::uint32_t size = little_endian(head, 14, 4);
  return size == core_header_bytes || is_windows_header(size) || is_os2_header(size);
}

Facts describe_bmp(Source& source) { return read_header(source).facts; }

Texture decode_bmp(Source& source) {
  const BmpHeader header = read_header(source);
  source.check_size(header.facts);

  Palette palette = header.palette_size == 0 ? standard_palette(header.bits) : Palette();
  const ByteSpan entries =
      source.exactly(header.palette_offset, header.palette_size * header.palette_entry_bytes, "its palette");
  for (std::size_t at = 0; at < entries.size(); at += header.palette_entry_bytes) palette.add(blue_first(entries, at));
  const ByteSpan rows = header.packing == Packing::rows ? stored_rows(source, header) : ByteSpan();

  wayside::TextureBuilder texture(source.host(), header.facts.width, header.facts.height);
  const Canvas canvas{header, palette, texture.pixels()};
  if (header.packing == Packing::rows) {
    unpack_rows(source, rows, canvas);
  } else {
    RunDecoder(source, canvas).decode();
  }
  palette.report_strays(source.host());
  if (!palette.colors().empty()) texture.palette(palette.colors());
  return *texture.seal();
}

}  // namespace image
