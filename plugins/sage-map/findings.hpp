// What a reviewer of the map should look at, gathered by the stages that come across it.
#pragma once

#include <charconv>
#include <map>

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
  /// Of each code. Further ones are only counted.
  static constexpr std::size_t most_listed = 10'000;

  /// The game copes, but the map may not look as it was meant to. Here and below, `code` is a literal.
  void note(std::string_view code, Vec2d at, const std::string& message) { add(Severity::note, code, at, message); }
  void add(Severity severity, std::string_view code, Vec2d at, const std::string& message) {
    if (++counts_[code] > most_listed) return;
    list_.push_back({std::string(code), severity, {at.x, 0, 0 - at.y}, "at " + coordinates(at) + ": " + message});
  }
  /// Their positions are still to be put on the ground.
  std::vector<RoadFinding> take() { return std::move(list_); }
  [[nodiscard]] const std::map<std::string_view, std::size_t>& counts() const { return counts_; }

 private:
  std::map<std::string_view, std::size_t> counts_;
  std::vector<RoadFinding> list_;
};

}  // namespace wayside::sage
