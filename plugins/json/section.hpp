// What the report says about each type of content.
#pragma once

#include "lists.hpp"

namespace wayside::json {

/// Serves content of `type` and its subtypes, alone or as a layer of a world.
struct Section {
  std::string_view type;
  void (*summarize)(v1::IHost& host, const Content& content, Json& summary);
  /// Left out of `inspect`. `before` is the summary of the layers that are listed already.
  void (*list)(const Content& content, const Json& before, Lists& lists) = nullptr;
};

/// Adding 0 turns -0 into 0.
inline Json point(Vec3d p) { return Json::array({p.x + 0.0, p.y + 0.0, p.z + 0.0}); }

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

std::vector<Section> object_sections();
std::vector<Section> railway_sections();
std::vector<Section> terrain_sections();
std::vector<Section> territories_sections();
std::vector<Section> train_sections();
std::vector<Section> tubes_sections();

}  // namespace wayside::json
