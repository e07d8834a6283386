// The kerb from one road to the next, round one joint or several that are close together.
#pragma once

#include "roadway.hpp"

namespace wayside::paving {

/// One half of a road, seen along the way in which its kerb is on the right.
class Half {
 public:
  Half(const std::vector<Road>& roads, std::uint32_t road, bool left)
      : road_(&roads[road]), number_(road), left_(left) {}

  [[nodiscard]] const Road& road() const { return *road_; }
  [[nodiscard]] std::uint32_t number() const { return number_; }
  [[nodiscard]] bool left() const { return left_; }
  [[nodiscard]] std::size_t count() const { return road_->sections.size(); }
  /// These two turn the road's own index or distance into this half's, and back.
  [[nodiscard]] std::size_t index(std::size_t i) const { return left_ ? count() - 1 - i : i; }
  [[nodiscard]] double distance(double along) const { return left_ ? road_->size() - along : along; }
  /// Its `ahead` and `way` stay the road's own.
  Section operator[](std::size_t i) const;

 private:
  const Road* road_;
  std::uint32_t number_;
  bool left_;
};

struct KerbPoint {
  Vec3d at;
  Vec2d outwards;   ///< Of length 1.
  Vec2d slope;      ///< Of the surface, camber aside.
  double half = 0;  ///< Of the road that it bounds.
};

KerbPoint kerb_of(const Section& section, double half, const Style& style);

/// Whether the way from one section to the next at a joint turns away from the kerb, or turns back.
bool turns_away(const Section& from, const Section& to);
/// Appends the points strictly between two points of a kerb that turns away round `center`.
void add_round(Vec2d center, const KerbPoint& from, const KerbPoint& to, std::vector<KerbPoint>& kerb);

struct Trace {
  enum class Outcome { found, first_too_short, last_too_short, failed };

  Outcome outcome = Outcome::failed;
  double back = 0;                ///< How far before the end of the first half the kerb leaves it.
  double ahead = 0;               ///< How far along the last half it joins that.
  bool has_fillet = false;        ///< Otherwise the radius makes no difference.
  std::vector<KerbPoint> kerb{};  ///< From the one place to the other.
};

/// Rolls a disc of `radius` along the kerbs of at least two halves that follow one another. Where it cannot get into
/// a corner, its rim is the kerb.
Trace trace_kerb(std::span<const Half> halves, double radius, const Style& style);

}  // namespace wayside::paving
