// Finding a layer's bridges and tunnels on the ways of its lanes.
#pragma once

#include <wayside/lanes.hpp>
#include <wayside/road_spans.hpp>

#include "smoothing.hpp"

namespace wayside::opendrive {

struct Structure {
  SpanKind kind = SpanKind::bridge;
  double from = 0, to = 0;
};

/// In order, and measured as `line`, which is the way's centre line in plan. One that runs on into a junction starts
/// at exactly 0, or ends exactly at the line's end.
std::vector<Structure> structures_on(const Roads& roads, const Way& way, std::span<const Vertex> line);

}  // namespace wayside::opendrive
