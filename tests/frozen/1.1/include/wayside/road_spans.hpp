// The stretches of a roads layer's edges that are bridges or tunnels.
#pragma once

#include <wayside/roads.hpp>

namespace wayside {

enum class SpanKind : std::uint32_t { bridge, tunnel };

/// From abutment to abutment, or from portal to portal.
struct RoadSpan {
  using Scalar = std::uint32_t;
  std::uint32_t edge = 0;
  SpanKind kind = SpanKind::bridge;
  std::uint32_t from = 0;  ///< With `to`, which is greater, its first and last point in that edge's centre line.
  std::uint32_t to = 0;
  friend constexpr bool operator==(const RoadSpan&, const RoadSpan&) = default;
};

/// In order of edge, and then along it. Two spans may share a point, but do not overlap.
inline std::span<const RoadSpan> road_spans(const Roads& roads) { return roads.array<RoadSpan>("edge_spans"); }

}  // namespace wayside
