#include "traffic.hpp"

#include <wayside/lanes.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::sage {

namespace {

constexpr double narrowest_road = 18;  // As drawn. Below this are kerbs, lines and ruts: a car is about 10 wide.

constexpr auto road_words = std::to_array<std::string_view>({"road", "street", "lane", "highway", "freeway", "avenue"});
constexpr auto other_words = std::to_array<std::string_view>(
    {"walk",     "pavement", "curb",  "kerb",    "path",    "trail",   "foot",  "mark",   "line",  "arrow",
     "word",     "symbol",   "cross", "caution", "helipad", "parking", "space", "stripe", "strip", "cover",
     "crack",    "decal",    "trim",  "edge",    "border",  "wall",    "fence", "train",  "tram",  "rail",
     "railroad", "river",    "water", "pipe",    "cable",   "conduit", "crop"});

/// A name ends in what the thing is: a "RiverRoad" is a road, and a "RoadMarking" is not.
bool names_something_else(std::string_view name) {
  const auto last_end = [&](std::span<const std::string_view> words) {
    std::size_t end = 0;
    for (const std::string_view word : words) end = std::max(end, end_of_word(name, word));
    return end;
  };
  // Some are written all in lower case, as "snowfootprints".
  if (sdk::contains_ignoring_case(name, "print") || sdk::contains_ignoring_case(name, "sidewalk")) return true;
  const std::size_t other = last_end(other_words);
  return other > 0 && other >= last_end(road_words);
}

LaneCounts lanes_by_name(std::string_view name) {
  const auto says = [&](std::string_view word) { return end_of_word(name, word) > 0; };
  if (says("sixlane")) return {3, 3};
  return says("fourlane") || says("highway") || says("freeway") ? LaneCounts{2, 2} : LaneCounts{1, 1};
}

LaneCounts lanes_of_road(const Template& road) {
  const bool drivable =
      2 * road.half_width() >= narrowest_road && road.share <= widest_road_share && !names_something_else(road.name);
  return drivable ? lanes_by_name(road.name) : LaneCounts();
}

LaneCounts lanes_of_bridge(std::string_view name) {
  // Not "rail", since some are named after their railings.
  for (const std::string_view word : {"train", "railroad", "railway", "foot"}) {
    if (end_of_word(name, word) > 0) return {};
  }
  return lanes_by_name(name);
}

}  // namespace

Roads with_lanes(v1::IHost& host, const Roads& roads, std::span<const Template> templates, const Content& ground) {
  std::vector<LaneCounts> of_roads;
  std::vector<LaneCounts> of_bridges;
  for (const Template& road : templates) of_roads.push_back(lanes_of_road(road));
  for (const std::string_view name : roads.texts("bridge.name")) of_bridges.push_back(lanes_of_bridge(name));
  Builder builder(host, roads);
  builder.copy("template.lane_counts", of_roads).copy("bridge.lane_counts", of_bridges).value("join_touching", true);
  Roads counted = *builder.seal<Roads>();

  Parameters parameters{{"roads", counted}};
  if (ground) parameters.set("painted_on", ground);
  const auto laid = host.generate<Roads>({.kind = "lanes", .parameters = parameters, .hints = true});
  if (laid) return *laid;
  // The rest of the map is whole without them, and the generator may not be installed.
  host.check_cancelled().value();
  const Severity severity = laid.error().plugin.empty() ? Severity::note : Severity::warning;
  host.report({severity, "the roads have no lanes: " + laid.error().message});
  return counted;
}

}  // namespace wayside::sage
