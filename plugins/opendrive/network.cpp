#include "network.hpp"

namespace wayside::opendrive {

namespace {

// Every length is in proportion to the lanes, which in a game's map are many metres wide.
Smoothing for_plan(double lane_width) { return {lane_width / 2, lane_width / 17, 4 * lane_width}; }
Smoothing for_heights(double lane_width) { return {lane_width / 2, lane_width / 70, 2 * lane_width}; }

constexpr double height_error = 1.0 / 700;  // In lane widths.
constexpr double roll_error = 0.002;        // Radians.
constexpr double widening_error = 0.005;    // As a share of the width.

/// A cross-section at the end of a road, which faces along it. The road is straight there, and its roll is steady.
struct Mouth {
  Vec2d at, heading;
  double height = 0, grade = 0, roll = 0, widening = 1;

  [[nodiscard]] Mouth moved_left(double offset) const {
    const double across = offset * widening;
    return {at + left_of(heading) * (across * std::cos(roll)),
            heading,
            height + across * std::sin(roll),
            grade,
            roll,
            widening};
  }
  [[nodiscard]] Mouth turned_round() const { return {at, -heading, height, -grade, -roll, widening}; }
};

/// A lane's place across its way.
struct Slot {
  int id = 0;
  double offset = 0;  // Of its middle, leftwards from the reference line.
};

void face(std::span<Sample> curve, std::size_t end, Vec2d at, Vec2d heading, double lane_width) {
  pin(curve, end, at, heading * length((end == 0 ? curve.front() : curve.back()).slope), for_plan(lane_width));
}

Profile elevation_of(std::span<const Sample> heights, double lane_width) {
  std::vector<Knot> knots;
  knots.reserve(heights.size());
  for (const Sample& sample : heights) knots.push_back({sample.along, sample.value.x, sample.slope.x});
  return fit_profile(knots, height_error * lane_width);
}

class Converter {
 public:
  Converter(const Roads& roads, Id first_id)
      : roads_(roads),
        lanes_(lanes_of(roads)),
        all_(lanes_.lanes()),
        widths_(lanes_.widths()),
        templates_(roads.templates()),
        bridges_(roads.bridges()),
        first_id_(first_id),
        ways_(lanes_.ways().size()),
        slots_(all_.size()),
        has_turns_(lanes_.junctions().size()) {
    for (std::uint32_t lane = 0; lane < all_.size(); ++lane) {
      if (all_[lane].way != Lane::none) ways_[all_[lane].way].lanes.push_back(lane);
    }
    for (const Turn& turn : lanes_.turns()) {
      has_turns_[all_[turn.through].junction] = true;
      const double size = line_in_plan(lanes_.line(all_[turn.through])).back().along;
      for (const std::size_t end : {0U, 1U}) {
        const auto [way, way_end] = way_at(turn, end);
        ways_[way].shortest_turn[way_end] = std::min(ways_[way].shortest_turn[way_end], size);
      }
    }
  }

  [[nodiscard]] Id junction_id(std::size_t junction) const {
    return first_id_ + ways_.size() + lanes_.turns().size() + junction;
  }

  Road way_road(std::size_t index) {
    const Way& way = lanes_.ways()[index];
    WayState& state = ways_[index];
    const std::vector<Vertex> line = measured(lanes_.center_line(way), "way", index);
    if (state.lanes.empty()) throw Failure(failed("way " + std::to_string(index) + " of the roads has no lanes"));
    Road road{.id = first_id_ + index, .name = name_of(lanes_.edges(way).front()), .left_hand = lanes_.left_hand()};
    road.junctions = {has_turns_[way.start] ? junction_id(way.start) : 0,
                      has_turns_[way.end] ? junction_id(way.end) : 0};
    lay_out(state.lanes, road);

    const double lane_width = widths_[state.lanes.front()];
    std::vector<Sample> curve = smooth(line, for_plan(lane_width));
    for (const std::size_t end : {0U, 1U}) {
      const Sample tip = end == 0 ? curve.front() : curve.back();
      state.mouths[end] = {tip.value, end_heading(state, end, unit(tip.slope))};
      face(curve, end, tip.value, state.mouths[end].heading, lane_width);
    }
    const PlanView plan(curve, lane_width);
    road.plan = plan.pieces();
    road.length = plan.length();
    fit_surface(line, plan, state, road);

    for (const Structure& found : structures_on(roads_, way, line)) {
      if (found.from == 0) state.structures[0] = found.kind;
      if (found.to == line.back().along) state.structures[1] = found.kind;
      road.structures.push_back({found.kind, plan.s_at(found.from), plan.s_at(found.to)});
    }
    return road;
  }

  /// After all the ways.
  [[nodiscard]] Road connecting_road(std::size_t index) const {
    const Turn& turn = lanes_.turns()[index];
    const auto points = lanes_.line(all_[turn.through]);
    const std::vector<Vertex> line = measured(points, "turn", index);
    const double lane_width = widths_[turn.through];
    Road road{.id = first_id_ + ways_.size() + index, .left_hand = lanes_.left_hand()};
    road.inside = junction_id(all_[turn.through].junction);
    (road.left_hand ? road.left : road.right) = {1};

    std::array<Mouth, 2> mouths;
    std::array<std::optional<SpanKind>, 2> structures;
    std::vector<Sample> curve = smooth(line, for_plan(lane_width));
    for (const std::size_t end : {0U, 1U}) {
      const std::uint32_t lane = end == 0 ? turn.from : turn.to;
      const auto [way, way_end] = way_at(turn, end);
      mouths[end] = ways_[way].mouths[way_end].moved_left(slots_[lane].offset);
      if (all_[lane].backward != 0) mouths[end] = mouths[end].turned_round();
      face(curve, end, mouths[end].at, mouths[end].heading, lane_width);
      road.contacts[end] = {first_id_ + way, way_end == 0, slots_[lane].id};
      structures[end] = ways_[way].structures[way_end];
    }
    const PlanView plan(curve, lane_width);
    road.plan = plan.pieces();
    road.length = plan.length();

    std::vector<Vertex> given;
    given.reserve(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) given.push_back({plan.s_at(line[i].along), {points[i].y, 0}});
    std::vector<Sample> heights = smooth(given, for_heights(lane_width));
    for (const std::size_t end : {0U, 1U})
      pin(heights, end, {mouths[end].height, 0}, {mouths[end].grade, 0}, for_heights(lane_width));
    road.elevation = elevation_of(heights, lane_width);
    road.superelevation = eased(mouths[0].roll, mouths[1].roll, road.length);
    road.widening = eased(widths_[turn.from] * mouths[0].widening, widths_[turn.to] * mouths[1].widening, road.length);
    if (structures[0] && structures[0] == structures[1]) road.structures = {{*structures[0], 0, road.length}};
    return road;
  }

 private:
  /// Each pair is for the way's start and its end.
  struct WayState {
    std::vector<std::uint32_t> lanes;  // From left to right, once they are laid out.
    std::array<double, 2> shortest_turn{Box::unbounded, Box::unbounded};
    std::array<Mouth, 2> mouths;
    std::array<std::optional<SpanKind>, 2> structures;
  };

  static std::vector<Vertex> measured(std::span<const Vec3d> points, const std::string& what, std::size_t index) {
    std::vector<Vertex> line = line_in_plan(points);
    if (line.back().along > 0 && std::isfinite(line.back().along)) return line;
    throw Failure(failed(what + " " + std::to_string(index) + " of the roads has " +
                         (line.back().along == 0 ? "no length" : "no finite length") + " in plan"));
  }

  /// The way at the start (0) or the end (1) of a turn, and which of its own ends that is.
  [[nodiscard]] std::pair<std::size_t, std::size_t> way_at(const Turn& turn, std::size_t end) const {
    const Lane& lane = all_[end == 0 ? turn.from : turn.to];
    return {lane.way, lane.backward == end ? 1 : 0};
  }

  [[nodiscard]] std::string name_of(std::size_t edge) const {
    const auto edges = roads_.edges();
    if (edge < edges.size()) return templates_[edges[edge].road_template].name;
    return edge - edges.size() < bridges_.size() ? bridges_[edge - edges.size()].name : "";
  }

  /// The point of a lane beside its way's point.
  [[nodiscard]] Vec3d abreast(std::uint32_t lane, std::size_t point) const {
    const Lane& own = all_[lane];
    return points_[own.first_point + (own.backward == 0 ? point : own.point_count - 1 - point)];
  }

  void lay_out(std::vector<std::uint32_t>& lanes, Road& road) {
    std::ranges::stable_sort(lanes, std::greater(), [&](std::uint32_t lane) { return all_[lane].rank; });
    for (const std::uint32_t lane : lanes) {
      const bool on_left = (all_[lane].backward != 0) != road.left_hand;
      std::vector<double>& side = on_left ? road.left : road.right;
      const double outwards = std::accumulate(side.begin(), side.end(), widths_[lane] / 2);
      side.push_back(widths_[lane]);
      const int number = static_cast<int>(side.size());
      slots_[lane] = on_left ? Slot{number, outwards} : Slot{-number, -outwards};
    }
    const double offset = road.lane_offset();
    for (const std::uint32_t lane : lanes) slots_[lane].offset += offset;
    std::ranges::sort(lanes, std::greater(), [&](std::uint32_t lane) { return slots_[lane].id; });
  }

  /// The lanes' ends may lie a few degrees askew to the smoothed line. Squaring them up moves the ends of the turns,
  /// and a very short turn has no room for that.
  [[nodiscard]] Vec2d end_heading(const WayState& way, std::size_t end, Vec2d own) const {
    const std::size_t point = end == 0 ? 0 : all_[way.lanes.front()].point_count - 1;
    const Vec2d across = in_plane(abreast(way.lanes.back(), point) - abreast(way.lanes.front(), point));
    if (across == Vec2d()) return own;
    const double skew = angle_between(own, left_of(across));
    const double allowed = 0.2 * std::min(way.shortest_turn[end], 2 * widths_[way.lanes.front()]) / length(across);
    const double turn = skew - std::clamp(skew, -allowed, allowed);
    return own * std::cos(turn) + left_of(own) * std::sin(turn);
  }

  /// The straight line across the lanes that fits their heights best: its height, and its rise over run to the left.
  [[nodiscard]] Vec2d cross_section(std::span<const std::uint32_t> lanes, std::size_t point) const {
    const auto place = [&](std::uint32_t lane) { return Vec2d{slots_[lane].offset, abreast(lane, point).y}; };
    Vec2d mean;
    for (const std::uint32_t lane : lanes) mean = mean + place(lane) / static_cast<double>(lanes.size());
    Vec2d spread;
    for (const std::uint32_t lane : lanes) spread = spread + (place(lane) - mean) * (place(lane).x - mean.x);
    const double rise = spread.x > 0 ? spread.y / spread.x : 0;
    return {mean.y - rise * mean.x, rise};
  }

  void fit_surface(std::span<const Vertex> line, const PlanView& plan, WayState& way, Road& road) const {
    const double lane_width = widths_[way.lanes.front()];
    std::vector<Vertex> given;  // The height, and how much higher it is a lane's width to the left.
    given.reserve(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
      const Vec2d section = cross_section(way.lanes, i);
      given.push_back({plan.s_at(line[i].along), {section.x, section.y * lane_width}});
    }
    std::vector<Sample> heights = smooth(given, for_heights(lane_width));
    for (const std::size_t end : {0U, 1U}) {
      const Sample tip = end == 0 ? heights.front() : heights.back();
      pin(heights, end, tip.value, {tip.slope.x, 0}, for_heights(lane_width));
    }
    road.elevation = elevation_of(heights, lane_width);

    // OpenDRIVE measures widths on the tilted surface, and Wayside in plan.
    std::vector<Knot> rolls;
    std::vector<Knot> widenings;
    for (const Sample& sample : heights) {
      const double rise = sample.value.y / lane_width;
      const double rate = sample.slope.y / lane_width;
      const double slant = std::sqrt(1 + rise * rise);
      rolls.push_back({sample.along, std::atan(rise), rate / (slant * slant)});
      widenings.push_back({sample.along, slant, rise * rate / slant});
    }
    if (std::ranges::all_of(widenings, [](const Knot& knot) { return knot.value < 1 + widening_error; })) {
      widenings = {{0, 1, 0}, {road.length, 1, 0}};
    }
    road.superelevation = fit_profile(rolls, roll_error);
    road.widening = fit_profile(widenings, widening_error);
    for (const std::size_t end : {0U, 1U}) {
      const auto at_end = [&](const auto& list) { return end == 0 ? list.front() : list.back(); };
      Mouth& mouth = way.mouths[end];
      mouth = {mouth.at,
               mouth.heading,
               at_end(heights).value.x,
               at_end(heights).slope.x,
               at_end(rolls).value,
               at_end(widenings).value};
    }
  }

  const Roads& roads_;
  Lanes lanes_;
  std::span<const Lane> all_;
  std::span<const double> widths_;
  std::span<const Vec3d> points_ = lanes_.array<Vec3d>("points");
  std::vector<RoadTemplate> templates_;
  std::vector<Bridge> bridges_;
  Id first_id_;
  std::vector<WayState> ways_;
  std::vector<Slot> slots_;      // For each lane on a way.
  std::vector<bool> has_turns_;  // For each junction.
};

}  // namespace

double Road::lane_offset() const {
  return (std::accumulate(right.begin(), right.end(), 0.0) - std::accumulate(left.begin(), left.end(), 0.0)) / 2;
}

void add_layer(v1::IHost& host, const Roads& roads, Network& network) {
  const Lanes lanes = lanes_of(roads);
  Converter converter(roads, network.next_id);
  const std::size_t ways = lanes.ways().size();
  for (std::size_t i = 0; i < ways + lanes.turns().size(); ++i) {
    host.check_cancelled().value();
    network.roads.push_back(i < ways ? converter.way_road(i) : converter.connecting_road(i - ways));
  }
  network.next_id = converter.junction_id(lanes.junctions().size());
  for (const Vec3d point : lanes.array<Vec3d>("points")) network.extent.add(point);
}

}  // namespace wayside::opendrive
