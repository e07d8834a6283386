// The longer functions of material.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/material.hpp>

namespace wayside {

WAYSIDE_GLUE Material Material::from(const Content& record) {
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

WAYSIDE_GLUE Result<Content> Material::seal(Store& store) const {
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
