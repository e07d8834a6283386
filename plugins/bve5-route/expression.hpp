// Reading a map's tokens, and evaluating the expressions among them.
#pragma once

#include <deque>
#include <map>
#include <stdexcept>

#include "scenario.hpp"
#include "tokens.hpp"
#include "value.hpp"

namespace bve5 {

/// What is wrong with the statement that is being read.
struct Mistake : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What the expressions of a map and of all its includes share.
struct Scope {
  Dice& dice;
  std::deque<std::string>& strings;  ///< Keeps those that `+` has joined.
  std::uint64_t deepest = 0;         ///< Levels of brackets.
  std::uint64_t joined_bytes = 0;
  double distance = 0;
  std::map<std::string, Datum> variables;  ///< By their folded names.
};

/// A place in the tokens of one file. Its functions throw Mistake.
class Cursor {
 public:
  Cursor(std::span<const Token> tokens, Scope& scope) : next_(tokens.data()), scope_(scope) {}

  /// `ahead` must not reach past the token of kind `end`.
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const { return next_[ahead]; }
  /// The token that was taken last.
  [[nodiscard]] const Token& last() const { return next_[-1]; }
  const Token& take() { return next_->kind == Token::Kind::end ? *next_ : *next_++; }
  bool take_if(char symbol);
  void expect(char symbol);
  /// Says that the next token stands where `wanted` should.
  [[noreturn]] void refuse(std::string_view wanted) const;

  Datum expression();
  double numeric_expression() { return as_number(expression()); }

 private:
  static double as_number(const Datum& datum);
  Datum product();
  Datum factor();
  Datum primary();
  double function(std::string_view name);
  Datum joined(const Datum& left, const Datum& right);

  const Token* next_;
  Scope& scope_;
  std::uint64_t depth_ = 0;
};

}  // namespace bve5
