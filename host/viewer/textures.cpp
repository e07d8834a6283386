#include "textures.hpp"

#include <numeric>

namespace wayside::viewer {

GpuTexture::GpuTexture(const StreamTexture& texture)
    : loading(false), plays(texture.plays), coverage(texture.coverage) {
  if (texture.failed) return;
  for (const TextureLevel& level : texture.levels) {
    if (level.level == 0) glBindTexture(GL_TEXTURE_2D, frames.emplace_back().name());
    glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level.level), GL_RGBA8, static_cast<GLsizei>(level.width),
                 static_cast<GLsizei>(level.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, &texture.data[level.offset]);
  }
  aspect = static_cast<double>(texture.levels.front().width) / texture.levels.front().height;
  std::inclusive_scan(texture.durations.begin(), texture.durations.end(), std::back_inserter(frame_ends), std::plus<>(),
                      0.0);
}

GLuint GpuTexture::frame_at(double seconds) const {
  if (frame_ends.empty() || frame_ends.back() <= 0) return frames.front().name();
  if (plays != 0 && seconds >= frame_ends.back() * plays) return frames.back().name();
  const auto end = std::upper_bound(frame_ends.begin(), frame_ends.end() - 1, std::fmod(seconds, frame_ends.back()));
  return frames[static_cast<std::size_t>(end - frame_ends.begin())].name();
}

}  // namespace wayside::viewer
