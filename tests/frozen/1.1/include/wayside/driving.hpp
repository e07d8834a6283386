// What a simulator needs to drive a consist: its controls, its sounds and its cab. docs/content/driving.md explains
// them. Link Wayside::driving.
#pragma once

#include <wayside/train.hpp>

namespace wayside {

/// What one power notch gives the whole empty train, before resistances. Speeds are in m/s and above 0.
struct AccelerationCurve {
  using Scalar = double;
  double at_rest = 0;         ///< In m/s². It changes evenly up to `base_speed`.
  double at_base_speed = 0;   ///< In m/s².
  double base_speed = 1;      ///< From here the power is constant.
  double fall_off_speed = 1;  ///< From here the acceleration falls as the speed to the power of `-exponent`.
  double exponent = 1;
  friend constexpr bool operator==(const AccelerationCurve&, const AccelerationCurve&) = default;
};

enum class BrakeType : std::uint32_t { electromagnetic, electric_command, automatic_air };

/// How the motors share the braking.
enum class BrakeBlending : std::uint32_t {
  both,          ///< They brake as well as the air brake.
  either,        ///< They brake alone above `blending_speed`, and the air brake alone below it.
  motors_first,  ///< Above `blending_speed`, the air brake adds only what they cannot give.
};

/// A second brake, for the driver's car alone.
enum class LocoBrake : std::uint32_t { none, notched, automatic_air };
enum class LocoBrakeMode : std::uint32_t {
  combined,  ///< The stronger of the two brakes applies.
  independent,
  blocking,  ///< It keeps the train's brake from releasing.
};

enum class Interlock : std::uint32_t {
  none,
  power,     ///< The power handle cannot move while the brake is on.
  reverser,  ///< The reverser cannot move while power is on.
};

/// What is done when the wheels slip.
enum class Readhesion : std::uint32_t { none, cut_off, slow, medium, fast };
/// What sounds before a station where the train must stop.
enum class PassAlarm : std::uint32_t { none, once, loop };
enum class DoorControl : std::uint32_t { semi_automatic, automatic, manual };

/// Seconds before a move of a handle takes effect, for each notch from 0. The last holds for higher notches, and an
/// empty list is no delay.
struct HandleDelays {
  std::vector<double> up{};
  std::vector<double> down{};
};

/// Units are metres, seconds and pascals. No number is negative.
struct TrainControls {
  static constexpr std::string_view type_name = "train-controls";

  std::uint32_t power_notches = 0;
  /// Without the hold brake and the emergency brake. An automatic air brake has no notches, whatever this says: its
  /// handle is at release, lap or service.
  std::uint32_t brake_notches = 0;
  std::uint32_t driver_power_notches = 0;  ///< Those that the driver may use. A safety system may use all.
  std::uint32_t driver_brake_notches = 0;
  std::uint32_t power_reduce_steps = 0;  ///< Notches by which the handle must come back before the power follows.
  bool single_handle = false;            ///< One handle works both power and brake.
  bool hold_brake = false;               ///< A position before the first brake notch holds the speed downhill.
  Interlock interlock = Interlock::none;
  bool emergency_resets_power = false;  ///< The emergency brake returns that handle to neutral.
  bool emergency_resets_reverser = false;
  HandleDelays power_delays{};
  HandleDelays brake_delays{};
  HandleDelays electric_brake_delays{};
  HandleDelays loco_brake_delays{};

  std::vector<AccelerationCurve> acceleration{};  ///< From notch 1. A notch beyond the list gives nothing.
  double power_jerk_up = 0;                       ///< In m/s³, as are the next three.
  double power_jerk_down = 0;
  double brake_jerk_up = 0;  ///< Of the motors' braking.
  double brake_jerk_down = 0;

  BrakeType brake_type = BrakeType::electromagnetic;
  double deceleration = 0;           ///< At `service_pressure`.
  double electric_deceleration = 0;  ///< The most that the motors give.
  BrakeBlending blending = BrakeBlending::both;
  double blending_speed = 0;
  LocoBrake loco_brake = LocoBrake::none;
  LocoBrakeMode loco_brake_mode = LocoBrakeMode::combined;
  std::uint32_t loco_brake_notches = 0;

  double service_pressure = 0;  ///< In the brake cylinder, at the last notch.
  double emergency_pressure = 0;
  double reservoir_min_pressure = 0;  ///< The compressor starts here.
  double reservoir_max_pressure = 0;  ///< It stops here.
  double brake_pipe_pressure = 0;     ///< With the brake released.
  double service_rate = 0;            ///< Pascals a second by which the cylinder fills.
  double emergency_rate = 0;
  double release_rate = 0;  ///< Pascals a second by which it empties.

  double static_friction = 0;  ///< Between wheel and rail. This and the next two are coefficients.
  double rolling_resistance = 0;
  double aerodynamic_drag = 0;  ///< For each car's frontal area.

  Texts safety_devices{};       ///< Such as "ats-p".
  bool constant_speed = false;  ///< It has a device that holds the speed.
  Readhesion readhesion = Readhesion::none;
  PassAlarm pass_alarm = PassAlarm::none;
  DoorControl door_opening = DoorControl::semi_automatic;
  DoorControl door_closing = DoorControl::semi_automatic;
  double door_width = 0;
  double door_tolerance = 0;  ///< The widest gap at which a door counts as shut.

  /// Fails for a record that breaks the type's rules, which sealed content never does.
  static Result<TrainControls> from(const Content& record);
  Result<Content> seal(Store& store) const;
};

/// In m/s², at a speed in m/s of either sign. Notch 0 gives 0.
double acceleration_at(const TrainControls& controls, std::uint32_t notch, double speed);

/// What one voice of the motors plays.
struct MotorTone {
  std::int32_t sound = -1;  ///< The index of a sound whose purpose is "motor", or -1 for silence.
  double pitch = 1;
  double volume = 1;  ///< At full effort.
};

/// One voice of the motors, by speed. All the tables for powering play together, and so do those for braking.
struct MotorTable {
  static constexpr std::string_view type_name = "motor-table";
  bool braking = false;
  double speed_step = 1;           ///< In m/s from one tone to the next. Above 0.
  std::vector<MotorTone> tones{};  ///< From rest. The last holds for higher speeds.
};

/// The tone nearest to a speed in m/s of either sign.
MotorTone tone_at(const MotorTable& table, double speed);

/// Where on a train a sound comes from.
enum class SoundAnchor : std::uint32_t {
  driver_eye,
  driver_car_front,
  driver_car,  ///< Its centre, as for the next two.
  each_car,
  each_motor_car,
  each_axle,
};

/// One sound of a train, with what it is for and where it comes from.
struct TrainSound {
  static constexpr std::string_view type_name = "train-sound";
  std::string purpose{};    ///< Such as "door.open_left". The set is open, and the manual lists the usual ones.
  std::uint32_t index = 0;  ///< Among sounds of one purpose, such as "run".
  Reference sound{};
  bool loops = false;
  SoundAnchor anchor = SoundAnchor::each_car;
  Vec3d offset{};      ///< From the anchor, in the car's space.
  double radius = 10;  ///< Metres within which it is at full volume.
};

/// All the sounds of a train.
class TrainSounds : public View {
 public:
  static constexpr std::string_view type_name = "train-sounds";
  using View::View;

  [[nodiscard]] std::vector<TrainSound> list() const;
  /// Nothing if the train has no such sound.
  [[nodiscard]] std::optional<TrainSound> find(std::string_view purpose, std::uint32_t index = 0) const;
};

Result<TrainSounds> make_train_sounds(Store& store, std::span<const TrainSound> sounds);

/// How a flat panel is put over the picture. Its object lies in the XY plane and faces +Z, and one unit is the
/// picture's width. At first its origin is in the middle of the picture.
struct PanelLayout {
  using Scalar = double;
  Vec2d vanishing_point{};  ///< Where straight track meets the horizon.
  Vec2d min{};              ///< With `max`, the corners of the part that may be shown.
  Vec2d max{};
};

/// What the driver sees of the train. It is drawn over the scenery.
class Cab : public View {
 public:
  static constexpr std::string_view type_name = "train-cab";
  using View::View;

  /// Usually animated. It is in the space of the driver's car, unless the cab is a flat panel.
  [[nodiscard]] Reference object() const;
  /// Set for a flat panel.
  [[nodiscard]] std::optional<PanelLayout> panel() const;
};

/// It also places the object, so that `traverse` gives it.
Result<Cab> make_cab(Store& store, const Reference& object, const std::optional<PanelLayout>& panel = {});

/// A consist may lack any of these.
struct Driving {
  std::optional<TrainControls> controls{};
  std::vector<MotorTable> motor_tables{};
  Reference sounds{};  ///< To TrainSounds.
  Reference cab{};     ///< To a Cab.
};

/// The controls, sounds and cab that a consist carries. Any of them may be absent.
Driving driving_of(const Consist& consist);
/// A consist that shares all else of `base`.
Result<Consist> with_driving(Store& store, const Consist& base, const Driving& driving);

}  // namespace wayside
