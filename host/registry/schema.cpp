#include "registry/schema.hpp"

#include <charconv>
#include <cmath>

#include <wayside/host/configuration.hpp>
#include <wayside/spelling.hpp>

#include "platform/message.hpp"
#include "registry/parameter_names.hpp"

namespace wayside {

namespace {

using host::concat;

std::string spell(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

std::string spell(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (const auto byte = static_cast<unsigned char>(c); byte < 0x20 || byte == 0x7F) {
      quoted += {'\\', 'u', '0', '0', "01234567"[byte >> 4U], "0123456789abcdef"[byte & 15U]};
    } else {
      quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
  }
  return quoted + '"';
}

template <class Range>
std::string spell_list(const Range& items) {
  Texts spelt;
  for (const auto& item : items) spelt.push_back(spell(item));
  return concat("[", host::join(spelt, ", "), "]");
}

/// Such as `0,5`, `.5` or `[1,5; 2]`, which TOML does not take for numbers.
bool looks_numeric(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789+-.,;' []") == std::string_view::npos;
}

/// Converts one value for one declaration. Each step throws Failure.
class Conversion {
 public:
  Conversion(const ParameterInfo& declared, const Value& value) : declared_(declared), value_(value) {}

  [[nodiscard]] Value result() const {
    switch (declared_.type) {
      case ParameterType::boolean:
        return *held<bool>("true or false");
      case ParameterType::integer:
        return integer();
      case ParameterType::number:
        return in_range(number("a number"));
      case ParameterType::text:
        return chosen(text("text"));
      case ParameterType::numbers:
        return numbers();
      case ParameterType::texts:
        return texts();
      case ParameterType::color:
        return color();
      case ParameterType::path:
        return text("a path");
      case ParameterType::content:
        break;
    }
    return value_.get<Content>() != nullptr ? value_ : text("a path");
  }

 private:
  [[noreturn]] void reject(std::string_view wanted, std::string_view advice = {}) const {
    throw Failure({Status::invalid,
                   concat("parameter '", declared_.name, "' must be ", wanted, ", not ", to_string(value_), advice)});
  }
  template <class T>
  const T* held(std::string_view wanted) const {
    if (value_.get<T>() == nullptr) reject(wanted);
    return value_.get<T>();
  }

  [[nodiscard]] double number(std::string_view wanted) const {
    if (const auto* text = value_.get<std::string>(); text != nullptr && looks_numeric(*text)) {
      reject(wanted, "; write numbers like 1500 or 0.5: with a point and no comma, spaces, quotes or leading zeros");
    }
    const auto* whole = value_.get<std::int64_t>();
    return whole != nullptr ? static_cast<double>(*whole) : *held<double>(wanted);
  }

  double in_range(double number) const {
    if (!std::isfinite(number)) reject("finite");
    const auto& [min, max] = std::tie(declared_.min, declared_.max);
    if ((min && number < *min) || (max && number > *max)) {
      const std::string range = !max   ? concat("at least ", spell(*min))
                                : !min ? concat("at most ", spell(*max))
                                       : concat("from ", spell(*min), " to ", spell(*max));
      reject(declared_.unit.empty() ? range : concat(range, " (", declared_.unit, ")"));
    }
    return number;
  }

  [[nodiscard]] std::int64_t integer() const {
    const double real = in_range(number("a whole number"));
    if (const auto* whole = value_.get<std::int64_t>()) return *whole;
    if (real != std::floor(real) || std::abs(real) > 0x1p53) reject("a whole number");
    return static_cast<std::int64_t>(real);
  }

  /// `-p encoding=1252` parses as an integer, but means the text.
  [[nodiscard]] std::string text(std::string_view wanted) const {
    const auto* whole = value_.get<std::int64_t>();
    return whole != nullptr ? std::to_string(*whole) : *held<std::string>(wanted);
  }

  [[nodiscard]] std::string chosen(std::string text) const {
    const Texts& choices = declared_.choices;
    if (!choices.empty() && std::find(choices.begin(), choices.end(), text) == choices.end()) {
      reject("one of its choices", suggestion(text, choices));
    }
    return text;
  }

  [[nodiscard]] Numbers numbers() const {
    const std::uint32_t columns = std::max(declared_.columns, 1U);
    const std::string wanted = columns > 1             ? concat("a list of lists of ", columns, " numbers")
                               : declared_.length != 0 ? concat("a list of ", declared_.length, " numbers")
                                                       : "a list of numbers";
    if (const auto* text = value_.get<std::string>(); text != nullptr && looks_numeric(*text)) {
      reject(wanted, "; write a list like [1500, 0.5]: in square brackets, with a point in each fraction");
    }
    Numbers list = *held<Numbers>(wanted);
    if (list.values.empty() || (list.columns == 1 && list.values.size() == columns)) list.columns = columns;
    if (list.columns != columns || (declared_.length != 0 && list.rows() != declared_.length)) reject(wanted);
    for (const double each : list.values) in_range(each);
    return list;
  }

  [[nodiscard]] Texts texts() const {
    if (const auto* none = value_.get<Numbers>(); none != nullptr && none->values.empty()) return {};
    Texts list = value_.get<Texts>() != nullptr ? *value_.get<Texts>() : Texts{text("a list of texts")};
    for (std::string& each : list) each = chosen(std::move(each));
    return list;
  }

  [[nodiscard]] Numbers color() const {
    constexpr std::string_view wanted = "a colour such as #0000ff or [0, 0, 255]";
    if (const auto* hex = value_.get<std::string>()) {
      std::uint32_t rgb = 0;
      const char* end = hex->data() + hex->size();
      if (hex->size() != 7 || hex->front() != '#' || std::from_chars(hex->data() + 1, end, rgb, 16).ptr != end) {
        reject(wanted);
      }
      return {
          {static_cast<double>(rgb >> 16U), static_cast<double>(rgb >> 8U & 255U), static_cast<double>(rgb & 255U)}};
    }
    const std::vector<double>& parts = held<Numbers>(wanted)->values;
    const auto is_part = [](double part) { return part >= 0 && part <= 255 && part == std::floor(part); };
    if (parts.size() != 3 || !std::all_of(parts.begin(), parts.end(), is_part)) reject(wanted);
    return {parts};
  }

  const ParameterInfo& declared_;
  const Value& value_;
};

}  // namespace

std::string to_string(const Value& value) {
  if (const auto* flag = value.get<bool>()) return *flag ? "true" : "false";
  if (const auto* whole = value.get<std::int64_t>()) return std::to_string(*whole);
  if (const auto* real = value.get<double>()) return spell(*real);
  if (const auto* text = value.get<std::string>()) return spell(*text);
  if (const auto* texts = value.get<Texts>()) return spell_list(*texts);
  if (const auto* content = value.get<Content>()) return concat("<", content->type(), ">");
  const Numbers& numbers = *value.get<Numbers>();
  if (numbers.columns == 1) return spell_list(numbers.values);
  Texts rows;
  for (std::size_t row = 0; row < numbers.rows(); ++row) rows.push_back(spell_list(numbers.row(row)));
  return concat("[", host::join(rows, ", "), "]");
}

Result<Value> host::convert(const ParameterInfo& declared, const Value& value, std::string_view folder) try {
  const Value converted = Conversion(declared, value).result();
  return declared.type == ParameterType::path ? resolve_path(converted, folder) : converted;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside
