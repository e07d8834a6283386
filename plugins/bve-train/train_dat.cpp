#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/decimal_comma.hpp>

#include "plan.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;

constexpr std::size_t most_cars = 1000;

/// Without its comment, and the commas and quotes that a spreadsheet adds.
std::string_view code_of(const sdk::Line& line) {
  std::string_view code = sdk::trim(line.text.substr(0, line.text.find(';')));
  while (code.ends_with(',') || code.ends_with('"')) code = sdk::trim(code.substr(0, code.size() - 1));
  return code.starts_with('"') ? sdk::trim(code.substr(1)) : code;
}

/// The lines of one section, whose order alone says what each is. A repeated section replaces those that it gives.
class Values {
 public:
  Values(IHost& host, const std::string& path, std::string_view text, std::initializer_list<std::string_view> names)
      : host_(host), path_(path) {
    bool inside = false;
    std::size_t place = 0;
    for (const sdk::Line& line : sdk::Lines(text)) {
      const std::string_view code = code_of(line);
      if (code.starts_with('#')) {
        inside = std::any_of(names.begin(), names.end(),
                             [&](std::string_view name) { return sdk::equals_ignoring_case(code, name); });
        if (inside) heading_ = line.number;
        place = 0;
      } else if (inside) {
        if (place == lines_.size()) lines_.emplace_back();
        if (!code.empty() || lines_[place].text.empty()) lines_[place] = {code, line.number};
        ++place;
      }
    }
  }

  /// The line of a value, counted from 1, or else of the heading.
  [[nodiscard]] wayside::Location at(std::size_t place) const {
    return {path_, place >= 1 && place <= lines_.size() ? lines_[place - 1].number : heading_};
  }

  [[nodiscard]] bool is_zero(std::size_t place) const {
    return place <= lines_.size() && sdk::bve::loose_number(lines_[place - 1].text) == 0;
  }
  [[nodiscard]] double any(std::size_t place, std::string_view what, double otherwise) const {
    return read(place, what, otherwise, -largest_number, "");
  }
  [[nodiscard]] double positive(std::size_t place, std::string_view what, double otherwise) const {
    return read(place, what, otherwise, 1 / largest_number, " above 0");
  }
  [[nodiscard]] std::size_t count(std::size_t place, std::string_view what) const {
    return static_cast<std::size_t>(std::nearbyint(read(place, what, 0, 0, " from 0 up")));
  }

 private:
  [[nodiscard]] double read(std::size_t place, std::string_view what, double otherwise, double least,
                            const char* range) const {
    if (place > lines_.size() || lines_[place - 1].text.empty()) return otherwise;
    const std::string_view text = lines_[place - 1].text;
    const auto value = sdk::bve::loose_number(text);
    const std::string advice = sdk::decimal_comma_advice(text);
    if (value && *value >= least && *value <= largest_number) {
      if (!advice.empty()) {
        host_.warn(std::string(what) + ": " + sdk::quote(text) + " is read only up to its comma" + advice, at(place));
      }
      return *value;
    }
    const std::string problem = value > largest_number ? " is too large" : std::string(" is not a number") + range;
    host_.error(std::string(what) + ": " + sdk::quote(text) + problem + "; the default is used" + advice, at(place));
    return otherwise;
  }

  IHost& host_;
  const std::string& path_;
  std::vector<sdk::Line> lines_;
  std::uint32_t heading_ = 0;
};

/// The first line that is not blank.
sdk::Line signature_of(std::string_view text) {
  for (const sdk::Line& line : sdk::Lines(text)) {
    if (const std::string_view code = code_of(line); !code.empty()) return {code, line.number};
  }
  return {};
}

/// Whether the signature is one of BVE 1 to 4.
bool is_legacy(std::string_view signature) {
  constexpr std::array known{"BVE1200000", "BVE1210000", "BVE1220000", "BVE2000000", "BVE2060000"};
  return std::any_of(known.begin(), known.end(),
                     [&](const char* each) { return sdk::equals_ignoring_case(signature, each); });
}

bool is_known(std::string_view signature) {
  return is_legacy(signature) || sdk::starts_ignoring_case(signature, "openbve");
}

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

bool is_train_dat(std::string_view text) {
  for (const sdk::Line& line : sdk::Lines(text)) {
    if (sdk::equals_ignoring_case(code_of(line), "#car")) return true;
  }
  return is_known(signature_of(text).text);
}

wayside::Result<Plan> read_train_dat(IHost& host, const std::string& path, std::string_view text, bool compatibility) {
  const sdk::Line signature = signature_of(text);
  if (!signature.text.empty() && !signature.text.starts_with('#') && !is_known(signature.text)) {
    host.warn("the signature " + sdk::quote(signature.text) + " is unknown; the file is read as BVE2000000",
              {path, signature.number});
  }
  const Values car(host, path, text, {"#car"});
  std::size_t motors = car.count(2, "the number of motor cars");
  std::size_t trailers = car.count(4, "the number of trailers");
  if (compatibility && motors == 0) {
    host.warn("the train has no motor car, so it is given one; the second line after #CAR has their number", car.at(2));
    motors = 1;
  }
  // Early editors could not save a train with no trailers, so authors gave it one that weighs nothing.
  if (compatibility && is_legacy(signature.text) && trailers == 1 && car.is_zero(3)) trailers = 0;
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

  const Values cab(host, path, text, {"#cab", "#cockpit"});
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
