#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/decimal_comma.hpp>

#include "plan.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;
using sdk::bve::Section;
using sdk::bve::Setting;

class Reader {
 public:
  Reader(IHost& host, const std::string& path, Plan& plan) : host_(host), path_(path), plan_(plan) {}

  void read_for_car(const Section& section, std::size_t car) {
    const auto names = [&](std::string_view word, std::size_t number) {
      return sdk::starts_ignoring_case(section.name, word) &&
             sdk::parse_integer(section.name.substr(word.size())) == static_cast<std::int64_t>(number);
    };
    if (names("car", car) || names("bogie", 2 * car) || names("bogie", 2 * car + 1)) return read(section);
    if (!sdk::equals_ignoring_case(section.name, "exterior")) return;
    for (const Setting& setting : section.settings) {
      if (sdk::parse_integer(setting.key) == static_cast<std::int64_t>(car)) read_exterior(setting);
    }
  }

  void read(const Section& section) {
    const std::string name = sdk::to_lower(section.name);
    const auto numbered = [&](std::string_view word, std::size_t count) {
      return number_of(word, section.name.substr(word.size()), count, section.line);
    };
    if (name == "exterior") {
      for (const Setting& setting : section.settings) read_exterior(setting);
    } else if (name.starts_with("car")) {
      if (const auto i = numbered("car", plan_.cars.size())) read_settings(section, plan_.cars[*i]);
    } else if (name.starts_with("coupler")) {
      if (const auto i = numbered("coupler", plan_.couplers.size())) read_settings(section, plan_.couplers[*i]);
    } else if (name.starts_with("bogie")) {
      if (const auto i = numbered("bogie", 2 * plan_.cars.size())) {
        read_settings(section, plan_.cars[*i / 2].bogies.at(*i % 2));
      }
    } else {
      host_.error(sdk::quote(section.name) + " is not a section; it is skipped", {path_, section.line});
    }
  }

 private:
  void reject(const Setting& setting, const std::string& problem) {
    host_.error(sdk::quote(setting.text) + ": " + problem + "; line skipped" + sdk::decimal_comma_advice(setting.value),
                {path_, setting.line});
  }

  std::optional<std::size_t> number_of(std::string_view what, std::string_view text, std::size_t count,
                                       std::uint32_t line) {
    const auto number = sdk::parse_integer(text);
    if (number && *number >= 0 && static_cast<std::size_t>(*number) < count) return static_cast<std::size_t>(*number);
    host_.error("there is no " + std::string(what) + " " + sdk::quote(text) + ", as train.dat makes " +
                    (count == 0 ? "none" : "only 0 to " + std::to_string(count - 1)) + "; it is skipped",
                {path_, line});
    return std::nullopt;
  }

  static std::optional<double> number(std::string_view text) {
    const auto value = sdk::parse_number(text);
    return value && std::abs(*value) <= largest_number ? value : std::nullopt;
  }

  static std::optional<std::pair<double, double>> two_numbers(const Setting& setting) {
    const auto fields = sdk::split(setting.value, ',');
    if (fields.size() != 2 || !number(fields[0]) || !number(fields[1])) return std::nullopt;
    return std::pair(*number(fields[0]), *number(fields[1]));
  }

  std::optional<wayside::Axles> axles(const Setting& setting) {
    const auto pair = two_numbers(setting);
    if (pair && pair->first < pair->second) return wayside::Axles{pair->first, pair->second};
    reject(setting, "it takes two numbers, the rear axle's and then the front one's, which is greater");
    return std::nullopt;
  }

  void read_flag(const Setting& setting, bool& flag) {
    const std::string word = sdk::to_lower(setting.value);
    flag = word == "true" || word == "1";
    if (!flag && word != "false" && word != "0") reject(setting, "it takes True or False");
  }

  [[nodiscard]] ObjectName object(const Setting& setting) const {
    return {std::string(setting.value), {path_, setting.line}};
  }

  void read_exterior(const Setting& setting) {
    if (setting.key.empty()) return reject(setting, "it is not of the form car = object");
    if (const auto i = number_of("car", setting.key, plan_.cars.size(), setting.line)) {
      plan_.cars[*i].exterior = object(setting);
    }
  }

  template <class Target>
  void read_settings(const Section& section, Target& target) {
    for (const Setting& setting : section.settings) {
      if (!read_key(setting, sdk::to_lower(setting.key), target)) {
        reject(setting, "[" + std::string(section.name) + "] has no such key");
      }
    }
  }

  bool read_key(const Setting& setting, std::string_view key, CarPlan& car) {
    if (key == "object") {
      car.exterior = object(setting);
    } else if (key == "length") {
      const double length = number(setting.value).value_or(0);
      if (length > 0) car.data.length = length;
      if (length <= 0) reject(setting, "it takes a number above 0");
    } else if (key == "axles") {
      if (const auto given = axles(setting)) car.axles = given;
    } else if (key == "reversed") {
      read_flag(setting, car.data.reversed);
    } else if (key == "loadingsway") {
      read_flag(setting, car.data.sways_on_loading);
    } else if (key == "visiblefrominterior") {
      read_flag(setting, car.data.visible_from_interior);
    } else {
      return false;
    }
    return true;
  }

  bool read_key(const Setting& setting, std::string_view key, CouplerPlan& coupler) {
    if (key == "object") {
      coupler.object = object(setting);
    } else if (key != "distances") {
      return false;
    } else if (const auto gaps = two_numbers(setting); gaps && gaps->first <= gaps->second) {
      std::tie(coupler.min_gap, coupler.max_gap) = *gaps;
    } else {
      reject(setting, "it takes two numbers, the least gap and then the greatest");
    }
    return true;
  }

  bool read_key(const Setting& setting, std::string_view key, BogiePlan& bogie) {
    if (key == "object") {
      bogie.object = object(setting);
    } else if (key == "axles") {
      bogie.axles = axles(setting).value_or(bogie.axles);
    } else if (key == "reversed") {
      read_flag(setting, bogie.reversed);
    } else {
      return false;
    }
    return true;
  }

  IHost& host_;
  const std::string& path_;
  Plan& plan_;
};

}  // namespace

void apply_extensions_cfg(IHost& host, const std::string& path, std::string_view text, Plan& plan,
                          std::optional<std::size_t> only_car) {
  Reader reader(host, path, plan);
  for (const Section& section : sdk::bve::read_sections(host, path, text)) {
    if (only_car) {
      reader.read_for_car(section, *only_car);
    } else {
      host.check_cancelled().value();
      reader.read(section);
    }
  }
}

}  // namespace bve_train
