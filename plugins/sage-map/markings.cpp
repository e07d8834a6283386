#include "markings.hpp"

namespace wayside::sage {

namespace {

constexpr std::size_t most_letters = 12;

// A to Z as strokes of a pen. Each point is two digits: x from 0 to 2, and y up from 0 to 4.
constexpr std::array<std::string_view, 26> alphabet{"0003142320 0222",
                                                    "0004142312211000 0212",
                                                    "211001031423",
                                                    "00041423211000",
                                                    "20000424 0212",
                                                    "000424 0212",
                                                    "2314030110212212",
                                                    "0004 2024 0222",
                                                    "0020 0424 1014",
                                                    "01102124",
                                                    "0004 240220",
                                                    "040020",
                                                    "0004122420",
                                                    "00042024",
                                                    "10010314232110",
                                                    "000414231202",
                                                    "10010314232110 1120",
                                                    "000414231202 1220",
                                                    "011021031423",
                                                    "0424 1014",
                                                    "04002024",
                                                    "041024",
                                                    "0400122024",
                                                    "0024 0420",
                                                    "041224 1210",
                                                    "04240020"};

void add_letter(Marking& marking, char letter, Vec2d corner, Vec2d unit) {
  const std::string_view strokes = alphabet[static_cast<std::size_t>(letter - 'A')];
  const auto point = [&](std::size_t at) {
    return corner + Vec2d{(strokes[at] - '0') * unit.x, (strokes[at + 1] - '0') * unit.y};
  };
  for (std::size_t at = 2; at < strokes.size(); at += 2) {
    if (strokes[at] == ' ') {
      ++at;
    } else {
      marking.lines.push_back({point(at - 2), point(at)});
    }
  }
}

void add_arrowhead(Marking& marking, double tip, double size) {
  for (const double side : {-size, size}) marking.lines.push_back({Vec2d{tip - 1.5 * size, side}, Vec2d{tip, 0}});
}

}  // namespace

std::string painted_words(std::string_view name) {
  const std::size_t start = end_of_word(name, "word");
  if (start == 0) return {};
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string words;
  for (std::size_t at = start; at < name.size() && words.size() < most_letters; ++at) {
    const char c = name[at];
    if (is_small(c)) {
      words += static_cast<char>(c - 'a' + 'A');
    } else if (c >= 'A' && c <= 'Z') {
      if (!words.empty() && is_small(name[at - 1])) words += ' ';
      words += c;
    }
  }
  return words.empty() ? "WORD" : words;
}

Marking marking_of(Look look, std::string_view words, double half_width, double span) {
  Marking marking;
  if (look == Look::street) {
    // On every fourth dash of the centre line.
    marking = {.line_width = 0.022, .period = span / 2};
    add_arrowhead(marking, span * 0.1, std::min(0.07, half_width / 2));
  }
  if (look != Look::paint) return marking;

  // The game's textures repeat every 4 road widths.
  marking = {.line_width = half_width / 8, .period = span / std::round(span / 4)};
  for (int i = 0; i < 4; ++i) add_arrowhead(marking, (i + 0.7) * marking.period / 4, std::min(half_width / 3, 0.3));
  if (words.empty()) return marking;
  const double pitch = std::min(marking.period / static_cast<double>(words.size() + 1), half_width / 2);
  marking.line_width = pitch / 6;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == ' ') continue;
    add_letter(marking, words[i], {(static_cast<double>(i) + 0.25) * pitch, 0.4 * half_width},
               {0.3 * pitch, 0.13 * half_width});
  }
  return marking;
}

}  // namespace wayside::sage
