#include "earthworks.hpp"

namespace wayside::roads {

namespace {

constexpr unsigned most_depth = 8;

/// The tightest limit so far from one side: the ceiling that cuttings set, or the floor that embankments do.
struct Bound {
  double height;
  double from_bed = 0;
};

}  // namespace

Earthworks::Earthworks(const Site& site) : site_(site) {
  const Settings& settings = site.settings();
  Vec2d cell{site.ground().grid().cell_x, site.ground().grid().cell_z};
  for (; depth_ < most_depth && std::max(cell.x, cell.y) > settings.ground_detail; ++depth_) cell = cell / 2.0;
  margin_ = std::max(length(cell), settings.verge() + settings.width / 10);
}

double Earthworks::bank_width(const Pad& pad) const {
  const Settings& settings = site_.settings();
  const double step = std::max(margin_ / 3, settings.bank_width / 32);
  double widest = 0;
  for (const double side : {-1.0, 1.0}) {
    const double edge = side * (pad.half.y + margin_);
    const auto meets_ground = [&](double width) {
      const Vec2d point = pad.center + pad.direction({0, edge + side * width});
      const double above = site_.height(point) - (pad.height + pad.tilt.y * edge);
      return std::isnan(above) || (above <= settings.cut_slope * width && -above <= settings.fill_slope * width);
    };
    double width = step;
    while (width < settings.bank_width && !meets_ground(width)) width += step;
    widest = std::max(widest, width);
  }
  // The last part of a bank's room is where it steepens, so it gets more than it needs.
  return std::min(1.4 * widest, settings.bank_width);
}

double Earthworks::height(Vec2d point, double natural, std::span<const Pad* const> pads) const {
  const Settings& settings = site_.settings();
  Bound ceiling{Box::unbounded};
  Bound floor{-Box::unbounded};
  double lowest_bed = Box::unbounded;
  for (const Pad* pad : pads) {
    const Vec2d own = pad->to_own(point);
    const Vec2d outside = pad->overhang(own);
    const double reach = margin_ + pad->bank;
    if (dot(outside, outside) >= reach * reach) continue;
    const double distance = length(outside);
    if (distance <= margin_) {
      lowest_bed = std::min(lowest_bed, pad->height + dot(pad->tilt, own));
    }
    if (lowest_bed < Box::unbounded) continue;
    const double from_bed = distance - margin_;
    const double bed = pad->height + dot(pad->tilt, own - outside * (from_bed / distance));
    // Towards the end of its room a bank steepens without limit, so it meets even ground that is steeper than itself.
    const double used = from_bed / pad->bank;
    const double fourth = used * used * used * used;
    const double run = from_bed / std::max(1 - fourth * fourth, 1e-9);
    if (const double cut = bed + settings.cut_slope * run; cut < ceiling.height) ceiling = {cut, from_bed};
    if (const double fill = bed - settings.fill_slope * run; fill > floor.height) floor = {fill, from_bed};
  }
  if (lowest_bed < Box::unbounded) return lowest_bed;
  if (floor.height <= ceiling.height) return std::clamp(natural, floor.height, ceiling.height);
  // Between two roads, the embankment of one runs into the cutting of the other. The nearer has more say.
  return ceiling.height + (floor.height - ceiling.height) * ceiling.from_bed / (ceiling.from_bed + floor.from_bed);
}

}  // namespace wayside::roads
