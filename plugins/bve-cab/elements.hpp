// One function for each section of panel2.cfg. Each adds its parts to the panel, or reports why it cannot.
#pragma once

#include <numbers>

#include "panel.hpp"

namespace bve_cab {

void add_background(Panel& panel, Keys& keys);
void add_pilot_lamp(Panel& panel, Keys& keys);
void add_needle(Panel& panel, Keys& keys);
void add_digital_number(Panel& panel, Keys& keys);
void add_digital_gauge(Panel& panel, Keys& keys);
void add_linear_gauge(Panel& panel, Keys& keys);
void add_timetable(Panel& panel, Keys& keys);
void add_windscreen(Panel& panel, Keys& keys);

/// The values from Minimum to Maximum.
class Range {
 public:
  /// Reports it if they are the same.
  explicit Range(Keys& keys);
  /// A formula for how far along them `value` is: 0 at Minimum, and 1 at Maximum.
  [[nodiscard]] std::string fraction(const std::string& value) const;

 private:
  double minimum_;
  double maximum_;
};

/// The angles at which a dial shows Minimum and Maximum, in radians clockwise from the top.
struct Dial {
  explicit Dial(Keys& keys);
  /// A formula for the angle that shows `value`.
  [[nodiscard]] std::string angle(const std::string& value) const;

  Range range;
  double first;
  double last;
};

/// A formula that keeps `value` between two numbers, of which either may be the greater.
std::string clamped(const std::string& value, double one, double other);

}  // namespace bve_cab
