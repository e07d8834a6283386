// JPEG by libjpeg-turbo.
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>
// jerror.h depends on the settings in jpeglib.h.
#include <jerror.h>

#include "formats.hpp"

namespace image {
namespace {

/// Each scan of a progressive file costs a pass over the picture, and a few bytes can ask for one. Encoders write ten.
constexpr int most_scans = 256;

class Decompressor {
 public:
  explicit Decompressor(Source& source) : host_(source.host()), bytes_(source.whole()) {
    state_.err = jpeg_std_error(&errors_);
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
    state_.client_data = this;
  }
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  ~Decompressor() { jpeg_destroy_decompress(&state_); }

  Facts read_header() {
    attempt([&] {
      jpeg_create_decompress(&state_);
      state_.progress = &progress_;
      jpeg_mem_src(&state_, bytes_.data(), static_cast<unsigned long>(bytes_.size()));
      jpeg_read_header(&state_, TRUE);
    });
    return {state_.image_width, state_.image_height};
  }

  void read_pixels(std::span<Pixel8> pixels) {
    const bool inks = state_.jpeg_color_space == JCS_CMYK || state_.jpeg_color_space == JCS_YCCK;
    state_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    attempt([&] {
      jpeg_start_decompress(&state_);
      while (state_.output_scanline < state_.output_height) {
        auto* row = reinterpret_cast<JSAMPROW>(&pixels[std::size_t{state_.output_scanline} * state_.output_width]);
        jpeg_read_scanlines(&state_, &row, 1);
      }
    });
    if (inks) inks_to_light(pixels);
    if (errors_.num_warnings != 0) {
      host_.warn(std::string("the JPEG is damaged, and part of the picture may be wrong: ") + message_.data(),
                 wayside::Location::at_byte(warned_at_));
    }
  }

 private:
  enum class Stop { damaged, cancelled, too_many_scans };

  /// The library leaves `step` by longjmp, so nothing in there may have a destructor.
  template <class Step>
  void attempt(const Step& step) {
    if (setjmp(escape_) != 0) fail_as_stopped();
    step();
  }
  [[noreturn]] void stop(Stop why) {
    stop_ = why;
    std::longjmp(escape_, 1);
  }
  [[noreturn]] void fail_as_stopped() const {
    if (stop_ == Stop::cancelled) throw wayside::Failure({wayside::Status::cancelled, "cancelled"});
    if (stop_ == Stop::too_many_scans) {
      fail("the JPEG has over " + std::to_string(most_scans) + " scans; save it again", offset());
    }
    if (ran_out_) fail_cut_off(state_.output_width == 0 ? "its header" : "its pixels", bytes_.size());
    fail(std::string("the JPEG cannot be decoded: ") + message_.data(), offset());
  }
  [[nodiscard]] std::size_t offset() const {
    return ran_out_ || state_.src == nullptr ? bytes_.size() : bytes_.size() - state_.src->bytes_in_buffer;
  }

  static Decompressor& owner(j_common_ptr state) { return *static_cast<Decompressor*>(state->client_data); }

  static void on_error(j_common_ptr state) {
    state->err->format_message(state, owner(state).message_.data());
    owner(state).stop(Stop::damaged);
  }

  /// At the end of the data the library makes up a closing marker. Only if it then lacks pixels is anything lost.
  static void on_message(j_common_ptr state, int level) {
    if (level >= 0) return;
    Decompressor& self = owner(state);
    if (state->err->msg_code == JWRN_JPEG_EOF) self.ran_out_ = true;
    if (state->err->msg_code == JWRN_HIT_MARKER && self.state_.restart_interval == 0) on_error(state);
    if (state->err->msg_code != JWRN_JPEG_EOF && self.ran_out_) on_error(state);
    if (state->err->num_warnings++ != 0) return;
    state->err->format_message(state, self.message_.data());
    self.warned_at_ = self.offset();
  }

  static void on_progress(j_common_ptr state) {
    Decompressor& self = owner(state);
    if (self.state_.input_scan_number > most_scans) self.stop(Stop::too_many_scans);
    const bool go_on = static_cast<bool>(self.host_.check_cancelled());
    if (!go_on) self.stop(Stop::cancelled);
  }

  /// Adobe's programs store each ink inverted, and mark the file as theirs.
  void inks_to_light(std::span<Pixel8> pixels) const {
    const unsigned invert = state_.saw_Adobe_marker != 0 ? 0 : 255;
    for (Pixel8& pixel : pixels) {
      const unsigned light = pixel[3] ^ invert;
      const auto through = [&](unsigned ink) {
        return static_cast<std::uint8_t>(((ink ^ invert) * light + 127) / 255);
      };
      pixel = {through(pixel[0]), through(pixel[1]), through(pixel[2]), 255};
    }
  }

  wayside::v1::IHost& host_;
  ByteSpan bytes_;
  jpeg_decompress_struct state_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
  Stop stop_ = Stop::damaged;
  bool ran_out_ = false;
  std::array<char, JMSG_LENGTH_MAX> message_{};
  std::size_t warned_at_ = 0;
};

bool starts_frame(std::uint8_t marker) {
  return (marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

}  // namespace

/// Hops from segment to segment, so that thumbnails and colour profiles are never read.
Facts describe_jpeg(Source& source) {
  constexpr std::size_t frame_header_bytes = 9;
  for (std::uint64_t at = 2;;) {
    const ByteSpan segment = source.exactly(at, frame_header_bytes, "its header");
    const bool has_length = segment[0] == 0xFF && segment[1] >= 0xC0 && (segment[1] < 0xD0 || segment[1] > 0xDA);
    if (!has_length || segment[1] == 0xFF) return Decompressor(source).read_header();
    if (starts_frame(segment[1])) return still_of_size(big_endian(segment, 7, 2), big_endian(segment, 5, 2), at + 5);
    at += 2 + big_endian(segment, 2, 2);
  }
}

Texture decode_jpeg(Source& source) {
  Decompressor decompressor(source);
  const Facts facts = decompressor.read_header();
  source.check_size(facts);
  wayside::TextureBuilder texture(source.host(), facts.width, facts.height);
  decompressor.read_pixels(texture.pixels());
  return *texture.seal();
}

}  // namespace image
