// Built against release 1.0's headers: today's host may seal no animation that 1.0's evaluator would misread.
#include <cstdio>
#include <numeric>

#include <wayside/animation.hpp>
#include <wayside/host.hpp>

using namespace wayside;

namespace {

/// Whether a function that applies `op` to that many constants can be sealed.
bool seals(Host& host, std::string_view type, std::uint32_t version, Op op, std::uint32_t operands) {
  std::vector<Instruction> code(operands, {Op::constant, 0});
  code.push_back({op, 0});
  Builder builder(host, type);
  builder.value("version", version).texts("variables", std::array{"time"}).value("constants", 0.0);
  return static_cast<bool>(builder.copy("code", code).value("ends", operands + 1).seal());
}

int count_faults(Host& host, std::string_view type, std::uint32_t version) {
  std::vector<std::uint32_t> numbers(1024);
  std::iota(numbers.begin(), numbers.end(), 0);
  numbers.insert(numbers.end(), {0x1'0000, 0x8000'0000, UINT32_MAX});
  int faults = 0;
  for (const std::uint32_t number : numbers) {
    const auto op = static_cast<Op>(number);
    for (std::uint32_t operands = 0; operands <= 5; ++operands) {
      const bool known = version == 1 && op <= Op::select && operands == operand_count(op);
      if (seals(host, type, version, op, operands) == known) continue;
      std::printf("%s, version %u: operation %u with %u operands is %s\n", std::string(type).c_str(), version, number,
                  operands, known ? "refused" : "accepted");
      ++faults;
    }
  }
  return faults;
}

}  // namespace

int main() try {
  Host host({.user_plugins = false, .bundled_plugins = false, .configuration = Configuration()});
  int faults = 0;
  // The released evaluator reads a subtype as an animation, and never looks at the version.
  for (const std::string_view type : {"animation", "animation/later"}) {
    for (const std::uint32_t version : {1U, 2U}) faults += count_faults(host, type, version);
  }
  return faults == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
