// Cut and fill: the height of the ground once roads are built on it.
#pragma once

#include "buckets.hpp"
#include "footings.hpp"

namespace wayside::paving {

/// Each footing on the ground stands on a bed that continues its plane for margin() metres all round, and banks join
/// the bed to the natural ground. The margin is no less than the diagonal of the finest cell. So a triangle of that
/// size which reaches under a road has all its corners on or below the bed, and cannot show through. Under a bridge the
/// ground is cut in the same way, but not filled.
class Earthworks {
 public:
  Earthworks(v1::IHost& host, const Site& site, Refinement refinement, std::vector<Footing> footings);

  [[nodiscard]] const Site& site() const { return site_; }
  /// How many times a cell at a road is halved.
  [[nodiscard]] unsigned depth() const { return depth_; }
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] std::span<const Footing> footings() const { return footings_; }

  /// Half the size of the upright box around a footing and its banks.
  [[nodiscard]] Vec2d reach_of(const Footing& footing) const {
    return footing.extent() + Vec2d{1, 1} * (margin_ + footing.bank);
  }
  /// All the footings whose banks reach a box, and perhaps more.
  [[nodiscard]] std::vector<const Footing*> around(Vec2d center, Vec2d reach) const;
  /// Those of them that change the ground.
  [[nodiscard]] std::vector<const Footing*> shaping(Vec2d center, Vec2d reach) const;

  /// `pads` come from shaping(), for a box that holds the point.
  [[nodiscard]] double height(Vec2d point, double natural, std::span<const Footing* const> pads) const;
  /// `otherwise` is for no-data, and off the terrain.
  [[nodiscard]] double height(Vec2d point, double otherwise) const;

 private:
  [[nodiscard]] bool shapes_ground(const Footing& footing) const {
    return site_.settings().earthworks && (footing.bed == Bed::ground || footing.bed == Bed::bridge);
  }
  /// How much room the banks around a footing need.
  [[nodiscard]] double bank_width(const Footing& pad) const;

  const Site& site_;
  unsigned depth_;
  double margin_;
  std::vector<Footing> footings_;
  Buckets buckets_;
};

}  // namespace wayside::paving
