// The sections of train.dat that are tables: acceleration and the motors' sounds.
#include "train_dat.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;
using wayside::AccelerationCurve;

/// BVE 1 gives the fall-off in a measure of its own, which depends on the speed where it starts.
double exponent_from_bve1(double given, double fall_off_speed) {
  const double exponent = 1 - fall_off_speed / kmh * std::log(given) / std::log(9.0 / 4);
  return exponent > 0 ? std::min(exponent, 4.0) : 1;
}

AccelerationCurve read_curve(const TrainDat& file, const sdk::Line& row, bool bve1) {
  constexpr std::array names{"the acceleration at rest", "the acceleration at the first speed", "the first speed",
                             "the second speed", "the exponent"};
  const auto reject = [&](const std::string& problem) {
    file.host.error(sdk::quote(row.text) + ": " + problem, {file.path, row.number});
  };
  std::vector<std::optional<double>> numbers = numbers_in(file, row, names.size());
  numbers.resize(names.size());
  std::string lacking;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (numbers[i] >= 1 / largest_number) continue;
    numbers[i].reset();
    lacking.append(lacking.empty() ? "" : ", ").append(names[i]);
  }
  if (!lacking.empty()) reject("it needs a number above 0 for " + lacking + "; 1 in metres and seconds is used");

  const auto metric = [&](std::size_t i) { return numbers[i] ? *numbers[i] * kmh : 1; };
  AccelerationCurve curve{metric(0), metric(1), metric(2), metric(3), numbers[4].value_or(1)};
  if (curve.fall_off_speed < curve.base_speed && numbers[2] && numbers[3]) {
    reject("the second speed is below the first; the first is used for both");
    curve.fall_off_speed = curve.base_speed;
  } else if (curve.fall_off_speed < curve.base_speed) {
    curve.base_speed = curve.fall_off_speed = (curve.base_speed + curve.fall_off_speed) / 2;
  }
  if (bve1) curve.exponent = exponent_from_bve1(curve.exponent, numbers[3] ? curve.fall_off_speed : 0);
  return curve;
}

wayside::MotorTone read_tone(const TrainDat& file, const sdk::Line& row) {
  std::vector<std::optional<double>> numbers = numbers_in(file, row, 3);
  numbers.resize(3);
  return {static_cast<std::int32_t>(std::max(std::nearbyint(numbers[0].value_or(-1)), -1.0)),
          std::max(numbers[1].value_or(100), 0.0) / 100,
          std::sqrt(std::sqrt(std::max(numbers[2].value_or(128), 0.0) / 128))};
}

}  // namespace

std::vector<AccelerationCurve> read_acceleration(const TrainDat& file, std::uint32_t notches) {
  const Values section(file, {"#acceleration"});
  const bool bve1 = Signature(file.text).is_bve1();
  std::vector<AccelerationCurve> curves;
  // Editors fill the section up to eight rows with zeros, so those beyond the notches are not looked at.
  for (const sdk::Line& row : section.rows()) {
    if (!row.text.empty() && curves.size() < notches) curves.push_back(read_curve(file, row, bve1));
  }
  if (!curves.empty() && curves.size() < notches) {
    file.host.warn("#ACCELERATION has curves for " + std::to_string(curves.size()) + " of the " +
                       std::to_string(notches) + " power notches; the others give no power",
                   section.at(0));
  }
  return curves;
}

std::vector<wayside::MotorTable> read_motor_tables(const TrainDat& file) {
  std::vector<wayside::MotorTable> tables;
  for (const std::string_view name : {"#motor_p1", "#motor_p2", "#motor_b1", "#motor_b2"}) {
    const Values section(file, {name});
    if (section.rows().empty()) continue;
    wayside::MotorTable table{.braking = name.starts_with("#motor_b"), .speed_step = 0.2 * kmh};
    for (const sdk::Line& row : section.rows()) table.tones.push_back(read_tone(file, row));
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace bve_train
