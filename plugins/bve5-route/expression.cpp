#include "expression.hpp"

namespace bve5 {

namespace {

struct MathFunction {
  std::string_view name;
  std::size_t arguments;
  double (*run)(double, double);
};

constexpr std::array math_functions{
    MathFunction{"abs", 1, [](double x, double) { return std::abs(x); }},
    MathFunction{"atan2", 2, [](double y, double x) { return std::atan2(y, x); }},
    MathFunction{"ceil", 1, [](double x, double) { return std::ceil(x); }},
    MathFunction{"cos", 1, [](double x, double) { return std::cos(x); }},
    MathFunction{"exp", 1, [](double x, double) { return std::exp(x); }},
    MathFunction{"floor", 1, [](double x, double) { return std::floor(x); }},
    MathFunction{"log", 1, [](double x, double) { return std::log(x); }},
    MathFunction{"pow", 2, [](double x, double y) { return std::pow(x, y); }},
    MathFunction{"sin", 1, [](double x, double) { return std::sin(x); }},
    MathFunction{"sqrt", 1, [](double x, double) { return std::sqrt(x); }},
};

/// Counts a level of an expression for as long as it is being read.
class Level {
 public:
  explicit Level(std::uint64_t& depth) : depth_(++depth) {}
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

 private:
  std::uint64_t& depth_;
};

}  // namespace

bool Cursor::take_if(char symbol) {
  if (!next_->is(symbol)) return false;
  ++next_;
  return true;
}

void Cursor::expect(char symbol) {
  if (!take_if(symbol)) refuse(sdk::quote({&symbol, 1}));
}

void Cursor::refuse(std::string_view wanted) const {
  if (next_->kind == Token::Kind::unclosed_string) throw Mistake("a string lacks its closing quote");
  if (next_->kind == Token::Kind::end) throw Mistake("the file ends where " + std::string(wanted) + " should follow");
  std::string advice;
  if (next_->is('"')) advice = " (strings need 'single quotes')";
  if (next_->is(',') && peek(1).kind == Token::Kind::number) advice = " (decimals need a point, not a comma)";
  throw Mistake("expected " + std::string(wanted) + ", but found " + sdk::quote(next_->text) + advice);
}

double Cursor::as_number(const Datum& datum) {
  if (const auto number = number_of(datum)) return *number;
  throw Mistake("the string " + sdk::quote(text_of(datum)) + " is not a number");
}

Datum Cursor::joined(const Datum& left, const Datum& right) {
  std::string text = text_of(left) + text_of(right);
  if (text.size() > longest_text) throw Mistake("a string grows past " + std::to_string(longest_text) + " bytes");
  scope_.joined_bytes += text.size();
  return std::string_view(scope_.strings.emplace_back(std::move(text)));
}

Datum Cursor::expression() {
  Datum result = product();
  while (next_->is('+') || next_->is('-')) {
    const bool adds = take().is('+');
    const Datum right = product();
    if (adds && (std::holds_alternative<std::string_view>(result) || std::holds_alternative<std::string_view>(right))) {
      result = joined(result, right);
    } else {
      const double left = as_number(result);
      result = adds ? left + as_number(right) : left - as_number(right);
    }
  }
  return result;
}

Datum Cursor::product() {
  Datum result = factor();
  while (next_->is('*') || next_->is('/') || next_->is('%')) {
    const Token& sign = take();
    const double left = as_number(result);
    const double right = as_number(factor());
    if (sign.is('*')) {
      result = left * right;
    } else {
      result = sign.is('/') ? left / right : std::fmod(left, right);
    }
  }
  return result;
}

Datum Cursor::factor() {
  const Level level(depth_);
  if (depth_ > scope_.deepest) {
    throw Mistake(over_limit(Limit::formula_nesting, scope_.deepest, depth_, "levels of brackets").message);
  }
  if (take_if('+')) return as_number(factor());
  if (take_if('-')) return -as_number(factor());
  return primary();
}

Datum Cursor::primary() {
  if (next_->kind == Token::Kind::number) return take().number;
  if (next_->kind == Token::Kind::string) {
    if (next_->text.size() <= longest_text) return take().text;
    throw Mistake("a string has more than " + std::to_string(longest_text) + " bytes");
  }
  if (next_->kind == Token::Kind::variable) {
    const auto found = scope_.variables.find(folded(take().text));
    return found == scope_.variables.end() ? Datum(0.0) : found->second;
  }
  if (next_->kind == Token::Kind::name) {
    const std::string_view name = take().text;
    if (sdk::equals_ignoring_case(name, "null")) return {};
    if (sdk::equals_ignoring_case(name, "distance")) return scope_.distance;
    if (take_if('(')) return function(name);
    throw Mistake(sdk::quote(name) + " means nothing here (strings need 'single quotes', and variables a $)");
  }
  if (!take_if('(')) refuse("a value");
  const Datum inner = expression();
  expect(')');
  return inner;
}

double Cursor::function(std::string_view name) {
  std::vector<double> given;
  if (!take_if(')')) {
    do {
      given.push_back(numeric_expression());
    } while (take_if(','));
    expect(')');
  }
  if (sdk::equals_ignoring_case(name, "rand")) {
    if (given.size() > 1) throw Mistake("rand takes at most 1 argument");
    return scope_.dice.uniform() * (given.empty() ? 1 : given.front());
  }
  for (const MathFunction& each : math_functions) {
    if (!sdk::equals_ignoring_case(name, each.name)) continue;
    if (given.size() == each.arguments) return each.run(given.front(), given.back());
    throw Mistake(std::string(each.name) + (each.arguments == 1 ? " takes 1 argument" : " takes 2 arguments"));
  }
  throw Mistake("there is no function " + sdk::quote(name));
}

}  // namespace bve5
