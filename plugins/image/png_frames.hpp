// The chunks of a PNG file that say what size it is and, in an APNG, where its frames are. libpng knows only stills.
#pragma once

#include "compositor.hpp"

namespace image {

struct PngHeader {
  Facts facts;
  bool wide = false;      ///< 16 bits in each channel.
  bool animated = false;  ///< There is an acTL chunk.
  std::uint32_t plays = 0;
};

struct PngFrame {
  Patch patch;
  bool blends = false;         ///< It is laid over the picture by its alpha, and does not replace it.
  std::vector<ByteSpan> data;  ///< The pieces of its zlib stream.
  std::uint64_t offset = 0;    ///< Of its fcTL chunk.
};

struct PngAnimation {
  std::vector<ByteSpan> shared;  ///< The PLTE and tRNS chunks, whole.
  std::vector<PngFrame> frames;
};

/// Reads up to the first pixels.
PngHeader read_png_header(Source& source);

/// As many frames as the header says. The source must have been read whole.
PngAnimation read_png_animation(Source& source, const PngHeader& header);

/// libpng drops the alpha of a palette if it has too many entries, or stands before the palette or after the pixels.
/// For such a file this gives a copy with that put right, and otherwise nothing.
std::vector<std::uint8_t> with_alpha_table_mended(ByteSpan file);

/// One frame as a PNG file of its own.
std::vector<std::uint8_t> png_frame_file(Source& source, const PngAnimation& animation, const PngFrame& frame);

}  // namespace image
