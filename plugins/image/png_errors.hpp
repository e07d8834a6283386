// libpng's errors, which end in a longjmp, as a plain result.
#pragma once

#include <array>
#include <cstdio>
#include <string_view>

#include <png.h>

namespace image {

/// Give its address and its two handlers to png_create_read_struct or png_create_write_struct.
class PngErrors {
 public:
  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    auto& kept = static_cast<PngErrors*>(png_get_error_ptr(png))->message_;
    std::snprintf(kept.data(), kept.size(), "%s", message);
    png_longjmp(png, 1);
  }
  /// Its other warnings are about chunks that do not change the pixels.
  static void on_warning(png_structp png, png_const_charp message) {
    if (std::string_view(message).ends_with("CRC error")) {
      static_cast<PngErrors*>(png_get_error_ptr(png))->saw_wrong_checksum_ = true;
    }
  }

  /// Whether `step` ran to its end. The library leaves it by longjmp, so nothing in there may have a destructor.
  template <class Step>
  static bool attempt(png_structp png, const Step& step) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    step();
    return true;
  }

  [[nodiscard]] const char* message() const { return message_.data(); }
  [[nodiscard]] bool saw_wrong_checksum() const { return saw_wrong_checksum_; }

 private:
  std::array<char, 256> message_{};
  bool saw_wrong_checksum_ = false;
};

}  // namespace image
