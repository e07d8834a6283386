// A map while its statements run.
#pragma once

#include "lists.hpp"
#include "scenery.hpp"

namespace bve5 {

/// The section that a signal shows, which may be one that has not begun yet.
struct SectionLink {
  std::int64_t section = 0;
  Place place;
};

/// A key of the fog: exponential with a density, or else linear.
struct FogKey {
  double distance = 0;
  std::optional<double> density;
  Fog fog;
};

struct Map {
  v1::IHost& host;
  Sources& sources;
  std::string folder;  ///< Of the top map, from which the names of lists start.
  Lists lists{};
  Tracks tracks{};
  Scenery scenery{};
  RailwayData railway{};

  std::vector<SectionLink> signal_sections{};    ///< One for each of the railway's signals.
  std::map<std::string, std::size_t> running{};  ///< The repetitions that have not ended, by their folded names.
  std::vector<FogKey> fog{};
  std::uint64_t deformed_vertices = 0;

  void add_event(const Arguments& given, EventKind kind, std::size_t index = 0, double value = 0) {
    railway.events.push_back({given.distance(), kind, static_cast<std::uint32_t>(index), value});
  }
  template <class Row>
  Row* find(List<Row>& list, const Arguments& given) {
    return list.find(given.key(), sources, given.place());
  }
};

/// From the arguments `track, x, y, z, rx, ry, rz, tilt, span`, which start at `first`.
Stance read_stance(Map& map, const Arguments& given, std::size_t first);

/// Before the first statement.
void start_operation(Map& map, double first_distance);
void start_ambience(Map& map);
/// After the last.
void finish_operation(Map& map);
void finish_ambience(Map& map);
/// Repeaters that are never ended stop short of `end`. Throws Failure if they would place too much.
void finish_scenery(Map& map, double end);

}  // namespace bve5
