// [Windscreen]: drops of rain and flakes of snow, which the simulator shows and wipes away one by one.
#include "elements.hpp"

namespace bve_cab {
namespace {

constexpr double most_drops = 1000;

/// The section's pictures for one sort of weather, or else a plain disc that is `opacity` solid.
std::vector<wayside::Reference> drop_shapes(Panel& panel, Keys& keys, const std::string& sort, double size,
                                            float opacity) {
  const std::vector<std::string_view> days = sdk::split(keys.text("daytime" + sort), ',');
  std::vector<std::string_view> nights = sdk::split(keys.text("nighttime" + sort), ',');
  nights.resize(days.size());
  std::vector<wayside::Reference> shapes;
  for (std::size_t i = 0; i < days.size(); ++i) {
    const auto picture = panel.picture(keys, "daytime" + sort, days[i], "nighttime" + sort, nights[i]);
    if (picture) shapes.push_back(panel.rectangle(picture->material, {}, {size, size}));
  }
  if (!shapes.empty()) return shapes;

  constexpr std::uint32_t corners = 12;
  wayside::MeshData disc;
  for (std::uint32_t i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    const wayside::Vec3d pixel = wayside::Vec3d{std::cos(angle) + 1, std::sin(angle) - 1, 0} * (size / 2);
    disc.positions.push_back(to_float(pixel / panel.screen().resolution));
    if (i >= 2) disc.triangles.push_back({0, i - 1, i});
  }
  wayside::Material material = panel.paint({235, 240, 245});
  material.color.a = opacity;
  return {panel.shape(disc, material)};
}

}  // namespace

void add_windscreen(Panel& panel, Keys& keys) {
  const Vec2d corner = keys.pair("topleft").value_or(panel.screen().top_left);
  const Vec2d extent = keys.pair("bottomright").value_or(panel.screen().bottom_right) - corner;
  const double size = keys.number("dropsize").value_or(16);
  const double count = std::nearbyint(keys.number("numberofdrops").value_or(16));
  keys.color("transparentcolor");
  // Wiping is the simulator's.
  for (const auto* key : {"droplife", "wipespeed", "holdtime", "wiperholdtime", "restposition", "wiperrestposition",
                          "holdposition", "wiperholdposition"}) {
    keys.text(key);
  }
  const auto drops = drop_shapes(panel, keys, "drops", size, 0.3F);
  const auto flakes = drop_shapes(panel, keys, "flakes", size, 0.9F);
  if (count < 0 || count > most_drops) return keys.reject("numberofdrops", "it takes 0 to 1000, so it is left out");

  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    // They go evenly from left to right, as a wiper meets them. The golden ratio scatters their heights.
    const auto number = static_cast<double>(i);
    const Vec2d place{extent.x * number / count, extent.y * std::fmod((number + 1) * std::numbers::phi, 1)};
    for (const auto& [variable, shapes] : {std::pair("rainDrop", &drops), std::pair("snowFlake", &flakes)}) {
      const std::string state = std::string("If[") + variable + "[" + std::to_string(i) + "] == 1, 0, -1]";
      panel.add({{(*shapes)[i % shapes->size()]}, panel.compile(keys, state)}, corner + place);
    }
  }
}

}  // namespace bve_cab
