// Making one colour of a texture clear.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/texture.hpp>

namespace color_key {

using Rgb = std::array<std::uint8_t, 3>;

/// The first of the colours that lie closest to `key` in the RGB cube, with distances rounded down. With no palette,
/// `key` itself.
Rgb nearest_entry(std::span<const wayside::Pixel8> palette, Rgb key);

/// In every frame, texels that round to `key` at 8 bits become clear. Each clear texel then takes the colour of the
/// nearest that shows (from 254 texels away, of any), since filtering and mipmaps mix it in. A texture with nothing to
/// change is given back itself.
wayside::Result<wayside::Texture> apply_key(wayside::v1::IHost& host, const wayside::Texture& texture, Rgb key);

}  // namespace color_key
