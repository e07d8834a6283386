// A quadtree over whole-numbered cells. It has nodes only above the cells in use.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scene/rect.hpp"

namespace wayside::scene {

constexpr std::uint32_t none = UINT32_MAX;

struct Cell {
  std::int64_t x = 0;
  std::int64_t z = 0;
  friend bool operator==(const Cell&, const Cell&) = default;
};

/// Each leaf has a value, and a rectangle by which it is searched for.
class Quadtree {
 public:
  /// No cell may be further than this from 0.
  static constexpr std::int64_t cell_limit = std::int64_t{1} << 36;

  /// The value at a cell, or `none`.
  [[nodiscard]] std::uint32_t find(Cell cell) const;
  /// Makes or replaces a leaf. The root doubles towards a cell that lies outside it.
  void set(Cell cell, std::uint32_t value, const Rect& rect);
  /// Removes a leaf that exists, and the nodes that were there only for it.
  void erase(Cell cell);

  /// Calls `visit` with the value of each leaf whose rectangle is within `distance` of `area`.
  template <class Visit>
  void search(const Rect& area, double distance, Visit&& visit) const {
    search([&](const Rect& rect) { return rect.near(area, distance); }, visit);
  }
  /// The same for each leaf whose rectangle passes `test`, which must then pass every rectangle around it too.
  template <class Test, class Visit>
  void search(const Test& test, Visit&& visit) const {
    if (root_ != none) search_under(root_, test, visit);
  }

  [[nodiscard]] Cell root_corner() const { return corner_; }
  /// In cells. 0 for an empty tree.
  [[nodiscard]] std::int64_t root_size() const { return root_ == none ? 0 : std::int64_t{1} << levels_; }

 private:
  struct Node {
    std::array<std::uint32_t, 4> children{none, none, none, none};
    std::uint32_t value = none;  // Set in a leaf.
    Rect rect;                   // Around those of all leaves below.
  };

  template <class Test, class Visit>
  void search_under(std::uint32_t index, const Test& test, Visit& visit) const {
    const Node& node = nodes_[index];
    if (!test(node.rect)) return;
    if (node.value != none) return visit(node.value);
    for (const std::uint32_t child : node.children) {
      if (child != none) search_under(child, test, visit);
    }
  }

  [[nodiscard]] bool covers(Cell cell) const;
  [[nodiscard]] std::size_t quadrant(Cell cell, int level) const;
  std::uint32_t make_node();
  void grow_towards(Cell cell);
  std::uint32_t rewrite(std::uint32_t index, int level, Cell cell, const Node& leaf);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> spare_;
  std::uint32_t root_ = none;
  int levels_ = 0;  // Below the root.
  Cell corner_;
};

}  // namespace wayside::scene
