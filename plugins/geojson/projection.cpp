#include "projection.hpp"

#include <wayside/sdk/number_text.hpp>

namespace wayside::geojson_export {

Projection::Projection(std::span<const Content> layers) {
  std::vector<Content> ranked(layers.begin(), layers.end());
  std::stable_partition(ranked.begin(), ranked.end(),
                        [](const Content& layer) { return layer.is(Heightfield::type_name); });
  for (const Content& layer : ranked) {
    place_ = sdk::georeference_of(layer);
    if (is_in_degrees()) return;
  }
  if (ranked.empty()) return;
  // Roads that have left their terrain still have its coordinates.
  place_ = ranked.front().is(Heightfield::type_name) ? sdk::gis::written_georeference(Heightfield(ranked.front()))
                                                     : sdk::georeference_of(ranked.front());
}

Projection Projection::of_layer(const Content& layer) const {
  const Projection own({&layer, 1});
  return own.is_in_degrees() ? own : *this;
}

std::string Projection::system() const {
  if (!place_) return std::string(sdk::gis::own_system);
  return place_->system.empty() ? std::string(sdk::gis::unknown_system) : place_->system;
}

int Projection::decimals() const {
  if (!place_) return 3;
  const double units_per_metre =
      length(place_->coordinates[2] - place_->coordinates[0]) / length(place_->corners[2] - place_->corners[0]);
  return is_in_degrees() || units_per_metre < 0.1 ? 8 : 3;
}

Position Projection::operator()(Vec3d point) const {
  if (!std::isfinite(point.x) || !std::isfinite(point.y) || !std::isfinite(point.z)) {
    throw Failure(failed("a point lies too far away for its position to be a number"));
  }
  if (!place_) return {{point.x, -point.z}, point.y};
  const Vec2d plan{point.x, point.z};
  const Vec2d at = is_in_degrees() ? *sdk::to_degrees(*place_, plan) : sdk::to_coordinates(*place_, plan);
  if (!std::isfinite(at.x + at.y) || (is_in_degrees() && std::abs(at.y) > 90 + 1e-9)) {
    throw Failure(failed("the point at x " + sdk::number_text(point.x, 0) + ", z " + sdk::number_text(point.z, 0) +
                         " lies too far from the terrain to have a place on the map; move its layer onto the terrain"));
  }
  return {at, point.y};
}

}  // namespace wayside::geojson_export
