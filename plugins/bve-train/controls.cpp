// The sections of train.dat on handles, brakes and devices. The defaults are openBVE's.
#include "train_dat.hpp"

namespace bve_train {
namespace {

using wayside::BrakeType;
using wayside::TrainControls;

constexpr double kilopascal = 1000;

// The versions after OPENBVE that gave lines a new meaning.
constexpr std::int32_t lists_of_delays = 1534;
constexpr std::int32_t electric_brake_delays = 1830;
constexpr std::int32_t driver_notches = 15311;

/// For an enum whose values are in the order of the file's numbers, from 0 to `last`.
template <class Enum>
Enum option(const Values& section, std::size_t place, std::string_view what, Enum last) {
  return static_cast<Enum>(section.choice(place, what, 0, static_cast<int>(last), 0));
}

void read_performance(const TrainDat& file, TrainControls& controls) {
  constexpr double usual_friction = 0.35;
  const Values section(file, {"#performance", "#deceleration"});
  controls.deceleration = section.from_zero(1, "the deceleration", 1) * kmh;
  const double friction = section.from_zero(2, "the static friction", usual_friction);
  // BVE took little notice of this line, so old trains have anything in it.
  controls.static_friction = file.compatibility && (friction < 0.1 || friction > 1) ? usual_friction : friction;
  controls.rolling_resistance = section.from_zero(4, "the rolling resistance", 0.0025);
  controls.aerodynamic_drag = section.from_zero(5, "the aerodynamic drag", 1.1);
}

void read_delays(const TrainDat& file, TrainControls& controls) {
  const Values section(file, {"#delay"});
  const std::optional<std::int32_t> version = Signature(file.text).openbve;
  const auto read = [&](std::size_t place, std::vector<double>& delays) {
    if (section.text(place).empty()) return;
    if (version < lists_of_delays) {
      const double seconds = section.from_zero(place, "a delay", 0);
      delays = {file.compatibility && seconds > 60 ? 0 : seconds};
      return;
    }
    delays.clear();
    for (const auto& seconds : numbers_in(file, {section.text(place), section.at(place).line}, SIZE_MAX)) {
      if (seconds.value_or(0) < 0) file.host.error("a delay cannot be negative; 0 is used", section.at(place));
      delays.push_back(std::max(seconds.value_or(0), 0.0));
    }
  };
  const auto read_pair = [&](std::size_t place, wayside::HandleDelays& delays) {
    read(place, delays.up);
    read(place + 1, delays.down);
  };
  read_pair(1, controls.power_delays);
  read_pair(3, controls.brake_delays);
  read_pair(5,
            version && version < electric_brake_delays ? controls.loco_brake_delays : controls.electric_brake_delays);
  read_pair(7, version ? controls.loco_brake_delays : controls.electric_brake_delays);
}

void read_brake(const TrainDat& file, TrainControls& controls) {
  const Values section(file, {"#brake"});
  controls.brake_type = option(section, 1, "the type of brake", BrakeType::automatic_air);
  controls.blending = option(section, 2, "the brake's control system", wayside::BrakeBlending::motors_first);
  const double speed = section.from_zero(3, "the brake's control speed", 0) * kmh;
  controls.blending_speed = controls.brake_type == BrakeType::automatic_air ? 0 : speed;
  controls.loco_brake = option(section, 4, "the type of locomotive brake", wayside::LocoBrake::automatic_air);
}

/// After the type of brake is known.
void read_move(const TrainDat& file, TrainControls& controls) {
  const Values section(file, {"#move"});
  const auto jerk = [&](std::size_t place) { return section.positive(place, "a jerk", 1000) / 100; };
  controls.power_jerk_up = jerk(1);
  controls.power_jerk_down = jerk(2);
  controls.brake_jerk_up = jerk(3);
  controls.brake_jerk_down = jerk(4);
  controls.emergency_rate = section.from_zero(5, "the rate at which the brake cylinder fills", 300) * kilopascal;
  controls.service_rate = controls.emergency_rate * (controls.brake_type == BrakeType::automatic_air ? 1 : 0.3);
  controls.release_rate = section.from_zero(6, "the rate at which the brake cylinder empties", 200) * kilopascal;
}

/// After the type of brake is known.
void read_pressures(const TrainDat& file, TrainControls& controls) {
  const Values section(file, {"#pressure"});
  const double emergency = section.positive(2, "the emergency brake's pressure", 440);
  const double reservoir = section.positive(3, "the main reservoir's least pressure", 690);
  double pipe = emergency + 0.75 * (reservoir - emergency);
  if (controls.brake_type == BrakeType::automatic_air) {
    pipe = std::min(pipe, reservoir);
  } else if (emergency < 480 && reservoir > 500) {
    pipe = 490;
  }
  controls.service_pressure = section.positive(1, "the service brake's pressure", 440) * kilopascal;
  controls.emergency_pressure = emergency * kilopascal;
  controls.reservoir_min_pressure = reservoir * kilopascal;
  controls.reservoir_max_pressure = section.positive(4, "the main reservoir's greatest pressure", 780) * kilopascal;
  controls.brake_pipe_pressure = section.positive(5, "the brake pipe's pressure", pipe) * kilopascal;
}

void read_devices(const TrainDat& file, TrainControls& controls) {
  const Values section(file, {"#device"});
  const double ats = section.any(1, "ATS", -1);
  const double atc = section.any(2, "ATC", 0);
  if (ats == 0 || ats == 1) controls.safety_devices.emplace_back("ats-sn");
  if (ats == 1) controls.safety_devices.emplace_back("ats-p");
  if (atc == 1 || atc == 2) controls.safety_devices.emplace_back("atc");
  if (atc == 2) controls.safety_devices.emplace_back("atc-automatic");
  if (section.flag(3, "the EB device")) controls.safety_devices.emplace_back("eb");
  controls.constant_speed = section.flag(4, "the constant speed device");
  controls.hold_brake = section.flag(5, "the hold brake");
  const int readhesion = section.choice(6, "the readhesion device", -1, 3, section.text(6).empty() ? 0 : -1);
  controls.readhesion = static_cast<wayside::Readhesion>(readhesion + 1);
  controls.pass_alarm = option(section, 8, "the pass alarm", wayside::PassAlarm::loop);
  controls.door_opening = option(section, 9, "the way that doors open", wayside::DoorControl::manual);
  controls.door_closing = option(section, 10, "the way that doors close", wayside::DoorControl::manual);
  controls.door_width = section.from_zero(11, "the width of a door", 1000) / 1000;
  controls.door_tolerance = section.from_zero(12, "the tolerance of a door", 0) / 1000;
}

/// After the type of brake and the devices are known.
void read_handles(const TrainDat& file, TrainControls& controls) {
  const Values section(file, {"#handle"});
  const auto notches = [&](std::size_t place, std::string_view what, int least, std::uint32_t otherwise) {
    return static_cast<std::uint32_t>(section.choice(place, what, least, 1000, static_cast<int>(otherwise)));
  };
  const bool notched = controls.brake_type != BrakeType::automatic_air;
  const int type = section.choice(1, "the type of handle", 0, 3, 0);
  controls.single_handle = notched && type == 1;
  if (notched && type > 1) controls.interlock = type == 2 ? wayside::Interlock::power : wayside::Interlock::reverser;

  controls.power_notches = notches(2, "the number of power notches", 1, 8);
  controls.brake_notches = notched ? notches(3, "the number of brake notches", 1, 8) : 3;
  if (controls.hold_brake && controls.brake_notches > 1) --controls.brake_notches;  // The file counts it as one.
  controls.hold_brake = controls.hold_brake && notched;
  controls.power_reduce_steps = notches(4, "the steps that reduce the power", 0, 0);
  const int resets = section.choice(5, "what the emergency brake resets", 0, 3, 0);
  controls.emergency_resets_power = resets % 2 == 1;
  controls.emergency_resets_reverser = resets >= 2;
  controls.loco_brake_notches = notches(6, "the number of locomotive brake notches", 0, 0);
  controls.loco_brake_mode = option(section, 7, "the locomotive brake's mode", wayside::LocoBrakeMode::blocking);

  const bool limited = Signature(file.text).openbve >= driver_notches;
  const auto for_driver = [&](std::size_t place, std::uint32_t all) {
    return limited ? std::min(notches(place, "the number of the driver's notches", 1, all), all) : all;
  };
  controls.driver_power_notches = for_driver(8, controls.power_notches);
  controls.driver_brake_notches = notched ? for_driver(9, controls.brake_notches) : controls.brake_notches;
}

}  // namespace

TrainControls read_controls(const TrainDat& file) {
  TrainControls controls;
  for (const auto read :
       {read_performance, read_delays, read_brake, read_move, read_pressures, read_devices, read_handles}) {
    read(file, controls);
  }
  controls.acceleration = read_acceleration(file, controls.power_notches);
  double strongest = 0;
  for (const wayside::AccelerationCurve& curve : controls.acceleration) {
    strongest = std::max({strongest, curve.at_rest, curve.at_base_speed});
  }
  controls.electric_deceleration = std::sqrt(strongest * controls.deceleration);
  return controls;
}

}  // namespace bve_train
