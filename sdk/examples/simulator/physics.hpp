// The train as one mass, with the traction and brakes that its files give it.
#pragma once

#include <wayside/driving.hpp>
#include <wayside/railway.hpp>

namespace simulator {

using namespace wayside;

struct Handles {
  std::uint32_t power = 0;
  std::uint32_t brake = 0;
};

class Physics {
 public:
  /// It starts at rest, with the brake full on.
  Physics(const Consist& train, TrainControls controls, const Ambience& ambience);

  /// Runs for a short time, and gives the metres moved. `slope` is the sine of the climb, and `grip` 1 on usual rail.
  double step(double seconds, Handles handles, double slope, double grip);

  [[nodiscard]] const TrainControls& controls() const { return controls_; }
  /// An automatic air brake has none, so its driver laps it at one of eight pressures.
  [[nodiscard]] std::uint32_t brake_notches() const;
  /// In m/s. The train never rolls back.
  [[nodiscard]] double speed() const { return speed_; }
  /// What the motors give now, in m/s².
  [[nodiscard]] double traction() const { return traction_; }
  /// What the hill, the wheels and the air take now, in m/s².
  [[nodiscard]] double resistance() const { return resistance_; }
  /// The most that the wheels can pass to the rail now, in m/s².
  [[nodiscard]] double adhesion() const { return adhesion_; }

 private:
  /// The notch that is in effect follows its handle after a delay.
  struct DelayedNotch {
    std::uint32_t notch = 0;
    double waited = 0;
    void follow(std::uint32_t handle, const HandleDelays& delays, double seconds);
  };

  TrainControls controls_;
  double gravity_;
  double drag_ = 0;  // In m/s² at 1 m/s.
  DelayedNotch power_;
  DelayedNotch brake_;
  double pressure_;  // In the brake cylinders, in pascals.
  double traction_ = 0;
  double resistance_ = 0;
  double adhesion_ = Box::unbounded;
  double speed_ = 0;
};

}  // namespace simulator
