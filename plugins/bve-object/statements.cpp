#include "statements.hpp"

#include <charconv>

#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/decimal_comma.hpp>

namespace bve_object {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct Spelling {
  std::string_view csv;
  std::string_view b3d;
  Command command;
  bool all = false;
};

// The commonest come first.
constexpr auto spellings = std::to_array<Spelling>({
    {"AddVertex", "Vertex", Command::vertex},
    {"SetTextureCoordinates", "Coordinates", Command::coordinates},
    {"AddFace", "Face", Command::face},
    {"CreateMeshBuilder", "MeshBuilder", Command::builder},
    {"GenerateNormals", "Texture", Command::no_effect},
    {"LoadTexture", "Load", Command::texture},
    {"AddFace2", "Face2", Command::two_sided_face},
    {"SetColor", "Color", Command::color},
    {"SetDecalTransparentColor", "Transparent", Command::color_key},
    {"Translate", "Translate", Command::translate},
    {"SetEmissiveColor", "EmissiveColor", Command::emissive_color},
    {"Rotate", "Rotate", Command::rotate},
    {"Cylinder", "Cylinder", Command::cylinder},
    {"Scale", "Scale", Command::scale},
    {"SetBlendMode", "BlendMode", Command::blend_mode},
    {"SetBlendingMode", "BlendingMode", Command::blend_mode},
    {"Cube", "Cube", Command::cube},
    {"Shear", "Shear", Command::shear},
    {"Mirror", "Mirror", Command::mirror},
    {"TranslateAll", "TranslateAll", Command::translate, true},
    {"ScaleAll", "ScaleAll", Command::scale, true},
    {"RotateAll", "RotateAll", Command::rotate, true},
    {"ShearAll", "ShearAll", Command::shear, true},
    {"MirrorAll", "MirrorAll", Command::mirror, true},
    {"SetColorAll", "ColorAll", Command::color, true},
    {"SetEmissiveColorAll", "EmissiveColorAll", Command::emissive_color, true},
    {"SetWrapMode", "WrapMode", Command::wrap_mode},
    {"EnableCrossFading", "CrossFading", Command::cross_fading},
    {"LoadLightMap", "LightMap", Command::light_map},
    {"SetText", "Text", Command::text},
    {"SetFont", "Font", Command::no_effect},
    {"SetTextColor", "TextColor", Command::no_effect},
    {"SetBackgroundColor", "BackgroundColor", Command::no_effect},
    {"SetTextPadding", "TextPadding", Command::no_effect},
    {"DisableShadowCasting", "DisableShadowCasting", Command::no_effect},
});

std::string_view name_in(const Spelling& spelling, Dialect dialect) {
  return dialect == Dialect::csv ? spelling.csv : spelling.b3d;
}

const Spelling* find_spelling(std::string_view word, Dialect dialect) {
  if (word.empty() || word.front() < 'A') return nullptr;  // Most words that are no command are blank or numbers.
  for (const Spelling& spelling : spellings) {
    const std::string_view name = name_in(spelling, dialect);
    if (name == word || sdk::equals_ignoring_case(name, word)) return &spelling;
  }
  return nullptr;
}

// Spreadsheets put quotes around fields.
std::string_view unquoted(std::string_view field) {
  if (field.starts_with('"')) field.remove_prefix(1);
  if (field.ends_with('"')) field.remove_suffix(1);
  return sdk::trim(field);
}

std::string_view unbracketed(std::string_view word) {
  word = unquoted(sdk::trim(word));
  while (word.starts_with('[')) word.remove_prefix(1);
  return sdk::trim(word.substr(0, word.find(']')));
}

/// In either spelling.
bool is_command(std::string_view word) {
  if (word.starts_with('[') && word.ends_with(']')) word = unbracketed(word);
  return find_spelling(word, Dialect::csv) != nullptr || find_spelling(word, Dialect::b3d) != nullptr;
}

/// A comma between quotes is part of its field.
std::string_view take_argument(std::string_view& rest) {
  const std::string_view all = rest;
  const std::string_view field = sdk::take_field(rest, ',');
  if (!field.starts_with('"') || field.find('"', 1) != nowhere) return unquoted(field);
  const std::size_t open = all.find('"');
  const std::size_t close = all.find('"', open + 1);
  if (close == nowhere) return unquoted(field);
  rest = all.substr(close + 1);
  sdk::take_field(rest, ',');
  return sdk::trim(all.substr(open + 1, close - open - 1));
}

/// `rest` without its leading spaces.
std::string_view unindented(std::string_view rest) {
  while (rest.starts_with(' ')) rest.remove_prefix(1);
  return rest;
}

/// Whether an argument ends where `rest` starts. If so, its comma is taken.
bool take_end(std::string_view& rest) {
  if (!rest.starts_with(',')) return rest.empty();
  rest.remove_prefix(1);
  return true;
}

bool has_fields(std::string_view arguments) {
  if (!arguments.empty() && arguments.back() >= '0' && arguments.back() <= '9') return true;
  while (!arguments.empty()) {
    if (!unquoted(sdk::take_field(arguments, ',')).empty()) return true;
  }
  return false;
}

bool names_image(std::string_view text) {
  constexpr std::array extensions{".bmp", ".png", ".gif", ".jpg", ".jpeg", ".tga", ".dds", ".tif", ".ace"};
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](const char* extension) { return sdk::contains_ignoring_case(text, extension); });
}

/// Whether a `//` between these two lies inside an image's path.
bool splits_image_path(std::string_view before, std::string_view after) {
  constexpr std::size_t reach = 260;
  before.remove_prefix(before.size() - std::min(before.size(), reach));
  after = after.substr(0, reach);
  return !sdk::trim(before).empty() && !names_image(before.substr(before.rfind(',') + 1)) &&
         names_image(after.substr(0, after.find_first_of(",;")));
}

}  // namespace

bool Statement::has_more() const { return has_fields(rest_); }

std::string_view Statement::text() { return take_argument(rest_); }

double Statement::number(double otherwise) {
  constexpr double largest = 1e30;  // Vertices end as floats.
  if (rest_.empty()) return otherwise;
  std::string_view rest = unindented(rest_);
  if (const auto plain = sdk::take_number(rest); plain && std::abs(*plain) <= largest && take_end(rest)) {
    rest_ = rest;
    return *plain;
  }
  const std::string_view field = text();
  if (field.empty()) return otherwise;
  const auto value = sdk::has_decimal_comma(field) ? std::nullopt : sdk::bve::loose_number(field);
  if (value && std::abs(*value) <= largest) return *value;
  error(sdk::quote(field) + (value ? " is too large" : " is not a number") + "; the default is used" +
        sdk::decimal_comma_advice(field));
  return otherwise;
}

Integer Statement::integer() {
  std::string_view rest = unindented(rest_);
  std::int32_t plain = 0;
  const auto [end, fault] = std::from_chars(rest.data(), rest.data() + rest.size(), plain);
  const std::string_view digits = rest.substr(0, static_cast<std::size_t>(end - rest.data()));
  rest.remove_prefix(digits.size());
  if (fault == std::errc() && take_end(rest)) {
    rest_ = rest;
    return {digits, plain};
  }
  const std::string_view field = text();
  return {field, sdk::has_decimal_comma(field) ? std::nullopt : sdk::bve::loose_integer(field)};
}

std::uint8_t Statement::color_part(std::uint8_t otherwise) {
  const auto [field, part] = integer();
  if (field.empty()) return otherwise;
  if (!part) {
    error(sdk::quote(field) + " is not a number from 0 to 255; " + std::to_string(otherwise) + " is used");
    return otherwise;
  }
  const std::int32_t clamped = std::clamp(*part, 0, 255);
  if (clamped != *part) error(std::to_string(*part) + " is outside 0 to 255; " + std::to_string(clamped) + " is used");
  return static_cast<std::uint8_t>(clamped);
}

std::optional<std::size_t> Statement::choice(std::initializer_list<std::string_view> choices) {
  const std::string_view field = text();
  if (field.empty()) return std::nullopt;
  std::string listed;
  for (const std::string_view& choice : choices) {
    const auto words = sdk::split(choice, '|');
    for (const std::string_view word : words) {
      if (sdk::equals_ignoring_case(field, word)) return static_cast<std::size_t>(&choice - choices.begin());
    }
    listed.append(listed.empty() ? "" : ", ").append(words.front());
  }
  error(sdk::quote(field) + " is none of " + listed + "; the default is used");
  return std::nullopt;
}

StatementReader::StatementReader(std::string_view text, Syntax syntax, Problems& problems)
    : syntax_(syntax), problems_(problems), lines_(text) {}

Statement* StatementReader::next() {
  while (lines_ != sdk::Lines::end()) {
    const std::uint32_t line = (*lines_).number;
    std::string_view code = sdk::trim(without_comments(*lines_));
    ++lines_;
    if (code.empty()) continue;
    if (syntax_.compatibility && syntax_.dialect == Dialect::csv) code = without_second_column(code, line);
    if (Statement* statement = parse(code, line)) return statement;
  }
  if (open_comment_ != 0) {
    problems_.warn(std::exchange(open_comment_, 0), "this /* is never closed, so the rest of the file is a comment");
  }
  while (second_column_read_ < second_column_.size()) {
    const auto& [code, line] = second_column_[second_column_read_++];
    if (Statement* statement = parse(code, line)) return statement;
  }
  return nullptr;
}

std::string_view StatementReader::without_comments(const sdk::Line& line) {
  const std::string_view code = line.text.substr(0, line.text.find(';'));
  if (open_comment_ != 0 || code.find('/') != nowhere) return without_slashed_comments(line);
  if (code.size() < line.text.size() && find_spelling(unquoted(code), syntax_.dialect) != nullptr) {
    std::string_view comment = line.text.substr(code.size() + 1);
    const std::string_view first = unquoted(sdk::take_field(comment, ';'));
    if (sdk::parse_number(first.substr(0, first.find(',')))) {
      problems_.warn(line.number, std::string(unquoted(code)) +
                                      ": a semicolon starts a comment; separate arguments with commas" +
                                      sdk::decimal_comma_advice(line.text));
    }
  }
  return code;
}

std::string_view StatementReader::without_slashed_comments(const sdk::Line& line) {
  spliced_.clear();
  for (std::string_view rest = line.text; !rest.empty();) {
    if (open_comment_ != 0) {
      const std::size_t close = rest.find("*/");
      if (close == nowhere) break;
      open_comment_ = 0;
      rest.remove_prefix(close + 2);
    } else if (rest.starts_with("/*")) {
      open_comment_ = line.number;
      rest.remove_prefix(2);
    } else if (rest.front() == ';' || (rest.starts_with("//") && !splits_image_path(spliced_, rest))) {
      break;
    } else {
      spliced_ += rest.front();
      rest.remove_prefix(1);
    }
  }
  return spliced_;
}

/// A second column of commands runs after the whole of the first.
std::string_view StatementReader::without_second_column(std::string_view code, std::uint32_t line) {
  std::string_view rest = code.substr(std::min(code.find(','), code.size()));
  if (std::none_of(rest.begin(), rest.end(), [](char c) { return c >= 'A'; })) return code;  // It has only numbers.
  rest.remove_prefix(1);
  while (!rest.empty()) {
    const std::string_view column = rest;
    const std::string_view word = unquoted(sdk::take_field(rest, ','));
    if (!is_command(word)) continue;
    second_column_.emplace_back(column, line);
    return code.substr(0, code.size() - column.size());
  }
  return code;
}

void StatementReader::report_unknown(std::string_view word, std::uint32_t line) {
  const std::string_view start = unquoted(word.substr(0, word.find_first_of(" \t|")));
  if (syntax_.dialect == Dialect::csv && find_spelling(start, Dialect::csv) != nullptr) {
    problems_.error(line, "in a CSV file a comma must follow " + std::string(start) +
                              ", not a tab, a space or a bar; line skipped");
  } else {
    problems_.error(line, sdk::quote(word) + " is not a command; line skipped");
  }
}

Statement* StatementReader::parse(std::string_view code, std::uint32_t line) {
  const Dialect dialect = syntax_.dialect;
  const auto ends_word = [](char c) { return c == ',' || c == ' ' || c == '\t'; };
  const std::size_t size =
      dialect == Dialect::csv
          ? std::min(code.find(','), code.size())
          : static_cast<std::size_t>(std::find_if(code.begin(), code.end(), ends_word) - code.begin());
  std::string_view word = code.substr(0, size);
  std::string_view arguments = code.substr(std::min(size + 1, code.size()));

  const Spelling* spelling = find_spelling(word, dialect);
  if (spelling == nullptr) spelling = find_spelling(word = unbracketed(word), dialect);
  if (spelling == nullptr) {
    spelling = find_spelling(word, dialect == Dialect::csv ? Dialect::b3d : Dialect::csv);
    if (spelling == nullptr) {
      if (!word.empty()) report_unknown(word, line);
      if (word.empty() && has_fields(arguments)) problems_.error(line, "arguments with no command; line skipped");
      return nullptr;
    }
    problems_.warn(line, std::string(word) + " is spelt " + std::string(name_in(*spelling, dialect)) +
                             (dialect == Dialect::csv ? " in a CSV file" : " in a B3D file"));
  }
  if (dialect == Dialect::b3d && size < code.size() && code[size] == ',' && has_fields(arguments)) {
    arguments = syntax_.compatibility ? code.substr(size) : std::string_view();
    if (!syntax_.compatibility) {
      problems_.error(
          line, "in a B3D file a space must follow " + std::string(word) + ", not a comma; it runs with no arguments");
    }
  }
  return &current_.emplace(spelling->command, spelling->all, word, arguments, line, problems_);
}

}  // namespace bve_object
