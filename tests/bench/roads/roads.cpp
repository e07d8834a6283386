// The roads generator against itself: 10,000 tiles against 1,000, and two threads against one.
#include <wayside/heightfield.hpp>
#include <wayside/host.hpp>
#include <wayside/roads.hpp>
#include <wayside/sdk/noise.hpp>
#include <wayside/world.hpp>

#include "bench/apart.hpp"

namespace {

using namespace wayside;

constexpr std::uint32_t cells_per_tile = 12;
constexpr double cell = 10;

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

bench::Cost measure(const Heightfield& terrain, std::uint64_t threads) {
  Host host({.user_plugins = false, .configuration = Configuration{.limits = {.threads = threads}}});
  World world;
  const auto generate = [&](const Heightfield& ground) {
    world = *host.generate<World>(
        {.kind = "roads",
         .parameters = {{"terrain", ground}, {"tile_size", cells_per_tile * cell}, {"coverage", 0.9}}});
  };
  // The warm-up opens the plugin, which is no part of the work that scales.
  return bench::cost_apart([&] { generate(hills(host, 2, 2)); },
                           [&] {
                             generate(terrain);
                             if (!world.layer<Roads>()->findings().empty())
                               throw std::runtime_error("the network fell short of its coverage");
                           });
}

}  // namespace

int main() try {
  Host host({.user_plugins = false, .bundled_plugins = false, .configuration = Configuration()});
  const Heightfield usual = hills(host, 40, 25);
  const Heightfield tenfold = hills(host, 100, 100);
  bench::Cost small;
  bench::Cost threaded;
  bench::Cost large;
  for (int round = 0; round < 15; ++round) {
    small.keep_best(measure(usual, 1));
    threaded.keep_best(measure(usual, 2));
    if (round % 3 == 0) large.keep_best(measure(tenfold, 1));
  }
  bench::print_ratio("roads_scaling", large.seconds, small.seconds, "s");
  bench::print_ratio("roads_scaling_memory", large.megabytes, small.megabytes, "MiB");
  bench::print_ratio("roads_threads", threaded.seconds, small.seconds, "s");
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "roads: %s\n", problem.what());
  return 1;
}
