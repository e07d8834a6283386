// TrainControls and its record. One list of fields serves for writing, reading and checking.
#include <wayside/driving.hpp>

namespace wayside {
namespace {

using Words = std::initializer_list<std::string_view>;

/// Enough for any handle, and few enough to list.
constexpr std::uint32_t most_notches = 1000;

/// Calls `field(name, member)` for each member. An enum is stored as a word, so its call has those too, in order.
template <class Controls, class Field>
void each_field(Controls& c, const Field& field) {
  const Words door_controls{"semi_automatic", "automatic", "manual"};
  field("power_notches", c.power_notches);
  field("brake_notches", c.brake_notches);
  field("driver_power_notches", c.driver_power_notches);
  field("driver_brake_notches", c.driver_brake_notches);
  field("power_reduce_steps", c.power_reduce_steps);
  field("single_handle", c.single_handle);
  field("hold_brake", c.hold_brake);
  field("interlock", c.interlock, {"none", "power", "reverser"});
  field("emergency_resets_power", c.emergency_resets_power);
  field("emergency_resets_reverser", c.emergency_resets_reverser);
  field("power_delays.up", c.power_delays.up);
  field("power_delays.down", c.power_delays.down);
  field("brake_delays.up", c.brake_delays.up);
  field("brake_delays.down", c.brake_delays.down);
  field("electric_brake_delays.up", c.electric_brake_delays.up);
  field("electric_brake_delays.down", c.electric_brake_delays.down);
  field("loco_brake_delays.up", c.loco_brake_delays.up);
  field("loco_brake_delays.down", c.loco_brake_delays.down);
  field("acceleration", c.acceleration);
  field("power_jerk_up", c.power_jerk_up);
  field("power_jerk_down", c.power_jerk_down);
  field("brake_jerk_up", c.brake_jerk_up);
  field("brake_jerk_down", c.brake_jerk_down);
  field("brake_type", c.brake_type, {"electromagnetic", "electric_command", "automatic_air"});
  field("deceleration", c.deceleration);
  field("electric_deceleration", c.electric_deceleration);
  field("blending", c.blending, {"both", "either", "motors_first"});
  field("blending_speed", c.blending_speed);
  field("loco_brake", c.loco_brake, {"none", "notched", "automatic_air"});
  field("loco_brake_mode", c.loco_brake_mode, {"combined", "independent", "blocking"});
  field("loco_brake_notches", c.loco_brake_notches);
  field("service_pressure", c.service_pressure);
  field("emergency_pressure", c.emergency_pressure);
  field("reservoir_min_pressure", c.reservoir_min_pressure);
  field("reservoir_max_pressure", c.reservoir_max_pressure);
  field("brake_pipe_pressure", c.brake_pipe_pressure);
  field("service_rate", c.service_rate);
  field("emergency_rate", c.emergency_rate);
  field("release_rate", c.release_rate);
  field("static_friction", c.static_friction);
  field("rolling_resistance", c.rolling_resistance);
  field("aerodynamic_drag", c.aerodynamic_drag);
  field("safety_devices", c.safety_devices);
  field("constant_speed", c.constant_speed);
  field("readhesion", c.readhesion, {"none", "cut_off", "slow", "medium", "fast"});
  field("pass_alarm", c.pass_alarm, {"none", "once", "loop"});
  field("door_opening", c.door_opening, door_controls);
  field("door_closing", c.door_closing, door_controls);
  field("door_width", c.door_width);
  field("door_tolerance", c.door_tolerance);
}

struct FieldWriter {
  Builder& builder;

  template <class T>
  void operator()(std::string_view name, const T& value) const {
    builder.value(name, value);
  }
  template <class T>
  void operator()(std::string_view name, const std::vector<T>& list) const {
    builder.copy(name, list);
  }
  void operator()(std::string_view name, const Texts& list) const { builder.texts(name, list); }
  template <class Enum>
  void operator()(std::string_view name, Enum value, Words words) const {
    const auto number = static_cast<std::size_t>(value);
    builder.text(name, number < words.size() ? words.begin()[number] : "unknown");
  }
};

/// An array that is absent leaves its member as it is. One that breaks a rule throws Failure.
class FieldReader {
 public:
  explicit FieldReader(const Content& record) : record_(record) {}

  template <class T>
  void operator()(std::string_view name, T& value) const {
    const auto found = elements<T>(name);
    require(found.size() <= 1, name, "must be one value");
    if (!found.empty()) value = found.front();
  }
  template <class T>
  void operator()(std::string_view name, std::vector<T>& list) const {
    const auto found = elements<T>(name);
    list.assign(found.begin(), found.end());
  }
  void operator()(std::string_view name, Texts& list) const {
    if (!has(name, WAYSIDE_SCALAR_TEXTS, 1)) return;
    for (const std::string_view text : record_.texts(name)) list.emplace_back(text);
  }
  template <class Enum>
  void operator()(std::string_view name, Enum& value, Words words) const {
    if (!has(name, WAYSIDE_SCALAR_TEXT, 1)) return;
    const auto* const word = std::find(words.begin(), words.end(), record_.text(name));
    std::string choices;
    for (const std::string_view each : words) choices.append(choices.empty() ? "" : ", ").append(each);
    require(word != words.end(), name, "must be one of " + choices);
    value = static_cast<Enum>(word - words.begin());
  }

 private:
  static void require(bool holds, std::string_view name, std::string_view rule) {
    if (!holds) throw Failure({Status::invalid, ("'" + std::string(name) + "' ").append(rule)});
  }

  static void check(std::string_view /*name*/, bool /*flag*/) {}
  static void check(std::string_view name, double number) { require(number >= 0, name, "cannot be negative"); }
  static void check(std::string_view name, std::uint32_t notches) {
    require(notches <= most_notches, name, "must be at most " + std::to_string(most_notches));
  }
  static void check(std::string_view name, const AccelerationCurve& curve) {
    check(name, std::min({curve.at_rest, curve.at_base_speed, curve.exponent}));
    require(curve.base_speed > 0 && curve.fall_off_speed >= curve.base_speed, name,
            "needs a base speed above 0, and a fall-off speed that is not below it");
  }

  [[nodiscard]] bool has(std::string_view name, std::uint32_t scalar, std::uint32_t components) const {
    const wayside_array* array = record_.find_array(name);
    if (array == nullptr) return false;
    require(array->scalar == scalar && array->components == components, name, "has the wrong scalar or width");
    return true;
  }

  template <class T>
  [[nodiscard]] std::span<const T> elements(std::string_view name) const {
    if (!has(name, Element<T>::scalar, Element<T>::components)) return {};
    for (const T& element : record_.array<T>(name)) check(name, element);
    return record_.array<T>(name);
  }

  const Content& record_;
};

}  // namespace

Result<TrainControls> TrainControls::from(const Content& record) {
  try {
    TrainControls controls;
    each_field(controls, FieldReader(record));
    return controls;
  } catch (const Failure& failure) {
    return failure.error();
  }
}

Result<Content> TrainControls::seal(Store& store) const {
  Builder builder(store, type_name);
  each_field(*this, FieldWriter{builder});
  return builder.seal();
}

double acceleration_at(const TrainControls& controls, std::uint32_t notch, double speed) {
  if (notch == 0 || notch > controls.acceleration.size()) return 0;
  const AccelerationCurve& curve = controls.acceleration[notch - 1];
  speed = std::abs(speed);
  if (speed < curve.base_speed) return std::lerp(curve.at_rest, curve.at_base_speed, speed / curve.base_speed);
  const double power = curve.at_base_speed * curve.base_speed;
  if (speed < curve.fall_off_speed) return power / speed;
  return power / curve.fall_off_speed * std::pow(curve.fall_off_speed / speed, curve.exponent);
}

}  // namespace wayside
