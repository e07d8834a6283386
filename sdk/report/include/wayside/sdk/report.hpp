// The parts of a `.json` report, which the plugins `json` and `layers` write between them.
#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include <wayside/ihost.hpp>

namespace wayside::sdk::report {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8, as in some files' names, become U+FFFD, and NaN and infinities null.
std::string to_text(const Json& json);

/// [x, y, z], with -0 as 0.
Json point(Vec3d at);

/// Named lists. Each item becomes text as it is added, since a tree of millions would take ten times the memory.
/// Adding throws Failure if the call is cancelled, or if the lists would pass the limit of a file.
class Lists {
 public:
  explicit Lists(v1::IHost& host) : host_(host) {}

  /// Chooses the list that is added to. It is written even if it stays empty.
  void open(const std::string& name) { open_ = &lists_[name]; }
  void add(const Json& item) { add_items(to_text(item)); }
  /// Any number of items, as JSON with commas between them.
  void add_items(std::string_view text);
  /// Throws Failure unless so many more bytes would fit.
  void check_room(std::uint64_t bytes) const;

  /// The items of each list, with no brackets around them.
  [[nodiscard]] const std::map<std::string, std::string>& items() const { return lists_; }

 private:
  v1::IHost& host_;
  std::map<std::string, std::string> lists_;
  std::string* open_ = nullptr;
  std::uint64_t additions_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace wayside::sdk::report
