#include "layer.hpp"

namespace wayside::tube {

Result<Tubes> make_layer(Store& store, std::span<const Tube> tubes, const Site& site, const Parameters& parameters) {
  std::vector<std::array<double, 5>> airlocks;
  for (const auto& [cell, end] : site.airlocks()) {
    const Vec3d ground = site.grid().position(end.spot);
    airlocks.push_back({ground.x, ground.y, ground.z, *end.facing, end.height});
  }
  Parameters style;
  for (const char* name : {"clearance", "ground_gap", "headroom", "lead", "max_grade", "profile", "turn_angle",
                           "turn_cost", "turn_radius", "width"}) {
    if (const Value* value = parameters.find(name)) style.set(name, *value);
  }

  Builder layer(store, *make_tubes(store, tubes));
  layer.value("width", 2 * site.style().profile.half_width).set("style", *style.seal(store));
  if (!airlocks.empty()) layer.copy("airlocks", airlocks);
  if (parameters.contains("sea_level")) layer.value("sea_level", parameters.number("sea_level"));
  const Numbers rows = parameters.numbers("buildings");
  std::vector<BuildingRecord> buildings;
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    const auto row = rows.row(i);
    buildings.push_back({{row[0], 0, row[1]}, {row[2], row[3]}, row[4]});
  }
  if (!buildings.empty()) layer.copy("buildings", buildings);
  return layer.seal<Tubes>();
}

}  // namespace wayside::tube
