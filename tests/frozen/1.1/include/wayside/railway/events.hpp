// What a train meets as it passes along rail 0.
#pragma once

#include <wayside/math.hpp>
#include <wayside/reference.hpp>

namespace wayside {

/// Later versions may add kinds, so pass over those that you do not know.
enum class EventKind : std::uint32_t {
  speed_limit,        ///< `value` in m/s holds from here on. 0 lifts the limit.
  section,            ///< `sections()[index]` starts.
  signal,             ///< `signals()[index]` stands here.
  beacon,             ///< `beacons()[index]` sends its message.
  station,            ///< `stations()[index]` starts.
  stop,               ///< One of the stops of `stations()[index]`.
  buffer,             ///< A buffer stop, which works in both directions.
  sound,              ///< `sounds()[index]` plays in the cab, or stands here.
  marker_start,       ///< `markers()[index]` is shown to the driver.
  marker_end,         ///< `markers()[index]` is hidden.
  point_of_interest,  ///< `points_of_interest()[index]` lies here.
  rail_switch,        ///< `switches()[index]` lies here.
  adhesion,           ///< The wheels' grip is times `value` from here on. At first 1.
  roughness,          ///< From 0 for perfect track to 1 for the worst, from here on. At first 0.5.
  run_sound,          ///< The train's run sound number `index` applies from here on. At first 0.
  flange_sound,       ///< The train's flange sound number `index` applies from here on. At first 0.
  rain,               ///< Its strength from here on is `value`, from 0 to 1.
  snow,               ///< Its strength from here on is `value`, from 0 to 1.
  preceding_train,    ///< An unseen train that occupies sections is here at the time `value`.
  horn,               ///< An automatic driver sounds horn number `index`.
  destination,        ///< A train that passes forwards shows destination number `index`.
};

/// Something that a train meets at a track position. Its kind says what `index` and `value` mean.
struct TrackEvent {
  double position = 0;
  EventKind kind = EventKind::speed_limit;
  std::uint32_t index = 0;
  double value = 0;
  friend constexpr bool operator==(const TrackEvent&, const TrackEvent&) = default;
};

/// A sound that plays once in the cab as the train passes or, if it has a position, loops there all the time.
struct TrackSound {
  static constexpr std::string_view type_name = "railway.sound";
  Reference sound{};
  std::optional<Vec3d> position{};
  double natural_speed = 0;  ///< The speed in m/s at which it has its own pitch. 0 if its pitch is fixed.

  static void fields(auto& self, auto&& visit) {
    visit("natural_speed", self.natural_speed);
    visit("position", self.position);
    visit("sound", self.sound, "sound");
  }
};

/// A picture or a text for the driver.
struct Marker {
  static constexpr std::string_view type_name = "railway.marker";
  Reference image{};
  std::string text{};
  Color color{1, 1, 1, 1};  ///< Of the text.

  static void fields(auto& self, auto&& visit) {
    visit("color", self.color);
    visit("image", self.image, "texture");
    visit("text", self.text);
  }
};

/// A viewpoint beside the line.
struct PointOfInterest {
  static constexpr std::string_view type_name = "railway.point_of_interest";
  std::string text{};
  double track_position = 0;
  Transform view{};  ///< For a camera that looks along -Z.

  static void fields(auto& self, auto&& visit) {
    visit("text", self.text);
    visit("track_position", self.track_position);
    visit("view", self.view);
  }
};

/// Where a train can pass from one rail to another.
struct Switch {
  static constexpr std::string_view type_name = "railway.switch";
  std::string name{};
  std::uint32_t rail = 0;     ///< The number of the rail that runs through.
  std::uint32_t branch = 0;   ///< The number of the rail that leaves or joins it.
  std::uint32_t setting = 0;  ///< The number of the rail that it is set to at first.
  bool trailing = false;      ///< Going forwards, the two rails join.

  static void fields(auto& self, auto&& visit) {
    visit("branch", self.branch);
    visit("name", self.name);
    visit("rail", self.rail);
    visit("setting", self.setting);
    visit("trailing", self.trailing);
  }
};

}  // namespace wayside
