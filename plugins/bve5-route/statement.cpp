#include "statement.hpp"

#include <map>
#include <numbers>

namespace bve5 {

const StatementSpec* find_statement(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string, const StatementSpec*> all;
    for (const auto table :
         {list_statements, track_statements, scenery_statements, operation_statements, ambience_statements}) {
      for (const StatementSpec& spec : table()) all[sdk::to_lower(spec.name)] = &spec;
    }
    return all;
  }();
  const auto found = by_name.find(sdk::to_lower(name));
  return found == by_name.end() ? nullptr : found->second;
}

bool Arguments::has(std::size_t i) const {
  return i < size() && !std::holds_alternative<std::monostate>(statement_.arguments[i]);
}

std::string Arguments::text(std::size_t i) const { return has(i) ? text_of(statement_.arguments[i]) : ""; }

double Arguments::number(std::size_t i, double otherwise) const {
  if (!has(i)) return otherwise;
  const std::optional<double> given = number_of(statement_.arguments[i]);
  if (given && std::abs(*given) <= INT32_MAX) return *given;
  const bool too_large = given && !std::isnan(*given);
  error("argument " + std::to_string(i + 1) + (given && !too_large ? "" : ", " + sdk::quote(text(i)) + ",") +
        (too_large ? " is too large; " : " is not a number; ") + text_of(otherwise) + " is used");
  return otherwise;
}

double Arguments::amount(std::size_t i, double otherwise) const {
  const double given = number(i, otherwise);
  if (given >= 0) return given;
  error("argument " + std::to_string(i + 1) + " must not be negative; " + text_of(otherwise) + " is used");
  return otherwise;
}

double Arguments::angle(std::size_t i, double otherwise) const { return number(i, otherwise) * std::numbers::pi / 180; }

double Arguments::radius(std::size_t i) const {
  // Maps combine two curves as 1 / (1 / a + 1 / b), which is infinite, or nearly so, where they cancel.
  if (has(i) && std::abs(number_of(statement_.arguments[i]).value_or(0)) > INT32_MAX) return 0;
  return number(i);
}

std::string Arguments::name() const {
  std::string name(statement_.spec->name);
  if (const std::size_t bracket = name.find(']'); bracket != std::string::npos) name.insert(bracket, sdk::quote(key()));
  return name;
}

}  // namespace bve5
