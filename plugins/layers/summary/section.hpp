// What the report says about each type of layer.
#pragma once

#include <wayside/sdk/report.hpp>

namespace wayside::layers {

using sdk::report::Json;
using sdk::report::Lists;
using sdk::report::point;

struct Listing {
  Parameters before;      ///< The counts of the layers that are listed already.
  double track_step = 0;  ///< The metres between the listed points of a track. 0 for one at the start of each segment.
};

/// Serves layers of `type` and its subtypes.
struct Section {
  std::string_view type;
  void (*summarize)(v1::IHost& host, const Content& content, Json& summary);
  void (*list)(const Content& content, const Listing& listing, Lists& lists) = nullptr;
};

inline Json points(std::span<const Vec3d> all) {
  Json list = Json::array();
  for (const Vec3d each : all) list.push_back(point(each));
  return list;
}

template <class Cell>
Json cells(std::span<const Cell> all) {
  Json list = Json::array();
  for (const Cell each : all) list.push_back(Json::array({each.column, each.row}));
  return list;
}

// These add to what is said of a roads layer, if it has lanes.
void summarize_lanes(const Content& roads, Json& summary);
void list_lanes(const Content& roads, const Parameters& before, Lists& lists);

std::vector<Section> railway_sections();
std::vector<Section> terrain_sections();
std::vector<Section> territories_sections();
std::vector<Section> tubes_sections();

}  // namespace wayside::layers
