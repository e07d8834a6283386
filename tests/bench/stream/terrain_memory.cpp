// The peak memory of `render` on a full SRTM tile, over the bytes of its heights. Of the two views, the larger counts.
#include <cmath>
#include <fstream>
#include <vector>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

constexpr int side = 3601;

/// Ridges of several sizes, from 400 to 2,600 m high.
void write_tile(const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const auto wave = [&](double cells) { return std::sin(column / cells + std::cos(row / cells * 1.3) * 2); };
      const auto height = static_cast<unsigned>(1500 + 800 * wave(310) + 250 * wave(47) + 50 * wave(9));
      file.put(static_cast<char>(height >> 8U)).put(static_cast<char>(height));
    }
  }
}

double peak_megabytes(std::vector<std::string> command) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  pid_t child = 0;
  int status = 1;
  rusage usage{};
  const double seconds = bench::seconds([&] {
    if (posix_spawn(&child, words[0], nullptr, nullptr, words.data(), environ) == 0) wait4(child, &status, 0, &usage);
  });
  if (status != 0) throw std::runtime_error("render failed");
  const double megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  std::fprintf(stderr, "  render: %.1f s, %.0f MB\n", seconds, megabytes);
  return megabytes;
}

}  // namespace

int main() try {
  const testing::ScratchFolder folder;
  write_tile(folder / "N42E001.hgt");
  std::vector<std::string> command{testing::build_folder() / "bin/wayside-viewer",
                                   "render",
                                   folder / "N42E001.hgt",
                                   "--quiet",
                                   "-o",
                                   folder / "tile.png"};
  const double whole = peak_megabytes(command);
  command.insert(command.end(), {"--camera", "41000,2700,55000", "--angle", "30,-10"});
  bench::print_ratio("terrain_memory", std::max(whole, peak_megabytes(command)), 1e-6 * side * side * sizeof(float),
                     "MB");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
