// The first picture of a TIFF file, by libtiff.
#include <bit>
#include <cstdio>

#include <tiffio.h>

#include "formats.hpp"
#include "packed_pixels.hpp"

namespace image {
namespace {

class TiffReader {
 public:
  explicit TiffReader(Source& source) : source_(source), bytes_(source.whole()) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    // Its warnings are about tags that do not change the pixels.
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    const std::uint64_t most = std::min<std::uint64_t>(source.host().limit(wayside::Limit::file_bytes), INT64_MAX);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(most));
    file_.reset(TIFFClientOpenExt(
        "", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return of(self).bytes_.size(); }, nullptr, nullptr, options.get()));
    if (!file_) fail_with_message("its directory");
  }
  TiffReader(const TiffReader&) = delete;
  TiffReader& operator=(const TiffReader&) = delete;
  ~TiffReader() = default;

  template <class Value>
  [[nodiscard]] Value field(ttag_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(file_.get(), tag, &value);
    return value;
  }

  [[nodiscard]] Facts facts() const {
    return still_of_size(field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                         TIFFCurrentDirOffset(file_.get()));
  }

  /// The library unpacks a whole strip or tile at a time.
  void check_blocks() const {
    TIFF* const file = file_.get();
    const std::uint64_t size = TIFFIsTiled(file) != 0 ? TIFFTileSize64(file) : TIFFStripSize64(file);
    source_.host().check_limit(wayside::Limit::file_bytes, size, "unpacked bytes in one block").value();
  }

  /// Fills `pixels`, and gives the palette if there is one.
  std::vector<Pixel8> read_pixels(std::span<Pixel8> pixels) {
    const bool premultiplied = keep_alpha_as_stored();
    std::array<char, 1024> why_not{};
    TIFFRGBAImage image{};
    if (TIFFRGBAImageBegin(&image, file_.get(), 1, why_not.data()) == 0) {
      fail("this kind of TIFF is not supported (" + std::string(why_not.data()) +
               "); save the image with 8 or 16 bits in each channel",
           TIFFCurrentDirOffset(file_.get()));
    }
    const std::unique_ptr<TIFFRGBAImage, void (*)(TIFFRGBAImage*)> owner(&image, TIFFRGBAImageEnd);
    image.req_orientation = ORIENTATION_TOPLEFT;
    // The library packs a pixel into 32 bits, with red lowest, so it can write into the texture's own memory.
    static_assert(std::endian::native == std::endian::little && sizeof(Pixel8) == sizeof(std::uint32_t));
    auto* const packed = reinterpret_cast<std::uint32_t*>(pixels.data());
    message_.front() = '\0';
    ran_out_ = false;
    if (TIFFRGBAImageGet(&image, packed, image.width, image.height) == 0) fail_with_message("its pixels");
    source_.host().check_cancelled().value();
    if (premultiplied) straighten_alpha(pixels);

    // The library has narrowed its copy of the colours to 8 bits.
    std::vector<Pixel8> palette(image.photometric == PHOTOMETRIC_PALETTE ? 1U << image.bitspersample : 0);
    for (std::size_t i = 0; i < palette.size(); ++i) {
      palette[i] = {static_cast<std::uint8_t>(image.redcmap[i]), static_cast<std::uint8_t>(image.greencmap[i]),
                    static_cast<std::uint8_t>(image.bluecmap[i]), 255};
    }
    return palette;
  }

 private:
  static TiffReader& of(void* self) { return *static_cast<TiffReader*>(self); }

  static tmsize_t read(thandle_t self, void* into, tmsize_t wanted) {
    TiffReader& reader = of(self);
    const ByteSpan rest = reader.bytes_.subspan(std::min<std::uint64_t>(reader.at_, reader.bytes_.size()));
    const tmsize_t size = std::min<tmsize_t>(wanted, std::ssize(rest));
    std::copy_n(rest.begin(), size, static_cast<std::uint8_t*>(into));
    reader.at_ += static_cast<std::uint64_t>(size);
    reader.ran_out_ = size < wanted;
    return size;
  }

  static toff_t seek(thandle_t self, toff_t offset, int whence) {
    TiffReader& reader = of(self);
    return reader.at_ = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? reader.at_ : reader.bytes_.size());
  }

  [[gnu::format(printf, 4, 0)]] static int on_error(TIFF* /*file*/, void* self, const char* /*part*/,
                                                    const char* format, va_list arguments) {
    auto& message = of(self).message_;
    if (message.front() == '\0') std::vsnprintf(message.data(), message.size(), format, arguments);
    return 1;
  }

  [[noreturn]] void fail_with_message(std::string_view part) const {
    if (ran_out_) fail_cut_off(part, bytes_.size());
    fail("the TIFF is damaged in " + std::string(part) + ": " + message_.data(),
         std::min<std::uint64_t>(at_, bytes_.size()));
  }

  /// The library multiplies colours by their alpha unless it is told that they are already. Gives whether they are.
  bool keep_alpha_as_stored() {
    std::uint16_t count = 0;
    const std::uint16_t* stated = nullptr;
    if (TIFFGetField(file_.get(), TIFFTAG_EXTRASAMPLES, &count, &stated) == 0 || count == 0) return false;
    if (stated[0] != EXTRASAMPLE_UNASSALPHA) return stated[0] == EXTRASAMPLE_ASSOCALPHA;
    std::vector<std::uint16_t> meanings(stated, stated + count);
    meanings[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(file_.get(), TIFFTAG_EXTRASAMPLES, count, meanings.data());
    return false;
  }

  const Source& source_;
  ByteSpan bytes_;
  std::uint64_t at_ = 0;
  bool ran_out_ = false;
  std::array<char, 256> message_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> file_{nullptr, TIFFClose};
};

}  // namespace

bool is_tiff(ByteSpan head) {
  using namespace std::string_view_literals;
  const std::string_view start = as_text(head).substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

bool is_color_tiff(Source& source) try {
  const auto colors = TiffReader(source).field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  return colors != PHOTOMETRIC_MINISWHITE && colors != PHOTOMETRIC_MINISBLACK;
} catch (const wayside::Failure& failure) {
  if (failure.error().status != wayside::Status::failed) throw;
  return false;
}

Facts describe_tiff(Source& source) { return TiffReader(source).facts(); }

Texture decode_tiff(Source& source) {
  TiffReader reader(source);
  const Facts facts = reader.facts();
  source.check_size(facts);
  reader.check_blocks();
  wayside::TextureBuilder texture(source.host(), facts.width, facts.height);
  if (const auto palette = reader.read_pixels(texture.pixels()); !palette.empty()) texture.palette(palette);
  return *texture.seal();
}

}  // namespace image
