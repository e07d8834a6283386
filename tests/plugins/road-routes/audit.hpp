// Checking planned routes from the outside, against the promises of docs/plugins/road-routes.md.
#pragma once

#include <functional>

#include <wayside/heightfield.hpp>
#include <wayside/road_spans.hpp>
#include <wayside/testing.hpp>

namespace wayside::testing {

/// Ground with `height(x, z)` at each sample.
Heightfield sampled(Store& store, const HeightGrid& grid, const std::function<double(double, double)>& height);

inline Outcome<Roads> plan_routes(Host& host, const Parameters& parameters) {
  return host.generate<Roads>({.kind = "road-routes", .parameters = parameters});
}

inline double level_distance(Vec3d a, Vec3d b) { return std::hypot(b.x - a.x, b.z - a.z); }

/// Lengths in metres.
struct Audit {
  std::string faults;  ///< A line for each promise that is broken.
  double length = 0;
  double bridges = 0;
  double tunnels = 0;
  int hairpins = 0;  ///< Turns of 140 degrees or more within 150 m.
};

/// `parameters` are those that the roads were planned with.
Audit audit(const Roads& roads, const Parameters& parameters);

/// From a point to the nearest node.
double node_distance(const Roads& roads, double x, double z);

}  // namespace wayside::testing
