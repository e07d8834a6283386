#include "values.hpp"

#include <wayside/sdk/bve_formula.hpp>
#include <wayside/sdk/decimal_comma.hpp>

#include "postfix.hpp"

namespace bve_animated {
namespace {

namespace sdk = wayside::sdk;

std::minstd_rand seeded_by(std::string_view text) {
  const std::vector<unsigned char> bytes(text.begin(), text.end());
  std::seed_seq seed(bytes.begin(), bytes.end());
  return std::minstd_rand(seed);
}

}  // namespace

Values::Values(Context& context, std::string_view path, std::string_view text)
    : context_(context), path_(path), chance_(seeded_by(text)) {}

void Values::reject(const Setting& setting, const std::string& problem, const std::string& advice) {
  context_.host.error(std::string(setting.key) + ": " + problem + "; line skipped" + advice,
                      {std::string(path_), setting.line});
}

void Values::warn(const Setting& setting, const std::string& message) {
  context_.host.warn(std::string(setting.key) + ": " + message, {std::string(path_), setting.line});
}

std::optional<wayside::Vec3d> Values::numbers(const Setting& setting, std::size_t count, Numbers sort) {
  constexpr double largest = 1e30;
  const bool loose = context_.compatibility && sort != Numbers::damping;
  const bool gaps = loose && sort == Numbers::coordinates;
  const auto fields = sdk::split(setting.value, ',');
  if (fields.size() != count) {
    const bool spare = fields.size() > count;
    const std::string problem =
        "it has " + std::to_string(fields.size()) + " values, but takes " + std::to_string(count);
    const std::string advice =
        spare ? sdk::decimal_comma_advice(setting.value) : ". Commas separate values, and a semicolon starts a comment";
    if (!(spare ? loose : gaps)) {
      reject(setting, problem, advice);
      return std::nullopt;
    }
    warn(setting, problem + (spare ? "; the rest are ignored" : "; the rest are 0") + advice);
  }
  std::array<double, 3> values{};
  for (std::size_t i = 0; i < std::min(count, fields.size()); ++i) {
    const auto value = loose ? sdk::bve::loose_number(fields[i]) : sdk::parse_number(fields[i]);
    if (!value && gaps) {
      warn(setting, sdk::quote(fields[i]) + " is not a number; 0 is used");
    } else if (!value || std::abs(*value) > largest || (*value < 0 && sort != Numbers::coordinates)) {
      reject(setting, sdk::quote(fields[i]) + (value ? " is out of range" : " is not a number"));
      return std::nullopt;
    }
    values.at(i) = value.value_or(0);
  }
  return wayside::Vec3d{values[0], values[1], values[2]};
}

void Values::read_vector(const Setting& setting, std::size_t count, wayside::Vec3d& vector) {
  vector = numbers(setting, count, Numbers::coordinates).value_or(vector);
}

void Values::read_position(const Setting& setting, wayside::Vec3d& position) {
  if (const auto values = numbers(setting, 3, Numbers::coordinates)) position = sdk::bve::to_wayside(*values);
}

void Values::read_amount(const Setting& setting, double& amount) {
  if (const auto values = numbers(setting, 1, Numbers::amount)) amount = values->x;
}

void Values::read_damping(const Setting& setting, wayside::Damping& damping) {
  if (const auto values = numbers(setting, 2, Numbers::damping)) damping = {values->x, values->y};
}

void Values::read_flag(const Setting& setting, bool& flag) {
  const std::string word = sdk::to_lower(setting.value);
  if (word != "true" && word != "1" && word != "false" && word != "0") {
    return reject(setting, sdk::quote(setting.value) + " is neither True nor False");
  }
  flag = word == "true" || word == "1";
}

bool Values::read_formula(const Setting& setting, wayside::Function& function) {
  wayside::Result<std::string> formula = std::string(setting.value);
  if (keyword(setting.key).ends_with("rpn")) formula = postfix_as_calls(setting.value);
  const std::uint64_t most_nesting = context_.host.limit(wayside::Limit::formula_nesting);
  const auto compiled = formula ? sdk::bve::compile_formula(*formula, context_.animation, most_nesting, chance_)
                                : wayside::Result<sdk::bve::Compiled>(formula.error());
  if (!compiled) {
    reject(setting, compiled.error().message, sdk::decimal_comma_advice(setting.value));
    return false;
  }
  function = compiled->function;
  for (const std::string& name : compiled->unknown_variables) {
    warn(setting, sdk::quote(name) + " is not a known variable; it is 0 unless the simulator has it");
  }
  return true;
}

}  // namespace bve_animated
