// Excusing a library's known leak from LeakSanitizer.
#pragma once

// These are null in a build without it.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void __lsan_disable();
extern "C" [[gnu::weak, gnu::visibility("default")]] void __lsan_enable();
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace wayside::testing {

/// What this thread allocates while one lives is not reported.
class ExcusedLeaks {
 public:
  ExcusedLeaks() {
    if (__lsan_disable != nullptr) __lsan_disable();
  }
  ExcusedLeaks(const ExcusedLeaks&) = delete;
  ExcusedLeaks& operator=(const ExcusedLeaks&) = delete;
  ~ExcusedLeaks() {
    if (__lsan_enable != nullptr) __lsan_enable();
  }
};

}  // namespace wayside::testing
