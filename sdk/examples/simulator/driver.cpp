#include "driver.hpp"

namespace simulator {

namespace {

/// In m/s: how far the driver stays below a limit, and how much more speed is lost before power goes on again.
constexpr double margin = 0.5;
constexpr double coasting_band = 1.5;
/// In m/s.
constexpr double crawl = 0.3;

/// Seconds that it takes to change a brake that is on already.
constexpr double correction_time = 0.5;
/// Seconds before a limit at which the train should be down to it.
constexpr double settling_time = 3;

double longest(const std::vector<double>& delays) { return delays.empty() ? 0 : std::ranges::max(delays); }

/// Seconds from a decision to brake until the brake is half on.
double reaction_time(const TrainControls& controls) {
  const double filling = controls.service_rate > 0 ? controls.service_pressure / controls.service_rate : 0;
  return 0.5 + std::max(longest(controls.brake_delays.up), longest(controls.power_delays.down)) + filling / 2;
}

/// The highest notch that accelerates by no more than `wanted`, or else the lowest that gains any speed.
std::uint32_t power_for(const Physics& train, double wanted) {
  const auto gain = [&](std::uint32_t notch) {
    return acceleration_at(train.controls(), notch, train.speed()) - train.resistance();
  };
  std::uint32_t notch = train.controls().power_notches;
  while (notch > 1 && gain(notch) > wanted && gain(notch - 1) > 0.05) --notch;
  return notch;
}

/// The speed to aim for, a little below the target's.
double goal_of(const Target& target) { return std::max(target.speed - margin, target.speed / 2); }

/// Metres to a target from where the train will be in `lead` seconds. A limit is met a little early.
double room_for(const Target& target, double speed, double lead) {
  return std::max(target.distance - speed * (lead + (target.speed > 0 ? settling_time : 0)), 0.0);
}

/// The deceleration that the most urgent target asks for, if it starts in `lead` seconds.
double deceleration_for(std::span<const Target> targets, double speed, double lead) {
  double most = 0;
  for (const Target& target : targets) {
    const double least_room = 0.01 + (target.speed > 0 ? speed * settling_time / 2 : 0);
    const double goal = goal_of(target);
    most = std::max(most, (speed * speed - goal * goal) / (2 * std::max(room_for(target, speed, lead), least_room)));
  }
  return most;
}

/// The notch that gives a deceleration. The handle stays where it is while that is nearly right.
std::uint32_t brake_for(const Physics& train, double wanted, std::uint32_t now) {
  const double notches = (wanted - train.resistance()) / train.controls().deceleration * train.brake_notches();
  if (now > 0 && notches > now - 1.2 && notches < now + 0.1) return now;
  return static_cast<std::uint32_t>(std::clamp<double>(std::ceil(notches), 0, train.brake_notches()));
}

}  // namespace

Handles drive(const Physics& train, Handles now, std::span<const Target> targets) {
  const double reaction = reaction_time(train.controls());
  // Half of what the brakes can do is planned for, which leaves the rest for corrections.
  const double best = std::min(train.controls().deceleration, train.adhesion()) + std::min(train.resistance(), 0.0);
  const double planned = std::max(best, 0.1) / 2;
  // At a crawl, looking ahead would put the brake back on before the train had moved up to its stop.
  const double gaining =
      now.brake == 0 && train.speed() > crawl ? std::max(train.traction() - train.resistance(), 0.0) : 0;
  const double soon = train.speed() + gaining * reaction;

  double allowed = Box::unbounded;  // The speed from which a gentle braking meets every target.
  bool too_fast = false;
  for (const Target& target : targets) {
    const bool reached = target.speed == 0 && target.distance < (now.power > 0 ? close_enough / 2 : close_enough);
    if (reached && train.speed() < 0.5) return {0, train.brake_notches()};
    const double goal = goal_of(target);
    const double room = room_for(target, soon, reaction);
    allowed = std::min(allowed, std::sqrt(goal * goal + planned * room));
    too_fast = too_fast || (room == 0 && train.speed() > goal);
  }

  if (too_fast || deceleration_for(targets, soon, reaction) > (now.brake > 0 ? planned / 2 : planned)) {
    const double wanted = deceleration_for(targets, soon, now.brake > 0 ? correction_time : reaction);
    return {0, brake_for(train, wanted, now.brake)};
  }
  const bool slow = soon < allowed - (now.power > 0 ? 0 : std::min(coasting_band, allowed / 2));
  return {slow ? power_for(train, (allowed - train.speed()) / reaction) : 0, 0};
}

}  // namespace simulator
