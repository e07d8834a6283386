// Cut and fill: the height of the ground once roads are built on it.
#pragma once

#include "site.hpp"

namespace wayside::roads {

/// Each pad stands on a bed that continues its plane for margin() metres all round, and banks join the bed to the
/// natural ground. The margin is no less than the diagonal of the finest cell. So a triangle of that size which reaches
/// under a road has all its corners on or below the bed, and cannot show through.
class Earthworks {
 public:
  explicit Earthworks(const Site& site);

  [[nodiscard]] const Site& site() const { return site_; }
  /// How many times a cell at a road is halved.
  [[nodiscard]] unsigned depth() const { return depth_; }
  [[nodiscard]] double margin() const { return margin_; }

  /// How much room the banks around a pad need.
  [[nodiscard]] double bank_width(const Pad& pad) const;
  /// `pads` must hold all whose banks reach the point. Others among them make no difference.
  [[nodiscard]] double height(Vec2d point, double natural, std::span<const Pad* const> pads) const;

 private:
  const Site& site_;
  unsigned depth_ = 0;
  double margin_ = 0;
};

}  // namespace wayside::roads
