#include "postfix.hpp"

#include <wayside/sdk/text.hpp>

namespace bve_animated {
namespace {

namespace sdk = wayside::sdk;

// clang-format off
/// Each word that takes operands, and the call that it stands for, with a `#` for each of those.
constexpr auto postfix_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"+", "Plus[#,#]"}, {"-", "Subtract[#,#]"}, {"*", "Times[#,#]"}, {"/", "Divide[#,#]"}, {"++", "Plus[#,1]"},
    {"--", "Subtract[#,1]"}, {"fma", "Plus[Times[#,#],#]"}, {"minus", "Minus[#]"}, {"reciprocal", "Reciprocal[#]"},
    {"power", "Power[#,#]"}, {"quotient", "Quotient[#,#]"}, {"mod", "Mod[#,#]"}, {"min", "Min[#,#]"},
    {"max", "Max[#,#]"}, {"random", "Random[#,#]"}, {"randomint", "RandomInt[#,#]"}, {"floor", "Floor[#]"},
    {"ceiling", "Ceiling[#]"}, {"round", "Round[#]"}, {"abs", "Abs[#]"}, {"sign", "Sign[#]"}, {"exp", "Exp[#]"},
    {"log", "Log[#]"}, {"sqrt", "Sqrt[#]"}, {"sin", "Sin[#]"}, {"cos", "Cos[#]"}, {"tan", "Tan[#]"},
    {"arctan", "ArcTan[#]"}, {"==", "Equal[#,#]"}, {"!=", "Unequal[#,#]"}, {"<", "Less[#,#]"}, {">", "Greater[#,#]"},
    {"<=", "LessEqual[#,#]"}, {">=", "GreaterEqual[#,#]"}, {"?", "If[#,#,#]"}, {"!", "Not[#]"}, {"&", "And[#,#]"},
    {"|", "Or[#,#]"}, {"^", "Xor[#,#]"}, {"!&", "Not[And[#,#]]"}, {"!|", "Not[Or[#,#]]"},
    {"pluginstate", "pluginState[#]"}, {"ats", "pluginState[#]"}, {"raindrop", "rainDrop[#]"},
    {"snowflake", "snowFlake[#]"}});
// clang-format on

/// The pattern of a word in lower case. A number or a variable is its own.
std::string pattern_of(const std::string& word) {
  for (const auto& [known, pattern] : postfix_words) {
    if (word == known) return std::string(pattern);
  }
  constexpr std::string_view indexed = "index";
  return word.ends_with(indexed) ? word.substr(0, word.size() - indexed.size()) + "[#]" : word;
}

/// Takes the last `count` operands from the stack, and gives the pattern filled with them.
std::string filled(std::string_view pattern, std::size_t count, std::vector<std::string>& stack) {
  std::string call;
  std::size_t next = stack.size() - count;
  for (const char c : pattern) call += c == '#' ? stack[next++] : std::string(1, c);
  stack.resize(stack.size() - count);
  return call;
}

}  // namespace

wayside::Result<std::string> postfix_as_calls(std::string_view postfix) {
  // Each word copies its operands, and `~` repeats one, so both the work and the result need a bound.
  constexpr std::size_t most_words = 1000;
  std::size_t may_repeat = 16 * postfix.size();

  std::vector<std::string> stack;
  for (std::size_t words = 1; !(postfix = sdk::trim(postfix)).empty(); ++words) {
    if (words > most_words) return wayside::failed("it has more than " + std::to_string(most_words) + " words");
    const std::string word = sdk::to_lower(sdk::take_field(postfix, ' '));
    if (word.find('#') != std::string::npos) return wayside::failed(sdk::quote(word) + " is not a number or a name");
    const std::string pattern = word == "~" ? "#" : word == "<>" ? "##" : pattern_of(word);
    const auto count = static_cast<std::size_t>(std::count(pattern.begin(), pattern.end(), '#'));
    if (stack.size() < count) return wayside::failed(sdk::quote(word) + " has too few values before it");
    if (word == "<>") {
      std::swap(stack[stack.size() - 2], stack.back());
    } else if (word != "~") {
      stack.push_back(filled(pattern, count, stack));
    } else if (stack.back().size() <= may_repeat) {
      may_repeat -= stack.back().size();
      stack.push_back(stack.back());
    } else {
      return wayside::failed("'~' repeats too much of it");
    }
  }
  if (stack.size() != 1) return wayside::failed("it leaves " + std::to_string(stack.size()) + " values, not 1");
  return stack.front();
}

}  // namespace bve_animated
