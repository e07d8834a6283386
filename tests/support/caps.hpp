// Caps on memory and processor time, for a program that a test runs.
#pragma once

#include <string>

namespace wayside::testing {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#elif defined(__has_feature)
// NOLINTNEXTLINE(misc-redundant-expression): both sides are 0 in a plain build.
inline constexpr bool sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool sanitized = false;
#endif

/// The start of a shell script. A sanitizer reserves terabytes of addresses, so under one only time is capped.
inline std::string caps(unsigned mebibytes = 512) {
  return sanitized ? "ulimit -t 200; " : "ulimit -t 20 -v " + std::to_string(mebibytes * 1024) + "; ";
}

}  // namespace wayside::testing
