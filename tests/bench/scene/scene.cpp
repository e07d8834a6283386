// The object manager against Boost.Geometry's rtree: a million objects along a curved line of 200 km, seen from 600 m.
// The rtree holds the least that answers the query 200 km out: a box on the map in doubles, and an id.
#include <numeric>

#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <malloc.h>

#include <wayside/scene.hpp>
#include <wayside/sdk/random.hpp>

#include "bench/ratio.hpp"

namespace {

namespace geometry = boost::geometry;
using namespace wayside;

using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
using MapBox = geometry::model::box<Point>;
using Entry = std::pair<MapBox, ObjectId>;
using Rtree = geometry::index::rtree<Entry, geometry::index::quadratic<16>>;

constexpr std::size_t object_count = 1'000'000;
constexpr std::size_t line_metres = 200'000;
constexpr double viewing_distance = 600;
constexpr std::size_t camera_step = 10;

/// A point for each metre of a line that bends both ways.
std::vector<Vec3d> make_line() {
  std::vector<Vec3d> line(1);
  for (std::size_t metre = 0; metre < line_metres; ++metre) {
    const auto s = static_cast<double>(metre);
    const double heading = 0.9 * std::sin(s / 7000) + 0.4 * std::sin(s / 1100);
    line.push_back(line.back() + Vec3d{std::sin(heading), 0, -std::cos(heading)});
  }
  return line;
}

/// In track order, as a route gives them: up to 60 m to either side, 1 to 25 m across, and one in a thousand 300 m.
std::vector<Box> make_boxes(const std::vector<Vec3d>& line) {
  sdk::Random random(1);
  const auto between = [&](double low, double high) { return low + (high - low) * sdk::unit_interval(random.bits()); };
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < object_count; ++i) {
    const std::size_t metre = i * line_metres / object_count;
    const Vec3d along = line[metre + 1] - line[metre];
    const Vec3d middle = line[metre] + along * between(0, 1) + cross(along, {0, 1, 0}) * between(-60, 60);
    const Vec3d half = i % 1000 == 0 ? Vec3d{150, 20, 150} : Vec3d{between(0.5, 12.5), 5, between(0.5, 12.5)};
    boxes.push_back({middle - half, middle + half});
  }
  return boxes;
}

Scene make_scene(const std::vector<Box>& boxes) {
  Scene scene({.viewing_distance = viewing_distance});
  for (const Box& box : boxes) scene.add(box);
  return scene;
}

void query(const Rtree& tree, Vec3d at, std::vector<ObjectId>& found) {
  found.clear();
  const MapBox around({at.x - viewing_distance, at.z - viewing_distance},
                      {at.x + viewing_distance, at.z + viewing_distance});
  tree.query(geometry::index::intersects(around), boost::make_function_output_iterator([&](const Entry& entry) {
               const Point& low = entry.first.min_corner();
               const Point& high = entry.first.max_corner();
               const double x = std::min(std::max(at.x, low.get<0>()), high.get<0>()) - at.x;
               const double z = std::min(std::max(at.z, low.get<1>()), high.get<1>()) - at.z;
               if (x * x + z * z <= viewing_distance * viewing_distance) found.push_back(entry.second);
             }));
}

/// Whether both give the same objects, but for any within a millimetre of the limit.
bool agree(const Scene& scene, const Rtree& tree, const std::vector<Box>& boxes, Vec3d at) {
  std::vector<ObjectId> ours;
  std::vector<ObjectId> theirs;
  std::vector<ObjectId> different;
  scene.visible_objects({at}, ours);
  query(tree, at, theirs);
  std::sort(ours.begin(), ours.end());
  std::sort(theirs.begin(), theirs.end());
  std::set_symmetric_difference(ours.begin(), ours.end(), theirs.begin(), theirs.end(), std::back_inserter(different));
  return !ours.empty() && std::all_of(different.begin(), different.end(), [&](ObjectId id) {
    const Box& box = boxes[id];
    const double distance =
        std::hypot(std::clamp(at.x, box.min.x, box.max.x) - at.x, std::clamp(at.z, box.min.z, box.max.z) - at.z);
    return std::abs(distance - viewing_distance) < 1e-3;
  });
}

double heap_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

int run() {
  const std::vector<Vec3d> line = make_line();
  const std::vector<Box> boxes = make_boxes(line);
  std::vector<Entry> entries;
  entries.reserve(boxes.size());
  for (const Box& box : boxes) {
    entries.emplace_back(MapBox({box.min.x, box.min.z}, {box.max.x, box.max.z}), static_cast<ObjectId>(entries.size()));
  }

  // Given all its entries at once, the rtree packs them, which is much its quickest way to be built.
  bench::compare("scene_build", 7, 1, [&] { bench::keep(make_scene(boxes)); }, [&] { bench::keep(Rtree(entries)); });

  const double before = heap_megabytes();
  const Scene scene = make_scene(boxes);
  const double with_scene = heap_megabytes();
  const Rtree packed(entries);
  const double with_both = heap_megabytes();

  for (std::size_t metre = 0; metre < line_metres; metre += 997) {
    if (agree(scene, packed, boxes, line[metre])) continue;
    std::fprintf(stderr, "the scene and the rtree disagree at %zu m\n", metre);
    return 1;
  }
  std::vector<ObjectId> found;
  const auto ride = [&](auto look) {
    for (std::size_t metre = 0; metre < line_metres; metre += camera_step) {
      look(line[metre]);
      bench::keep(found);
    }
  };
  bench::compare(
      "scene_query", 7, line_metres / camera_step, [&] { ride([&](Vec3d at) { scene.visible_objects({at}, found); }); },
      [&] { ride([&](Vec3d at) { query(packed, at, found); }); });

  bench::print_ratio("scene_memory", with_scene - before, with_both - with_scene, "MB");
  return 0;
}

}  // namespace

int main() {
  try {
    return run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
