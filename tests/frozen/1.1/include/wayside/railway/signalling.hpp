// Sections, the aspects that they show, and the signals and beacons that pass those on. Aspect 0 is stop, and higher
// numbers allow more.
#pragma once

#include <wayside/math.hpp>
#include <wayside/reference.hpp>

namespace wayside {

enum class AspectRule : std::uint32_t {
  clear_sections,  ///< With k clear sections from this one on it shows `aspects[k]`, or the last for a larger k.
  above_next,      ///< It shows the lowest of its aspects that is above the next section's, or else its highest.
};

namespace detail {
inline std::uint32_t aspect_among(std::span<const std::uint32_t> aspects, AspectRule rule, std::size_t clear,
                                  std::uint32_t next) {
  if (aspects.empty()) return 0;
  if (clear == 0 || rule == AspectRule::clear_sections) return aspects[(std::min)(clear, aspects.size() - 1)];
  return *std::upper_bound(aspects.begin(), aspects.end() - 1, next);
}
}  // namespace detail

/// A stretch of rail 0 that reaches to the start of the next.
struct Section {
  static constexpr std::string_view type_name = "railway.section";
  double track_position = 0;
  std::vector<std::uint32_t> aspects{};  ///< At least one. Ascending for AspectRule::above_next.
  AspectRule rule = AspectRule::clear_sections;

  /// The aspect, given how many sections are clear from this one on (0 if it is blocked), and the next one's aspect.
  [[nodiscard]] std::uint32_t aspect(std::size_t clear, std::uint32_t next) const {
    return detail::aspect_among(aspects, rule, clear, next);
  }

  static void fields(auto& self, auto&& visit) {
    visit("aspects", self.aspects);
    visit("rule", self.rule);
    visit("track_position", self.track_position);
  }
};

/// A signal head. Its model is a placement with Role::signal and the section as its tag, and shows the aspect that
/// its animation gets in the variable `section`.
struct Signal {
  static constexpr std::string_view type_name = "railway.signal";
  double track_position = 0;
  Vec3d position{};
  std::uint32_t section = 0;

  static void fields(auto& self, auto&& visit) {
    visit("position", self.position);
    visit("section", self.section);
    visit("track_position", self.track_position);
  }
};

/// A message to a train's safety system. The train gives `type` and `data` their meaning.
struct Beacon {
  static constexpr std::string_view type_name = "railway.beacon";
  std::int32_t type = 0;
  std::int32_t data = 0;
  std::optional<std::uint32_t> section{};  ///< The one whose state it sends. Without it, the next one at stop.

  static void fields(auto& self, auto&& visit) {
    visit("data", self.data);
    visit("section", self.section);
    visit("type", self.type);
  }
};

/// The speed that an aspect allows. An aspect that has none sets no limit.
struct AspectSpeed {
  using Scalar = double;
  double aspect = 0;
  double speed = 0;  ///< In m/s.
};

}  // namespace wayside
