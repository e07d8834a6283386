#include "values.hpp"

#include <wayside/sdk/decimal_comma.hpp>

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;

/// Without the commas and quotes that a spreadsheet adds.
std::string_view bare(std::string_view code) {
  while (code.ends_with(',') || code.ends_with('"')) code = sdk::trim(code.substr(0, code.size() - 1));
  return code.starts_with('"') ? sdk::trim(code.substr(1)) : code;
}

std::string_view code_of(const sdk::Line& line) { return bare(sdk::trim(line.text.substr(0, line.text.find(';')))); }

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view each) { return sdk::equals_ignoring_case(word, each); });
}

}  // namespace

Signature::Signature(std::string_view file_text) {
  for (const sdk::Line& each : sdk::Lines(file_text)) {
    text = code_of(each);
    line = each.number;
    if (!text.empty()) break;
  }
  constexpr std::string_view name = "openbve";
  if (sdk::starts_ignoring_case(text, name)) openbve = sdk::bve::loose_integer(text.substr(name.size())).value_or(0);
}

bool Signature::is_bve1() const { return is_among(text, {"BVE1200000", "BVE1210000", "BVE1220000"}); }

bool Signature::is_legacy() const { return is_bve1() || is_among(text, {"BVE2000000", "BVE2060000"}); }

Values::Values(const TrainDat& file, std::initializer_list<std::string_view> names) : file_(file) {
  bool inside = false;
  std::vector<sdk::Line> section;
  const auto close = [&] {
    while (!section.empty() && section.back().text.empty()) section.pop_back();
    lines_.resize(std::max(lines_.size(), section.size()));
    for (std::size_t i = 0; i < section.size(); ++i) {
      if (!section[i].text.empty() || lines_[i].text.empty()) lines_[i] = section[i];
    }
    if (!section.empty()) rows_ = std::exchange(section, {});
  };
  for (const sdk::Line& line : sdk::Lines(file.text)) {
    const std::string_view code = code_of(line);
    if (code.starts_with('#')) {
      close();
      inside = is_among(code, names);
      if (inside) heading_ = line.number;
    } else if (inside) {
      section.push_back({code, line.number});
    }
  }
  close();
}

wayside::Location Values::at(std::size_t place) const {
  return {file_.path, place >= 1 && place <= lines_.size() ? lines_[place - 1].number : heading_};
}

std::string_view Values::text(std::size_t place) const { return place <= lines_.size() ? lines_[place - 1].text : ""; }

bool Values::is_zero(std::size_t place) const { return sdk::bve::loose_number(text(place)) == 0; }

double Values::any(std::size_t place, std::string_view what, double otherwise) const {
  return read(place, what, otherwise, -largest_number, largest_number, "");
}

double Values::positive(std::size_t place, std::string_view what, double otherwise) const {
  return read(place, what, otherwise, 1 / largest_number, largest_number, " above 0");
}

double Values::from_zero(std::size_t place, std::string_view what, double otherwise) const {
  return read(place, what, otherwise, 0, largest_number, " from 0 up");
}

std::size_t Values::count(std::size_t place, std::string_view what) const {
  return static_cast<std::size_t>(std::nearbyint(from_zero(place, what, 0)));
}

int Values::choice(std::size_t place, std::string_view what, int least, int most, int otherwise) const {
  const std::string range = " from " + std::to_string(least) + " to " + std::to_string(most);
  return static_cast<int>(std::nearbyint(read(place, what, otherwise, least, most, range)));
}

double Values::read(std::size_t place, std::string_view what, double otherwise, double least, double most,
                    const std::string& range) const {
  const std::string_view code = text(place);
  if (code.empty()) return otherwise;
  const auto value = sdk::bve::loose_number(code);
  const std::string advice = sdk::decimal_comma_advice(code);
  const std::string subject = std::string(what) + ": " + sdk::quote(code);
  if (value && *value >= least && *value <= most) {
    if (!advice.empty()) file_.host.warn(subject + " is read only up to its comma" + advice, at(place));
    return *value;
  }
  const std::string problem = value > largest_number ? " is too large" : " is not a number" + range;
  file_.host.error(subject + problem + "; the default is used" + advice, at(place));
  return otherwise;
}

std::vector<std::optional<double>> numbers_in(const TrainDat& file, const sdk::Line& row, std::size_t most) {
  std::vector<std::string_view> fields = sdk::split(row.text, ',');
  if (fields.size() > most) {
    file.host.warn(sdk::quote(row.text) + " has " + std::to_string(fields.size()) + " values, and only " +
                       std::to_string(most) + " are read" + sdk::decimal_comma_advice(row.text),
                   {file.path, row.number});
    fields.resize(most);
  }
  std::vector<std::optional<double>> numbers;
  for (const std::string_view field : fields) {
    std::optional<double>& number = numbers.emplace_back(sdk::bve::loose_number(bare(field)));
    if (bare(field).empty() || (number && std::abs(*number) <= largest_number)) continue;
    file.host.error(sdk::quote(field) + (number ? " is too large" : " is not a number") + "; the default is used",
                    {file.path, row.number});
    number.reset();
  }
  return numbers;
}

bool is_train_dat(std::string_view text) {
  for (const sdk::Line& line : sdk::Lines(text)) {
    if (sdk::equals_ignoring_case(code_of(line), "#car")) return true;
  }
  return Signature(text).is_known();
}

}  // namespace bve_train
