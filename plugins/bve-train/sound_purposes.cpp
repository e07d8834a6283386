#include "sound_purposes.hpp"

namespace bve_train {
namespace {

using wayside::SoundAnchor;

constexpr Emitter desk{SoundAnchor::driver_eye, {0, 0, -1}, 2};
constexpr Emitter loud_desk{SoundAnchor::driver_eye, {0, 0, -1}, 5};
constexpr Emitter speaker{SoundAnchor::driver_eye, {0, 0, -1}, 10};
constexpr Emitter horn{SoundAnchor::driver_car_front, {}, 30};
constexpr Emitter chime{SoundAnchor::driver_car_front, {}, 10};
constexpr Emitter driver_car{SoundAnchor::driver_car, {}, 10};
constexpr Emitter body{SoundAnchor::each_car, {}, 10};
constexpr Emitter valve{SoundAnchor::each_car, {}, 5};
constexpr Emitter left_side{SoundAnchor::each_car, {-1.3, 0, 0}, 5};
constexpr Emitter right_side{SoundAnchor::each_car, {1.3, 0, 0}, 5};
constexpr Emitter machinery{SoundAnchor::each_motor_car, {}, 10};
constexpr Emitter wheels{SoundAnchor::each_axle, {}, 5};

constexpr bool looped = true;
constexpr bool once = false;

// clang-format off
constexpr auto all_purposes = std::to_array<Purpose>({
    {"run",                       "run",              "",                      "run",              body, looped},
    {"flange",                    "flange",           "",                      "flange",           body, looped},
    {"motor",                     "motor",            "",                      "motor",            machinery, looped},
    {"points",                    "switch",           "",                      "",                 wheels},
    {"points",                    "",                 "",                      "point",            wheels},
    {"brake.release_high",        "brake",            "bcreleasehigh",         "airhigh",          valve},
    {"brake.release",             "brake",            "bcrelease",             "air",              valve},
    {"brake.release_full",        "brake",            "bcreleasefull",         "airzero",          valve},
    {"brake.pipe",                "brake",            "bpdecomp",              "brake",            valve},
    {"brake.emergency",           "brake",            "emergency",             "emrbrake",         driver_car},
    {"brake.emergency_release",   "brake",            "emergencyrelease",      "",                 driver_car},
    {"brake.shoe",                "others",           "shoe",                  "rub",              body, looped},
    {"compressor.start",          "compressor",       "attack",                "cpstart",          machinery},
    {"compressor",                "compressor",       "loop",                  "cploop",           machinery, looped},
    {"compressor.end",            "compressor",       "release",               "cpend",            machinery},
    {"suspension.left",           "suspension",       "left",                  "springl",          left_side},
    {"suspension.right",          "suspension",       "right",                 "springr",          right_side},
    {"horn",                      "horn",             "primary,primaryloop",   "klaxon0,klaxon",   horn},
    {"horn.start",                "horn",             "primarystart",          "",                 horn},
    {"horn.end",                  "horn",             "primaryend,primaryrelease", "",             horn},
    {"horn",                      "horn",             "secondary,secondaryloop", "klaxon1",        horn, once, 1},
    {"horn.start",                "horn",             "secondarystart",        "",                 horn, once, 1},
    {"horn.end",                  "horn",             "secondaryend,secondaryrelease", "",         horn, once, 1},
    {"horn",                      "horn",             "music,musicloop",       "klaxon2",          chime, looped, 2},
    {"horn.start",                "horn",             "musicstart",            "",                 chime, once, 2},
    {"horn.end",                  "horn",             "musicend,musicrelease", "",                 chime, once, 2},
    {"door.open_left",            "door",             "openleft",              "dooropnl,dooropn", left_side},
    {"door.open_right",           "door",             "openright",             "dooropnr,dooropn", right_side},
    {"door.close_left",           "door",             "closeleft",             "doorclsl,doorcls", left_side},
    {"door.close_right",          "door",             "closeright",            "doorclsr,doorcls", right_side},
    {"safety",                    "ats",              "",                      "",                 desk},
    {"safety",                    "",                 "",                      "ats",              desk},
    {"safety",                    "",                 "",                      "atscnt",           desk, once, 1},
    {"safety",                    "",                 "",                      "ding",             desk, once, 2},
    {"safety",                    "",                 "",                      "toats",            desk, once, 3},
    {"safety",                    "",                 "",                      "toatc",            desk, once, 4},
    {"safety",                    "",                 "",                      "eb",               desk, once, 5},
    {"alarm.stop_position",       "buzzer",           "correct",               "adjust",           desk},
    {"alarm.pass",                "others",           "halt",                  "halt",             desk},
    {"pilot_lamp.on",             "pilotlamp",        "on",                    "leave",            desk},
    {"pilot_lamp.off",            "pilotlamp",        "off",                   "",                 desk},
    {"brake_handle.apply",        "brakehandle",      "apply",                 "",                 desk},
    {"brake_handle.apply_fast",   "brakehandle",      "applyfast",             "",                 desk},
    {"brake_handle.release",      "brakehandle",      "release",               "",                 desk},
    {"brake_handle.release_fast", "brakehandle",      "releasefast",           "",                 desk},
    {"brake_handle.min",          "brakehandle",      "min",                   "",                 desk},
    {"brake_handle.max",          "brakehandle",      "max",                   "",                 desk},
    {"power_handle.up",           "mastercontroller", "up",                    "",                 desk},
    {"power_handle.up_fast",      "mastercontroller", "upfast",                "",                 desk},
    {"power_handle.down",         "mastercontroller", "down",                  "",                 desk},
    {"power_handle.down_fast",    "mastercontroller", "downfast",              "",                 desk},
    {"power_handle.min",          "mastercontroller", "min",                   "",                 desk},
    {"power_handle.max",          "mastercontroller", "max",                   "",                 desk},
    {"reverser.on",               "reverser",         "on",                    "",                 desk},
    {"reverser.off",              "reverser",         "off",                   "",                 desk},
    {"breaker.on",                "breaker",          "on",                    "",                 loud_desk},
    {"breaker.off",               "breaker",          "off",                   "",                 loud_desk},
    {"noise",                     "others",           "noise",                 "loop",             machinery, looped},
    {"request_stop.stop",         "requeststop",      "stop",                  "",                 speaker},
    {"request_stop.pass",         "requeststop",      "pass",                  "",                 speaker},
    {"request_stop.ignored",      "requeststop",      "ignored",               "",                 speaker},
    {"touch",                     "touch",            "",                      "",                 desk},
    {"windscreen.rain_drop",      "windscreen",       "raindrop",              "",                 desk},
    {"windscreen.wet_wipe",       "windscreen",       "wetwipe",               "",                 desk},
    {"windscreen.dry_wipe",       "windscreen",       "drywipe",               "",                 desk},
    {"windscreen.switch",         "windscreen",       "switch",                "",                 desk}});
// clang-format on

}  // namespace

std::span<const Purpose> purposes() { return all_purposes; }

}  // namespace bve_train
