// Rides the whole of a long route, and compares what the viewer holds in the last quarter with the first. A ratio near
// 1 is level; a viewer that freed nothing would give about 4. `bench_ride ROUTE` rides another route.
#include <fstream>

#include <unistd.h>

#include "bench/ratio.hpp"
#include "bench/real_routes.hpp"
#include "offscreen.hpp"
#include "renderer.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;
using namespace wayside::viewer;

constexpr double step = 100;
constexpr Size size{96, 54};

struct Peaks {
  double blocks = 0;
  double graphics = 0;
  double resident = 0;
};

double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

void ride(const std::string& route) {
  const OffscreenContext context;
  Host host({.user_plugins = false, .configuration = Configuration()});
  const Reporter ignore = [](const Diagnostic&) {};
  Renderer renderer(host, make_subject(host, *host.load(route), route, ignore), ignore);
  const Railway railway = renderer.subject().railway.value();

  std::array<Peaks, 4> quarters;
  const auto steps = static_cast<std::size_t>((railway.end() - railway.start()) / step) + 1;
  for (std::size_t i = 0; i < steps; ++i) {
    const CameraOptions place{.track_position = railway.start() + step * static_cast<double>(i)};
    renderer.draw(Camera(renderer.subject(), place, size.aspect()), {}, size, Patience::wait);
    glFinish();
    const Statistics now = renderer.statistics();
    Peaks& peaks = quarters[i * quarters.size() / steps];
    peaks = {std::max(peaks.blocks, static_cast<double>(now.live_blocks)),
             std::max(peaks.graphics, static_cast<double>(now.bytes) / 1e6),
             std::max(peaks.resident, resident_megabytes())};
  }

  std::fprintf(stderr, "  %.0f km, %zu blocks in all. The peaks of each quarter:\n",
               (railway.end() - railway.start()) / 1000, renderer.scene().block_count());
  for (const Peaks& peaks : quarters) {
    std::fprintf(stderr, "  %.0f live blocks, %.0f MB of objects, buffers and textures, %.0f MB resident\n",
                 peaks.blocks, peaks.graphics, peaks.resident);
  }
  bench::print_ratio("ride_blocks", quarters.back().blocks, quarters.front().blocks, "blocks");
  bench::print_ratio("ride_memory", quarters.back().resident, quarters.front().resident, "MB");
}

}  // namespace

int main(int argc, char** argv) try {
  ride(argc > 1 ? argv[1] : testing::corpus_folder() + bench::chennai);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
