#include <numbers>

#include <wayside/sdk/bve_formula.hpp>
#include <wayside/sdk/text.hpp>

#include "variables.hpp"

namespace wayside::sdk::bve {
namespace {

struct Infix {
  std::string_view symbol;
  Op op;
  int binding;
};

constexpr int not_binding = 4;
constexpr int minus_binding = 9;

// A symbol comes before any that it starts with.
constexpr auto infixes = std::to_array<Infix>({{"|", Op::logical_or, 1},
                                               {"^", Op::logical_xor, 2},
                                               {"&", Op::logical_and, 3},
                                               {"==", Op::equal, 5},
                                               {"!=", Op::unequal, 5},
                                               {"<=", Op::less_equal, 5},
                                               {">=", Op::greater_equal, 5},
                                               {"<", Op::less, 5},
                                               {">", Op::greater, 5},
                                               {"+", Op::add, 6},
                                               {"-", Op::subtract, 6},
                                               {"*", Op::multiply, 7},
                                               {"/", Op::divide, 8}});

enum class Form {
  plain,
  from_left,   ///< Any number of arguments: (a + b) + c.
  from_right,  ///< Any number of arguments: a ^ (b ^ c).
  floored,
  reciprocal,
};

struct Builtin {
  std::string_view name;
  Op op;
  Form form = Form::plain;
  std::optional<double> of_nothing{};  ///< Its value with no arguments, if it may have none.
};

// clang-format off
constexpr auto builtins = std::to_array<Builtin>({
    {"Plus", Op::add, Form::from_left, 0}, {"Subtract", Op::subtract}, {"Minus", Op::negate},
    {"Times", Op::multiply, Form::from_left, 1}, {"Divide", Op::divide}, {"Reciprocal", Op::divide, Form::reciprocal},
    {"Power", Op::power, Form::from_right, 1}, {"Quotient", Op::divide, Form::floored}, {"Mod", Op::modulo},
    {"Min", Op::min, Form::from_left}, {"Max", Op::max, Form::from_left}, {"Abs", Op::absolute}, {"Sign", Op::sign},
    {"Floor", Op::floor}, {"Ceiling", Op::ceiling}, {"Round", Op::round}, {"Exp", Op::exp}, {"Log", Op::log},
    {"Sqrt", Op::sqrt}, {"Sin", Op::sin}, {"Cos", Op::cos}, {"Tan", Op::tan}, {"ArcTan", Op::arc_tan},
    {"Random", Op::random}, {"RandomInt", Op::random, Form::floored}, {"If", Op::select},
    {"Equal", Op::equal}, {"Unequal", Op::unequal}, {"Less", Op::less}, {"Greater", Op::greater},
    {"LessEqual", Op::less_equal}, {"GreaterEqual", Op::greater_equal}, {"Not", Op::logical_not},
    {"And", Op::logical_and, Form::from_left, 1}, {"Or", Op::logical_or, Form::from_left, 0},
    {"Xor", Op::logical_xor, Form::from_left, 0}});
// clang-format on

bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Step {
  Op op;
  double constant = 0;
  std::string variable;
};

/// Precedence climbing. A fault throws Failure.
class Parser {
 public:
  Parser(std::string_view formula, std::uint64_t most_nesting, std::minstd_rand& chance)
      : rest_(formula), most_nesting_(most_nesting), chance_(chance) {}

  std::vector<Step> parse(std::vector<std::string>& unknown_variables) {
    expression(0);
    if (!rest_.empty()) fail(rest_.starts_with('=') ? "a comparison is written ==" : "an operator is expected");
    unknown_variables = std::move(unknown_);
    return std::move(steps_);
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw Failure(failed(problem + (rest_.empty() ? " at the end" : " at " + quote(rest_))));
  }

  bool take(std::string_view symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void emit(Op op, double constant = 0, std::string_view variable = {}) {
    depth_ = depth_ - operand_count(op) + 1;
    if (depth_ > Animation::stack_size) fail("too many values are waiting to be used");
    steps_.push_back({op, constant, std::string(variable)});
  }

  /// Takes operators that bind at least as tightly as `binding`.
  void expression(int binding) {
    operand();
    while (true) {
      const auto* const infix = std::find_if(infixes.begin(), infixes.end(), [&](const Infix& each) {
        return each.binding >= binding && take(each.symbol);
      });
      if (infix == infixes.end()) break;
      // Division alone groups from the right.
      infix->op == Op::divide ? nested(infix->binding) : expression(infix->binding + 1);
      emit(infix->op);
    }
    rest_ = trim(rest_);
  }

  void nested(int binding) {
    if (++nesting_ > most_nesting_) {
      fail("it nests more than " + std::to_string(most_nesting_) + " deep (limits.formula_nesting)");
    }
    expression(binding);
    --nesting_;
  }

  void operand() {
    if (take("(")) {
      nested(0);
      if (!take(")")) fail("a ) is expected");
    } else if (take("!")) {
      nested(not_binding);
      emit(Op::logical_not);
    } else if (take("-")) {
      nested(minus_binding);
      if (steps_.back().op != Op::constant) return emit(Op::negate);
      steps_.back().constant = -steps_.back().constant;
    } else if (!rest_.empty() && is_letter(rest_.front())) {
      name();
    } else if (const auto number = take_number(rest_)) {
      emit(Op::constant, rest_.starts_with(':') ? time_of_day(*number) : *number);
    } else {
      fail("a number, a name or a bracket is expected");
    }
  }

  /// The seconds since midnight, once the hours of `h:m`, `h:mm`, `h:mms` or `h:mmss` are taken.
  double time_of_day(double hours) {
    const std::string_view digits = rest_.substr(1, rest_.find_first_not_of("0123456789", 1) - 1);
    if (digits.empty() || digits.size() > 4 || hours > 1e6) fail("a time is written h:mm or h:mmss");
    rest_.remove_prefix(1 + digits.size());
    const std::string_view minutes = digits.substr(0, 2);
    return 3600 * hours + 60 * parse_number(minutes).value_or(0) +
           parse_number(digits.substr(minutes.size())).value_or(0);
  }

  void name() {
    const std::string_view word(rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(),
                                                                [](char c) { return is_letter(c) || is_digit(c); }));
    rest_.remove_prefix(word.size());
    const auto* const builtin = std::find_if(
        builtins.begin(), builtins.end(), [&](const Builtin& each) { return equals_ignoring_case(each.name, word); });
    if (builtin != builtins.end()) {
      call(*builtin);
    } else if (!own_value(to_lower(word))) {
      variable(word);
    }
  }

  void call(const Builtin& builtin) {
    const std::string name(builtin.name);
    if (!take("[")) fail(name + " takes its arguments in square brackets");
    if (builtin.of_nothing && take("]")) return emit(Op::constant, *builtin.of_nothing);
    if (builtin.form == Form::reciprocal) emit(Op::constant, 1);
    std::size_t count = 0;
    do {
      nested(0);
      if (++count > 1 && builtin.form == Form::from_left) emit(builtin.op);
    } while (take(","));
    if (!rest_.starts_with(']')) fail("a comma or ] is expected");

    if (builtin.form == Form::from_right) {
      while (--count > 0) emit(builtin.op);
    } else if (builtin.op == Op::random && count == 3) {
      draw_once(builtin);
    } else if (builtin.form != Form::from_left) {
      const std::size_t wanted = builtin.form == Form::reciprocal ? 1 : operand_count(builtin.op);
      if (count != wanted) {
        fail(name + " takes " + std::to_string(wanted) + (wanted == 1 ? " argument" : " arguments") + ", not " +
             std::to_string(count) + ",");
      }
      emit(builtin.op);
      if (builtin.form == Form::floored) emit(Op::floor);
    }
    take("]");
  }

  /// Puts one drawn number in place of the arguments of `Random[a, b, 1]`.
  void draw_once(const Builtin& builtin) {
    const auto arguments = std::span(steps_).last(3);
    const auto is_number = [](const Step& step) { return step.op == Op::constant; };
    if (!std::all_of(arguments.begin(), arguments.end(), is_number) || arguments[2].constant != 1) {
      fail(std::string(builtin.name) + " takes a third argument only if that is 1 and the others are plain numbers,");
    }
    const double fraction = static_cast<double>(chance_()) / std::minstd_rand::modulus;
    const double drawn = arguments[0].constant + (arguments[1].constant - arguments[0].constant) * fraction;
    if (!std::isfinite(drawn)) fail("the range of " + std::string(builtin.name) + " is too wide");
    steps_.resize(steps_.size() - 3);
    depth_ -= 3;
    emit(Op::constant, builtin.form == Form::floored ? std::floor(drawn) : drawn);
  }

  /// The names that need nothing new from the simulator.
  bool own_value(std::string_view word) {
    if (word == "value" || word == "delta" || word == "currentstate") {
      emit(word == "value" ? Op::previous : word == "delta" ? Op::delta : Op::state);
    } else if (word == "pi") {
      emit(Op::constant, std::numbers::pi);
    } else if (word == "hour" || word == "minute" || word == "second") {
      emit(Op::variable, 0, "time");
      emit(Op::constant, word == "hour" ? 3600 : word == "minute" ? 60 : 1);
      emit(Op::divide);
      emit(Op::floor);
      emit(Op::constant, word == "hour" ? 24 : 60);
      emit(Op::modulo);
    } else {
      return false;
    }
    return true;
  }

  void variable(std::string_view word) {
    const std::string lower = to_lower(word);
    std::string_view name = known_variable(lower);
    if (name.empty()) {
      unknown_.emplace_back(word);
      name = lower;
    }
    const bool indexed = take("[");
    if (indexed) {
      nested(0);
      if (!take("]")) fail(quote(word) + " is not a function, so a ] is expected");
    }
    emit(indexed ? Op::element : Op::variable, 0, name);
  }

  std::string_view rest_;
  std::uint64_t most_nesting_;
  std::minstd_rand& chance_;
  std::uint64_t nesting_ = 0;
  std::size_t depth_ = 0;
  std::vector<Step> steps_;
  std::vector<std::string> unknown_;
};

}  // namespace

Result<Compiled> compile_formula(std::string_view formula, AnimationBuilder& animation, std::uint64_t most_nesting,
                                 std::minstd_rand& chance) {
  Compiled compiled;
  std::vector<Step> steps;
  try {
    // However high the limit is set, the parser's own stack must hold.
    const std::uint64_t nesting = std::min<std::uint64_t>(most_nesting, Animation::stack_size);
    steps = Parser(formula, nesting, chance).parse(compiled.unknown_variables);
  } catch (const Failure& failure) {
    return failure.error();
  }
  for (const Step& step : steps) {
    if (step.op == Op::constant) {
      animation.constant(step.constant);
    } else if (step.op == Op::variable) {
      animation.variable(step.variable);
    } else if (step.op == Op::element) {
      animation.element(step.variable);
    } else {
      animation.apply(step.op);
    }
  }
  compiled.function = animation.end_function();
  return compiled;
}

}  // namespace wayside::sdk::bve
