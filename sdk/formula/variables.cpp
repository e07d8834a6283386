#include "variables.hpp"

#include <array>
#include <utility>

namespace wayside::sdk::bve {
namespace {

// clang-format off
// As the simulator is asked for them. A formula spells them without the underscores.
constexpr auto variables = std::to_array<std::string_view>({
    "time", "section", "camera_distance", "camera_x_distance", "camera_y_distance", "camera_z_distance", "camera_mode",
    "billboard_x", "billboard_y", "player_train", "cars", "car_number", "destination", "speed", "speedometer",
    "acceleration", "acceleration_motor", "distance", "track_distance", "odometer", "pitch", "curve_cant",
    "curve_radius", "front_axle_curve_radius", "rear_axle_curve_radius", "wheel_radius", "brightness",
    "doors", "left_doors", "right_doors", "left_doors_target", "right_doors_target", "left_doors_button",
    "right_doors_button", "pilot_lamp", "pass_alarm", "station_adjust_alarm", "headlights", "reverser_notch",
    "power_notch", "power_notches", "brake_notch", "brake_notches", "brake_notch_linear", "brake_notches_linear",
    "loco_brake_notch", "loco_brake_notches", "emergency_brake", "has_air_brake", "hold_brake", "has_hold_brake",
    "const_speed", "has_const_speed", "klaxon", "primary_klaxon", "secondary_klaxon", "music_klaxon",
    "main_reservoir", "emergency_reservoir", "equalizing_reservoir", "brake_pipe", "brake_cylinder",
    "straight_air_pipe", "has_plugin", "plugin_state", "timetable", "distance_next_station", "distance_last_station",
    "distance_station", "stops_next_station", "stops_station", "next_station", "next_station_stop",
    "terminal_station", "route_limit", "rain_drop", "snow_flake", "wiper_position",
    // Simulators already answer these as they are, since any name is passed on in lower case. Add new ones here.
    "cameracar", "length", "playerdistance", "playertrackdistance", "sectionlimit", "ambienttemperature",
    "frontcoupler", "wheelslip", "sanders", "sandlevel", "sandshots", "dsd", "wiperstate", "panel2timetable",
    "enginerunning", "enginerpm", "enginepower", "fuellevel", "amps", "pantographstate",
    "overheadvolts", "overheadamps", "overheadheight", "overheadac",
    "thirdrailvolts", "thirdrailamps", "thirdrailheight", "thirdrailac",
    "fourthrailvolts", "fourthrailamps", "fourthrailheight", "fourthrailac",
    "boilerpressure", "blowersstate", "cylindercocksstate", "tenderwater"});

constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"horn", "klaxon"}, {"primaryhorn", "primary_klaxon"}, {"secondaryhorn", "secondary_klaxon"},
    {"musichorn", "music_klaxon"}, {"leftdoorbutton", "left_doors_button"}, {"rightdoorbutton", "right_doors_button"},
    {"doorbuttonl", "left_doors_button"}, {"doorbuttonr", "right_doors_button"}, {"locobrake", "loco_brake_notch"},
    {"ats", "plugin_state"}, {"driversupervisiondevice", "dsd"}, {"tenderwaterstate", "tenderwater"},
    {"blowerssstate", "blowersstate"}});
// clang-format on

bool spells(std::string_view word, std::string_view variable) {
  for (const char c : variable) {
    if (c == '_') continue;
    if (!word.starts_with(c)) return false;
    word.remove_prefix(1);
  }
  return word.empty();
}

}  // namespace

std::string_view known_variable(std::string_view word) {
  for (const std::string_view variable : variables) {
    if (spells(word, variable)) return variable;
  }
  for (const auto& [synonym, variable] : synonyms) {
    if (word == synonym) return variable;
  }
  return {};
}

}  // namespace wayside::sdk::bve
