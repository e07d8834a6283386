// What a reviewer of the map should look at, gathered by the stages that come across it.
#pragma once

#include <charconv>

#include <wayside/roads.hpp>

namespace wayside::sage {

/// With at most `digits` significant digits.
inline std::string decimal(double value, int digits = 6) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), &text.back(), value + 0.0, std::chars_format::general, digits).ptr};
}

/// In the map's own coordinates, as its editor shows them.
inline std::string coordinates(Vec2d at) { return "(" + decimal(at.x) + ", " + decimal(at.y) + ")"; }

class Findings {
 public:
  /// The game copes, but the map may not look as it was meant to.
  void note(std::string_view code, Vec2d at, const std::string& message) { add(Severity::note, code, at, message); }
  void add(Severity severity, std::string_view code, Vec2d at, const std::string& message) {
    list_.push_back({std::string(code), severity, {at.x, 0, 0 - at.y}, "at " + coordinates(at) + ": " + message});
  }
  /// Their positions are still to be put on the ground.
  std::vector<RoadFinding> take() { return std::move(list_); }

 private:
  std::vector<RoadFinding> list_;
};

}  // namespace wayside::sage
