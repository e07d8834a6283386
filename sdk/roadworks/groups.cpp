#include <algorithm>
#include <numeric>

#include <wayside/sdk/roadworks/groups.hpp>

namespace wayside::roadworks {

Groups::Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

std::uint32_t Groups::add() { return parents_.emplace_back(static_cast<std::uint32_t>(parents_.size())); }

std::uint32_t Groups::find(std::uint32_t member) {
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

void Groups::join(std::uint32_t a, std::uint32_t b) {
  const std::uint32_t first = find(a);
  const std::uint32_t second = find(b);
  parents_[std::max(first, second)] = std::min(first, second);
}

}  // namespace wayside::roadworks
