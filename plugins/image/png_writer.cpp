// PNG output by libpng, in the smallest form that loses nothing: a palette, RGB or RGBA, at 8 or 16 bits.
#include <bit>

#include "formats.hpp"
#include "png_errors.hpp"

namespace image {
namespace {

using wayside::Pixel;

struct Layout {
  int color_type = PNG_COLOR_TYPE_RGB_ALPHA;
  int bits = 8;
  ByteSpan rows;  ///< RGB rows have a fourth channel too, which is left out.
  std::vector<png_color> colors;
  std::vector<png_byte> alphas;
};

class Writer {
 public:
  Writer()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, &errors_, PngErrors::on_error, PngErrors::on_warning)),
        info_(png_create_info_struct(png_)) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { png_destroy_write_struct(&png_, &info_); }

  wayside::Bytes write(wayside::v1::IHost& host, const Texture& texture, const Layout& layout) {
    if (info_ == nullptr) throw std::bad_alloc();
    const std::uint32_t width = texture.width();
    const std::uint32_t height = texture.height();
    attempt([&] { start(width, height, layout); });
    const std::size_t stride = layout.rows.size() / height;
    for (std::size_t y = 0; y < height; ++y) {
      host.check_cancelled().value();
      attempt([&] { png_write_row(png_, &layout.rows[y * stride]); });
    }
    attempt([&] { png_write_end(png_, nullptr); });
    return *wayside::make_bytes(host, file_);
  }

 private:
  template <class Step>
  void attempt(const Step& step) {
    if (PngErrors::attempt(png_, step)) return;
    throw wayside::Failure(wayside::failed(std::string("the PNG cannot be made: ") + errors_.message()));
  }

  bool append(ByteSpan bytes) noexcept {
    try {
      file_.append(as_text(bytes));
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }
  static void receive(png_structp png, png_bytep bytes, std::size_t size) {
    if (!static_cast<Writer*>(png_get_io_ptr(png))->append({bytes, size})) png_error(png, "out of memory");
  }

  void start(std::uint32_t width, std::uint32_t height, const Layout& layout) {
    png_set_write_fn(png_, this, receive, [](png_structp) {});
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png_, info_, width, height, layout.bits, layout.color_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!layout.colors.empty()) png_set_PLTE(png_, info_, layout.colors.data(), static_cast<int>(layout.colors.size()));
    if (!layout.alphas.empty()) {
      png_set_tRNS(png_, info_, layout.alphas.data(), static_cast<int>(layout.alphas.size()), nullptr);
    }
    png_write_info(png_, info_);
    if (layout.color_type == PNG_COLOR_TYPE_RGB) png_set_filler(png_, 0, PNG_FILLER_AFTER);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(png_);
  }

  std::string file_;
  PngErrors errors_;
  png_structp png_;
  png_infop info_;
};

template <class Channel>
Layout direct_layout(std::span<const Pixel<Channel>> pixels) {
  const bool solid = std::all_of(pixels.begin(), pixels.end(), [](const Pixel<Channel>& pixel) {
    return pixel[3] == std::numeric_limits<Channel>::max();
  });
  return {solid ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA,
          8 * sizeof(Channel),
          {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()}};
}

/// Nothing if there are too many colours. The layout points into `indices`.
std::optional<Layout> indexed_layout(std::span<const Pixel8> pixels, std::vector<std::uint8_t>& indices) {
  struct Slot {
    std::uint32_t color = 0;
    int index = -1;
  };
  constexpr unsigned slot_bits = 11;
  std::vector<Slot> slots(1U << slot_bits);
  Layout layout{PNG_COLOR_TYPE_PALETTE};
  indices.reserve(pixels.size());
  for (const Pixel8& pixel : pixels) {
    const auto color = std::bit_cast<std::uint32_t>(pixel);
    std::size_t at = color * 0x9E3779B1U >> (32 - slot_bits);
    while (slots[at].index >= 0 && slots[at].color != color) at = (at + 1) % slots.size();
    if (slots[at].index < 0) {
      if (layout.colors.size() == PNG_MAX_PALETTE_LENGTH) return std::nullopt;
      slots[at] = {color, static_cast<int>(layout.colors.size())};
      layout.colors.push_back({pixel[0], pixel[1], pixel[2]});
      layout.alphas.push_back(pixel[3]);
    }
    indices.push_back(static_cast<std::uint8_t>(slots[at].index));
  }
  while (!layout.alphas.empty() && layout.alphas.back() == 255) layout.alphas.pop_back();
  layout.rows = indices;
  return layout;
}

std::vector<wayside::Pixel16> to_pixels16(std::span<const wayside::PixelF> pixels) {
  const auto channel = [](float c) { return static_cast<std::uint16_t>(std::lround(std::clamp(c, 0.F, 1.F) * 65535)); };
  std::vector<wayside::Pixel16> wide;
  wide.reserve(pixels.size());
  for (const auto& p : pixels) wide.push_back({channel(p[0]), channel(p[1]), channel(p[2]), channel(p[3])});
  return wide;
}

}  // namespace

wayside::Bytes encode_png(wayside::v1::IHost& host, const Texture& texture) {
  if (const auto narrow = texture.pixels<std::uint8_t>(); !narrow.empty()) {
    std::vector<std::uint8_t> indices;
    const auto indexed = indexed_layout(narrow, indices);
    return Writer().write(host, texture, indexed ? *indexed : direct_layout(narrow));
  }
  const auto converted = to_pixels16(texture.pixels<float>());
  const auto wide = converted.empty() ? texture.pixels<std::uint16_t>() : std::span(converted);
  return Writer().write(host, texture, direct_layout(wide));
}

}  // namespace image
