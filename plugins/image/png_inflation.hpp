// libpng spends most of its time in zlib. libdeflate does that work in a third of the time, but only on a whole stream,
// so it is done first, and libpng is given a PNG with nothing left to inflate.
#pragma once

#include <memory>

#include "source.hpp"

namespace image {

struct InflatedPng {
  std::unique_ptr<std::uint8_t[]> memory;
  std::size_t size = 0;

  [[nodiscard]] ByteSpan bytes() const { return {memory.get(), size}; }
};

/// `file` up to the end of its pixels, with those in one IDAT chunk of stored blocks whose checksums are left 0. Empty
/// if a checksum of the pixels is wrong, they do not inflate, or they are too large to hold twice. `file` must have a
/// whole IHDR chunk.
InflatedPng inflate_png(ByteSpan file);

}  // namespace image
