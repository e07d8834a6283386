// Memory for a large table that is read at scattered places.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace wayside::tube {

/// Starts a table on a cache line, and asks for huge pages for a large one: each row of a search's frontier is on a
/// small page of its own, far more of them than the processor can keep track of.
template <class T>
struct TableAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard library's name.

  T* allocate(std::size_t count) {
    void* memory = ::operator new(count * sizeof(T), alignment(count));
#ifdef MADV_HUGEPAGE
    if (count * sizeof(T) >= huge_page) madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t count) { ::operator delete(memory, alignment(count)); }
  friend bool operator==(const TableAllocator&, const TableAllocator&) = default;

 private:
  static constexpr std::size_t cache_line = 64;
  static constexpr std::size_t huge_page = std::size_t{2} << 20U;
  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{count * sizeof(T) >= huge_page ? huge_page : cache_line};
  }
};

template <class T>
using Table = std::vector<T, TableAllocator<T>>;

}  // namespace wayside::tube
