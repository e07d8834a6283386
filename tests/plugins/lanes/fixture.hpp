// Drawing roads for tests of lanes, and driving along the result.
#pragma once

#include <gmock/gmock.h>

#include <wayside/lane_map.hpp>
#include <wayside/roads.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {

/// Lines through points (x, z), which share a node where their ends are equal.
class Sketch {
 public:
  Sketch& road(const std::vector<Vec2d>& points, double width = 7, LaneCounts lanes = {1, 1}, double height = 0);
  [[nodiscard]] Roads seal(Store& store) const;

  RoadsData data;
  std::vector<LaneCounts> counts;
};

/// Up to about `roads` lines of any width, with sharp corners, tiny steps, loops and crowded junctions.
Sketch random_sketch(std::uint64_t seed, int roads);

/// The sharpest change of heading at any point of a line, in degrees.
double sharpest_corner(std::span<const Vec3d> line);
/// Every lane, and every lane with the turn and the lane after it, has no gap and no corner of over 10 degrees.
::testing::AssertionResult can_be_followed(const Lanes& lanes);
/// Every lane has a turn into it and a turn out of it.
::testing::AssertionResult has_no_loose_end(const Lanes& lanes);
/// The lanes that can be driven to from one, itself among them, by turns alone.
std::vector<bool> reachable_from(const Lanes& lanes, std::uint32_t lane);
double distance_to_line(std::span<const Vec3d> line, Vec3d point);

class LanesTest : public ::testing::Test {
 protected:
  Outcome<Roads> generate(const Content& roads, Parameters parameters = {}) {
    return host.generate<Roads>({.kind = "lanes", .parameters = parameters.set("roads", roads)});
  }
  Lanes lanes(const Parameters& parameters = {}) { return lanes_of(*generate(sketch.seal(host), parameters)); }

  TestHost host;
  Sketch sketch;
};

}  // namespace wayside::testing
