#include "roadway.hpp"

namespace wayside::paving {

namespace {

/// Follows ways on through the nodes where just two of one width meet.
class Chains {
 public:
  explicit Chains(const Network& network) : network_(network), arms_(network.arms()), taken_(network.ways.size()) {}

  /// Their sections have only a place, a height and a roll.
  std::vector<Road> all() {
    std::vector<Road> roads;
    for (std::uint32_t way = 0; way < taken_.size(); ++way) {
      for (const WayEnd end : {WayEnd{way, false}, WayEnd{way, true}}) {
        if (!taken_[way] && !carries_on(node_at(end))) roads.push_back(follow(end));
      }
    }
    for (std::uint32_t way = 0; way < taken_.size(); ++way) {
      if (!taken_[way]) roads.push_back(follow({way, false}));  // A ring.
    }
    return roads;
  }

 private:
  [[nodiscard]] std::uint32_t node_at(WayEnd end) const {
    return end.last ? network_.ways[end.way].end : network_.ways[end.way].start;
  }
  [[nodiscard]] bool carries_on(std::uint32_t node) const {
    const std::vector<WayEnd>& arms = arms_[node];
    return arms.size() == 2 && network_.ways[arms[0].way].half == network_.ways[arms[1].way].half;
  }

  Road follow(WayEnd from) {
    Road road{.joints = {node_at(from)}, .ends = {from}, .half = network_.ways[from.way].half};
    while (!taken_[from.way]) {
      taken_[from.way] = true;
      if (!road.sections.empty()) road.sections.pop_back();
      const bool divided = network_.divided[network_.ways[from.way].road_template];
      const std::size_t count = network_.ways[from.way].points.size();
      for (std::size_t i = 0; i < count; ++i) {
        const Point& point = network_.point(from, i);
        const Bed ahead = network_.point(from, from.last ? std::min(i + 1, count - 1) : i).ahead;
        road.sections.push_back(
            {{plan(point.at), {}, point.at.y, 0, from.last ? -point.roll : point.roll}, 0, ahead, from.way, divided});
      }
      const WayEnd arrival{from.way, !from.last};
      road.ends[1] = arrival;
      road.joints[1] = node_at(arrival);
      if (!carries_on(road.joints[1])) break;
      const std::vector<WayEnd>& arms = arms_[road.joints[1]];
      from = arms[arms[0].way == from.way ? 1 : 0];
    }
    return road;
  }

  const Network& network_;
  std::vector<std::vector<WayEnd>> arms_;
  std::vector<bool> taken_;
};

void drop_close_sections(std::vector<Section>& sections) {
  constexpr double closest = 0.2;
  const Section last = sections.back();
  std::vector<Section> kept{sections.front()};
  for (const Section& section : sections) {
    if (length(section.at - kept.back().at) >= closest) kept.push_back(section);
    kept.back().ahead = section.ahead;
  }
  while (kept.size() > 1 && length(last.at - kept.back().at) < closest) kept.pop_back();
  if (last.at != kept.back().at) kept.push_back(last);
  sections = std::move(kept);
}

/// Whether a cross-section that reaches so far to each side would fold at a bend, or lose much of its width.
bool is_kink(Vec2d behind, Vec2d ahead, double reach) {
  constexpr double sharpest = 0.22;  // The tangent of half the turn, as is the next.
  const double turn = length(unit(ahead) - unit(behind)) / std::max(length(unit(ahead) + unit(behind)), 1e-9);
  return turn > sharpest || reach * turn > 0.45 * std::min(length(behind), length(ahead));
}

void aim_sections(std::vector<Section>& sections) {
  for (std::size_t i = 1; i < sections.size(); ++i) {
    Section& from = sections[i - 1];
    Section& to = sections[i];
    const double run = length(to.at - from.at);
    to.distance = from.distance + run;
    to.heading = (to.at - from.at) / run;
    to.grade = (to.height - from.height) / run;
    from.heading = i == 1 ? to.heading : unit(from.heading + to.heading);
    from.grade = i == 1 ? to.grade : (from.grade + to.grade) / 2;
  }
}

void add_sections(Road& road, double step, double approach) {
  constexpr double step_at_portals = 2;
  std::vector<double> portals;
  for (std::size_t i = 1; i + 1 < road.sections.size(); ++i) {
    const bool before = road.sections[i - 1].ahead == Bed::tunnel;
    if (before != (road.sections[i].ahead == Bed::tunnel)) portals.push_back(road.sections[i].distance);
  }
  std::vector<Section> sections{road.sections.front()};
  for (std::size_t i = 1; i < road.sections.size(); ++i) {
    const Section& from = road.sections[i - 1];
    const Section& to = road.sections[i];
    const auto portal = std::lower_bound(portals.begin(), portals.end(), from.distance - approach);
    const bool at_portal = from.ahead != Bed::tunnel && portal != portals.end() && *portal < to.distance + approach;
    const double spacing = at_portal ? std::min(step, step_at_portals) : step;
    const double run = to.distance - from.distance;
    const int parts = run > 1.5 * spacing ? static_cast<int>(std::ceil(run / spacing)) : 1;
    for (int part = 1; part < parts; ++part) sections.push_back(between(from, to, 1.0 * part / parts));
    sections.push_back(to);
  }
  road.sections = std::move(sections);
}

}  // namespace

Section between(const Section& from, const Section& to, double share) {
  Section section = from;
  section.at = mix(from.at, to.at, share);
  section.heading = unit(mix(from.heading, to.heading, share));
  section.height = mix(from.height, to.height, share);
  section.grade = mix(from.grade, to.grade, share);
  section.roll = mix(from.roll, to.roll, share);
  section.distance = mix(from.distance, to.distance, share);
  return section;
}

namespace {

/// The section that ends the segment in which a distance lies.
std::size_t section_after(const Road& road, double distance) {
  const auto after = std::partition_point(road.sections.begin() + 1, road.sections.end() - 1,
                                          [&](const Section& section) { return section.distance < distance; });
  return static_cast<std::size_t>(after - road.sections.begin());
}

}  // namespace

Section Road::section_at(double distance) const {
  const std::size_t after = section_after(*this, distance);
  const Section& from = sections[after - 1];
  return between(from, sections[after], (distance - from.distance) / (sections[after].distance - from.distance));
}

std::size_t Road::nearest_section(double distance) const {
  const std::size_t after = section_after(*this, distance);
  return sections[after].distance - distance < distance - sections[after - 1].distance ? after : after - 1;
}

void Road::divide_at(double distance) {
  if (std::abs(sections[nearest_section(distance)].distance - distance) <= 0.02) return;
  sections.insert(sections.begin() + static_cast<std::ptrdiff_t>(section_after(*this, distance)), section_at(distance));
}

std::vector<Road> make_roadways(v1::IHost& host, const Network& network, const Settings& settings, double approach) {
  std::vector<Road> roads;
  auto joints = static_cast<std::uint32_t>(network.nodes.size());
  for (Road& chain : Chains(network).all()) {
    drop_close_sections(chain.sections);
    const std::vector<Section>& sections = chain.sections;
    Road road{.joints = chain.joints, .ends = {chain.ends[0]}, .half = chain.half, .sections = {sections.front()}};
    for (std::size_t i = 1; i < sections.size(); ++i) {
      road.sections.push_back(sections[i]);
      if (i + 1 == sections.size()) {
        road.ends[1] = chain.ends[1];
        roads.push_back(road);
      } else if (is_kink(sections[i].at - sections[i - 1].at, sections[i + 1].at - sections[i].at,
                         chain.half + settings.verge())) {
        road.joints[1] = joints;
        roads.push_back(road);
        road = {.joints = {joints++, chain.joints[1]}, .half = chain.half, .sections = {sections[i]}};
      }
    }
  }
  run_batches(host, {"sections", 0, 0}, roads.size(), [&](std::size_t i) {
    aim_sections(roads[i].sections);
    add_sections(roads[i], settings.step, approach);
  });
  return roads;
}

}  // namespace wayside::paving
