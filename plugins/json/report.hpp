// The report that is being written: its summary, its lists, and the few other values beside those.
#pragma once

#include <wayside/sdk/report.hpp>

namespace wayside::json {

using sdk::report::Json;
using sdk::report::point;
using sdk::report::to_text;

/// A JSON object that keeps its keys in order. Json does too, but searches all its keys for each one that is added.
class Summary {
 public:
  /// Null if the key is new.
  Json& operator[](const std::string& key) {
    const auto [place, is_new] = places_.try_emplace(key, members_.size());
    if (is_new) members_.emplace_back(key, Json());
    return members_[place->second].second;
  }
  [[nodiscard]] bool contains(const std::string& key) const { return places_.contains(key); }
  [[nodiscard]] Json json() const { return Json::object_t(members_.begin(), members_.end()); }

 private:
  std::vector<std::pair<std::string, Json>> members_;
  std::map<std::string, std::size_t> places_;
};

class Lists : public sdk::report::Lists {
 public:
  using sdk::report::Lists::Lists;

  /// Gives `key` a value that is no list.
  void set(const std::string& key, Json value) { others_[key] = std::move(value); }
  [[nodiscard]] const Json& others() const { return others_; }

 private:
  Json others_ = Json::object();
};

}  // namespace wayside::json
