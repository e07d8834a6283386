// Lines to pave, and the checks that hold for whatever is paved.
#pragma once

#include <gtest/gtest.h>

#include <wayside/road_spans.hpp>

#include "plugins/roads/inspection.hpp"

namespace wayside::testing {

using Line = std::vector<Vec3d>;

/// A roads layer in the making. Ends at the very same point share a node.
struct Plan {
  RoadsData data{.templates = {{"road", 7}, {"lane", 4}, {"avenue", 14}}};
  std::vector<RoadSpan> spans{};
  bool final_heights = false;

  Plan& add(const Line& line, std::uint32_t road_template = 0);
  /// All of the line is a bridge or a tunnel.
  Plan& add(const Line& line, SpanKind kind);
  [[nodiscard]] Roads seal(Store& store) const;
};

/// The result of paving.
class Paved {
 public:
  Paved(Host& host, const Parameters& parameters);
  Paved(Host& host, const Plan& plan, const Heightfield& terrain, Parameters more = {})
      : Paved(host, more.set("roads", plan.seal(host)).set("terrain", terrain)) {}

  [[nodiscard]] Texts codes() const;
  [[nodiscard]] Sheet sheet(std::string_view material) const { return {host_, world, material}; }
  /// The points of all spans of a kind.
  [[nodiscard]] Line points_on(SpanKind kind) const;
  /// The lowest triangle of any material that is over a point of the surface, or infinity.
  [[nodiscard]] double headroom(Vec3d point) const;

  /// No triangle of the surface faces down, and the ground is either well under it or over a tunnel's roof.
  void expect_sound() const;
  /// Nor does the surface lie on itself or have a gap, and the centre lines are within `tolerance` of it.
  void expect_seamless(double tolerance = 0.02) const;

  World world;
  Roads roads;

 private:
  Host& host_;

 public:
  const Sheet road = sheet("road");
  const Sheet ground = sheet("terrain");
  const Sheet concrete = sheet("concrete");
  const Sheet lining = sheet("lining");
};

}  // namespace wayside::testing
