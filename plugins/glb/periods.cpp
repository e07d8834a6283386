// Abstract interpretation: the code is run on rhythms in place of numbers.
#include "periods.hpp"

#include <numbers>

namespace glb {
namespace {

using wayside::Op;

struct Term {
  std::optional<Rhythm> rhythm;
  double value = 0;  ///< If it is constant.

  [[nodiscard]] bool constant() const { return rhythm && rhythm->constant(); }
  [[nodiscard]] bool is_zero() const { return constant() && value == 0; }
};

Term constant_term(double value) { return {Rhythm(), std::isfinite(value) ? value : 0}; }

/// A time in which both periods fit a whole number of times, or as nearly as a formula's rounded constants do. Either
/// may be 0.
std::optional<double> common_period(double a, double b) {
  constexpr int most_repeats = 64;
  constexpr double longest_repeated = 600;  // In seconds.
  const auto [shorter, longer] = std::minmax(a, b);
  if (shorter == 0) return longer;
  for (int repeats = 1; repeats == 1 || (repeats <= most_repeats && repeats * longer <= longest_repeated); ++repeats) {
    const double cycles = repeats * longer / shorter;
    if (std::abs(cycles - std::round(cycles)) <= 0.0018 + 0.0002 * cycles) return repeats * longer;
  }
  return std::nullopt;
}

std::optional<Rhythm> summed(const std::optional<Rhythm>& a, const std::optional<Rhythm>& b) {
  if (!a || !b) return std::nullopt;
  const std::optional<double> period = common_period(a->period, b->period);
  if (!period) return std::nullopt;
  const auto [less, more] = std::minmax(a->shortest, b->shortest);
  return Rhythm{*period, a->rate + b->rate, less > 0 ? less : more};
}

std::optional<Rhythm> scaled(std::optional<Rhythm> rhythm, double factor) {
  if (rhythm) rhythm->rate *= factor;
  return rhythm;
}

/// Any operation repeats if its operands do, and none of them drifts.
std::optional<Rhythm> of_any_operation(std::span<const Term> operands) {
  std::optional<Rhythm> all = Rhythm();
  for (const Term& operand : operands) {
    if (!operand.rhythm || operand.rhythm->rate != 0) return std::nullopt;
    all = summed(all, operand.rhythm);
  }
  return all;
}

/// For operands that are not all constant.
std::optional<Rhythm> rhythm_after(Op op, std::span<const Term> x) {
  const auto wrapping = [&](double turn) { return x[0].rhythm ? wrapped(*x[0].rhythm, turn) : std::nullopt; };
  switch (op) {
    case Op::negate:
      return scaled(x[0].rhythm, -1);
    case Op::add:
      return summed(x[0].rhythm, x[1].rhythm);
    case Op::subtract:
      return summed(x[0].rhythm, scaled(x[1].rhythm, -1));
    case Op::multiply:
      if (x[0].constant()) return scaled(x[1].rhythm, x[0].value);
      return x[1].constant() ? scaled(x[0].rhythm, x[1].value) : of_any_operation(x);
    case Op::divide:
      return x[1].constant() ? scaled(x[0].rhythm, 1 / x[1].value) : of_any_operation(x);
    case Op::modulo:
      return x[1].constant() ? wrapping(x[1].value) : of_any_operation(x);
    case Op::sin:
    case Op::cos:
      return wrapping(2 * std::numbers::pi);
    case Op::tan:
      return wrapping(std::numbers::pi);
    case Op::floor:
    case Op::ceiling:
    case Op::round: {
      std::optional<Rhythm> stairs = wrapping(1);
      if (stairs) stairs->rate = x[0].rhythm->rate;
      return stairs;
    }
    default:
      return of_any_operation(x);
  }
}

/// Whether a zero among the operands makes the result 0, whatever the other does.
bool is_cancelled_by_zero(Op op, std::span<const Term> x) {
  const bool absorbs = op == Op::multiply || op == Op::divide || op == Op::modulo || op == Op::logical_and;
  return absorbs && (x[0].is_zero() || x[1].is_zero());
}

Term term_after(wayside::Instruction instruction, std::span<const Term> x, std::span<const double> constants,
                std::size_t time) {
  const auto [op, number] = instruction;
  const bool reads_variable = op == Op::variable || op == Op::element;
  if (op == Op::age || (reads_variable && number == time)) return {Rhythm{.rate = 1}};
  if (reads_variable || is_cancelled_by_zero(op, x)) return constant_term(0);
  if (op == Op::constant) return constant_term(constants[number]);
  if (x.empty() || op == Op::random) return {};
  if (op == Op::select && x[0].constant()) return x[x[0].is_zero() ? 2 : 1];
  if (!std::ranges::all_of(x, &Term::constant)) {
    // Terms that cancel, as in time - time, leave a constant whose value is not known here.
    const std::optional<Rhythm> rhythm = rhythm_after(op, x);
    return {rhythm && !rhythm->constant() && std::isfinite(rhythm->rate) ? rhythm : std::nullopt};
  }
  if (op == Op::step) {
    const auto thresholds = constants.subspan(number + 1, static_cast<std::size_t>(constants[number]));
    return constant_term(static_cast<double>(std::ranges::upper_bound(thresholds, x[0].value) - thresholds.begin()));
  }
  std::array<double, 3> values{};
  std::ranges::transform(x, values.begin(), &Term::value);
  return constant_term(wayside::detail::calculate(op, values.data()));
}

}  // namespace

std::span<const wayside::Instruction> code_of(const wayside::Animation& animation, wayside::Function function) {
  const auto number = static_cast<std::size_t>(function);
  if (number == 0) return {};
  const std::size_t start = number == 1 ? 0 : animation.ends()[number - 2];
  return animation.code().subspan(start, animation.ends()[number - 1] - start);
}

std::optional<Rhythm> rhythm_of(const wayside::Animation& animation, wayside::Function function, std::size_t time) {
  const std::span<const double> constants = animation.constants();
  std::vector<Term> stack{constant_term(0)};
  for (const wayside::Instruction instruction : code_of(animation, function)) {
    const std::size_t first = stack.size() - operand_count(instruction.op);
    const Term result = term_after(instruction, std::span(stack).subspan(first), constants, time);
    stack.resize(first);
    stack.push_back(result);
  }
  return stack.back().rhythm;
}

std::optional<Rhythm> wrapped(const Rhythm& rhythm, double turn) {
  // In seconds. The longest is a day, with room for a formula's rounded constants.
  constexpr double shortest_period = 0.001;
  constexpr double longest_period = 87'000;
  if (rhythm.rate == 0) return rhythm;
  const double period = std::abs(turn / rhythm.rate);
  if (!(period >= shortest_period && period <= longest_period)) return std::nullopt;
  return summed(rhythm, Rhythm{period, -rhythm.rate, period});
}

}  // namespace glb
