// CSV routes: expressions between commas.
#include "syntax.hpp"

namespace bve_route {

namespace {

/// Takes from `rest` all up to the first comma that is outside parentheses.
std::string_view take_expression(std::string_view& rest) {
  std::size_t end = 0;
  for (std::size_t depth = 0; end < rest.size() && (rest[end] != ',' || depth > 0); ++end) {
    if (rest[end] == '(') ++depth;
    if (rest[end] == ')' && depth > 0) --depth;
  }
  const std::string_view expression = rest.substr(0, end);
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return sdk::trim(expression);
}

/// Whether an expression is several declarations, of which the first lacks its closing parenthesis.
bool joins_declarations(std::string_view text) {
  const std::size_t comma = text.find(',');
  return comma != std::string_view::npos &&
         std::count(text.begin(), text.end(), '(') > std::count(text.begin(), text.end(), ')') &&
         sdk::contains_ignoring_case(text.substr(0, comma), ".load") &&
         sdk::contains_ignoring_case(text.substr(comma), ".load");
}

/// Takes from `rest` a cell that a spreadsheet put between quotes, if it starts with one, and gives what was typed.
std::optional<std::string> take_quoted_cell(std::string_view& rest) {
  std::string_view text = rest;
  while (const std::size_t size = sdk::leading_blank(text)) text.remove_prefix(size);
  if (!text.starts_with('"')) return std::nullopt;
  std::string cell;
  do {
    const std::size_t close = text.find('"', 1);
    if (close == std::string_view::npos) return std::nullopt;
    cell.append(text.substr(1, close));  // Of a doubled quote, one stays.
    text.remove_prefix(close + 1);
  } while (text.starts_with('"'));
  cell.pop_back();
  while (const std::size_t size = sdk::leading_blank(text)) text.remove_prefix(size);
  if (!text.empty() && text.front() != ',') return std::nullopt;
  rest = text.substr(std::min<std::size_t>(text.size(), 1));
  return cell;
}

/// Appends the expression that `rest` starts with.
void take_declarations(std::string_view& rest, std::vector<std::string_view>& expressions) {
  std::string_view text = take_expression(rest);
  if (text.empty()) return;
  if (!joins_declarations(text)) return expressions.push_back(text);
  while (!text.empty()) expressions.push_back(sdk::take_field(text, ','));
}

class CsvSyntax final : public Syntax {
 public:
  explicit CsvSyntax(std::deque<std::string>& texts) : texts_(texts) {}

  void split(std::string_view line, std::vector<std::string_view>& expressions) override {
    while (!line.empty()) {
      auto cell = take_quoted_cell(line);
      if (!cell) {
        take_declarations(line, expressions);
        continue;
      }
      for (std::string_view typed = texts_.emplace_back(*std::move(cell)); !typed.empty();) {
        take_declarations(typed, expressions);
      }
    }
  }

 private:
  std::deque<std::string>& texts_;
};

}  // namespace

std::unique_ptr<Syntax> csv_syntax(std::deque<std::string>& texts) { return std::make_unique<CsvSyntax>(texts); }

}  // namespace bve_route
