// glTF and FBX link nodes by number, so a few lines can make a loop, or a tree of any size.
#pragma once

#include <wayside/ihost.hpp>

#include "byte_reader.hpp"

namespace models {

class NodeGraph {
 public:
  /// Nodes are numbered from 0, and `size` stands for the scene itself.
  explicit NodeGraph(std::size_t size) : nodes_(size + 1), budget_(size + most_repeats) {}

  void link(std::size_t parent, std::size_t child) { nodes_[parent].children.push_back(child); }

  /// Throws wayside::Failure if assimp could not make a tree of it.
  void unfold(wayside::v1::IHost& host) { visit(host, nodes_.back(), 0); }
  /// After unfolding: how often the scene shows a node.
  [[nodiscard]] std::uint64_t uses(std::size_t node) const { return nodes_[node].uses; }

 private:
  /// Neither format allows a node two parents, but some files have them. assimp takes a kilobyte for each repeat.
  static constexpr std::size_t most_repeats = 100'000;

  struct Node {
    std::vector<std::size_t> children;
    std::uint64_t uses = 0;
    bool open = false;
  };

  void visit(wayside::v1::IHost& host, Node& node, std::size_t depth) {
    if (node.open) fail("a node of the scene is among its own descendants");
    if (budget_-- == 0) {
      fail("nodes with several parents repeat over " + std::to_string(most_repeats) +
           " others; give each node one parent");
    }
    host.check_limit(wayside::Limit::depth, depth, "levels of nodes").value();
    ++node.uses;
    node.open = true;
    for (const std::size_t child : node.children) visit(host, nodes_[child], depth + 1);
    node.open = false;
  }

  std::vector<Node> nodes_;
  std::size_t budget_;
};

}  // namespace models
