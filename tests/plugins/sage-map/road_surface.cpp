#include "road_surface.hpp"

namespace wayside::testing {

namespace {

Vec2d plan(Vec3d point) { return {point.x, -point.z}; }
int bucket(double at, double size) { return static_cast<int>(std::floor(at / size)); }

std::string place(const std::string& name, Vec2d at) {
  return name + " at " + std::to_string(at.x) + ", " + std::to_string(at.y);
}

// Adds `item` to each bucket of that size that the box touches.
template <class Buckets, class Item>
void file(Buckets& buckets, double size, const Box& box, double margin, const Item& item) {
  for (int x = bucket(box.min.x - margin, size); x <= bucket(box.max.x + margin, size); ++x) {
    for (int y = bucket(-box.max.z - margin, size); y <= bucket(-box.min.z + margin, size); ++y) {
      buckets[{x, y}].push_back(item);
    }
  }
}

double distance_to(Vec2d at, Vec2d from, Vec2d to) {
  const Vec2d way = unit(to - from);
  return length(from + way * std::clamp(dot(at - from, way), 0.0, length(to - from)) - at);
}

}  // namespace

RoadSurface::RoadSurface(Roads roads) : roads_(std::move(roads)) {
  const Placements placements = roads_.placements();
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Object object(placements[i].reference.wrapped());
    Part& part = parts_[object.material(0).name] = {object.material(0), object.mesh()};
    for (const Vec3f at : part.mesh.positions()) part.points.push_back(placements.transform(i).point(to_double(at)));
  }
}

std::vector<Vec2d> RoadSurface::texels(const std::string& name, Vec2d at) const {
  constexpr double size = 16;
  const Part& part = parts_.at(name);
  if (part.buckets.empty()) {
    for (const Triangle& triangle : part.mesh.triangles()) {
      Box box;
      for (const std::uint32_t corner : triangle) box.add(part.points[corner]);
      file(part.buckets, size, box, 0.01, triangle);
    }
  }
  const auto uvs = part.mesh.uvs();
  std::vector<Vec2d> found;
  for (const Triangle& triangle : part.buckets[{bucket(at.x, size), bucket(at.y, size)}]) {
    Vec2d sum;
    double area = 0;
    bool inside = true;
    for (std::size_t i = 0; i < 3 && inside; ++i) {
      const Vec2d from = plan(part.points[triangle[(i + 1) % 3]]);
      const Vec2d side = plan(part.points[triangle[(i + 2) % 3]]) - from;
      const double weight = cross(side, at - from);
      inside = weight >= -1e-3 * length(side);
      sum = sum + Vec2d{uvs[triangle[i]].x, uvs[triangle[i]].y} * weight;
      area += weight;
    }
    if (inside) found.push_back(sum * (512 / area));
  }
  return found;
}

bool RoadSurface::shows(const std::string& name, Vec2d at) const {
  const Texture texture(parts_.at(name).material.texture.wrapped());
  const auto wrap = [&](double texel) {
    return static_cast<std::size_t>((texel / 512 - std::floor(texel / 512)) * texture.width()) % texture.width();
  };
  const auto under = texels(name, at);
  return std::any_of(under.begin(), under.end(), [&](Vec2d texel) {
    return texture.pixels<std::uint8_t>()[wrap(texel.y) * texture.width() + wrap(texel.x)][3] > 60;
  });
}

Box RoadSurface::extent(const std::string& name) const {
  Box box;
  for (const Vec3d point : parts_.at(name).points) box.add(Vec3d{point.x, -point.z, point.y});
  return box;
}

std::string RoadSurface::off_the_ground(const Heightfield& ground, double least, double most) const {
  for (const RoadTemplate& road : roads_.templates()) {
    const Part& part = parts_.at(road.name);
    for (const Triangle& triangle : part.mesh.triangles()) {
      const Vec3d a = part.points[triangle[0]];
      const Vec3d b = part.points[triangle[1]];
      const Vec3d c = part.points[triangle[2]];
      if (cross(b - a, c - a).y < 0) return "a fold in " + place(road.name, plan(a));
      for (const Vec3d at : {a, (b + c) / 2.0, (a + b + c) / 3.0}) {
        const double above = at.y - ground.height_at(at.x, at.z).value_or(at.y - least - 1e-6);
        if (!(above >= least && above <= most)) return std::to_string(above) + " above: " + place(road.name, plan(at));
      }
    }
  }
  return "";
}

std::string RoadSurface::gap(double share) const {
  const auto templates = roads_.templates();
  for (const RoadEdge& edge : roads_.edges()) {
    const RoadTemplate& road = templates[edge.road_template];
    const auto line = roads_.center_line(edge);
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec2d way = plan(line[i] - line[i - 1]);
      const Vec2d aside = unit(Vec2d{-way.y, way.x}) * (share * road.width / 2);
      const int steps = static_cast<int>(length(way) / 4) + 1;
      for (int step = 0; step <= steps; ++step) {
        for (int side = share > 0 ? -1 : 1; side <= 1; ++side) {
          const Vec2d at = plan(line[i - 1]) + way * (1.0 * step / steps) + aside * (1.0 * side);
          if (!shows(road.name, at)) return place(road.name, at);
        }
      }
    }
  }
  return "";
}

std::string RoadSurface::spike(double reach) const {
  constexpr double size = 32;
  const auto templates = roads_.templates();
  std::vector<std::map<Bucket, std::vector<std::pair<Vec2d, Vec2d>>>> lines(templates.size());
  for (const RoadEdge& edge : roads_.edges()) {
    const auto line = roads_.center_line(edge);
    for (std::size_t i = 1; i < line.size(); ++i) {
      Box box;
      box.add(line[i - 1]);
      box.add(line[i]);
      file(lines[edge.road_template], size, box, reach * templates[edge.road_template].width,
           std::pair(plan(line[i - 1]), plan(line[i])));
    }
  }
  for (std::size_t i = 0; i < templates.size(); ++i) {
    for (const Vec3d point : parts_.at(templates[i].name).points) {
      const Vec2d at = plan(point);
      const auto& near = lines[i][{bucket(at.x, size), bucket(at.y, size)}];
      const auto reaches = [&](auto& line) {
        return distance_to(at, line.first, line.second) <= reach * templates[i].width;
      };
      if (std::none_of(near.begin(), near.end(), reaches)) return place(templates[i].name, at);
    }
  }
  return "";
}

}  // namespace wayside::testing
