#include "placing.hpp"

#include <wayside/sdk/gis.hpp>

namespace wayside::elevation {

Result<Heightfield> placed(v1::IHost& host, const Heightfield& ground, const sdk::Georeference& place,
                           const Parameters& parameters) {
  Builder builder(host, ground);
  const bool changed = parameters.contains("crop") || parameters.contains("cell_size");
  const bool turned = place.coordinates[0].y != place.coordinates[1].y;
  if (changed || turned || !sdk::gis::is_own_system(place.system)) {
    return sdk::set_georeference(builder, place).seal<Heightfield>();
  }
  // The file gives a corner, and the way back to a sample leaves rounding errors.
  const auto to_micrometres = [](double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; };
  const Vec2d first = sdk::to_coordinates(place, {0, 0});
  return builder.value("origin", Vec2d{to_micrometres(first.x), to_micrometres(-first.y)}).seal<Heightfield>();
}

}  // namespace wayside::elevation
