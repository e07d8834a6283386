#include "lane_record.hpp"

#include <numeric>

namespace wayside::lanes {

namespace {

constexpr double paint_lift = 0.1;  // Of a painted road, above the ground.

std::uint32_t next_index(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

Vec3d mean_of(std::span<const Vec3d> points) {
  return std::accumulate(points.begin(), points.end(), Vec3d()) / static_cast<double>(points.size());
}

/// The rise along x and z of the plane that fits best, by least squares. Across points that lie in a row it is level.
Vec2d slope_through(std::span<const Vec3d> points) {
  const Vec3d middle = mean_of(points);
  Vec3d by_x;
  Vec3d by_z;
  for (const Vec3d point : points) {
    const Vec3d offset = point - middle;
    by_x = by_x + offset * offset.x;
    by_z = by_z + offset * offset.z;
  }
  const double damping = 1e-4 * (by_x.x + by_z.z) + 1e-9;
  by_x.x += damping;
  by_z.z += damping;
  return Vec2d{by_x.y * by_z.z - by_z.y * by_x.z, by_z.y * by_x.x - by_x.y * by_x.z} /
         (by_x.x * by_z.z - by_x.z * by_x.z);
}

}  // namespace

Line LaneRecord::stations_of(const Stretch& stretch) const {
  Line line = part_of(stretch.line, stretch.setbacks[0], stretch.size() - stretch.setbacks[1], stretch.section.grain());
  if (!surface_.ground) return line;
  const HeightGrid& grid = surface_.ground.grid();
  const double spacing = std::max(std::min(grid.cell_x, grid.cell_z), stretch.section.half_width / 4);
  host_.check_limit(Limit::vertices, static_cast<std::uint64_t>(stretch.size() / spacing), "points of lanes").value();
  Line dense{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double steps = std::ceil((line[i].along - line[i - 1].along) / spacing);
    for (std::int64_t step = 1; static_cast<double>(step) < steps; ++step) {
      dense.push_back(between(line[i - 1], line[i], static_cast<double>(step) / steps));
    }
    dense.push_back(line[i]);
  }
  return dense;
}

Vec3d LaneRecord::on_ground(Vec3d point, bool on_bridge) const {
  const std::optional<double> ground = surface_.ground ? surface_.ground.height_at(point.x, point.z) : std::nullopt;
  if (ground && (!on_bridge || point.y < *ground + paint_lift)) point.y = *ground + paint_lift;
  return point;
}

void LaneRecord::add_lane(Lane lane, double width, std::span<const Vec3d> line) {
  host_.check_limit(Limit::vertices, points_.size() + line.size(), "points of lanes").value();
  lane.first_point = next_index(points_);
  lane.point_count = next_index(line);
  lanes_.push_back(lane);
  widths_.push_back(width);
  points_.insert(points_.end(), line.begin(), line.end());
}

void LaneRecord::add_way(const Stretch& stretch) {
  host_.check_cancelled().value();
  const Line stations = stations_of(stretch);
  const Section& section = stretch.section;
  const auto beside = [&](const Station& station, double offset) {
    const Vec3d step{station.right.x * offset, station.crossfall * offset - surface_.camber * std::abs(offset),
                     station.right.y * offset};
    return on_ground(station.at + step, stretch.is_bridge);
  };

  const std::uint32_t way = next_index(ways_);
  ways_.push_back({stretch.joints[0], stretch.joints[1], next_index(way_points_), next_index(stations)});
  is_bridge_.push_back(stretch.is_bridge);
  for (const Station& station : stations) {
    way_points_.push_back(beside(station, 0));
    way_edges_.push_back(station.edge);
  }

  std::array<Carriageway, 2>& both = carriageways_.emplace_back();
  std::vector<Vec3d> line(stations.size());
  for (const std::uint32_t backward : {0U, 1U}) {
    both[backward] = {next_index(lanes_), backward == 0 ? section.lanes.forward : section.lanes.backward};
    const double side = (backward == 1) == surface_.left_hand ? 1 : -1;
    for (std::uint32_t rank = 0; rank < both[backward].count; ++rank) {
      for (std::size_t i = 0; i < line.size(); ++i) line[i] = beside(stations[i], side * section.offset(rank));
      if (backward == 1) std::reverse(line.begin(), line.end());
      add_lane({.way = way, .backward = backward, .rank = rank}, section.lane_width(), line);
    }
  }
}

void LaneRecord::add_junction(const Junction& junction, std::span<const Stretch> stretches) {
  host_.check_cancelled().value();
  std::vector<Vec3d> surface;
  surface.reserve(3 * junction.arms.size());
  for (const Arm arm : junction.arms) surface.push_back(stretches[arm.stretch].tip(arm.end).at);
  junctions_.push_back(mean_of(surface));
  junction_nodes_.push_back(junction.node);
  for (const Arm arm : junction.arms) {
    const Carriageway in = arriving(arm);
    const Carriageway out = leaving(arm);
    for (std::uint32_t i = 0; i < in.count; ++i) surface.push_back(line_of(in.first + i).back());
    for (std::uint32_t i = 0; i < out.count; ++i) surface.push_back(line_of(out.first + i).front());
  }
  junction_slope_ = slope_through(surface);
}

std::span<const Vec3d> LaneRecord::line_of(std::uint32_t lane) const {
  return std::span(points_).subspan(lanes_[lane].first_point, lanes_[lane].point_count);
}

Vec2d LaneRecord::heading_in(Arm arm) const {
  const Way& way = ways_[arm.stretch];
  const auto line = std::span(way_points_).subspan(way.first_point, way.point_count);
  return unit(in_plan(arm.end == 0 ? line[0] - line[1] : line.back() - line[line.size() - 2]));
}

void LaneRecord::add_turn(std::uint32_t from, std::uint32_t to, TurnKind kind) {
  const Vec3d start = line_of(from).back();
  const Vec3d end = line_of(to).front();
  const Vec3d before = start - line_of(from).last(2).front();
  const Vec3d after = line_of(to)[1] - end;
  const double width = std::min(widths_[from], widths_[to]);
  const std::vector<Vec2d> curve =
      turn_curve({in_plan(start), unit(in_plan(before), {1, 0})}, {in_plan(end), unit(in_plan(after), {1, 0})}, width);
  double size = 0;
  for (std::size_t i = 1; i < curve.size(); ++i) size += length(curve[i] - curve[i - 1]);

  // The height is that of the junction's plane, with what the turn's end and the junction's middle are off it.
  const auto off_plane = [&](Vec3d point) { return point.y - start.y - dot(junction_slope_, in_plan(point - start)); };
  const Vec3d middle = junctions_.back();
  const double crown = off_plane(middle) - off_plane(end) / 2;
  const bool on_bridge = is_bridge_[lanes_[from].way] || is_bridge_[lanes_[to].way];
  std::vector<Vec3d> line{start};
  double share = 0;
  for (std::size_t i = 1; i + 1 < curve.size(); ++i) {
    share += length(curve[i] - curve[i - 1]) / size;
    const double rim = mix(length(in_plan(start - middle)), length(in_plan(end - middle)), share);
    const double from_middle = length(curve[i] - in_plan(middle));
    const double height = start.y + dot(junction_slope_, curve[i] - in_plan(start)) + off_plane(end) * share +
                          (from_middle < rim ? crown * (1 - from_middle / rim) : 0);
    line.push_back(on_ground({curve[i].x, height, curve[i].y}, on_bridge));
  }
  line.push_back(end);
  turns_.push_back({from, next_index(lanes_), to, kind});
  add_lane({.junction = next_index(junctions_) - 1}, width, line);
}

Result<Lanes> LaneRecord::seal() const {
  Builder record(host_, Lanes::type_name);
  record.value("left_hand", surface_.left_hand).copy("junctions", junctions_).copy("junction.node", junction_nodes_);
  record.copy("ways", ways_).copy("way.points", way_points_).copy("way.edges", way_edges_);
  record.copy("lanes", lanes_).copy("lane.width", widths_).copy("points", points_).copy("turns", turns_);
  return record.seal<Lanes>();
}

}  // namespace wayside::lanes
