// Textures on the graphics card.
#pragma once

#include <wayside/stream.hpp>

#include "gl.hpp"

namespace wayside::viewer {

/// Colours are multiplied by alpha, so that filtering takes nothing from a clear texel.
struct GpuTexture {
  GpuTexture() = default;
  explicit GpuTexture(const StreamTexture& texture);

  bool loading = true;
  std::vector<gl::Texture> frames;  ///< None if it could not be loaded.
  std::vector<double> frame_ends;   ///< In seconds. Empty for a still picture.
  std::uint32_t plays = 0;
  Coverage coverage = Coverage::solid;
  double aspect = 1;  ///< Width over height.

  /// The frame that shows `seconds` after the start. There must be frames.
  [[nodiscard]] GLuint frame_at(double seconds) const;
};

/// One that has not come yet, or has been freed, is `loading`.
using GpuTextures = std::unordered_map<ResourceId, GpuTexture>;

}  // namespace wayside::viewer
