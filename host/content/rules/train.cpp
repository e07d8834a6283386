#include <wayside/driving.hpp>

#include "content/rules.hpp"

namespace wayside::host {
namespace {

void check_car(const Inspection& record) {
  for (const std::string name : {"length", "width", "height", "mass"}) {
    record.require(record.value<double>(name) > 0, "'" + name + "' must be above 0");
  }
  for (const auto* name : {"center_of_mass_height", "exposed_area", "sheltered_area"}) record.optional<double>(name);
  for (const auto* name : {"motor", "reversed", "stand_in", "sways_on_loading", "visible_from_interior",
                           "front_bogie.reversed", "rear_bogie.reversed"}) {
    record.optional<bool>(name);
  }
  for (const std::string name : {"axles", "front_bogie.axles", "rear_bogie.axles"}) {
    for (const Axles& axles : record.optional<Axles>(name)) {
      record.require(axles.rear <= axles.front, "'" + name + "' has the rear axle ahead of the front one");
    }
  }
  for (const auto* name : {"exterior", "front_bogie", "rear_bogie"}) record.references(name, "object", 1);
}

void check_coupler(const Inspection& record) {
  record.require(record.value<double>("min_gap") <= record.value<double>("max_gap"), "'min_gap' is above 'max_gap'");
  record.references("object", "object", 1);
}

void check_consist(const Inspection& record) {
  const std::size_t cars = record.children("car", Car::type_name);
  record.require(cars > 0, "it has no cars");
  record.require(record.children("coupler", Coupler::type_name) == cars - 1, "it needs one coupler fewer than cars");
  for (const std::uint32_t car : record.optional<std::uint32_t>("driver_car")) record.index("driver_car", car, cars);
  record.optional<Vec3d>("driver_eye");
  record.children("driving.controls", TrainControls::type_name, 1);
  record.children("driving.motor_table", MotorTable::type_name);
  record.references("driving.sounds", TrainSounds::type_name, 1);
  record.references("driving.cab", Cab::type_name, 1);
}

void check_train_controls(const Inspection& record) {
  if (const auto controls = TrainControls::from(record.content()); !controls) record.reject(controls.error().message);
}

void check_motor_table(const Inspection& record) {
  record.optional<bool>("braking");
  record.require(record.value<double>("speed_step") > 0, "'speed_step' must be above 0");
  const std::size_t tones = record.array<std::int32_t>("sound").size();
  for (const auto* name : {"pitch", "volume"}) {
    for (const double number : record.exactly<double>(name, tones)) {
      record.require(number >= 0, "a pitch or a volume is negative");
    }
  }
}

void check_train_sound(const Inspection& record) {
  record.text("purpose");
  record.require(!record.content().text("purpose").empty(), "it has no 'purpose'");
  record.require(record.references("sound", "sound", 1) == 1, "it has no 'sound'");
  record.optional<std::uint32_t>("index");
  record.optional<bool>("loops");
  record.optional<Vec3d>("offset");
  for (const SoundAnchor anchor : record.optional<SoundAnchor>("anchor")) {
    record.require(anchor <= SoundAnchor::each_axle, "its 'anchor' is unknown");
  }
  for (const double radius : record.optional<double>("radius")) record.require(radius >= 0, "'radius' is negative");
}

void check_train_sounds(const Inspection& record) { record.children("sound", TrainSound::type_name); }

void check_cab(const Inspection& record) {
  record.require(record.references("object", "object", 1) == 1, "it has no 'object'");
  for (const PanelLayout& panel : record.optional<PanelLayout>("panel")) {
    record.require(panel.min.x < panel.max.x && panel.min.y < panel.max.y, "its 'panel' has no area to show");
  }
}

}  // namespace

std::vector<Rule> train_rules() {
  return {{Car::type_name, check_car},
          {Coupler::type_name, check_coupler},
          {Consist::type_name, check_consist},
          {TrainControls::type_name, check_train_controls},
          {MotorTable::type_name, check_motor_table},
          {TrainSound::type_name, check_train_sound},
          {TrainSounds::type_name, check_train_sounds},
          {Cab::type_name, check_cab}};
}

}  // namespace wayside::host
