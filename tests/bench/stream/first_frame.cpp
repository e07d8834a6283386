// For real routes, each in a new process: the time until the first station's picture is complete, and the worst call on
// the frame's thread over the whole ride. These are reports, with no reference to make a ratio of.
#include <ctime>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#include <wayside/railway.hpp>
#include <wayside/stream.hpp>
#include <wayside/world.hpp>

#include "bench/ratio.hpp"
#include "bench/real_routes.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

/// A frame each millisecond, and this many metres on: far faster than any train.
constexpr double step = 5;

double milliseconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void ride(const char* name, const std::string& route) {
  const double start = milliseconds_on(CLOCK_MONOTONIC);
  Host host({.user_plugins = false, .configuration = Configuration()});
  const World world = *host.load<World>(route);
  const Railway railway = world.layer<Railway>().value();
  const Rail rail = railway.rail(0);
  Stream stream(host, *Scenery::load(host, world));

  double worst_wall = 0;
  double worst_processor = 0;
  std::uint64_t most_bytes = 0;
  const auto frame = [&](double position) {
    const Vec3d camera = rail.at(position).position;
    const double wall = milliseconds_on(CLOCK_MONOTONIC);
    const double processor = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
    bench::keep(stream.update(camera));
    worst_processor = std::max(worst_processor, milliseconds_on(CLOCK_THREAD_CPUTIME_ID) - processor);
    worst_wall = std::max(worst_wall, milliseconds_on(CLOCK_MONOTONIC) - wall);
    most_bytes = std::max(most_bytes, stream.statistics().bytes);
    return stream.statistics().pending_meshes + stream.statistics().pending_textures == 0;
  };

  const Station station = railway.stations()[0];
  const double first = station.stops.empty() ? station.track_position : station.stops.front().position;
  if (const auto sky = railway.background_at(first); sky && sky->texture) stream.pin(sky->texture);
  while (!frame(first)) stream.wait();
  std::fprintf(stderr, "  %s: the first station is complete after %.0f ms, and %.0f ms of processor time\n", name,
               milliseconds_on(CLOCK_MONOTONIC) - start, milliseconds_on(CLOCK_PROCESS_CPUTIME_ID));

  const auto frames = static_cast<int>((railway.end() - first) / step);
  for (int i = 0; i <= frames; ++i) {
    frame(first + step * i);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  std::fprintf(stderr,
               "  %s: the worst of %d updates took %.2f ms of its thread's time, and %.2f ms by the clock; %.0f MB\n",
               name, frames, worst_processor, worst_wall, static_cast<double>(most_bytes) / 1e6);
}

bool ride_apart(const char* name, const std::string& route) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      ride(name, testing::corpus_folder() + route);
      _exit(0);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
      _exit(1);
    }
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

int main() {
  const bool rode = ride_apart("Cross-City South", bench::cross_city_south) && ride_apart("Chennai", bench::chennai);
  return rode ? 0 : 1;
}
