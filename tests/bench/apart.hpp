// Measuring time and peak memory in a process of its own. In a shared one, a small job would reuse pages that the
// allocator had kept and a large one could not, and the peak of one would hide the other's.
#pragma once

#include <array>
#include <fstream>
#include <stdexcept>
#include <string>

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/ratio.hpp"

namespace wayside::bench {

struct Cost {
  double seconds = std::numeric_limits<double>::infinity();
  double megabytes = std::numeric_limits<double>::infinity();  ///< The peak, above what was in use before.

  /// Noise only adds to both.
  void keep_best(const Cost& other) {
    seconds = std::min(seconds, other.seconds);
    megabytes = std::min(megabytes, other.megabytes);
  }
};

inline double status_megabytes(std::string_view field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stod(line.substr(field.size())) / 1024;
  }
  throw std::runtime_error("cannot read the memory in use");
}

/// Runs `warm_up`, and then measures `work`, in a copy of this process, which must have only one thread.
template <class WarmUp, class Work>
Cost cost_apart(WarmUp&& warm_up, Work&& work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  malloc_trim(0);
  const pid_t child = fork();
  Cost cost;
  if (child == 0) {
    warm_up();
    const double before = status_megabytes("VmRSS:");
    cost = {seconds(work), status_megabytes("VmHWM:") - before};
    _exit(write(ends[1], &cost, sizeof cost) == sizeof cost ? 0 : 1);
  }
  close(ends[1]);
  const bool measured = child > 0 && read(ends[0], &cost, sizeof cost) == sizeof cost;
  close(ends[0]);
  if (child > 0) waitpid(child, nullptr, 0);
  if (!measured) throw std::runtime_error("a run failed");
  return cost;
}

}  // namespace wayside::bench
