// Rebuilding the override of `wayside new` in a debug build, against compiling a file of five standard headers. The
// rebuild is the whole of `cmake --build`: make, the compiler and the linker.
#include <fstream>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace {

void shell(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): these are the commands that a plugin's author types.
  if (std::system(("{ " + command + "; } >/dev/null").c_str()) != 0) throw std::runtime_error("failed: " + command);
}

}  // namespace

int main() try {
  using namespace wayside;
  const testing::ScratchFolder scratch;
  std::filesystem::current_path(scratch / ".");
  setenv("CCACHE_DISABLE", "1", 1);
  setenv("WAYSIDE", (testing::build_folder() / "bin/wayside").c_str(), 1);
  shell(R"("$WAYSIDE" new mine --template override)");
  shell(
      "cmake -S mine -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_COMPILER=c++ && cmake --build build --target mine");
  std::ofstream("reference.cpp")
      << "#include <functional>\n#include <optional>\n#include <span>\n#include <string>\n#include <vector>\n";

  const auto rebuild = [] {
    const auto built = std::filesystem::last_write_time("build/plugins/mine/mine.so");
    std::ofstream("mine/plugin.cpp", std::ios::app) << "// An edit.\n";
    shell("cmake --build build --target mine");
    if (std::filesystem::last_write_time("build/plugins/mine/mine.so") == built) {
      throw std::runtime_error("the edit rebuilt nothing");
    }
  };
  bench::compare("plugin_rebuild", 5, 1, rebuild, [] { shell("c++ -std=c++20 -g -c reference.cpp"); });
} catch (const std::exception& problem) {
  std::fprintf(stderr, "plugin_rebuild: %s\n", problem.what());
  return 1;
}
