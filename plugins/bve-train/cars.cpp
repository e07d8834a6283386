// The cars of train.dat, and the driver's place.
#include "train_dat.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;

constexpr std::size_t most_cars = 1000;

/// The numbers of the motor cars, which openBVE spreads along the train.
std::vector<std::size_t> motor_cars(std::size_t motors, std::size_t trailers, bool front_is_motor) {
  if (motors == 0) return {};
  const std::size_t last = motors + trailers - 1;
  const bool leads = front_is_motor || trailers == 0;
  if (motors == 1) return {leads ? 0 : last};
  if (motors == 2 && leads) return {0, last};
  if (motors == 2) return {(last + 3) / 4, trailers == 1 ? 2 : 3 * last / 4};
  const std::size_t first = front_is_motor ? 0 : 1;
  std::vector<std::size_t> numbers(motors);
  for (std::size_t k = 0; k < motors; ++k) numbers[k] = first + (k * (last - first) + motors - 2) / (motors - 1);
  return numbers;
}

wayside::CarData shape_of_cars(const Values& car) {
  wayside::CarData data;
  data.length = car.positive(5, "the length of a car", 20);
  data.width = car.positive(7, "the width of a car", 2.6);
  data.height = car.positive(8, "the height of a car", 3.6);
  data.center_of_mass_height = car.any(9, "the height of the centre of mass", 1.6);
  data.exposed_area = car.positive(10, "the exposed frontal area", 0.65 * data.width * data.height);
  data.sheltered_area = car.positive(11, "the sheltered frontal area", 0.2 * data.width * data.height);
  return data;
}

}  // namespace

wayside::Result<Plan> read_cars(const TrainDat& file) {
  IHost& host = file.host;
  const Signature signature(file.text);
  if (!signature.text.empty() && !signature.text.starts_with('#') && !signature.is_known()) {
    host.warn("the signature " + sdk::quote(signature.text) + " is unknown; the file is read as BVE2000000",
              {file.path, signature.line});
  }
  const Values car(file, {"#car"});
  std::size_t motors = car.count(2, "the number of motor cars");
  std::size_t trailers = car.count(4, "the number of trailers");
  if (file.compatibility && motors == 0) {
    host.warn("the train has no motor car, so it is given one; the second line after #CAR has their number", car.at(2));
    motors = 1;
  }
  // Early editors could not save a train with no trailers, so authors gave it one that weighs nothing.
  if (file.compatibility && signature.is_legacy() && trailers == 1 && car.is_zero(3)) trailers = 0;
  if (motors + trailers == 0) {
    return wayside::failed("the train has no cars; the second and fourth lines after #CAR give their numbers",
                           car.at(0));
  }
  if (motors + trailers > most_cars) {
    return wayside::failed("the train has " + std::to_string(motors + trailers) + " cars, and at most " +
                               std::to_string(most_cars) + " are read",
                           car.at(motors > trailers ? 2 : 4));
  }
  // The mass of a sort of car that the train lacks is often written as 0.
  constexpr double kilogram = 0.001;  // In tonnes, and what openBVE assumes.
  const double motor_mass = motors == 0 ? 0 : 1000 * car.positive(1, "the mass of a motor car", kilogram);
  const double trailer_mass = trailers == 0 ? motor_mass : 1000 * car.positive(3, "the mass of a trailer", kilogram);

  Plan plan{std::vector(motors + trailers, CarPlan{shape_of_cars(car)}),
            std::vector<CouplerPlan>(motors + trailers - 1)};
  for (const std::size_t number : motor_cars(motors, trailers, car.any(6, "the front car's sort", 1) == 1)) {
    plan.cars[number].data.motor = true;
  }
  for (CarPlan& each : plan.cars) each.data.mass = each.data.motor ? motor_mass : trailer_mass;

  const Values cab(file, {"#cab", "#cockpit"});
  const wayside::Vec3d millimetres{cab.any(1, "the driver's x", 0), cab.any(2, "the driver's y", 0),
                                   cab.any(3, "the driver's z", 0)};
  // From the front of a car of this file's length, whatever length extensions.cfg goes on to give it.
  plan.driver_eye = sdk::bve::to_wayside(millimetres / 1000.0 + wayside::Vec3d{0, 0, plan.cars[0].data.length / 2});
  if (const std::size_t driver = cab.count(4, "the driver's car"); driver < plan.cars.size()) {
    plan.driver_car = static_cast<std::uint32_t>(driver);
  } else {
    host.error("the driver's car is " + std::to_string(driver) + ", but the cars are 0 to " +
                   std::to_string(plan.cars.size() - 1) + "; 0 is used",
               cab.at(4));
  }
  return plan;
}

}  // namespace bve_train
