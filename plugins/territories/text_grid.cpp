// Territories from rows of characters.
#include <cstdlib>
#include <map>

#include <utf8proc.h>

#include <wayside/sdk/text.hpp>

#include "stages.hpp"

namespace wayside::territories {

namespace {

const utf8proc_uint8_t* units_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// An accent or another mark, or the vowel or last consonant of a Korean syllable.
bool joins_the_one_before(utf8proc_int32_t point) {
  if (point < 0x300) return false;
  const unsigned kind = utf8proc_get_property(point)->boundclass;
  return kind == UTF8PROC_BOUNDCLASS_EXTEND || kind == UTF8PROC_BOUNDCLASS_SPACINGMARK ||
         kind == UTF8PROC_BOUNDCLASS_V || kind == UTF8PROC_BOUNDCLASS_T;
}

/// Takes one character with its marks from `rest`, which is UTF-8 and not empty.
std::string_view take_character(std::string_view& rest) {
  constexpr std::size_t longest = 64;  // Composing takes time by the square of the number of marks.
  std::size_t size = 0;
  while (size < std::min(rest.size(), longest)) {
    const std::string_view next = rest.substr(size);
    utf8proc_int32_t point = 0;
    const auto length = utf8proc_iterate(units_of(next), std::ssize(next), &point);
    if (size > 0 && !joins_the_one_before(point)) break;
    size += length > 0 ? static_cast<std::size_t>(length) : 1;
  }
  const std::string_view character = rest.substr(0, size);
  rest.remove_prefix(size);
  return character;
}

/// In Unicode's normal form C.
std::string composed(std::string_view character) {
  utf8proc_uint8_t* units = nullptr;
  const auto size = utf8proc_map(units_of(character), std::ssize(character), &units,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(units, std::free);
  if (size < 0) throw Failure(failed(utf8proc_errmsg(size)));
  return {units, units + size};
}

/// Calls `visit(row, line)` for each line that is not blank.
template <class Visit>
void for_each_row(v1::IHost& host, std::string_view text, Visit visit) {
  for (const sdk::Line& line : sdk::Lines(text)) {
    const std::string_view row = sdk::trim(line.text);
    if (row.empty()) continue;
    host.check_cancelled().value();
    visit(row, line.number);
  }
}

/// How a spreadsheet or a typist has set the cells apart. Since any character may be a territory, one is taken for a
/// separator only if the whole text uses it as nothing else.
class Separator {
 public:
  Separator(v1::IHost& host, std::string_view text) {
    for (const char candidate : std::string_view(",;\t ")) {
      if (text.find(candidate) == std::string_view::npos) continue;
      bool ends_all = true;   // It ends every row, and is nowhere else.
      bool parts_all = true;  // It stands between every two cells, and perhaps at the end of a row.
      bool parts_any = false;
      for_each_row(host, text, [&](std::string_view row, std::uint32_t /*line*/) {
        const std::size_t size = row.size();
        row = row.substr(0, row.find_last_not_of(candidate) + 1);
        ends_all = ends_all && row.size() < size && row.find(candidate) == std::string_view::npos;
        while (parts_all && !row.empty()) {
          parts_all = take_character(row).front() != candidate && (row.empty() || row.front() == candidate);
          parts_any = parts_any || !row.empty();
          row.remove_prefix(row.empty() ? 0 : 1);
        }
      });
      if (ends_all || (parts_all && parts_any)) {
        character_ = candidate;
        return;
      }
    }
  }

  /// Calls `visit(character)` for each cell of a row, and gives their number.
  template <class Visit>
  std::size_t for_each_cell(std::string_view row, Visit visit) const {
    std::size_t cells = 0;
    while (!row.empty()) {
      const std::string_view character = take_character(row);
      if (character.front() == character_) continue;
      visit(character);
      ++cells;
    }
    return cells;
  }

 private:
  std::optional<char> character_;
};

void warn_if_punctuation(v1::IHost& host, std::string_view character, std::uint32_t line) {
  if (std::string_view(",;\"\t ").find(character) == std::string_view::npos) return;
  host.warn("the character " + sdk::quote(character) +
                " is read as a territory; if it only separates, quotes or pads " +
                "cells, remove it, and write '.' for water",
            Location::at_line(line));
}

}  // namespace

TerritoryMapData read_text_grid(v1::IHost& host, std::string_view text) {
  const Separator separator(host, text);
  std::size_t width = 0;
  std::size_t height = 0;
  std::map<std::string, std::uint32_t> numbers;
  std::map<std::string_view, const std::uint32_t*> spellings;  // Each points into `numbers`.
  // Most cells are like the one before, and need no look-up.
  std::string_view last;
  for_each_row(host, text, [&](std::string_view row, std::uint32_t line) {
    const std::size_t cells = separator.for_each_cell(row, [&](std::string_view character) {
      if (std::exchange(last, character) == character || spellings.contains(character)) return;
      spellings[character] = &numbers[composed(character)];
      warn_if_punctuation(host, character, line);
    });
    if (cells == 0) return;
    if (++height == 1) width = cells;
    if (cells != width) {
      throw Failure(failed("this row has " + std::to_string(cells) + " cells, but the first has " +
                               std::to_string(width) + "; fill each row to the same length, with '.' for water",
                           Location::at_line(line)));
    }
    host.check_limit(Limit::samples, width * height, "cells", Location::at_line(line)).value();
  });
  if (height == 0) throw Failure(failed("there are no rows; write '.' for water, and a letter for each territory"));

  TerritoryMapData map{{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}, {}, {}};
  for (auto& [character, number] : numbers) {
    number = character == "." ? water : static_cast<std::uint32_t>(map.territories.size());
    if (number != water) map.territories.push_back({character});
  }
  map.cells.reserve(map.grid.size());
  last = {};
  for_each_row(host, text, [&](std::string_view row, std::uint32_t /*line*/) {
    separator.for_each_cell(row, [&](std::string_view character) {
      map.cells.push_back(std::exchange(last, character) == character ? map.cells.back() : *spellings.at(character));
    });
  });
  return map;
}

}  // namespace wayside::territories
