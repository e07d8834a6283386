// Ear clipping.
#include "polygon.hpp"

#include <numeric>

namespace models {

std::vector<wayside::Triangle> triangulate(std::span<const wayside::Vec3f> corners) {
  const auto area = [&](std::size_t a, std::size_t b, std::size_t c) {
    return cross(to_double(corners[b] - corners[a]), to_double(corners[c] - corners[a]));
  };
  wayside::Vec3d normal;
  for (std::size_t i = 2; i < corners.size(); ++i) normal = normal + area(0, i - 1, i);
  const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) { return dot(area(a, b, c), normal); };

  std::vector<std::uint32_t> ring(corners.size());
  std::iota(ring.begin(), ring.end(), 0U);
  const auto is_ear = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto is_inside = [&](std::uint32_t p) {
      if (corners[p] == corners[a] || corners[p] == corners[b] || corners[p] == corners[c]) return false;
      return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0;
    };
    return turn(a, b, c) > 0 && std::ranges::none_of(ring, is_inside);
  };

  std::vector<wayside::Triangle> triangles;
  std::vector<bool> tried(corners.size());  // Clipping an ear can make ears only of its two neighbours.
  for (std::size_t at = 1, misses = 0; ring.size() > 3 && misses < ring.size(); at %= ring.size()) {
    const wayside::Triangle ear{ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]};
    if (!tried[ear[1]] && is_ear(ear[0], ear[1], ear[2])) {
      triangles.push_back(ear);
      tried[ear[0]] = tried[ear[2]] = false;
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      tried[ear[1]] = true;
      ++at;
      ++misses;
    }
  }
  for (std::size_t i = 2; i < ring.size(); ++i) triangles.push_back({ring[0], ring[i - 1], ring[i]});
  return triangles;
}

}  // namespace models
