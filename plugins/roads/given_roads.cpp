#include "given_roads.hpp"

namespace wayside::roads {

GivenRoads::GivenRoads(Roads roads, const TileGrid& tiles, const Settings& settings)
    : roads_(std::move(roads)), tiles_(tiles) {
  if (!roads_) return;
  if (roads_.edges().empty() || !roads_.value<bool>("final_heights")) {
    refuse("tiles can only grow from 'roads' that have edges with their final heights, as those of 'road-routes' have");
  }
  marks_.resize(tiles.count());
  openings_.resize(tiles.count());
  const auto templates = roads_.templates();
  for (std::uint32_t i = 0; i < roads_.edges().size(); ++i) {
    const RoadEdge& edge = roads_.edges()[i];
    const double reach = templates[edge.road_template].width / 2 + settings.verge() + settings.outer();
    greatest_reach_ = std::max(greatest_reach_, reach);
    add_marks(roads_.center_line(edge), reach);
    add_openings(i, 4 * reach);
  }
}

void GivenRoads::add_marks(std::span<const Vec3d> line, double reach) {
  constexpr double most_steps = 1e4;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2d way = plan(line[i] - line[i - 1]);
    const int steps = static_cast<int>(std::min(2 * length(way) / reach, most_steps)) + 1;
    for (int step = i == 1 ? 0 : 1; step <= steps; ++step) {
      const Vec2d at = plan(line[i - 1]) + way * (1.0 * step / steps);
      marks_[tiles_.nearest(at)].push_back({at, reach});
    }
  }
}

/// A junction keeps `room` away from the edge's ends and spans, and is on no tight bend.
void GivenRoads::add_openings(std::uint32_t edge, double room) {
  const auto line = roads_.center_line(roads_.edges()[edge]);
  std::vector<double> along(line.size());
  for (std::size_t i = 1; i < line.size(); ++i) along[i] = along[i - 1] + length(plan(line[i] - line[i - 1]));
  const auto spans = std::ranges::equal_range(road_spans(roads_), edge, {}, &RoadSpan::edge);
  for (std::uint32_t i = 1; i + 1 < line.size(); ++i) {
    const auto is_near = [&](const RoadSpan& span) {
      return along[i] > along[span.from] - room && along[i] < along[span.to] + room;
    };
    const double turn = length(unit(plan(line[i + 1] - line[i])) - unit(plan(line[i] - line[i - 1])));
    const bool gentle = turn * room < (along[i + 1] - along[i - 1]) / 2;
    if (gentle && along[i] > room && along[i] < along.back() - room && std::ranges::none_of(spans, is_near)) {
      openings_[tiles_.nearest(plan(line[i]))].push_back({edge, i});
    }
  }
}

bool GivenRoads::crowd(Vec2d low, Vec2d high) const {
  if (marks_.empty()) return false;
  const Vec2d around{greatest_reach_, greatest_reach_};
  return tiles_.any_in(low - around, high + around, [&](std::size_t tile) {
    return std::ranges::any_of(marks_[tile], [&](const Mark& mark) {
      const Vec2d nearest{std::clamp(mark.at.x, low.x, high.x), std::clamp(mark.at.y, low.y, high.y)};
      return length(nearest - mark.at) < mark.reach;
    });
  });
}

Station GivenRoads::station(Point point) const {
  const auto line = roads_.center_line(roads_.edges()[point.edge]);
  const Vec3d way = line[point.index + 1] - line[point.index - 1];
  return {plan(line[point.index]), unit(plan(way)), line[point.index].y, way.y / length(plan(way))};
}

}  // namespace wayside::roads
