// The roads generator against itself: 10,000 tiles against 1,000, and two threads against one.
//
// Each run has a process of its own. In a shared one, the small network would reuse pages that the allocator had kept
// and the large one could not, and the peak memory of one would hide the other's.
#include <fstream>

#include <sys/wait.h>
#include <unistd.h>

#include <wayside/heightfield.hpp>
#include <wayside/host.hpp>
#include <wayside/roads.hpp>
#include <wayside/sdk/noise.hpp>
#include <wayside/world.hpp>

#include "bench/ratio.hpp"

namespace {

using namespace wayside;

constexpr std::uint32_t cells_per_tile = 12;
constexpr double cell = 10;

struct Job {
  std::uint32_t columns, rows;  // Of tiles.
  std::uint64_t threads;
};

struct Cost {
  double seconds = Box::unbounded;
  double megabytes = Box::unbounded;
};

Heightfield hills(Host& host, std::uint32_t columns, std::uint32_t rows) {
  const HeightGrid grid{columns * cells_per_tile + 1, rows * cells_per_tile + 1, cell, cell};
  HeightfieldBuilder builder(host, grid);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      const double noise = sdk::fractal_noise(1, grid.x(column) / 600, grid.z(row) / 600, {.octaves = 3});
      builder.heights()[grid.index(column, row)] = static_cast<float>(40 * noise);
    }
  }
  return *builder.seal();
}

double megabytes(std::string_view field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stod(line.substr(field.size())) / 1024;
  }
  throw std::runtime_error("cannot read the memory in use");
}

Cost measure(const Job& job, const Heightfield& terrain) {
  Host host({.user_plugins = false, .configuration = Configuration{.limits = {.threads = job.threads}}});
  const auto generate = [&](const Heightfield& ground) {
    return *host.generate<World>(
        {.kind = "roads",
         .parameters = {{"terrain", ground}, {"tile_size", cells_per_tile * cell}, {"coverage", 0.9}}});
  };
  generate(hills(host, 2, 2));  // Opens the plugin, which is no part of the work that scales.
  World world;
  const double before = megabytes("VmRSS:");
  const double seconds = bench::seconds([&] { world = generate(terrain); });
  if (world.layer<Roads>()->nodes().size() * 10 != std::size_t{9} * job.columns * job.rows) {
    throw std::runtime_error("the network does not cover nine tenths of the tiles");
  }
  return {seconds, megabytes("VmHWM:") - before};
}

/// Keeps the best figures: noise only adds to them.
void measure_apart(const Job& job, const Heightfield& terrain, Cost& best) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const pid_t child = fork();
  Cost cost;
  if (child == 0) {
    cost = measure(job, terrain);
    _exit(write(ends[1], &cost, sizeof cost) == sizeof cost ? 0 : 1);
  }
  close(ends[1]);
  const bool measured = child > 0 && read(ends[0], &cost, sizeof cost) == sizeof cost;
  close(ends[0]);
  if (child > 0) waitpid(child, nullptr, 0);
  if (!measured) throw std::runtime_error("a run failed");
  best = {std::min(best.seconds, cost.seconds), std::min(best.megabytes, cost.megabytes)};
}

}  // namespace

int main() try {
  Host host({.user_plugins = false, .bundled_plugins = false, .configuration = Configuration()});
  const Heightfield usual = hills(host, 40, 25);
  const Heightfield tenfold = hills(host, 100, 100);
  Cost small;
  Cost threaded;
  Cost large;
  for (int round = 0; round < 7; ++round) {
    measure_apart({40, 25, 1}, usual, small);
    measure_apart({40, 25, 2}, usual, threaded);
    measure_apart({100, 100, 1}, tenfold, large);
  }
  bench::print_ratio("roads_scaling", large.seconds, small.seconds, "s");
  bench::print_ratio("roads_scaling_memory", large.megabytes, small.megabytes, "MiB");
  bench::print_ratio("roads_threads", threaded.seconds, small.seconds, "s");
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "roads: %s\n", problem.what());
  return 1;
}
