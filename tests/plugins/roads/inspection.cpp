#include "inspection.hpp"

#include <wayside/object.hpp>

namespace wayside::testing {

namespace {

int square_of(double coordinate) { return static_cast<int>(std::floor(coordinate / 4)); }

}  // namespace

Heightfield make_ground(Store& store, const HeightGrid& grid, const std::function<double(double, double)>& height) {
  HeightfieldBuilder builder(store, grid);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      builder.heights()[grid.index(column, row)] = static_cast<float>(height(grid.x(column), grid.z(row)));
    }
  }
  return *builder.seal();
}

double steepest_grade(const Roads& roads) {
  double steepest = 0;
  for (const RoadEdge& edge : roads.edges()) {
    const auto line = roads.center_line(edge);
    for (std::size_t i = 1; i < line.size(); ++i) {
      steepest = std::max(steepest, std::abs(line[i].y - line[i - 1].y) / run_between(line[i - 1], line[i]));
    }
  }
  return steepest;
}

std::vector<int> degrees(const Roads& roads) {
  std::vector<int> counts(roads.nodes().size());
  for (const RoadEdge& edge : roads.edges()) {
    ++counts[edge.start];
    ++counts[edge.end];
  }
  return counts;
}

Sheet::Sheet(Host& host, const World& world, std::string_view material) {
  const Placements placed = host.traverse(world)->placements();
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const Object object(placed[i].reference.wrapped());
    const auto positions = object.mesh().positions();
    const Vec3d origin = placed.transform(i).origin;
    for (const Surface& surface : object.mesh().surfaces()) {
      if (object.material(surface.material).name != material) continue;
      for (const auto& [a, b, c] : object.mesh().triangles().subspan(surface.first, surface.count)) {
        faces_.push_back(
            {origin + to_double(positions[a]), origin + to_double(positions[b]), origin + to_double(positions[c])});
      }
    }
  }
  for (std::size_t i = 0; i < faces_.size(); ++i) {
    Box box;
    for (const Vec3d& corner : faces_[i]) box.add(corner);
    for (int x = square_of(box.min.x); x <= square_of(box.max.x); ++x) {
      for (int z = square_of(box.min.z); z <= square_of(box.max.z); ++z) squares_[{x, z}].push_back(i);
    }
  }
}

std::vector<double> Sheet::heights_at(double x, double z) const {
  std::vector<double> heights;
  const auto square = squares_.find({square_of(x), square_of(z)});
  if (square == squares_.end()) return heights;
  for (const std::size_t i : square->second) {
    const auto& [a, b, c] = faces_[i];
    const double area = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
    const double u = ((x - a.x) * (c.z - a.z) - (c.x - a.x) * (z - a.z)) / area;
    const double v = ((b.x - a.x) * (z - a.z) - (x - a.x) * (b.z - a.z)) / area;
    if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9) heights.push_back(a.y + u * (b.y - a.y) + v * (c.y - a.y));
  }
  return heights;
}

std::vector<std::array<Vec3d, 2>> Sheet::open_sides() const {
  std::vector<std::array<Vec3d, 2>> open;
  for (const Face& face : faces_) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3d from = face[i];
      const Vec3d to = face[(i + 1) % 3];
      const auto& near = squares_.at({square_of(from.x), square_of(from.z)});
      const bool shared = std::any_of(near.begin(), near.end(), [&](std::size_t other) {
        const auto& [a, b, c] = faces_[other];
        return (b == from && a == to) || (c == from && b == to) || (a == from && c == to);
      });
      if (!shared) open.push_back({from, to});
    }
  }
  return open;
}

double Sheet::least_height_over(const Sheet& below) const {
  double least = Box::unbounded;
  for (const auto& [a, b, c] : faces_) {
    for (const Vec3d point : {a, b, c, (a + b + c) / 3.0}) {
      for (const double height : below.heights_at(point.x, point.z)) least = std::min(least, point.y - height);
    }
  }
  return least;
}

}  // namespace wayside::testing
