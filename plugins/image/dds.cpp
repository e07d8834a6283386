// DirectDraw Surface: the largest picture of the first face, block compressed (DXT1 to DXT5) or plain.
#include "formats.hpp"
#include "packed_pixels.hpp"

namespace image {
namespace {

constexpr std::size_t dds_header_bytes = 128;
constexpr std::size_t extension_bytes = 20;

enum class Coding { plain, dxt1, dxt3, dxt5 };

struct DdsHeader {
  Facts facts;
  Coding coding = Coding::plain;
  bool premultiplied = false;
  bool layered = false;  ///< A cube map, a volume or an array.
  std::size_t pixel_bytes = 4;
  Masks masks{};
  std::size_t pixel_offset = dds_header_bytes;
};

/// The header that Direct3D 10 added names a DXGI_FORMAT. Each family has a typeless, a linear and an sRGB member.
void read_extension(ByteSpan bytes, DdsHeader& header) {
  const std::uint32_t format = little_endian(bytes, 0, 4);
  if (format >= 70 && format <= 78) {
    header.coding = std::array{Coding::dxt1, Coding::dxt3, Coding::dxt5}[(format - 70) / 3];
  } else if (format >= 27 && format <= 29) {
    header.masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000};
  } else if (format == 87 || format == 90 || format == 91) {
    header.masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
  } else if (format == 88 || format == 92 || format == 93) {
    header.masks = {0xFF0000, 0xFF00, 0xFF, 0};
  } else {
    fail("DXGI format " + std::to_string(format) + " is not supported; save the image as BC1, BC2, BC3 or 8-bit RGBA",
         dds_header_bytes);
  }
  header.layered = header.layered || little_endian(bytes, 12, 4) > 1;
  header.premultiplied = (little_endian(bytes, 16, 4) & 7U) == 2;
  header.pixel_offset += extension_bytes;
}

void read_masks(ByteSpan bytes, DdsHeader& header) {
  constexpr std::uint32_t has_alpha = 0x1 | 0x2;
  constexpr std::uint32_t rgb = 0x40;
  constexpr std::uint32_t luminance = 0x20000;
  const std::uint32_t flags = little_endian(bytes, 80, 4);
  const std::uint32_t bits = little_endian(bytes, 88, 4);
  if ((flags & (rgb | luminance | 0x2U)) == 0 || bits == 0 || bits > 32 || bits % 8 != 0) {
    fail("this DDS pixel format is not supported; save the image as DXT1, DXT3, DXT5 or RGBA of up to 32 bits", 80);
  }
  header.pixel_bytes = bits / 8;
  for (std::size_t i = 0; i < 3; ++i) {
    header.masks[i] = little_endian(bytes, (flags & luminance) != 0 ? 92 : 92 + i * 4, 4);
  }
  if ((flags & has_alpha) != 0) header.masks[3] = little_endian(bytes, 104, 4);
}

DdsHeader read_dds_header(Source& source) {
  constexpr std::uint32_t has_four_letters = 0x4;
  constexpr std::uint32_t cube_or_volume = 0x200 | 0x200000;
  const ByteSpan bytes = source.exactly(0, dds_header_bytes, "its header");
  DdsHeader header;
  header.facts = still_of_size(little_endian(bytes, 16, 4), little_endian(bytes, 12, 4), 12);
  header.layered = (little_endian(bytes, 112, 4) & cube_or_volume) != 0;

  const std::string_view code = as_text(bytes.subspan(84, 4));
  if ((little_endian(bytes, 80, 4) & has_four_letters) == 0) {
    read_masks(bytes, header);
  } else if (code == "DX10") {
    read_extension(source.exactly(dds_header_bytes, extension_bytes, "its header"), header);
  } else if (code >= "DXT1" && code <= "DXT5") {
    header.coding = code == "DXT1" ? Coding::dxt1 : code <= "DXT3" ? Coding::dxt3 : Coding::dxt5;
    header.premultiplied = code == "DXT2" || code == "DXT4";
  } else {
    const bool legible = std::all_of(code.begin(), code.end(), [](char c) { return c >= ' ' && c <= '~'; });
    fail("DDS format " + (legible ? std::string(code) : std::to_string(little_endian(bytes, 84, 4))) +
             " is not supported; save the image as DXT1, DXT3, DXT5 or RGBA of up to 32 bits",
         84);
  }
  return header;
}

/// Four by four pixels, in rows.
using Block = std::array<Pixel8, 16>;

std::uint8_t between(unsigned from, unsigned to, unsigned step, unsigned steps) {
  return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

/// Two end colours, and two bits for each pixel. In DXT1, ends in rising order trade one colour for a clear one.
Block unpack_colors(ByteSpan bytes, bool may_be_clear) {
  const MaskedChannels channels({0xF800, 0x07E0, 0x001F, 0});
  const std::uint32_t first = little_endian(bytes, 0, 2);
  const std::uint32_t second = little_endian(bytes, 2, 2);
  const unsigned steps = may_be_clear && first <= second ? 2 : 3;
  std::array<Pixel8, 4> colors{channels.unpack(first), channels.unpack(second)};
  for (unsigned step = 1; step < steps; ++step) {
    for (std::size_t i = 0; i < 4; ++i) colors[step + 1][i] = between(colors[0][i], colors[1][i], step, steps);
  }
  const std::uint32_t choices = little_endian(bytes, 4, 4);
  Block block;
  for (std::size_t i = 0; i < block.size(); ++i) block[i] = colors[choices >> (2 * i) & 3U];
  return block;
}

/// Two end values, and three bits for each pixel. Ends in rising order trade two steps for clear and solid.
void unpack_graded_alpha(ByteSpan bytes, Block& block) {
  std::array<std::uint8_t, 8> levels{bytes[0], bytes[1], 0, 0, 0, 0, 0, 255};
  const unsigned steps = bytes[0] > bytes[1] ? 7 : 5;
  for (unsigned step = 1; step < steps; ++step) levels[step + 1] = between(bytes[0], bytes[1], step, steps);
  const std::uint64_t choices = little_endian(bytes, 2, 3) | std::uint64_t{little_endian(bytes, 5, 3)} << 24U;
  for (std::size_t i = 0; i < block.size(); ++i) block[i][3] = levels[choices >> (3 * i) & 7U];
}

Block unpack_block(ByteSpan bytes, Coding coding) {
  if (coding == Coding::dxt1) return unpack_colors(bytes, true);
  Block block = unpack_colors(bytes.subspan(8), false);
  if (coding == Coding::dxt5) {
    unpack_graded_alpha(bytes, block);
    return block;
  }
  for (std::size_t i = 0; i < block.size(); ++i) {
    block[i][3] = static_cast<std::uint8_t>((unsigned{bytes[i / 2]} >> (i % 2 * 4) & 15U) * 17);
  }
  return block;
}

std::size_t block_bytes(Coding coding) { return coding == Coding::dxt1 ? 8 : 16; }

void unpack_blocks(const Source& source, const DdsHeader& header, ByteSpan bytes, std::span<Pixel8> pixels) {
  const std::size_t width = header.facts.width;
  const std::size_t height = header.facts.height;
  for (std::size_t top = 0; top < height; top += 4) {
    source.poll(top / 4);
    for (std::size_t left = 0; left < width; left += 4) {
      const Block block = unpack_block(bytes, header.coding);
      bytes = bytes.subspan(block_bytes(header.coding));
      for (std::size_t y = top; y < std::min(top + 4, height); ++y) {
        std::copy_n(&block[(y - top) * 4], std::min<std::size_t>(4, width - left), &pixels[y * width + left]);
      }
    }
  }
}

void unpack_masked_rows(const Source& source, const DdsHeader& header, ByteSpan bytes, std::span<Pixel8> pixels) {
  const std::size_t width = header.facts.width;
  const MaskedChannels channels(header.masks);
  for (std::size_t y = 0; y < header.facts.height; ++y) {
    source.poll(y);
    channels.unpack_row(bytes.subspan(y * width * header.pixel_bytes), header.pixel_bytes,
                        pixels.subspan(y * width, width));
  }
}

}  // namespace

Facts describe_dds(Source& source) { return read_dds_header(source).facts; }

Texture decode_dds(Source& source) {
  const DdsHeader header = read_dds_header(source);
  source.check_size(header.facts);
  const std::uint64_t width = header.facts.width;
  const std::uint64_t height = header.facts.height;
  const bool plain = header.coding == Coding::plain;
  const std::uint64_t size =
      plain ? width * height * header.pixel_bytes : (width + 3) / 4 * ((height + 3) / 4) * block_bytes(header.coding);
  const ByteSpan bytes = source.exactly(header.pixel_offset, size, "its pixels");

  wayside::TextureBuilder texture(source.host(), header.facts.width, header.facts.height);
  (plain ? unpack_masked_rows : unpack_blocks)(source, header, bytes, texture.pixels());
  if (header.premultiplied) straighten_alpha(texture.pixels());
  if (header.layered) source.host().warn("the file holds several faces or layers; only the first is used");
  return *texture.seal();
}

Texture with_dxt(Source& source, const Texture& decoded) {
  constexpr std::uint32_t has_mipmap_count = 0x20000;
  const DdsHeader header = read_dds_header(source);
  if (header.coding == Coding::plain || header.premultiplied) return decoded;
  const ByteSpan head = source.exactly(0, dds_header_bytes, "its header");
  const std::uint32_t levels = (little_endian(head, 8, 4) & has_mipmap_count) != 0 ? little_endian(head, 28, 4) : 1;
  std::uint64_t size = 0;
  for (std::uint32_t level = 0; level < std::clamp(levels, 1U, 32U); ++level) {
    const auto blocks = [&](std::uint64_t side) { return (std::max<std::uint64_t>(side >> level, 1) + 3) / 4; };
    size += blocks(header.facts.width) * blocks(header.facts.height) * block_bytes(header.coding);
  }
  wayside::Builder dxt(source.host(), "dxt");
  dxt.value("number", header.coding == Coding::dxt1 ? 1U : header.coding == Coding::dxt3 ? 3U : 5U);
  dxt.copy("blocks", source.up_to(header.pixel_offset, size));
  // An override that changes the pixels keeps the children. These two let a reader see that the blocks are stale.
  dxt.value("width", decoded.width()).share("decoded", *decoded.find_array("pixels"));
  return *wayside::Builder(source.host(), decoded).add("dxt", *dxt.seal()).seal<Texture>();
}

}  // namespace image
