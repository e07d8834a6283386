// The rules of a traverse: which straight legs a tube can take, how it turns between them, and what that costs.
#pragma once

#include "airspace.hpp"

namespace wayside::tube {

/// The front of a tube that is laid leg by leg.
struct Tip {
  Vec2d at;
  Vec2d way;         ///< Of length 1. Zero where it may set out any way.
  Interval heights;  ///< Those that it can have here, after all that lies behind it.
  double room = 0;   ///< How much of the straight behind it a turn may take, in metres.
  double cost = 0;   ///< In metres.
};

/// The tube need not lie on the ground: it may stand up to `lift()` above it. That carries it over rough ground, and
/// through the part of a turn where the slope is steeper than it may be.
class Legs {
 public:
  Legs(const Airspace& airspace, double turn_cost, const End& start, const End& goal);

  /// Of every turn's centre line, in metres.
  [[nodiscard]] double radius() const { return radius_; }
  /// The length of one move of the search. It has room for a right angle at each end, unless turns are very wide.
  [[nodiscard]] double stride() const { return stride_; }
  [[nodiscard]] double lift() const { return lift_; }
  /// A little less than the tube may have, since the legs only sample the ground.
  [[nodiscard]] double grade() const { return grade_; }

  /// At the tip of an end's lead. Nothing if the ground there does not allow the grade.
  [[nodiscard]] std::optional<Tip> leave(const End& end, const Lead& lead) const;
  /// Turns toward a point, and runs straight to it.
  [[nodiscard]] std::optional<Tip> go(const Tip& from, Vec2d to) const;
  /// The cost of the whole, if a tip can go on into one that came from the other end to the same place.
  [[nodiscard]] std::optional<double> join(const Tip& from, const Tip& other) const;

 private:
  struct Turn {
    double cut = 0;      // What it takes of each leg.
    double savings = 0;  // By how much its arc is shorter than the corner, which the tube cannot climb in.
    double cost = 0;
  };

  [[nodiscard]] std::optional<Turn> turn(const Tip& from, Vec2d way) const;
  [[nodiscard]] bool arc_is_clear(const Tip& from, Vec2d way, double cut) const;
  [[nodiscard]] bool run(Tip& tip, Vec2d to, double savings) const;

  Airspace airspace_;
  double turn_cost_;
  double radius_, stride_, lift_, grade_;
  double pace_;  // From one look at the ground to the next. A whole number of them make a stride.
};

}  // namespace wayside::tube
