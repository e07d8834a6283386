#include "backdrop.hpp"

#include <numbers>

namespace wayside::viewer {
namespace {

constexpr std::string_view shared = R"(
uniform vec4 values[5];
#define right values[0].xyz
#define up values[1].xyz
#define forward values[2].xyz
#define fog values[3]
#define repeats values[4].x
#define height values[4].y
#define brightness values[4].z
)";

constexpr std::string_view vertex = R"(
out vec3 ray;
void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
  ray = forward + right * corner.x + up * corner.y;
  gl_Position = vec4(corner, 0, 1);
}
)";

constexpr std::string_view fragment = R"(
uniform sampler2D picture;
in vec3 ray;
out vec4 result;
void main() {
  float rise = normalize(ray).y;
  vec3 haze = vec3(0.80, 0.84, 0.88);
  vec3 color = (rise > 0.0 ? mix(haze, vec3(0.47, 0.60, 0.78), sqrt(rise))
                           : mix(haze, vec3(0.47, 0.48, 0.45), min(sqrt(-rise * 12.0), 1.0))) * brightness;
  if (repeats > 0.0) {
    float turns = fract(atan(ray.x, -ray.z) / radians(360.0) + 1.0 / 6.0);
    float down = 0.75 - ray.y / max(length(ray.xz), 1e-6) / height;
    // Beyond its ends the picture blurs, so that the last row does not turn into streaks.
    float blur = max(-down, down - 1.0) * 40.0;
    vec4 texel = textureLod(picture, vec2(turns * repeats, down), clamp(blur, 0.0, 4.0));
    color = texel.rgb + color * (1.0 - texel.a);
  }
  result = vec4(mix(color, fog.rgb, fog.a), 1);
}
)";

}  // namespace

Backdrop::Backdrop(Stage& stage) : stage_(stage), program_(shared, vertex, fragment) {
  glSamplerParameteri(sampler_.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(sampler_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Backdrop::choose(const std::optional<Background>& background) {
  const Background next = background.value_or(Background());
  if (next.texture != wanted_.background.texture) wanted_.texture = stage_.pin(next.texture);
  wanted_.background = next;
}

void Backdrop::paint(const Frame& frame, double distance) {
  if (!wanted_.texture || !wanted_.texture->loading) shown_ = wanted_;
  double repeats = 0;
  double height = 0.5;
  if (shown_.texture && !shown_.texture->frames.empty()) {
    repeats = shown_.background.repeats;
    if (shown_.background.keep_aspect) height = 2 * std::numbers::pi / repeats / shown_.texture->aspect;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, shown_.texture->frame_at(frame.age));
    glBindSampler(0, sampler_.name());
  }
  const Fog& fog = frame.fog;
  const double fogged = fog.strength * std::clamp((distance - fog.start) / (fog.end - fog.start), 0.0, 1.0);
  const double up = std::tan(frame.vertical_angle / 2);
  glUseProgram(program_.name());
  set_uniform(program_.uniform("values"),
              std::array{pack(frame.eye.x * (up * frame.size.aspect())), pack(frame.eye.y * up), pack(-frame.eye.z),
                         pack(fog.color, fogged), pack(Vec3d{repeats, height, 1 - 0.9 * frame.darkness})});
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace wayside::viewer
