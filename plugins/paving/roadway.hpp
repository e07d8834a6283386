// Roads as cross-sections: each runs smoothly, at one width, from a joint to a joint. A joint is a node where more or
// fewer than two ways meet, a change of width, or a bend too sharp to sweep a cross-section round.
#pragma once

#include "network.hpp"

namespace wayside::paving {

struct Section : Station {
  double distance = 0;      ///< From the road's start, in plan.
  Bed ahead = Bed::ground;  ///< Of the segment to the next section.
  std::uint32_t way = 0;    ///< Likewise.
  bool divided = false;     ///< Likewise: it has a line down its middle, outside junctions.

  /// The surface's rise along x and z, camber aside.
  [[nodiscard]] Vec2d slope() const { return heading * grade + right_of(heading) * roll; }
};

Section between(const Section& from, const Section& to, double share);

/// From one section of a road to another, or to the same one for nothing.
struct Stretch {
  std::size_t from = 0;
  std::size_t to = 0;

  [[nodiscard]] bool has_segment(std::size_t i) const { return i >= from && i < to; }
};

struct Road {
  std::array<std::uint32_t, 2> joints{};
  std::array<std::optional<WayEnd>, 2> ends{};  ///< Of the ways that it starts and ends with, if they end there.
  double half = 0;
  std::vector<Section> sections{};
  /// Where the right half, and the left, has a kerb of its own. The rest belongs to the corners of junctions.
  std::array<Stretch, 2> kerbed{};

  [[nodiscard]] double size() const { return sections.back().distance; }
  /// Whether a segment is in no junction.
  [[nodiscard]] bool is_open(std::size_t i) const { return kerbed[0].has_segment(i) && kerbed[1].has_segment(i); }
  [[nodiscard]] Section section_at(double distance) const;
  [[nodiscard]] std::size_t nearest_section(double distance) const;
  /// Adds a section there, unless one is within 2 cm.
  void divide_at(double distance);
};

/// Within `approach` metres of a tunnel, sections are close enough for a wall to follow the ground.
std::vector<Road> make_roadways(v1::IHost& host, const Network& network, const Settings& settings, double approach);

}  // namespace wayside::paving
