#include "scene/quadtree.hpp"

namespace wayside::scene {

bool Quadtree::covers(Cell cell) const {
  const std::int64_t size = root_size();
  return cell.x >= corner_.x && cell.x < corner_.x + size && cell.z >= corner_.z && cell.z < corner_.z + size;
}

/// Which child of a node at `level` above the leaves lies over the cell.
std::size_t Quadtree::quadrant(Cell cell, int level) const {
  const auto half = [&](std::int64_t offset) { return static_cast<std::size_t>(offset >> (level - 1)) & 1U; };
  return half(cell.x - corner_.x) + 2 * half(cell.z - corner_.z);
}

std::uint32_t Quadtree::find(Cell cell) const {
  if (!covers(cell)) return none;
  std::uint32_t index = root_;
  for (int level = levels_; level > 0; --level) {
    index = nodes_[index].children[quadrant(cell, level)];
    if (index == none) return none;
  }
  return nodes_[index].value;
}

std::uint32_t Quadtree::make_node() {
  if (spare_.empty()) {
    nodes_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t index = spare_.back();
  spare_.pop_back();
  nodes_[index] = {};
  return index;
}

void Quadtree::grow_towards(Cell cell) {
  const std::int64_t size = root_size();
  const Cell old_corner = corner_;
  const std::uint32_t parent = make_node();
  if (cell.x < corner_.x) corner_.x -= size;
  if (cell.z < corner_.z) corner_.z -= size;
  nodes_[parent].children[quadrant(old_corner, ++levels_)] = root_;
  nodes_[parent].rect = nodes_[root_].rect;
  root_ = parent;
}

/// Puts `leaf` at a cell below a node, which may be `none`. Gives that node, or `none` if nothing is left under it.
std::uint32_t Quadtree::rewrite(std::uint32_t index, int level, Cell cell, const Node& leaf) {
  if (index == none) index = make_node();
  bool used = false;
  if (level == 0) {
    nodes_[index] = leaf;
    used = leaf.value != none;
  } else {
    const std::size_t below = quadrant(cell, level);
    const std::uint32_t rewritten = rewrite(nodes_[index].children[below], level - 1, cell, leaf);
    Node& node = nodes_[index];
    node.children[below] = rewritten;
    node.rect = {};
    for (const std::uint32_t child : node.children) {
      if (child == none) continue;
      node.rect = node.rect.joined(nodes_[child].rect);
      used = true;
    }
  }
  if (used) return index;
  spare_.push_back(index);
  return none;
}

void Quadtree::set(Cell cell, std::uint32_t value, const Rect& rect) {
  if (root_ == none) {
    corner_ = cell;
    levels_ = 0;
  } else {
    while (!covers(cell)) grow_towards(cell);
  }
  root_ = rewrite(root_, levels_, cell, {.value = value, .rect = rect});
}

void Quadtree::erase(Cell cell) { root_ = rewrite(root_, levels_, cell, {}); }

}  // namespace wayside::scene
