// What the report says about each type of content.
#pragma once

#include <nlohmann/json.hpp>

#include <wayside/ihost.hpp>

namespace wayside::json {

using Json = nlohmann::ordered_json;

/// Serves content of `type` and its subtypes, alone or as a layer of a world. Each function adds keys to an object.
struct Section {
  std::string_view type;
  void (*summarize)(v1::IHost& host, const Content& content, Json& summary);
  void (*list)(v1::IHost& host, const Content& content, Json& report) = nullptr;  ///< Left out of `inspect`.
};

/// Adding 0 turns -0 into 0.
inline Json point(Vec3d p) { return Json::array({p.x + 0.0, p.y + 0.0, p.z + 0.0}); }

std::vector<Section> object_sections();
std::vector<Section> railway_sections();
std::vector<Section> terrain_sections();
std::vector<Section> territories_sections();
std::vector<Section> train_sections();
std::vector<Section> tubes_sections();

}  // namespace wayside::json
