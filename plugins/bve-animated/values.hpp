// The right-hand sides of an .animated file's lines: numbers, flags and formulas.
#pragma once

#include <random>

#include <wayside/sdk/bve_settings.hpp>

#include "definition.hpp"

namespace bve_animated {

using wayside::sdk::bve::keyword;

/// Each reader sets its last argument, or else reports the line and leaves that as it was.
class Values {
 public:
  using Setting = wayside::sdk::bve::Setting;

  /// The file's `text` decides the random numbers that are drawn as it loads.
  Values(Context& context, std::string_view path, std::string_view text);

  /// Of two or three numbers, still in openBVE's space.
  void read_vector(const Setting& setting, std::size_t count, wayside::Vec3d& vector);
  void read_position(const Setting& setting, wayside::Vec3d& position);
  /// A number that is not negative.
  void read_amount(const Setting& setting, double& amount);
  void read_damping(const Setting& setting, wayside::Damping& damping);
  void read_flag(const Setting& setting, bool& flag);
  /// Gives whether it compiled.
  bool read_formula(const Setting& setting, wayside::Function& function);

  void reject(const Setting& setting, const std::string& problem, const std::string& advice = {});

 private:
  enum class Numbers {
    coordinates,  ///< With compatibility they are loose, and one that is missing is 0.
    amount,       ///< With compatibility it is loose. It is not negative.
    damping,      ///< They are strict, and not negative.
  };

  std::optional<wayside::Vec3d> numbers(const Setting& setting, std::size_t count, Numbers sort);
  void warn(const Setting& setting, const std::string& message);

  Context& context_;
  std::string_view path_;
  std::minstd_rand chance_;
};

}  // namespace bve_animated
