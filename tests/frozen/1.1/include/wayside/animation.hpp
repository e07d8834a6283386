// An animation: numbered functions of named variables, as code for a stack machine with no jumps.
#pragma once

#include <cmath>
#include <unordered_map>

#include <wayside/builder.hpp>

namespace wayside {

/// Each takes its operands from the stack, the last one on top, and pushes one result. A result that is infinite or
/// undefined is 0. Any number but 0 is true, and a truth is pushed as 0 or 1.
///
/// The list is closed for good. Evaluator is compiled into released programs, and writes outside its stack on an
/// operation that it does not know. More operations need a content type or a child name that those never read.
enum class Op : std::uint32_t {
  // No operands.
  constant,  ///< The constant that the instruction numbers.
  variable,  ///< The variable that the instruction numbers.
  previous,  ///< What this use of the function gave last time. At first 0.
  delta,     ///< Seconds since then.
  age,       ///< Seconds for which this copy has been animated.
  state,     ///< The state that the part shows, or -1.
  // One operand.
  element,  ///< The variable that the instruction numbers, at an index, such as a car's number.
  step,     ///< How many thresholds the operand has reached. The instruction numbers their count; they follow it.
  negate,
  absolute,
  sign,
  floor,
  ceiling,
  round,  ///< Halves go to the even number.
  exp,
  log,
  sqrt,
  sin,
  cos,
  tan,
  arc_tan,
  logical_not,
  // Two operands.
  add,
  subtract,
  multiply,
  divide,
  modulo,  ///< a - b * floor(a / b).
  power,
  min,
  max,
  random,  ///< Evenly from a up to, but without, b.
  equal,
  unequal,
  less,
  greater,
  less_equal,
  greater_equal,
  logical_and,
  logical_or,
  logical_xor,
  // Three operands.
  select,  ///< b if a is true, else c.
};

/// How many values an operation takes from the stack.
constexpr std::size_t operand_count(Op op) {
  if (op < Op::add) return op < Op::element ? 0 : 1;
  return op < Op::select ? 2 : 3;
}

/// One step of a function's code.
struct Instruction {
  using Scalar = std::uint32_t;
  Op op = Op::constant;
  std::uint32_t number = 0;  ///< Of a constant or a variable.
};

/// A function's number in its animation, from 1.
enum class Function : std::uint32_t { none };

/// The functions that drive an animated object. AnimationBuilder makes one.
class Animation : public View {
 public:
  static constexpr std::string_view type_name = "animation";
  /// The only version, since Op is closed. The host refuses any other.
  static constexpr std::uint32_t current_version = 1;
  /// The most values that a function may have on the stack.
  static constexpr std::size_t stack_size = 1024;
  using View::View;

  [[nodiscard]] std::uint32_t version() const { return value<std::uint32_t>("version"); }
  [[nodiscard]] std::vector<std::string_view> variables() const { return texts("variables"); }
  [[nodiscard]] std::span<const double> constants() const { return array<double>("constants"); }
  /// The functions, one after another.
  [[nodiscard]] std::span<const Instruction> code() const { return array<Instruction>("code"); }
  /// Where in the code each function ends.
  [[nodiscard]] std::span<const std::uint32_t> ends() const { return array<std::uint32_t>("ends"); }
};

/// Writes functions in postfix order: `builder.variable("time").constant(2).apply(Op::modulo).end_function()`.
class AnimationBuilder {
 public:
  AnimationBuilder& constant(double value) {
    constants_.push_back(value);
    return emit(Op::constant, constants_.size() - 1);
  }
  AnimationBuilder& variable(std::string_view name) { return emit(Op::variable, number_of(name)); }
  /// Takes an index from the stack.
  AnimationBuilder& element(std::string_view name) { return emit(Op::element, number_of(name)); }
  /// Takes a number from the stack, and counts the ascending `thresholds` that it has reached.
  AnimationBuilder& step(std::span<const double> thresholds) {
    emit(Op::step, constants_.size());
    constants_.push_back(static_cast<double>(thresholds.size()));
    constants_.insert(constants_.end(), thresholds.begin(), thresholds.end());
    return *this;
  }
  /// For the operations that have no method of their own.
  AnimationBuilder& apply(Op op) { return emit(op, 0); }

  /// Makes a function of all that was written since the last one. That must leave one value on the stack.
  Function end_function() {
    ends_.push_back(static_cast<std::uint32_t>(code_.size()));
    return static_cast<Function>(ends_.size());
  }

  Result<Animation> seal(Store& store) const {
    Builder builder(store, Animation::type_name);
    builder.value("version", Animation::current_version).texts("variables", variables_);
    return builder.copy("constants", constants_).copy("code", code_).copy("ends", ends_).seal<Animation>();
  }

 private:
  AnimationBuilder& emit(Op op, std::size_t number) {
    code_.push_back({op, static_cast<std::uint32_t>(number)});
    return *this;
  }
  std::size_t number_of(std::string_view name) {
    const auto [known, added] = numbers_.try_emplace(std::string(name), variables_.size());
    if (added) variables_.emplace_back(name);
    return known->second;
  }

  std::vector<Instruction> code_;
  std::vector<std::uint32_t> ends_;
  std::vector<double> constants_;
  std::vector<std::string> variables_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

/// What one run of a function knows of its own past.
struct Moment {
  double previous = 0;
  double delta = 0;
  double age = 0;
  double state = 0;
};

namespace detail {

inline double finite_or_zero(double x) { return std::isfinite(x) ? x : 0; }

/// SplitMix64, as a fraction below 1: the same on every platform.
inline double random_fraction(std::uint64_t& seed) {
  std::uint64_t z = seed += 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
  return static_cast<double>((z ^ (z >> 31U)) >> 11U) * 0x1p-53;
}

// clang-format off
inline double calculate(Op op, const double* x) {
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  switch (op) {
    case Op::negate:        return -x[0];
    case Op::absolute:      return std::abs(x[0]);
    case Op::sign:          return truth(x[0] > 0) - truth(x[0] < 0);
    case Op::floor:         return std::floor(x[0]);
    case Op::ceiling:       return std::ceil(x[0]);
    case Op::round:         return std::nearbyint(x[0]);
    case Op::exp:           return std::exp(x[0]);
    case Op::log:           return std::log(x[0]);
    case Op::sqrt:          return std::sqrt(x[0]);
    case Op::sin:           return std::sin(x[0]);
    case Op::cos:           return std::cos(x[0]);
    case Op::tan:           return std::tan(x[0]);
    case Op::arc_tan:       return std::atan(x[0]);
    case Op::logical_not:   return truth(x[0] == 0);
    case Op::add:           return x[0] + x[1];
    case Op::subtract:      return x[0] - x[1];
    case Op::multiply:      return x[0] * x[1];
    case Op::divide:        return x[1] == 0 ? 0 : x[0] / x[1];
    case Op::modulo:        return x[1] == 0 ? 0 : x[0] - x[1] * std::floor(x[0] / x[1]);
    case Op::power:         return std::pow(x[0], x[1]);
    case Op::min:           return (std::min)(x[0], x[1]);
    case Op::max:           return (std::max)(x[0], x[1]);
    case Op::equal:         return truth(x[0] == x[1]);
    case Op::unequal:       return truth(x[0] != x[1]);
    case Op::less:          return truth(x[0] < x[1]);
    case Op::greater:       return truth(x[0] > x[1]);
    case Op::less_equal:    return truth(x[0] <= x[1]);
    case Op::greater_equal: return truth(x[0] >= x[1]);
    case Op::logical_and:   return truth(x[0] != 0 && x[1] != 0);
    case Op::logical_or:    return truth(x[0] != 0 || x[1] != 0);
    case Op::logical_xor:   return truth((x[0] != 0) != (x[1] != 0));
    case Op::select:        return x[0] != 0 ? x[1] : x[2];
    default:                return 0;
  }
}
// clang-format on

}  // namespace detail

/// Runs an animation's functions, without allocating. Any number of threads may share one. To move an object, use an
/// Animator, which is built on this.
class Evaluator {
 public:
  explicit Evaluator(Animation animation)
      : animation_(std::move(animation)),
        code_(animation_.code()),
        ends_(animation_.ends()),
        constants_(animation_.constants()) {}

  /// `read(number, index)` gives the value of a variable, by its place in Animation::variables and a
  /// `std::optional<std::int32_t>`. Op::random advances `seed`. A function that does not exist gives 0.
  template <class Read>
  double run(Function function, const Moment& moment, std::uint64_t& seed, Read&& read) const {
    const auto number = static_cast<std::size_t>(function);
    if (number == 0 || number > ends_.size()) return 0;
    std::array<double, Animation::stack_size> stack;
    double* top = stack.data();
    double result = 0;
    for (std::size_t at = number == 1 ? 0 : ends_[number - 2]; at < ends_[number - 1]; ++at) {
      top -= operand_count(code_[at].op);
      result = detail::finite_or_zero(execute(code_[at], top, moment, seed, read));
      *top++ = result;
    }
    return result;
  }

 private:
  // NOLINTBEGIN(clang-analyzer-core.*): sealing has shown that every operand is on the stack.
  template <class Read>
  double execute(Instruction instruction, const double* x, const Moment& moment, std::uint64_t& seed,
                 Read& read) const {
    switch (instruction.op) {
      case Op::constant:
        return constants_[instruction.number];
      case Op::variable:
        return read(instruction.number, std::optional<std::int32_t>());
      case Op::previous:
        return moment.previous;
      case Op::delta:
        return moment.delta;
      case Op::age:
        return moment.age;
      case Op::state:
        return moment.state;
      case Op::element:
        return read(instruction.number,
                    std::optional(static_cast<std::int32_t>(std::clamp(std::nearbyint(x[0]), -2e9, 2e9))));
      case Op::step: {
        const auto count = static_cast<std::size_t>(constants_[instruction.number]);
        const auto thresholds = constants_.subspan(instruction.number + 1, count);
        return static_cast<double>(std::upper_bound(thresholds.begin(), thresholds.end(), x[0]) - thresholds.begin());
      }
      case Op::random:
        return x[0] + (x[1] - x[0]) * detail::random_fraction(seed);
      default:
        return detail::calculate(instruction.op, x);
    }
  }
  // NOLINTEND(clang-analyzer-core.*)

  Animation animation_;
  std::span<const Instruction> code_;
  std::span<const std::uint32_t> ends_;
  std::span<const double> constants_;
};

}  // namespace wayside
