// Comparing content by what it holds.
#pragma once

#include <set>

#include <wayside/content.hpp>

namespace wayside {

/// Whether two records have the same type, the same bytes in the same arrays, and equal children. The cache may give
/// an equal record in place of the one that was expected, so `==` is not enough to know a result again.
inline bool equal_content(const Content& a, const Content& b) {
  if (!a || !b) return a == b;
  const auto same_array = [](const wayside_array& x, const wayside_array& y) {
    const auto own = raw_bytes(x);
    return from_abi(x.name) == from_abi(y.name) && x.scalar == y.scalar && x.components == y.components &&
           x.count == y.count && (x.data == y.data || std::equal(own.begin(), own.end(), raw_bytes(y).begin()));
  };
  using Pair = std::pair<const wayside_content*, const wayside_content*>;
  std::vector<Pair> open{{a.record(), b.record()}};
  std::set<Pair> seen;  // Records are shared, so one pair may be reached in very many ways.
  while (!open.empty()) {
    const auto [x, y] = open.back();
    open.pop_back();
    if (x == y || !seen.emplace(x, y).second) continue;
    if (from_abi(x->type) != from_abi(y->type) || x->child_count != y->child_count ||
        !std::equal(x->arrays, x->arrays + x->array_count, y->arrays, y->arrays + y->array_count, same_array)) {
      return false;
    }
    for (std::uint64_t i = 0; i < x->child_count; ++i) {
      if (from_abi(x->children[i].name) != from_abi(y->children[i].name)) return false;
      open.emplace_back(x->children[i].content, y->children[i].content);
    }
  }
  return true;
}

}  // namespace wayside
