#include "tube_recipe.hpp"

#include <charconv>

namespace wayside::viewer {
namespace {

std::string toml_of(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char each : text) {
    const auto code = static_cast<std::uint8_t>(each);
    if (code < ' ' || code == 0x7F) {
      quoted.append("\\u00").append({digits[code / 16], digits[code % 16]});
    } else {
      quoted.append(each == '"' || each == '\\' ? "\\" : "").push_back(each);
    }
  }
  return quoted + '"';
}

/// The shortest that reads back as the same number.
std::string toml_of(double number) {
  std::array<char, 32> digits{};
  return {digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

template <class Range>
std::string toml_list(const Range& items) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ", ").append(toml_of(item));
  return "[" + text + "]";
}

std::string toml_value(const Value& value) {
  if (const auto* flag = value.get<bool>()) return *flag ? "true" : "false";
  if (const auto* whole = value.get<std::int64_t>()) return std::to_string(*whole);
  if (const auto* number = value.get<double>()) return toml_of(*number);
  if (const auto* text = value.get<std::string>()) return toml_of(*text);
  if (const auto* texts = value.get<Texts>()) return toml_list(*texts);
  const auto* numbers = value.get<Numbers>();
  if (numbers == nullptr) throw Failure(failed("a parameter that holds content cannot be saved in a recipe"));
  if (numbers->columns == 1) return toml_list(numbers->values);
  std::string rows;
  for (std::size_t i = 0; i < numbers->rows(); ++i) rows.append(i == 0 ? "" : ", ").append(toml_list(numbers->row(i)));
  return "[" + rows + "]";
}

std::string toml_lines(const Parameters& parameters) {
  std::string text;
  for (const auto& [name, value] : parameters) {
    const bool bare = !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    text.append(bare ? name : toml_of(name)).append(" = ").append(toml_value(value)).push_back('\n');
  }
  return text;
}

/// For tubes of one style.
std::string step_for(std::span<const LaidTube> tubes) {
  Numbers links{{}, 4};
  Numbers airlocks{{}, 3};
  Numbers heights;
  for (const LaidTube& tube : tubes) {
    for (const TubeEnd& end : {tube.start, tube.goal}) {
      links.values.insert(links.values.end(), {1.0 * end.cell.column, 1.0 * end.cell.row});
      if (!end.facing) continue;
      airlocks.values.insert(airlocks.values.end(), {1.0 * end.cell.column, 1.0 * end.cell.row, *end.facing});
      heights.values.push_back(end.height);
    }
  }
  Parameters parameters = tubes.front().style.parameters();
  parameters.set("avoid_tubes", true).set("links", links);
  if (airlocks.rows() > 0) parameters.set("airlocks", airlocks).set("airlock_heights", heights);
  return "\n[[step]]\ngenerate = \"tube\"\n[step.parameters]\nterrain = { step = \"base\", layer = \"terrain\" }\n" +
         toml_lines(parameters);
}

}  // namespace

std::string tube_recipe(const Request& base, std::span<const LaidTube> tubes) {
  std::string text = "format = 1\n\n[[step]]\nname = \"base\"\nload = " + toml_of(file_name(base.source)) + "\n";
  if (!base.kind.empty()) text += "as = " + toml_of(base.kind) + "\n";
  if (!base.plugin.empty()) text += "plugin = " + toml_of(base.plugin) + "\n";
  if (!base.parameters.empty()) text += "[step.parameters]\n" + toml_lines(base.parameters);
  while (!tubes.empty()) {
    std::size_t alike = 1;
    while (alike < tubes.size() && tubes[alike].style.parameters() == tubes.front().style.parameters()) ++alike;
    text += step_for(tubes.first(alike));
    tubes = tubes.subspan(alike);
  }
  return text;
}

std::string RecipeFile::save(Host& host, std::span<const LaidTube> tubes) {
  const auto status = [&] { return native_file_system()->status(path_); };
  if (path_.empty() || status() != written_) {
    const std::string_view name = file_name(base_.source);
    const std::string stem = std::string(folder_of(base_.source)).append(name.substr(0, name.rfind('.'))) + ".tubes";
    path_ = stem + ".toml";
    for (int number = 2; status().type != FileType::missing; ++number) {
      path_ = stem + "-" + std::to_string(number) + ".toml";
    }
  }
  host.write(path_, *make_bytes(host, tube_recipe(base_, tubes))).value();
  written_ = status();
  return std::string(file_name(path_));
}

}  // namespace wayside::viewer
