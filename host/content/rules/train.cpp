#include <wayside/train.hpp>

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
}

}  // namespace

std::vector<Rule> train_rules() {
  return {{Car::type_name, check_car}, {Coupler::type_name, check_coupler}, {Consist::type_name, check_consist}};
}

}  // namespace wayside::host
