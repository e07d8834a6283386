// Queries on the lanes of a roads layer: the nearest lane, and the shortest route.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <wayside/host/export.hpp>
#include <wayside/lanes.hpp>

namespace wayside {

/// A place on a lane.
struct LanePosition {
  std::uint32_t lane = 0;  ///< Among Lanes::lanes.
  double along = 0;        ///< In metres from its start, measured on the slope. Beyond an end, it means that end.
};

/// The place on a lane that is nearest to some point.
struct LanePoint : LanePosition {
  Vec3d position{};     ///< In the middle of the lane.
  Vec3d direction{};    ///< Of travel, and of length 1.
  double distance = 0;  ///< From the point that was asked about, in metres.
};

/// The part of one lane that a route takes, in metres from that lane's start.
struct LaneLeg {
  std::uint32_t lane = 0;
  double start = 0;
  double end = 0;
};

/// The way from one place on a lane to another.
struct LaneRoute {
  /// A leg may be in a lane beside the one that the route starts in or turns into. It then begins with a lane change.
  std::vector<LaneLeg> legs{};
  std::vector<Vec3d> points{};  ///< A smooth line to follow, with those changes.
  double length = 0;            ///< Of that line, in metres.
};

namespace scene {
struct LaneIndex;
}

/// An index of lanes, which never changes. Any number of threads may query it, and copies share it.
class WAYSIDE_HOST_API LaneMap {
 public:
  /// Takes lanes, a roads layer, or a world, of which it uses the first layer that has lanes. Throws Failure if there
  /// is none.
  explicit LaneMap(const Content& content);

  [[nodiscard]] const Lanes& lanes() const;

  /// If the point's y is NaN, heights do not count. With a `heading`, lanes count only where they run within 90 degrees
  /// of it. Nothing if no lane counts, or the point is not finite.
  [[nodiscard]] std::optional<LanePoint> nearest(Vec3d point, Vec3d heading = {}) const;

  /// The shortest route, where a lane change counts as the distance between the two lanes, and needs three times that
  /// ahead. Nothing if there is no route. Throws Failure for a lane that does not exist, or an `along` that is NaN.
  [[nodiscard]] std::optional<LaneRoute> route(LanePosition start, LanePosition end) const;

 private:
  std::shared_ptr<const scene::LaneIndex> index_;
};

}  // namespace wayside
