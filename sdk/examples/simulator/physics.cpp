#include "physics.hpp"

namespace simulator {

namespace {

/// Moves a value toward a goal, at one rate upward and another downward. A rate of 0 is no limit.
double approach(double value, double goal, double up, double down, double seconds) {
  const double rate = goal > value ? up : down;
  return rate == 0 ? goal : std::clamp(goal, value - rate * seconds, value + rate * seconds);
}

}  // namespace

void Physics::DelayedNotch::follow(std::uint32_t handle, const HandleDelays& delays, double seconds) {
  const std::vector<double>& list = handle > notch ? delays.up : delays.down;
  waited = handle == notch ? 0 : waited + seconds;
  if (list.empty() || waited >= list[std::min<std::size_t>(handle, list.size() - 1)]) notch = handle;
}

Physics::Physics(const Consist& train, TrainControls controls, const Ambience& ambience)
    : controls_(std::move(controls)),
      gravity_(ambience.gravity),
      brake_{brake_notches()},
      pressure_(controls_.service_pressure) {
  double mass = 0;
  double area = 0;
  for (const Car& car : train.cars()) {
    area += mass == 0 ? car.data().exposed_area : car.data().sheltered_area;
    mass += car.mass();
  }
  constexpr double gas_constant_of_air = 287.05;
  const double air_density = ambience.pressure / (gas_constant_of_air * ambience.temperature);
  drag_ = controls_.aerodynamic_drag * area * air_density / (2 * mass);
}

std::uint32_t Physics::brake_notches() const {
  return controls_.brake_type == BrakeType::automatic_air ? 8 : std::max(controls_.brake_notches, 1U);
}

double Physics::step(double seconds, Handles handles, double slope, double grip) {
  power_.follow(handles.power, controls_.power_delays, seconds);
  brake_.follow(handles.brake, controls_.brake_delays, seconds);
  traction_ = approach(traction_, acceleration_at(controls_, power_.notch, speed_), controls_.power_jerk_up,
                       controls_.power_jerk_down, seconds);
  pressure_ = approach(pressure_, controls_.service_pressure * brake_.notch / brake_notches(), controls_.service_rate,
                       controls_.release_rate, seconds);
  const double braking = controls_.deceleration * pressure_ / controls_.service_pressure;

  adhesion_ = controls_.static_friction * grip * gravity_;
  resistance_ = gravity_ * (slope + controls_.rolling_resistance) + drag_ * speed_ * speed_;
  const double before = speed_;
  speed_ = std::max(speed_ + (std::clamp(traction_ - braking, -adhesion_, adhesion_) - resistance_) * seconds, 0.0);
  return (before + speed_) / 2 * seconds;
}

}  // namespace simulator
