#include <array>
#include <charconv>
#include <cmath>

#include <wayside/sdk/number_text.hpp>

namespace wayside::sdk {

std::string number_text(double number) {
  if (number == 0) return "0";
  const bool plain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                     plain ? std::chars_format::fixed : std::chars_format::scientific);
  return {digits.data(), written.ptr};
}

std::string number_text(double number, int decimals) {
  double scale = 1;
  for (int i = 0; i < decimals; ++i) scale *= 10;
  const double rounded = std::round(number * scale) / scale;
  return number_text(std::isfinite(rounded) ? rounded : number);
}

std::string distance_text(double metres) {
  return std::abs(metres) < 1000 ? number_text(metres, 3) + " m" : number_text(metres / 1000, 3) + " km";
}

double round_number_within(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (5 * power <= limit ? 5 : 2 * power <= limit ? 2 : 1);
}

}  // namespace wayside::sdk
