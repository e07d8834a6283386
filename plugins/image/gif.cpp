// GIF by giflib, record by record: DGifSlurp would allocate whatever the file asks for.
#include <gif_lib.h>

#include "compositor.hpp"
#include "formats.hpp"
#include "packed_pixels.hpp"

namespace image {
namespace {

/// Steps through the frames of a file. After next_frame, call either skip_pixels or read_row for every row.
class GifReader {
 public:
  explicit GifReader(ByteSpan bytes) : bytes_(bytes) {
    int error = 0;
    file_.reset(DGifOpen(this, supply, &error));
    if (!file_) fail_with(error);
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() = default;

  [[nodiscard]] const GifFileType& file() const { return *file_; }
  [[nodiscard]] std::uint32_t plays() const { return plays_; }
  [[nodiscard]] int clear_index() const { return control_.TransparentColor; }

  /// Nothing after the last frame. Many files lack their closing byte.
  std::optional<Patch> next_frame() {
    control_ = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
    for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != IMAGE_DESC_RECORD_TYPE;) {
      while (at_ < bytes_.size() && bytes_[at_] == 0) ++at_;
      if (at_ == bytes_.size()) return std::nullopt;
      check(DGifGetRecordType(file_.get(), &record));
      if (record == TERMINATE_RECORD_TYPE) return std::nullopt;
      if (record == EXTENSION_RECORD_TYPE) read_extension();
    }
    check(DGifGetImageHeader(file_.get()));
    const GifImageDesc& image = file_->Image;
    if (image.Width == 0 || image.Height == 0) fail("a frame of the GIF has no pixels", at_);
    const auto size = [](GifWord word) { return static_cast<std::uint32_t>(word); };
    const Disposal disposal = control_.DisposalMode == DISPOSE_BACKGROUND ? Disposal::clear
                              : control_.DisposalMode == DISPOSE_PREVIOUS ? Disposal::restore
                                                                          : Disposal::keep;
    return Patch{size(image.Left),   size(image.Top), size(image.Width),
                 size(image.Height), disposal,        static_cast<float>(control_.DelayTime) / 100};
  }

  void skip_pixels() {
    int code_size = 0;
    GifByteType* block = nullptr;
    check(DGifGetCode(file_.get(), &code_size, &block));
    while (block != nullptr) check(DGifGetCodeNext(file_.get(), &block));
  }

  void read_row(std::span<GifPixelType> row) {
    check(DGifGetLine(file_.get(), row.data(), static_cast<int>(row.size())));
  }

  [[nodiscard]] Palette palette() const {
    const ColorMapObject* map = file_->Image.ColorMap != nullptr ? file_->Image.ColorMap : file_->SColorMap;
    if (map == nullptr) fail("the GIF has no palette for this frame", at_);
    Palette palette;
    for (int i = 0; i < map->ColorCount; ++i) {
      const GifColorType& color = map->Colors[i];
      palette.add({color.Red, color.Green, color.Blue, static_cast<std::uint8_t>(i == clear_index() ? 0 : 255)});
    }
    return palette;
  }

 private:
  struct Close {
    void operator()(GifFileType* file) const { DGifCloseFile(file, nullptr); }
  };

  static int supply(GifFileType* file, GifByteType* into, int wanted) {
    GifReader& reader = *static_cast<GifReader*>(file->UserData);
    const std::size_t size = std::min(static_cast<std::size_t>(wanted), reader.bytes_.size() - reader.at_);
    std::copy_n(reader.bytes_.data() + reader.at_, size, into);
    reader.at_ += size;
    return static_cast<int>(size);
  }

  [[noreturn]] void fail_with(int error) const {
    if (at_ == bytes_.size()) fail_cut_off(file_ ? "a frame" : "its header", at_);
    const char* cause = GifErrorString(error);
    fail(std::string("the GIF is damaged: ") + (cause != nullptr ? cause : "its header makes no sense"), at_);
  }
  void check(int status) const {
    if (status == GIF_ERROR) fail_with(file_->Error);
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(file_.get(), &code, &block));
    if (block == nullptr) return;
    if (code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control_);
    const std::string_view name = as_text({block + 1, block[0]});
    const bool loops = code == APPLICATION_EXT_FUNC_CODE && (name == "NETSCAPE2.0" || name == "ANIMEXTS1.0");
    while (block != nullptr) {
      if (loops && block[0] == 3 && block[1] == 1) {
        const std::uint32_t repeats = little_endian({block, 4}, 2, 2);
        plays_ = repeats == 0 ? 0 : repeats + 1;
      }
      check(DGifGetExtensionNext(file_.get(), &block));
    }
  }

  ByteSpan bytes_;
  std::size_t at_ = 0;
  std::unique_ptr<GifFileType, Close> file_;
  GraphicsControlBlock control_{};
  std::uint32_t plays_ = 1;
};

struct Survey {
  Facts facts;
  std::uint32_t plays = 1;
  std::uint64_t patch_pixels = 0;         ///< A patch may be far larger than the picture that it is clipped to.
  std::optional<wayside::Error> problem;  ///< Why the frames ended early.
};

Survey survey(Source& source) {
  const ByteSpan bytes = source.whole();
  GifReader reader(bytes);
  Survey found;
  Facts& facts = found.facts;
  facts = {static_cast<std::uint32_t>(reader.file().SWidth), static_cast<std::uint32_t>(reader.file().SHeight), 0};
  try {
    while (const auto patch = reader.next_frame()) {
      reader.skip_pixels();
      found.patch_pixels += std::uint64_t{patch->width} * patch->height;
      if (facts.frames++ != 0) continue;
      // As in browsers, the picture grows to hold the first frame.
      facts.width = std::max(facts.width, patch->left + patch->width);
      facts.height = std::max(facts.height, patch->top + patch->height);
    }
  } catch (const wayside::Failure& failure) {
    if (facts.frames == 0) throw;
    found.problem = failure.error();
  }
  if (facts.frames == 0) fail("the GIF ends before its first frame", bytes.size());
  found.plays = reader.plays();
  return found;
}

/// An interlaced frame has every eighth row, then those half-way between, and so on.
std::vector<std::uint32_t> row_order(std::uint32_t height, bool interlaced) {
  std::vector<std::uint32_t> rows;
  const auto pass = [&](std::uint32_t first, std::uint32_t step) {
    for (std::uint32_t y = first; y < height; y += step) rows.push_back(y);
  };
  pass(0, interlaced ? 8 : 1);
  for (std::uint32_t first = 4; interlaced && first != 0; first /= 2) pass(first, first * 2);
  return rows;
}

void draw_patch(const Source& source, GifReader& reader, const Patch& patch, Compositor<std::uint8_t>& frames) {
  Palette palette = reader.palette();
  std::vector<GifPixelType> indices(patch.width);
  const int clear = reader.clear_index();
  for (const std::uint32_t y : row_order(patch.height, reader.file().Image.Interlace)) {
    source.poll(y);
    reader.read_row(indices);
    const auto row = frames.row(y);
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (indices[x] != clear) row[x] = palette[indices[x]];
    }
  }
  palette.report_strays(source.host());
}

}  // namespace

Facts describe_gif(Source& source) { return survey(source).facts; }

Texture decode_gif(Source& source) {
  const Survey found = survey(source);
  source.check_size(found.facts);
  source.host().check_limit(wayside::Limit::samples, found.patch_pixels, "pixels").value();

  GifReader reader(source.whole());
  Compositor<std::uint8_t> frames(source, found.facts);
  Palette first_palette;
  for (std::size_t frame = 0; frame < found.facts.frames; ++frame) {
    source.host().check_cancelled().value();
    const Patch patch = reader.next_frame().value();
    if (frame == 0) first_palette = reader.palette();
    frames.begin(patch);
    draw_patch(source, reader, patch, frames);
  }
  if (found.problem) {
    source.host().error(
        "only " + std::to_string(found.facts.frames) + " of the frames can be shown, because " + found.problem->message,
        found.problem->location);
  }
  return frames.seal(found.plays, first_palette.colors());
}

}  // namespace image
