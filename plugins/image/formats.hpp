// The decoders and the encoder. Each throws wayside::Failure with the place and the cause.
#pragma once

#include "source.hpp"

namespace image {

/// How many of a file's first bytes tell its format.
inline constexpr std::size_t head_bytes = 18;

bool is_bmp(ByteSpan head);
Facts describe_bmp(Source& source);
Texture decode_bmp(Source& source);

Facts describe_dds(Source& source);
Texture decode_dds(Source& source);
/// Adds the child `dxt` to what decode_dds gave, if the file is block compressed.
Texture with_dxt(Source& source, const Texture& decoded);

Facts describe_gif(Source& source);
Texture decode_gif(Source& source);

Facts describe_jpeg(Source& source);
Texture decode_jpeg(Source& source);

Facts describe_png(Source& source);
Texture decode_png(Source& source);

/// TGA has no signature, so this asks whether the bytes make sense as its header.
bool is_tga(ByteSpan head);
Facts describe_tga(Source& source);
Texture decode_tga(Source& source);

bool is_tiff(ByteSpan head);
/// False for a grey one, which may hold heights, and for one that cannot be read.
bool is_color_tiff(Source& source);
Facts describe_tiff(Source& source);
Texture decode_tiff(Source& source);

/// The first frame of `texture` as a PNG file.
wayside::Bytes encode_png(wayside::v1::IHost& host, const Texture& texture);

}  // namespace image
