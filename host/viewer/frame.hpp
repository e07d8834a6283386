// What is the same for everything drawn in one picture.
#pragma once

#include <stop_token>

#include <wayside/railway/ambience.hpp>

#include "gl.hpp"

namespace wayside::viewer {

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
  friend bool operator==(const Size&, const Size&) = default;
};

/// The graphics card only ever sees positions relative to the eye, so that nothing shakes far from the origin.
struct Frame {
  Size size;
  Transform eye;              ///< It looks along its own -Z.
  double vertical_angle = 0;  ///< In radians.
  gl::Matrix projection{};    ///< From world axes around the eye to clip space. Nearer is deeper: depth 0 is infinity.
  Ambience light;
  double darkness = 0;  ///< From 0 by day to 1 at night.
  Fog fog;
  double age = 0;          ///< Seconds since animations began.
  std::stop_token cancel;  ///< A software renderer can take many seconds over one picture.
};

/// One element of a shader's array of vec4.
using Vec4 = std::array<float, 4>;

inline Vec4 pack(Vec3d v, double w = 0) {
  const Vec3f narrow = to_float(v);
  return {narrow.x, narrow.y, narrow.z, static_cast<float>(w)};
}

inline Vec4 pack(Color color, double w) { return {color.r, color.g, color.b, static_cast<float>(w)}; }

template <std::size_t Count>
void set_uniform(GLint location, const std::array<Vec4, Count>& values) {
  glUniform4fv(location, Count, values.front().data());
}

}  // namespace wayside::viewer
