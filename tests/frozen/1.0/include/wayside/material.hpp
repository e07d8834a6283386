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

inline Material Material::from(const Content& record) {
  const auto modes = record.value<Modes>("modes");
  return {std::string(record.text("name")),
          record.value("color", Color{1, 1, 1, 1}),
          record.value<Color>("emissive"),
          record.child<Reference>("texture"),
          record.child<Reference>("night_texture"),
          record.child<Reference>("light_map"),
          modes.wrap_u,
          modes.wrap_v,
          modes.blend,
          record.value<Glow>("glow"),
          modes.two_sided != 0,
          modes.cross_fade != 0,
          modes.draw_order,
          record};
}

inline Result<Content> Material::seal(Store& store) const {
  const Modes modes{wrap_u, wrap_v, blend, two_sided ? 1U : 0U, cross_fade ? 1U : 0U, draw_order};
  if (original) {
    if (*this == from(original)) return original;
    Builder builder(store, original);
    builder.value("color", color).value("emissive", emissive).value("glow", glow).value("modes", modes);
    builder.text("name", name).set("light_map", light_map).set("night_texture", night_texture).set("texture", texture);
    return builder.seal();
  }
  // Loaders make these by the thousand, so a new one goes straight from the stack.
  const std::array arrays{draft_array<Color>("color", {&color, 1}), draft_array<Color>("emissive", {&emissive, 1}),
                          draft_array<Glow>("glow", {&glow, 1}), draft_array<Modes>("modes", {&modes, 1}),
                          draft_text("name", name)};
  std::array children{wayside_child{WAYSIDE_LITERAL("light_map"), light_map.record()},
                      wayside_child{WAYSIDE_LITERAL("night_texture"), night_texture.record()},
                      wayside_child{WAYSIDE_LITERAL("texture"), texture.record()}};
  return wayside::seal(store, type_name, arrays,
                       {children.begin(), std::remove_if(children.begin(), children.end(),
                                                         [](const wayside_child& c) { return c.content == nullptr; })});
}

}  // namespace wayside
