// PNG and APNG pixels by libpng. Samples are taken as they are stored: gamma and colour profiles are not applied.
#include <bit>

#include "formats.hpp"
#include "png_errors.hpp"
#include "png_frames.hpp"
#include "png_inflation.hpp"

namespace image {
namespace {

using wayside::Pixel;

/// Decodes one still picture to RGBA, at 16 bits if it has them and otherwise at 8.
class PngReader {
 public:
  enum class Checksums { all, not_of_pixels };

  /// `frame_offset` is the place to name in errors, if `bytes` are not the source's own.
  PngReader(const Source& source, ByteSpan bytes, Checksums checksums, std::optional<std::uint64_t> frame_offset)
      : source_(source),
        bytes_(bytes),
        checksums_(checksums),
        frame_offset_(frame_offset),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &errors_, PngErrors::on_error, PngErrors::on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Gives the palette, which is empty unless the pixels were stored as indices.
  template <class Channel>
  std::vector<Pixel8> read(std::span<Pixel<Channel>> pixels) {
    if (info_ == nullptr) throw std::bad_alloc();
    attempt([&] { start(); });
    const std::size_t width = png_get_image_width(png_, info_);
    const std::size_t height = png_get_image_height(png_, info_);
    if (width * height != pixels.size() || png_get_rowbytes(png_, info_) != width * sizeof(Pixel<Channel>)) {
      fail("the PNG's headers disagree about its size", frame_offset_.value_or(at_));
    }
    for (std::size_t row = 0; row < height * passes_; ++row) {
      source_.poll(row);
      auto* into = reinterpret_cast<png_bytep>(&pixels[row % height * width]);
      attempt([&] { png_read_row(png_, into, nullptr); });
    }
    if (errors_.saw_wrong_checksum()) source_.host().warn("a checksum in the PNG is wrong, so its pixels may be too");
    return palette_;
  }

 private:
  template <class Step>
  void attempt(const Step& step) {
    if (PngErrors::attempt(png_, step)) return;
    if (ran_out_) fail_cut_off("its pixels", frame_offset_.value_or(bytes_.size()));
    fail(std::string("the PNG is damaged: ") + errors_.message(), frame_offset_.value_or(at_));
  }

  static void supply(png_structp png, png_bytep into, std::size_t size) {
    PngReader& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
    reader.ran_out_ = size > reader.bytes_.size() - reader.at_;
    if (reader.ran_out_) png_error(png, "cut off");
    std::copy_n(reader.bytes_.data() + reader.at_, size, into);
    reader.at_ += size;
  }

  void start() {
    png_set_read_fn(png_, this, supply);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_crc_action(png_, PNG_CRC_WARN_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);  // The chunks' checksums cover the same bytes.
#endif
    png_read_info(png_, info_);
    if (checksums_ == Checksums::not_of_pixels) png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE) keep_palette();
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(png_);
    passes_ = static_cast<std::size_t>(png_set_interlace_handling(png_));
    png_read_update_info(png_, info_);
  }

  void keep_palette() {
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int count = 0;
    int alpha_count = 0;
    png_get_PLTE(png_, info_, &colors, &count);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    for (int i = 0; i < count; ++i) {
      palette_.push_back({colors[i].red, colors[i].green, colors[i].blue, i < alpha_count ? alphas[i] : png_byte{255}});
    }
  }

  const Source& source_;
  ByteSpan bytes_;
  Checksums checksums_;
  std::optional<std::uint64_t> frame_offset_;
  std::size_t at_ = 0;
  bool ran_out_ = false;
  std::size_t passes_ = 1;
  std::vector<Pixel8> palette_;
  PngErrors errors_;
  png_structp png_;
  png_infop info_;
};

/// Gives the palette. A file with any fault in its pixels is read as it stands, so that libpng decides what to forgive
/// and errors name the true byte.
template <class Channel>
std::vector<Pixel8> read_still(const Source& source, ByteSpan file, std::span<Pixel<Channel>> pixels,
                               std::optional<std::uint64_t> frame_offset = {}) {
  const std::vector<std::uint8_t> mended = with_alpha_table_mended(file);
  if (!mended.empty()) file = mended;
  if (const InflatedPng inflated = inflate_png(file); inflated.size != 0) {
    try {
      return PngReader(source, inflated.bytes(), PngReader::Checksums::not_of_pixels, frame_offset).read(pixels);
    } catch (const wayside::Failure& failure) {
      if (failure.error().status == wayside::Status::cancelled) throw;
    }
  }
  return PngReader(source, file, PngReader::Checksums::all, frame_offset).read(pixels);
}

template <class Channel>
Pixel<Channel> over(const Pixel<Channel>& top, const Pixel<Channel>& below) {
  constexpr std::uint64_t solid = std::numeric_limits<Channel>::max();
  if (top[3] == solid) return top;
  if (top[3] == 0) return below;
  const std::uint64_t top_share = top[3] * solid;
  const std::uint64_t below_share = below[3] * (solid - top[3]);
  const std::uint64_t total = top_share + below_share;
  const auto mix = [&](std::size_t i) {
    return static_cast<Channel>((top[i] * top_share + below[i] * below_share + total / 2) / total);
  };
  return {mix(0), mix(1), mix(2), static_cast<Channel>((total + solid / 2) / solid)};
}

template <class Channel>
Texture decode_animation(Source& source, const PngHeader& header) {
  const PngAnimation animation = read_png_animation(source, header);
  Compositor<Channel> frames(source, header.facts);
  std::vector<Pixel<Channel>> patch;
  std::vector<Pixel8> palette;
  for (const PngFrame& frame : animation.frames) {
    source.host().check_cancelled().value();
    const std::vector<std::uint8_t> file = png_frame_file(source, animation, frame);
    patch.resize(std::size_t{frame.patch.width} * frame.patch.height);
    palette = read_still(source, file, std::span(patch), frame.offset);

    frames.begin(frame.patch);
    const Pixel<Channel>* next = patch.data();
    for (std::size_t y = 0; y < frame.patch.height; ++y) {
      for (Pixel<Channel>& pixel : frames.row(y)) {
        pixel = frame.blends ? over(*next, pixel) : *next;
        ++next;
      }
    }
  }
  return frames.seal(header.plays, palette);
}

template <class Channel>
Texture decode(Source& source, const PngHeader& header) {
  if (header.animated) return decode_animation<Channel>(source, header);
  wayside::TextureBuilder<Channel> texture(source.host(), header.facts.width, header.facts.height);
  const std::vector<Pixel8> palette = read_still(source, source.whole(), texture.pixels());
  if (!palette.empty()) texture.palette(palette);
  return *texture.seal();
}

}  // namespace

Facts describe_png(Source& source) { return read_png_header(source).facts; }

Texture decode_png(Source& source) {
  const PngHeader header = read_png_header(source);
  source.check_size(header.facts);
  // A deflated byte stands for 1,032 at most, and a pixel takes at least a bit.
  const std::size_t size = source.whole().size();
  if (std::uint64_t{header.facts.width} * header.facts.height / 8 / 1032 > size) fail_cut_off("its pixels", size);
  return header.wide ? decode<std::uint16_t>(source, header) : decode<std::uint8_t>(source, header);
}

}  // namespace image
