// What the report says about each type of layer.
#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include <wayside/ihost.hpp>

namespace wayside::layers {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Each item becomes text as it is added: a tree of millions would take ten times the memory.
class Lists {
 public:
  Lists(v1::IHost& host, double track_step) : host_(host), track_step_(track_step) {}

  /// The metres between the listed points of a track. 0 for one at the start of each segment.
  [[nodiscard]] double track_step() const { return track_step_; }

  /// Chooses the list that `add` appends to. It is written even if it stays empty.
  void open(const std::string& key) { open_ = &lists_[key]; }

  /// Throws Failure if the lists would pass the limit of a file.
  void add(const Json& item) {
    host_.check_cancelled().value();
    const std::string text = (open_->empty() ? "" : ",") + to_text(item);
    host_.check_limit(Limit::file_bytes, bytes_ += text.size(), "bytes of JSON").value();
    *open_ += text;
  }

  void put_in(Builder& summary) const {
    Texts names;
    Texts lists;
    for (const auto& [key, items] : lists_) {
      names.push_back(key);
      lists.push_back("[" + items + "]");
    }
    summary.texts("list.name", names).texts("list.items", lists);
  }

 private:
  v1::IHost& host_;
  double track_step_;
  std::map<std::string, std::string> lists_;
  std::string* open_ = nullptr;
  std::uint64_t bytes_ = 0;
};

/// Serves layers of `type` and its subtypes.
struct Section {
  std::string_view type;
  void (*summarize)(v1::IHost& host, const Content& content, Json& summary);
  /// `before` has the counts of the layers that are listed already.
  void (*list)(const Content& content, const Parameters& before, Lists& lists) = nullptr;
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

// These add to what is said of a roads layer, if it has lanes.
void summarize_lanes(const Content& roads, Json& summary);
void list_lanes(const Content& roads, const Parameters& before, Lists& lists);

std::vector<Section> railway_sections();
std::vector<Section> terrain_sections();
std::vector<Section> territories_sections();
std::vector<Section> tubes_sections();

}  // namespace wayside::layers
