// A map's text as tokens.
#pragma once

#include "source.hpp"

namespace bve5 {

struct Token {
  enum class Kind : std::uint8_t {
    number,
    string,
    name,
    variable,
    symbol,           ///< Any other character.
    unclosed_string,  ///< From a quote to the end of its line, or to a semicolon before that.
    end,
  };
  Kind kind = Kind::end;
  std::uint32_t line = 0;
  std::string_view text;  ///< Of a string, without its quotes.
  double number = 0;

  [[nodiscard]] bool is(char symbol) const { return kind == Kind::symbol && text.front() == symbol; }
};

/// The last is of kind `end`. The bare keys and arguments of a version 1 map become strings.
std::vector<Token> tokenize(const Source& source);

}  // namespace bve5
