#include <wayside/sdk/bve_settings.hpp>
#include <wayside/sdk/decimal_comma.hpp>

#include "plan.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;
using sdk::bve::keyword;
using sdk::bve::Section;
using sdk::bve::Setting;

class Reader {
 public:
  Reader(IHost& host, const std::string& path, Plan& plan, bool compatibility)
      : host_(host), path_(path), plan_(plan), compatibility_(compatibility) {}

  void read_for_car(const Section& section, std::size_t car) {
    const std::string name = keyword(section.name);
    const auto names = [&](std::string_view word, std::size_t number) {
      return name.starts_with(word) &&
             sdk::parse_integer(name.substr(word.size())) == static_cast<std::int64_t>(number);
    };
    if (names("car", car) || names("bogie", 2 * car) || names("bogie", 2 * car + 1)) return read(section);
    if (name != "exterior") return;
    for (const Setting& setting : section.settings) {
      if (sdk::parse_integer(setting.key) == static_cast<std::int64_t>(car)) read_exterior(setting);
    }
  }

  void read(const Section& section) {
    const std::string name = keyword(section.name);
    const auto numbered = [&](std::string_view word, std::size_t count) {
      return number_of(word, name.substr(word.size()), count, section.line);
    };
    if (name == "exterior") {
      for (const Setting& setting : section.settings) read_exterior(setting);
    } else if (name.starts_with("car")) {
      if (const auto i = numbered("car", plan_.cars.size())) read_settings(section, plan_.cars[*i]);
    } else if (name.starts_with("coupler")) {
      CouplerPlan behind_last_car;  // It joins nothing, so it is only checked.
      if (const auto i = numbered("coupler", compatibility_ ? plan_.cars.size() : plan_.couplers.size())) {
        read_settings(section, *i < plan_.couplers.size() ? plan_.couplers[*i] : behind_last_car);
      }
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

  void forgive(const Setting& setting, const std::string& problem) {
    host_.warn(sdk::quote(setting.text) + ": " + problem + sdk::decimal_comma_advice(setting.value),
               {path_, setting.line});
  }

  /// The one or two numbers of a line.
  std::optional<std::pair<double, double>> numbers(const Setting& setting, std::size_t count) {
    const auto fields = sdk::split(setting.value, ',');
    if (fields.size() < count || (fields.size() > count && !compatibility_)) return std::nullopt;
    std::array<double, 2> values{};
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = compatibility_ ? sdk::bve::loose_number(fields[i]) : sdk::parse_number(fields[i]);
      if (!value && compatibility_ && count > 1) {
        forgive(setting, sdk::quote(fields[i]) + " is not a number; 0 is used");
      } else if (!value || std::abs(*value) > largest_number) {
        return std::nullopt;
      }
      values.at(i) = value.value_or(0);
    }
    if (fields.size() > count) forgive(setting, "it has more values than it takes; the rest are ignored");
    return std::pair(values[0], values[1]);
  }

  std::optional<wayside::Axles> axles(const Setting& setting) {
    const auto pair = numbers(setting, 2);
    if (pair && pair->first < pair->second) return wayside::Axles{pair->first, pair->second};
    reject(setting, "it takes two numbers, the rear axle's and then the front one's, which is greater");
    return std::nullopt;
  }

  void read_flag(const Setting& setting, bool& flag) {
    const std::string word = sdk::to_lower(setting.value);
    flag = word == "true" || word == "1";
    if (flag || word == "false" || word == "0") return;
    if (compatibility_) return forgive(setting, "it takes True or False; False is used");
    reject(setting, "it takes True or False");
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
      if (!read_key(setting, keyword(setting.key), target)) {
        reject(setting, "[" + std::string(section.name) + "] has no such key");
      }
    }
  }

  bool read_key(const Setting& setting, std::string_view key, CarPlan& car) {
    if (key == "object") {
      car.exterior = object(setting);
    } else if (key == "length") {
      const double length = numbers(setting, 1).value_or(std::pair(0.0, 0.0)).first;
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
    } else if (const auto gaps = numbers(setting, 2); gaps && gaps->first <= gaps->second) {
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
  bool compatibility_;
};

}  // namespace

void apply_extensions_cfg(IHost& host, const std::string& path, std::string_view text, Plan& plan,
                          std::optional<std::size_t> only_car, bool compatibility) {
  Reader reader(host, path, plan, compatibility);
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
