// A material: how a surface looks.
#pragma once

#include <wayside/math.hpp>
#include <wayside/reference.hpp>

namespace wayside {

enum class Blend : std::uint32_t {
  normal,    ///< By the alpha of colour times texture. Texels that are all either clear or solid make a cut-out.
  additive,  ///< Adds its light to what is behind it.
  opaque,    ///< Alpha is ignored.
};

enum class Wrap : std::uint32_t { repeat, clamp, mirror };

/// Fades a surface in with distance d from the camera: alpha is times d^exponent / (d^exponent +
/// half_distance^exponent).
struct Glow {
  using Scalar = float;
  float half_distance = 0;  ///< In metres. 0 for no fading.
  float exponent = 0;
  friend constexpr bool operator==(const Glow&, const Glow&) = default;
};

/// A plain value: read one from an object, change it, and make another object with it.
struct Material {
  static constexpr std::string_view type_name = "material";

  std::string name{};
  Color color{1, 1, 1, 1};  ///< Multiplies the texture.
  Color emissive{};         ///< Added to the light that falls on the surface, so it too is times colour and texture.
  Reference texture{};
  Reference night_texture{};  ///< Takes the place of `texture` in the dark.
  Reference light_map{};      ///< Multiplies the result, by the mesh's light_uvs.
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Blend blend = Blend::normal;
  Glow glow{};
  bool two_sided = false;
  bool cross_fade = false;  ///< Day and night textures mix at dusk.
  /// Above 0, the surface is a decal on whatever lies in its plane, and higher orders are drawn over lower ones.
  std::uint32_t draw_order = 0;
  /// The record that this was read from. What that holds beyond the fields above is kept on sealing.
  Content original{};

  static Material from(const Content& record);
  Result<Content> seal(Store& store) const;
  friend bool operator==(const Material&, const Material&) = default;

 private:
  struct Modes {
    using Scalar = std::uint32_t;
    Wrap wrap_u, wrap_v;
    Blend blend;
    std::uint32_t two_sided, cross_fade, draw_order;
  };
};

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/material.hpp>
#endif
