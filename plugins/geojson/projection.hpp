// From the world's space to the positions of the file.
#pragma once

#include <wayside/sdk/gis.hpp>

namespace wayside::geojson_export {

struct Position {
  Vec2d at;  ///< Longitude and latitude, or east and north.
  double height = 0;
};

class Projection {
 public:
  /// Degrees if any of the layers knows them, and of those a terrain first. Otherwise the coordinates in which the
  /// first terrain is exported, or with no terrain x and -z.
  explicit Projection(std::span<const Content> layers);

  /// For a layer that knows its own degrees, those.
  [[nodiscard]] Projection of_layer(const Content& layer) const;

  [[nodiscard]] bool is_in_degrees() const { return place_ && !place_->degrees.empty(); }
  /// Well-known text, where it is not in degrees.
  [[nodiscard]] std::string system() const;
  /// How many decimals make about a millimetre.
  [[nodiscard]] int decimals() const;
  /// Throws Failure for a point that lies past a pole, or is not finite.
  [[nodiscard]] Position operator()(Vec3d point) const;

 private:
  std::optional<sdk::Georeference> place_;
};

}  // namespace wayside::geojson_export
