// WAV files that libsndfile would refuse, or read only a part of.
#pragma once

#include "samples.hpp"

namespace sound {

class Wave {
 public:
  /// A file that is no little-endian WAV has no chunks.
  explicit Wave(std::string_view file);

  /// The MPEG stream that it holds in place of samples, if it does.
  [[nodiscard]] std::optional<Part> mpeg_stream() const;

  /// If its samples lie in several chunks, or their size was left at 0, the same sound as an ordinary WAV file.
  [[nodiscard]] std::optional<std::string> mended(wayside::v1::IHost& host) const;

 private:
  struct Piece {
    Part samples;
    std::uint64_t stated_bytes = 0;
    std::uint64_t silent_frames = 0;
  };

  std::string_view format_;
  std::vector<Piece> pieces_;
  bool unsized_ = false;
};

}  // namespace sound
