// The shader for every material. It is compiled once for each mix of features, so a plain surface costs little.
// Light is worked out on sRGB values as they are, which is how simulators' content is made to look right.
#pragma once

#include <string_view>

namespace wayside::viewer::surface_shader {

constexpr std::string_view shared = R"(
uniform vec4 frame[5];
#define light_direction frame[0].xyz
#define ambient_light frame[1].rgb
#define directional_light frame[2].rgb
#define fog_color frame[3].rgb
#define fog_strength frame[3].a
#define fog_start frame[4].x
#define fog_length frame[4].y

uniform vec4 look[4];
#define base_color look[0]
#define emissive look[1].rgb
#define night_share look[1].a
#define glow_distance look[2].x
#define glow_exponent look[2].y
#define additive look[3].x
#define opaque look[3].y
)";

constexpr std::string_view vertex = R"(
uniform mat4 projection;
uniform vec4 placing[7];  // The axes and the origin, then the axes for normals. Two spare lanes hold the texture shift.
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_uvs;
layout(location = 3) in vec4 in_color;
out vec3 position;
out vec3 normal;
out vec4 uvs;
centroid out vec4 color;
invariant gl_Position;

void main() {
  position = mat3(placing[0].xyz, placing[1].xyz, placing[2].xyz) * in_position + placing[3].xyz;
  vec3 turned = mat3(placing[4].xyz, placing[5].xyz, placing[6].xyz) * in_normal;
  normal = turned / max(length(turned), 1e-20);
  uvs = in_uvs + vec4(placing[0].w, placing[1].w, 0, 0);
  color = in_color * base_color;
  gl_Position = projection * vec4(position, 1);
}
)";

constexpr std::string_view fragment = R"(
uniform sampler2D day_texture, night_texture, light_map;
in vec3 position;
in vec3 normal;
in vec4 uvs;
centroid in vec4 color;
out vec4 result;

void main() {
  vec4 texel = vec4(1);
#ifdef DAY
  texel = texture(day_texture, uvs.xy);
#endif
#ifdef NIGHT
  texel = mix(texel, texture(night_texture, uvs.xy), night_share);
#endif
  texel.rgb /= max(texel.a, 1e-3);
  float alpha = max(texel.a * color.a, opaque);
  float range = length(position);

  vec3 facing = gl_FrontFacing ? normal : -normal;
  float sunlit = max(-dot(facing, light_direction) / max(length(facing), 1e-6), 0.0);
  vec3 light = min(ambient_light + directional_light * sunlit + emissive, 1.0);
#ifdef NIGHT
  light = mix(light, vec3(1), night_share);  // A night texture is painted as it should look in the dark.
#endif
  vec3 lit = texel.rgb * color.rgb * light;
#ifdef LIGHT_MAP
  lit *= texture(light_map, uvs.zw).rgb;
#endif
  float fog = fog_strength * clamp((range - fog_start) / fog_length, 0.0, 1.0);
  lit = mix(lit, fog_color * (1.0 - additive), fog);

#if defined(CUT_OUT)
  // Alpha decides how many samples are covered. Close up the edge is made crisp, and far off a fence keeps its density.
  vec2 size = vec2(1);
#if defined(DAY)
  size = vec2(textureSize(day_texture, 0));
#elif defined(NIGHT)
  size = vec2(textureSize(night_texture, 0));
#endif
  float texels = max(length(dFdx(uvs.xy) * size), length(dFdy(uvs.xy) * size));
  alpha = clamp((alpha - 0.5) / clamp(texels, 0.01, 1.0) + 0.5, 0.0, 1.0);
  if (alpha < 0.1) discard;
  result = vec4(lit, alpha);
#elif defined(CORES)
  if (alpha < 0.98) discard;
  result = vec4(lit, 1);
#elif defined(BLENDED)
  if (glow_distance > 0.0) alpha /= 1.0 + pow(glow_distance / range, glow_exponent);
  result = vec4(lit * alpha, alpha * (1.0 - additive));
#elif defined(WIRES)
  result = vec4(0, 0, 0, 1);
#else
  result = vec4(lit, 1);
#endif
}
)";

}  // namespace wayside::viewer::surface_shader
