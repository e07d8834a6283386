#include "embed/c/settings.hpp"

#include <wayside/spelling.hpp>

#include "dispatch/arguments.hpp"
#include "platform/message.hpp"

namespace wayside::c_api {

namespace {

[[noreturn]] void reject_setting(std::string_view name, std::string_view expected) {
  host::reject_argument(host::concat("the setting '", name, "' must be ", expected));
}

}  // namespace

Settings::Settings(const wayside_content* record)
    : given_(Parameters::from(host::read_content(record, Parameters::type_name))) {}

const Value* Settings::find(std::string_view name) {
  known_.push_back(name);
  return given_.find(name);
}

template <class Held, class T>
bool Settings::take_as(std::string_view name, T& into, std::string_view expected) {
  const Value* value = find(name);
  if (value == nullptr) return false;
  const Held* held = value->get<Held>();
  if (held == nullptr) reject_setting(name, expected);
  if constexpr (std::is_same_v<Held, std::int64_t> && std::is_integral_v<T>) {
    if (!std::in_range<T>(*held)) reject_setting(name, expected);
  }
  into = static_cast<T>(*held);
  return true;
}

bool Settings::take(std::string_view name, bool& into) { return take_as<bool>(name, into, "true or false"); }
bool Settings::take(std::string_view name, std::string& into) { return take_as<std::string>(name, into, "text"); }

bool Settings::take(std::string_view name, std::uint32_t& into) {
  return take_as<std::int64_t>(name, into, "a whole number from 0 to 4294967295");
}

bool Settings::take(std::string_view name, std::uint64_t& into) {
  return take_as<std::int64_t>(name, into, "a whole number from 0");
}

bool Settings::take(std::string_view name, double& into) {
  const Value* value = given_.find(name);
  const bool is_whole = value != nullptr && value->get<std::int64_t>() != nullptr;
  return is_whole ? take_as<std::int64_t>(name, into, "a number") : take_as<double>(name, into, "a number");
}

bool Settings::take(std::string_view name, Texts& into) {
  const Value* value = given_.find(name);
  if (value != nullptr && value->get<std::string>() != nullptr) return take(name, (into = Texts(1)).front());
  // An empty list has no type of its own.
  if (value != nullptr && *value == Value(Numbers())) given_.set(name, Texts());
  return take_as<Texts>(name, into, "a list of texts");
}

void Settings::check_none_is_left() const {
  for (const auto& [name, value] : given_) {
    if (std::find(known_.begin(), known_.end(), name) != known_.end()) continue;
    host::reject_argument(host::concat("unknown setting '", name, "'", suggestion(name, known_)));
  }
}

}  // namespace wayside::c_api
