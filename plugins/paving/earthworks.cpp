#include "earthworks.hpp"

namespace wayside::paving {

namespace {

/// The tightest limit so far from one side: the ceiling that cuttings set, or the floor that embankments do.
struct Bound {
  double height;
  double from_bed = 0;
};

}  // namespace

Earthworks::Earthworks(v1::IHost& host, const Site& site, Refinement refinement, std::vector<Footing> footings)
    : site_(site),
      depth_(refinement.depth),
      margin_(refinement.margin),
      footings_(std::move(footings)),
      buckets_(std::max({margin_ + site.settings().bank_width, site.settings().step, 48.0})) {
  run_batches(host, {"earthworks", 0.1, 0.15}, footings_.size(), [&](std::size_t i) {
    if (shapes_ground(footings_[i])) footings_[i].bank = bank_width(footings_[i]);
  });
  for (std::uint32_t i = 0; i < footings_.size(); ++i) {
    buckets_.add(i, footings_[i].center, footings_[i].center, reach_of(footings_[i]));
  }
  buckets_.close();
}

std::vector<const Footing*> Earthworks::around(Vec2d center, Vec2d reach) const {
  std::vector<const Footing*> found;
  for (const std::uint32_t i : buckets_.find(center, center, reach)) found.push_back(&footings_[i]);
  return found;
}

std::vector<const Footing*> Earthworks::shaping(Vec2d center, Vec2d reach) const {
  if (!site_.settings().earthworks) return {};
  std::vector<const Footing*> found = around(center, reach);
  std::erase_if(found, [&](const Footing* footing) { return !shapes_ground(*footing); });
  return found;
}

double Earthworks::height(Vec2d point, double otherwise) const {
  const double natural = site_.height(point);
  return std::isnan(natural) || !site_.covers(point) ? otherwise : height(point, natural, shaping(point, {}));
}

double Earthworks::bank_width(const Footing& pad) const {
  const Settings& settings = site_.settings();
  const double step = std::max(margin_ / 3, settings.bank_width / 32);
  double widest = 0;
  for (const double side : {-1.0, 1.0}) {
    const double edge = side * (pad.half.y + margin_);
    const auto meets_ground = [&](double width) {
      const Vec2d point = pad.center + pad.direction({0, edge + side * width});
      const double above = site_.height(point) - (pad.height + pad.tilt.y * edge);
      const bool filled = pad.bed == Bed::bridge || -above <= settings.fill_slope * width;
      return std::isnan(above) || (above <= settings.cut_slope * width && filled);
    };
    double width = step;
    while (width < settings.bank_width && !meets_ground(width)) width += step;
    widest = std::max(widest, width);
  }
  // The last part of a bank's room is where it steepens, so it gets more than it needs.
  return std::min(1.4 * widest, settings.bank_width);
}

double Earthworks::height(Vec2d point, double natural, std::span<const Footing* const> pads) const {
  const Settings& settings = site_.settings();
  Bound ceiling{Box::unbounded};
  Bound floor{-Box::unbounded};
  double lowest_bed = Box::unbounded;
  double under_decks = Box::unbounded;
  for (const Footing* pad : pads) {
    const Vec2d own = pad->to_own(point);
    const Vec2d outside = pad->overhang(own);
    const double reach = margin_ + pad->bank;
    if (dot(outside, outside) >= reach * reach) continue;
    if (lowest_bed < Box::unbounded && dot(outside, outside) > margin_ * margin_ && pad->bed != Bed::bridge) continue;
    const double distance = length(outside);
    const double from_bed = std::max(distance - margin_, 0.0);
    const double bed = pad->height + dot(pad->tilt, from_bed > 0 ? own - outside * (from_bed / distance) : own);
    // Towards the end of its room a bank steepens without limit, so it meets even ground that is steeper than itself.
    const double used = from_bed / pad->bank;
    const double fourth = used * used * used * used;
    const double run = from_bed / std::max(1 - fourth * fourth, 1e-9);
    const double cut = bed + settings.cut_slope * run;
    if (pad->bed == Bed::bridge) {
      under_decks = std::min(under_decks, cut);
      continue;
    }
    if (from_bed == 0) lowest_bed = std::min(lowest_bed, bed);
    if (cut < ceiling.height) ceiling = {cut, from_bed};
    if (const double fill = bed - settings.fill_slope * run; fill > floor.height) floor = {fill, from_bed};
  }
  if (lowest_bed < Box::unbounded) return std::min(lowest_bed, under_decks);
  if (floor.height <= ceiling.height) return std::min(std::clamp(natural, floor.height, ceiling.height), under_decks);
  // Between two roads, the embankment of one runs into the cutting of the other. The nearer has more say.
  return std::min(mix(ceiling.height, floor.height, ceiling.from_bed / (ceiling.from_bed + floor.from_bed)),
                  under_decks);
}

}  // namespace wayside::paving
