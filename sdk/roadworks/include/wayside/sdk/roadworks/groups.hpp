// Disjoint sets, for telling which nodes or corners belong together.
#pragma once

#include <cstdint>
#include <vector>

namespace wayside::roadworks {

/// Sets of numbers that can be joined. A set is named by its least member.
class Groups {
 public:
  /// Each number below `count` starts in a set of its own.
  explicit Groups(std::size_t count);

  [[nodiscard]] std::size_t size() const { return parents_.size(); }
  /// Gives the next number a set of its own, and returns it.
  std::uint32_t add();
  std::uint32_t find(std::uint32_t member);
  void join(std::uint32_t a, std::uint32_t b);

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace wayside::roadworks
