// Triangulates by clipping ears, after a cut from each hole to the outline has made one ring of them all.
#include "outline.hpp"

namespace wayside::sdk::geometry {
namespace {

/// A corner at the end of a cut is in the ring more than once. Gives the place in `ring` of the nearest corner that
/// comes after `from`, and can be seen from it.
std::size_t nearest_in_sight(const Outline::Ring& ring, std::span<const Exact> at, Exact from) {
  std::vector<std::pair<std::int64_t, std::size_t>> candidates;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Exact before = at[ring[i == 0 ? ring.size() - 1 : i - 1]];
    const Exact corner = at[ring[i]];
    const Exact after = at[ring[i + 1 == ring.size() ? 0 : i + 1]];
    if (!precedes(from, corner)) continue;
    const bool left_of_first = turn(before, corner, from) > 0;
    const bool left_of_second = turn(corner, after, from) > 0;
    if (turn(before, corner, after) > 0 ? left_of_first && left_of_second : left_of_first || left_of_second) {
      candidates.emplace_back(dot(corner - from, corner - from), i);
    }
  }
  const auto in_sight = [&](Exact to) {
    Exact a = at[ring.back()];
    for (const std::uint32_t corner : ring) {
      const Exact b = at[corner];
      if (a != to && b != to && sides_meet(from, to, a, b)) return false;
      a = b;
    }
    return true;
  };
  while (!candidates.empty()) {
    const auto nearest = std::min_element(candidates.begin(), candidates.end());
    if (in_sight(at[ring[nearest->second]])) return nearest->second;
    candidates.erase(nearest);
  }
  refuse("a hole cannot be joined to its outline");
}

/// Holes are joined from east to west, each eastwards from its last corner, so those still to come are not in the way.
Outline::Ring one_ring(const Outline& outline) {
  const auto by_place = [&](std::uint32_t a, std::uint32_t b) { return precedes(outline.exact[a], outline.exact[b]); };
  std::vector<Outline::Ring> holes(outline.rings.begin() + 1, outline.rings.end());
  for (Outline::Ring& hole : holes) {
    std::rotate(hole.begin(), std::max_element(hole.begin(), hole.end(), by_place), hole.end());
  }
  std::sort(holes.begin(), holes.end(), [&](const auto& a, const auto& b) { return by_place(b[0], a[0]); });
  Outline::Ring ring = outline.rings[0];
  for (Outline::Ring& hole : holes) {
    const std::size_t place = nearest_in_sight(ring, outline.exact, outline.exact[hole[0]]);
    hole.insert(hole.end(), {hole[0], ring[place]});
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(place) + 1, hole.begin(), hole.end());
  }
  return ring;
}

class EarClipper {
 public:
  explicit EarClipper(const Outline& outline) {
    const Outline::Ring ring = one_ring(outline);
    const std::size_t count = ring.size();
    for (std::size_t i = 0; i < count; ++i) {
      nodes_.push_back({outline.exact[ring[i]], ring[i], (i + count - 1) % count, (i + 1) % count});
    }
    for (std::size_t i = 0; i < count; ++i) {
      enqueue(i);
      if (!is_convex(nodes_[i])) dents_.push_back(i);
    }
    std::sort(dents_.begin(), dents_.end(), [&](auto a, auto b) { return nodes_[a].at.x < nodes_[b].at.x; });
  }

  /// Clipping an ear can make ears only of its two neighbours. They wait their turn, which avoids fans of slivers.
  std::vector<Triangle> run() {
    std::vector<Triangle> triangles;
    for (std::size_t ticket = 0; ticket < queue_.size() && triangles.size() + 2 < nodes_.size(); ++ticket) {
      Node& node = nodes_[queue_[ticket]];
      if (node.ticket != ticket || !is_ear(node)) continue;
      triangles.push_back({nodes_[node.before].point, node.point, nodes_[node.after].point});
      node.clipped = true;
      nodes_[node.before].after = node.after;
      nodes_[node.after].before = node.before;
      enqueue(node.before);
      enqueue(node.after);
    }
    if (triangles.size() + 2 != nodes_.size()) refuse("the polygon cannot be triangulated");
    return triangles;
  }

 private:
  struct Node {
    Exact at;
    std::uint32_t point;
    std::size_t before, after;
    std::size_t ticket = 0;  // Its latest place in the queue.
    bool clipped = false;
  };

  void enqueue(std::size_t node) {
    nodes_[node].ticket = queue_.size();
    queue_.push_back(node);
  }

  [[nodiscard]] bool is_convex(const Node& node) const {
    return turn(nodes_[node.before].at, node.at, nodes_[node.after].at) > 0;
  }

  /// If any corner lies in the triangle, then so does one that is not convex.
  [[nodiscard]] bool is_ear(const Node& node) const {
    if (!is_convex(node)) return false;
    const Exact a = nodes_[node.before].at;
    const Exact b = node.at;
    const Exact c = nodes_[node.after].at;
    const auto [west, east] = std::minmax({a.x, b.x, c.x});
    auto dent =
        std::partition_point(dents_.begin(), dents_.end(), [&, x = west](auto i) { return nodes_[i].at.x < x; });
    for (; dent != dents_.end() && nodes_[*dent].at.x <= east; ++dent) {
      const Exact p = nodes_[*dent].at;
      if (nodes_[*dent].clipped || p == a || p == b || p == c) continue;
      if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
    }
    return true;
  }

  std::vector<Node> nodes_;
  std::vector<std::size_t> dents_;  // Those that were not convex at first, from west to east.
  std::vector<std::size_t> queue_;
};

}  // namespace

std::vector<Triangle> clip_ears(const Outline& outline) { return EarClipper(outline).run(); }

}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Result<std::vector<Triangle>> triangulate(const Polygon& polygon) try {
  return geometry::clip_ears(geometry::Outline(polygon));
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
