// Timing Wayside against a reference, in the same run.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>

namespace wayside::bench {

/// Keeps the compiler from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

template <class Work>
double seconds(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Prints `name ratio`, and the two figures behind it on standard error.
inline void print_ratio(const char* name, double wayside, double reference, const char* unit) {
  std::printf("%s %.4g\n", name, wayside / reference);
  std::fflush(stdout);
  std::fprintf(stderr, "  %s: Wayside %.4g %s, reference %.4g %s\n", name, wayside, unit, reference, unit);
}

/// Runs the two in turn, so that both meet the same machine, and compares the best round of each: noise only adds
/// time. Each round does `operations` pieces of work.
template <class Wayside, class Reference>
void compare(const char* name, int rounds, int operations, Wayside&& wayside, Reference&& reference) {
  double ours = std::numeric_limits<double>::infinity();
  double theirs = ours;
  for (int round = 0; round < rounds; ++round) {
    theirs = std::min(theirs, seconds(reference));
    ours = std::min(ours, seconds(wayside));
  }
  print_ratio(name, ours / operations * 1e6, theirs / operations * 1e6, "us");
}

}  // namespace wayside::bench
