// Stations, and the service that calls at them. Times are seconds since midnight, and may pass 24 hours.
#pragma once

#include <wayside/reference.hpp>

namespace wayside {

/// Where the front of a train should come to rest.
struct Stop {
  using Scalar = double;
  double position = 0;
  double back_tolerance = 5;     ///< In metres.
  double forward_tolerance = 5;  ///< In metres.
  double cars = 0;               ///< The most cars that a train which stops here has. 0 for any number.
  friend constexpr bool operator==(const Stop&, const Stop&) = default;
};

/// Which trains stop.
enum class Calling : std::uint32_t { all, none, player_only, others_only };

/// What a train does after its stop.
enum class Onward : std::uint32_t { proceed, terminate, change_ends, jump };

enum class Doors : std::uint32_t { none, left, right, both };

/// A station, with its stops and its times.
struct Station {
  static constexpr std::string_view type_name = "railway.station";
  std::string name{};
  double track_position = 0;  ///< Where it starts.
  std::vector<Stop> stops{};  ///< In track order.
  std::optional<double> arrival{};
  std::optional<double> departure{};
  double dwell = 15;  ///< The shortest stop, in seconds.
  Calling calling = Calling::all;
  Onward onward = Onward::proceed;
  std::uint32_t jump_to = 0;  ///< For Onward::jump, the index of a station.
  Doors doors = Doors::both;
  bool holds_signal = false;    ///< The next signal stays at stop until the train is due to leave.
  bool pass_alarm = false;      ///< The driver is reminded to stop.
  bool hidden = false;          ///< It is there for signalling, and in no timetable.
  double load = 1;              ///< Passengers from here on, where 1 is a normal load.
  std::string safety_system{};  ///< The one that applies from here on, such as "ATS" or "ATC".
  Reference arrival_sound{};
  Reference departure_sound{};
  Reference timetable{};  ///< The picture that the driver has from here on.
  Reference night_timetable{};

  /// The first stop that suits a train, or else the last. Null if there are none.
  [[nodiscard]] const Stop* stop_for(std::uint32_t cars) const {
    for (const Stop& stop : stops) {
      if (stop.cars == 0 || stop.cars >= cars) return &stop;
    }
    return stops.empty() ? nullptr : &stops.back();
  }

  static void fields(auto& self, auto&& visit) {
    visit("arrival", self.arrival);
    visit("arrival_sound", self.arrival_sound, "sound");
    visit("calling", self.calling);
    visit("departure", self.departure);
    visit("departure_sound", self.departure_sound, "sound");
    visit("doors", self.doors);
    visit("dwell", self.dwell);
    visit("hidden", self.hidden);
    visit("holds_signal", self.holds_signal);
    visit("jump_to", self.jump_to);
    visit("load", self.load);
    visit("name", self.name);
    visit("night_timetable", self.night_timetable, "texture");
    visit("onward", self.onward);
    visit("pass_alarm", self.pass_alarm);
    visit("safety_system", self.safety_system);
    visit("stops", self.stops);
    visit("timetable", self.timetable, "texture");
    visit("track_position", self.track_position);
  }
};

/// How the player's train is set up when the run starts.
enum class StartState : std::uint32_t { service_brake, emergency_brake, switched_off };

/// The run that a railway was made for.
struct Service {
  static constexpr std::string_view type_name = "railway.service";
  std::string description{};
  Reference picture{};
  std::string timetable_title{};
  std::string train{};  ///< The path of the usual train if it was found, and otherwise its name.
  std::optional<double> start_time{};
  StartState start_state = StartState::emergency_brake;
  std::vector<double> other_trains{};  ///< Seconds by which each runs ahead of the player's timetable.
  double other_train_speed = 0;        ///< Their top speed in m/s. 0 for no limit.

  static void fields(auto& self, auto&& visit) {
    visit("description", self.description);
    visit("other_train_speed", self.other_train_speed);
    visit("other_trains", self.other_trains);
    visit("picture", self.picture, "texture");
    visit("start_state", self.start_state);
    visit("start_time", self.start_time);
    visit("timetable_title", self.timetable_title);
    visit("train", self.train);
  }
};

}  // namespace wayside
