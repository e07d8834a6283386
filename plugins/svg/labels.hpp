// Finding room on a page for labels.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <wayside/math.hpp>

namespace svg {

using wayside::Vec2d;

struct LabelSpot {
  Vec2d corner;      ///< The label's top left.
  Vec2d leader_end;  ///< Where a line from the labelled point meets it.
  Vec2d direction;   ///< From the labelled point, at length 1.
  double distance = 0;
  double held = 0;  ///< Where along the text the leader meets it: 0 at its start, 0.5 or 1.
};

/// Remembers what is drawn where, in pixels, on a coarse grid.
class LabelRoom {
 public:
  /// Labels stay between the two corners.
  LabelRoom(Vec2d low, Vec2d high);

  void avoid_line(Vec2d from, Vec2d to);
  void avoid_disc(Vec2d center, double radius);
  /// Takes the nearest free place within `reach` for a label of `size`, which reads upward if it is `turned`.
  std::optional<LabelSpot> take(Vec2d point, Vec2d size, double reach, bool turned);

 private:
  enum class Use : std::uint8_t { free, drawing, leader, label };

  /// Null outside the room.
  Use* cell(Vec2d point);
  /// Calls `visit` with each cell's use until it gives false, and says whether it never did.
  template <class Visit>
  bool along(Vec2d from, Vec2d to, Visit visit);
  template <class Visit>
  bool within(Vec2d corner, Vec2d size, Visit visit);
  /// The worst thing on the way to a spot. It looks no further once that is `enough`.
  Use crossed_by_leader(Vec2d point, const LabelSpot& spot, Use enough);

  Vec2d low_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<Use> cells_;
};

}  // namespace svg
