#include "ride.hpp"

namespace wayside::viewer {
namespace {

constexpr double door_seconds = 2.5;

/// An automatic air brake's handle has release, lap and service.
std::uint32_t full_service(const TrainControls& controls) {
  return controls.brake_type == BrakeType::automatic_air ? 2 : controls.brake_notches;
}

std::optional<double> among(std::string_view name, std::initializer_list<std::pair<std::string_view, double>> values) {
  for (const auto& [known, value] : values) {
    if (known == name) return value;
  }
  return std::nullopt;
}

}  // namespace

Ride::Ride(Railway railway, std::shared_ptr<const Train> train, double position, double speed)
    : railway_(std::move(railway)), train_(std::move(train)), front_(railway_, position), start_(position) {
  for (const Station& station : railway_.stations()) stations_.push_back(station);
  advance(position, speed, 0, door_seconds);
}

void Ride::advance(double position, double speed, double push, double seconds) {
  front_.move_to(position);
  front_.place(train_->consist, poses_);
  speed_ = speed;
  set_handles(push);
  move_doors(seconds);
}

/// A train that keeps its speed is in its first notch.
void Ride::set_handles(double push) {
  const TrainControls& controls = train_->controls;
  const bool braking = speed_ == 0 || push * speed_ < 0;
  brake_notch_ = braking ? full_service(controls) : 0;
  power_notch_ = braking ? 0 : std::min(push == 0 ? 1 : UINT32_MAX, controls.power_notches);
}

void Ride::move_doors(double seconds) {
  Doors doors = Doors::none;
  for (const Station& station : stations_) {
    const Stop* stop = station.stop_for(static_cast<std::uint32_t>(poses_.size()));
    if (speed_ != 0 || stop == nullptr || station.calling == Calling::none || station.calling == Calling::others_only) {
      continue;
    }
    const double beyond = front_.track_position() - stop->position;
    if (beyond >= -stop->back_tolerance && beyond <= stop->forward_tolerance) doors = station.doors;
  }
  const auto move = [&](Side& side, Doors own) {
    side.wanted = doors == own || doors == Doors::both;
    side.open = std::clamp(side.open + (side.wanted ? seconds : -seconds) / door_seconds, 0.0, 1.0);
  };
  move(left_, Doors::left);
  move(right_, Doors::right);
}

Transform Ride::driver_eye() const {
  return poses_[train_->consist.driver_car()].body * Transform::translation(train_->consist.driver_eye());
}

double Ride::value_of_track(std::string_view name, std::uint32_t car) const {
  const double position = poses_[car].track_position;
  if (name == "brightness") return railway_.brightness_at(position);
  if (name == "route_limit") {
    const auto limit = railway_.last_event(EventKind::speed_limit, front_.track_position());
    return limit && limit->value > 0 ? limit->value : -1;
  }
  if (name != "pitch" && name != "curve_cant" && !name.ends_with("curve_radius")) return 0;
  const TrackPoint point = railway_.rail(0).at(position);
  const double radius = point.curvature == 0 ? 0 : 1 / point.curvature;
  return among(name, {{"pitch", point.gradient}, {"curve_cant", point.cant}}).value_or(radius);
}

double Ride::value(std::string_view name, std::optional<std::int32_t> index, std::uint32_t car) const {
  const auto count = static_cast<std::int64_t>(poses_.size());
  const std::int64_t asked = index ? *index + (*index < 0 ? count : 0) : car;
  if (asked < 0 || asked >= count) return 0;

  const TrainControls& controls = train_->controls;
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  const bool automatic = controls.brake_type == BrakeType::automatic_air;
  const double braking = truth(brake_notch_ > 0);
  const double cylinder = braking * controls.service_pressure;
  const double pipe = controls.brake_pipe_pressure * (automatic ? 1 - 0.3 * braking : 1);
  const double traction = acceleration_at(controls, power_notch_, speed_);
  const double doors = std::max(left_.open, right_.open);
  const auto known = among(name, {{"player_train", 1},
                                  {"cars", static_cast<double>(count)},
                                  {"car_number", car},
                                  {"speed", speed_},
                                  {"speedometer", speed_},
                                  {"odometer", front_.track_position() - start_},
                                  {"acceleration", traction - braking * truth(speed_ != 0) * controls.deceleration},
                                  {"acceleration_motor", traction},
                                  {"reverser_notch", speed_ < 0 ? -1 : 1},
                                  {"power_notch", power_notch_},
                                  {"power_notches", controls.power_notches},
                                  {"brake_notch", brake_notch_},
                                  {"brake_notches", full_service(controls)},
                                  {"brake_notch_linear", brake_notch_ + braking * truth(controls.hold_brake)},
                                  {"brake_notches_linear", full_service(controls) + 1 + truth(controls.hold_brake)},
                                  {"has_air_brake", truth(automatic)},
                                  {"has_hold_brake", truth(controls.hold_brake)},
                                  {"has_const_speed", truth(controls.constant_speed)},
                                  {"main_reservoir", controls.reservoir_max_pressure},
                                  {"emergency_reservoir", controls.brake_pipe_pressure},
                                  {"equalizing_reservoir", pipe},
                                  {"brake_pipe", pipe},
                                  {"brake_cylinder", cylinder},
                                  {"straight_air_pipe", automatic ? 0 : cylinder},
                                  {"doors", doors},
                                  {"left_doors", left_.open},
                                  {"right_doors", right_.open},
                                  {"left_doors_target", truth(left_.wanted)},
                                  {"right_doors_target", truth(right_.wanted)},
                                  {"pilot_lamp", truth(doors == 0)},
                                  {"headlights", 1}});
  return known ? *known : value_of_track(name, static_cast<std::uint32_t>(asked));
}

}  // namespace wayside::viewer
