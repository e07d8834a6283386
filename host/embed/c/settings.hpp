// Settings, which come as a "parameters" record.
#pragma once

#include <wayside/parameters.hpp>

namespace wayside::c_api {

/// Each function throws Failure, with the setting's name.
class Settings {
 public:
  /// `record` may be null.
  explicit Settings(const wayside_content* record);

  // Each of these leaves `into` as it is if the setting is absent, and gives whether it is present.
  bool take(std::string_view name, bool& into);
  bool take(std::string_view name, double& into);
  bool take(std::string_view name, std::uint32_t& into);
  bool take(std::string_view name, std::uint64_t& into);
  bool take(std::string_view name, std::string& into);
  /// One text counts as a list of one.
  bool take(std::string_view name, Texts& into);

  /// Fails at a setting that nothing took.
  void check_none_is_left() const;

 private:
  const Value* find(std::string_view name);
  template <class Held, class T>
  bool take_as(std::string_view name, T& into, std::string_view expected);

  Parameters given_;
  std::vector<std::string_view> known_;
};

}  // namespace wayside::c_api
