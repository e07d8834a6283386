// A real route with every plugin isolated, against the same load in process.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <wayside/host.hpp>

#include "bench/ratio.hpp"
#include "bench/real_routes.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

struct Measurement {
  double seconds;
  std::array<char, 32> digest;
};

/// In a new process, so that each side pays for opening its libraries, as it would in a simulator that has just
/// started.
Measurement measure(const std::string& route, bool isolate) {
  void* shared = mmap(nullptr, sizeof(Measurement), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::runtime_error("cannot share memory");
  auto& result = *static_cast<Measurement*>(shared);
  const pid_t child = fork();
  if (child == 0) {
    std::optional<Host> host;
    Content objects;
    result.seconds = bench::seconds([&] {
      host.emplace(HostOptions{.user_plugins = false, .configuration = Configuration{.isolate = isolate}});
      objects = *host->traverse(*host->load(route));
    });
    digest(objects).copy(result.digest.data(), result.digest.size());
    host.reset();
    _exit(0);
  }
  int status = 1;
  if (waitpid(child, &status, 0) != child || status != 0) throw std::runtime_error("the route did not load");
  const Measurement copy = result;
  munmap(shared, sizeof copy);
  return copy;
}

}  // namespace

int main() try {
  const std::string route = testing::corpus_folder() + bench::cross_city_south;
  if (testing::corpus_folder().empty()) throw std::runtime_error("there is no corpus beside this checkout");
  double isolated = Box::unbounded;
  double in_process = Box::unbounded;
  for (int round = 0; round < 20; ++round) {
    const Measurement together = measure(route, false);
    const Measurement apart = measure(route, true);
    if (together.digest != apart.digest) throw std::runtime_error("the two loads differ");
    in_process = std::min(in_process, together.seconds);
    isolated = std::min(isolated, apart.seconds);
  }
  bench::print_ratio("isolated_route", isolated * 1e3, in_process * 1e3, "ms");
} catch (const std::exception& problem) {
  std::fprintf(stderr, "isolated_route: %s\n", problem.what());
  return 1;
}
