// Gives every target its seeds and its kept findings, with no libFuzzer. It runs in the root of the checkout.
#include <iostream>
#include <set>

#include "targets.hpp"
#include "testbed.hpp"

namespace wayside::fuzz {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> names_in(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

bool replay(const Target& target, const fs::path& path) {
  std::cerr << path.string() << '\n';
  return target.run(file_bytes(path));
}

void replay_all() {
  const fs::path seeds = "tests/fuzz/seeds";
  const fs::path findings = "tests/fuzz/findings";
  std::set<fs::path> unclaimed = names_in(seeds);
  unclaimed.merge(names_in(findings));
  require(!names_in(findings).empty(), "there are no findings to replay");
  for (const Target& target : targets) {
    require(!names_in(seeds / target.name).empty(), std::string(target.name) + " has no seeds");
    // A seed that is refused leads the fuzzer nowhere, and shows that the target has lost touch with its parser.
    for (const fs::path& seed : names_in(seeds / target.name)) require(replay(target, seed), "this seed is refused");
    for (const fs::path& finding : names_in(findings / target.name)) replay(target, finding);
    unclaimed.erase(seeds / target.name);
    unclaimed.erase(findings / target.name);
  }
  for (const fs::path& folder : unclaimed) require(false, folder.string() + " is named after no target");
}

}  // namespace
}  // namespace wayside::fuzz

int main() try { wayside::fuzz::replay_all(); } catch (const std::exception& exception) {
  std::cerr << exception.what() << '\n';
  return EXIT_FAILURE;
}
