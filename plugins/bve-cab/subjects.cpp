#include "subjects.hpp"

#include <charconv>

namespace bve_cab {
namespace {

// clang-format off
constexpr auto subjects = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"true", "1"}, {"acc", "acceleration"}, {"motor", "accelerationMotor"}, {"ms", "Abs[speedometer]"},
    {"kmph", "Abs[speedometer] * 3.6"}, {"mph", "Abs[speedometer] / 0.44704"},
    {"bc", "brakeCylinder / 1000"}, {"locobrakecylinder", "brakeCylinder / 1000"}, {"mr", "mainReservoir / 1000"},
    {"bp", "brakePipe / 1000"}, {"locobrakepipe", "brakePipe / 1000"}, {"sap", "straightAirPipe / 1000"},
    {"er", "equalizingReservoir / 1000"}, {"door", "1 - doors"}, {"csc", "constSpeed"},
    {"power", "If[brakeNotchLinear, 0, powerNotch]"}, {"brake", "brakeNotchLinear"}, {"locobrake", "locoBrakeNotch"},
    {"locobrakenotch", "locoBrakeNotch"}, {"rev", "reverserNotch + 1"}, {"reverser", "reverserNotch + 1"},
    {"hour", "hour"}, {"min", "minute"}, {"sec", "second"}, {"atc", "pluginState[271]"}});

/// Those that a formula calls by the same name.
constexpr auto variable_subjects = std::to_array<std::string_view>({
    "klaxon", "horn", "primaryklaxon", "primaryhorn", "secondaryklaxon", "secondaryhorn", "musicklaxon", "musichorn",
    "doorbuttonl", "doorbuttonr", "passalarm", "pilotlamp", "stationadjustalarm", "wiperposition", "routelimit",
    "wheelslip", "sanders", "sandlevel"});
// clang-format on

/// Empty if there is no such subject.
std::string base_subject(std::string_view word) {
  for (const auto& [name, formula] : subjects) {
    if (word == name) return std::string(formula);
  }
  if (std::count(variable_subjects.begin(), variable_subjects.end(), word) > 0) return std::string(word);
  const std::string_view stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
  const std::string index(word.substr(stem.size()));
  if (index.empty() || index.size() > 9) return {};
  if (stem == "ats") return "pluginState[" + index + "]";
  if (stem != "doorl" && stem != "doorr") return {};
  return "If[" + index + " < cars, Ceiling[" + (stem == "doorl" ? "leftDoors[" : "rightDoors[") + index + "]], 2]";
}

/// Place 0 is the ones. A leading zero is 10.
std::string digit_of(const std::string& value, int place) {
  if (place == 0) return "Mod[Floor[" + value + "], 10]";
  const std::string unit = "1e" + std::to_string(place);
  return "If[" + value + " >= " + unit + ", Mod[Floor[" + value + " / " + unit + "], 10], 10]";
}

}  // namespace

std::string term(double number) {
  std::array<char, 32> digits{};
  return "(" + std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr) +
         ")";
}

std::string subject_of(Keys& keys) {
  const std::string word = sdk::bve::keyword(keys.text("subject"));
  const bool one_digit = word.size() > 2 && word[word.size() - 2] == 'd' && word.back() >= '0' && word.back() <= '9';
  const std::string base = word.empty() ? "1" : base_subject(one_digit ? word.substr(0, word.size() - 2) : word);
  if (base.empty()) {
    keys.reject("subject", "there is no such subject; 0 is shown");
    return "(0)";
  }
  return "(" + (one_digit ? digit_of("(" + base + ")", word.back() - '0') : base) + ")";
}

std::string needle_subject_of(Keys& keys) {
  const std::string word = sdk::bve::keyword(keys.text("subject"));
  const bool smooth = keys.flag("smoothed");
  if (word == "hour") return smooth ? "Mod[time / 3600, 24]" : "Floor[time / 3600]";
  if (word == "min") return smooth ? "Mod[time / 60, 60]" : "Floor[time / 60]";
  if (word == "sec") return smooth ? "Mod[time, 60]" : "Floor[time]";
  return subject_of(keys);
}

}  // namespace bve_cab
