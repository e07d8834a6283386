// libFuzzer's entry points. WAYSIDE_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "targets.hpp"

namespace {

const wayside::fuzz::Target& chosen_target() {
  using wayside::fuzz::targets;
  const char* name = std::getenv("WAYSIDE_FUZZ_TARGET");
  const auto* found = std::find_if(targets.begin(), targets.end(),
                                   [&](const auto& target) { return name != nullptr && target.name == name; });
  if (found != targets.end()) return *found;
  std::fputs("WAYSIDE_FUZZ_TARGET must name one of the folders in tests/fuzz/seeds\n", stderr);
  std::exit(2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

/// A target opens its plugins at its first input, and libFuzzer counts their code only from then on.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  chosen_target().run("");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const wayside::fuzz::Target& target = chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
