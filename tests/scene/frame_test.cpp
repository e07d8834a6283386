// What a simulator calls each frame: ray and box queries, and that none of it allocates.
#include <random>

#include <gmock/gmock.h>

#include <wayside/object.hpp>
#include <wayside/railway.hpp>
#include <wayside/scene.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace {
thread_local std::size_t allocations = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return ++allocations, std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace wayside {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAreArray;

/// Two ramps, each the half of a 10 m square that rises at 45 degrees toward +Z, at x = 0 and x = 1,000.
class Picking : public ::testing::Test {
 protected:
  Instances ramps() {
    const Object ramp =
        *make_object(host, {.positions = {{0, 0, 0}, {0, 10, 10}, {10, 0, 0}}, .triangles = {{0, 1, 2}}});
    const Reference reference = *make_reference(host, ramp);
    return *host.traverse(
        *make_world(host, {.placements = {{reference}, {reference, Transform::translation({1000, 0, 0})}}}));
  }
  std::vector<ObjectId> inside(const Box& box, const Instances& given) const {
    std::vector<ObjectId> found{99};
    scene.objects_in(box, found, given);
    return found;
  }

  testing::TestHost host;
  Instances shapes = ramps();
  Scene scene{shapes};
};

TEST_F(Picking, ARayMeetsTheNearestTriangleFromEitherSide) {
  const RayHit hit = scene.cast_ray({{1002, 50, 3}, {0, -7, 0}}, shapes).value();
  EXPECT_EQ(hit.object, 1U);
  EXPECT_EQ(hit.triangle, 0U);
  EXPECT_NEAR(hit.distance, 47, 1e-9);
  EXPECT_NEAR(length(hit.position - Vec3d{1002, 3, 3}), 0, 1e-9);
  EXPECT_NEAR(length(hit.normal - unit(Vec3d{0, 1, -1})), 0, 1e-9);
  EXPECT_NEAR(scene.cast_ray({{2, -1, 3}, {0, 1, 0}}, shapes).value().normal.y, -std::sqrt(0.5), 1e-9);
  EXPECT_FALSE(scene.cast_ray({{1002, 50, 3}, {0, -1, 0}, 46.9}, shapes));
  EXPECT_FALSE(scene.cast_ray({{1002, 50, 3}, {0, 1, 0}}, shapes));
  EXPECT_FALSE(scene.cast_ray({{1002, 50, 3}, {}}, shapes));
}

TEST_F(Picking, WithoutShapesAnObjectIsItsBox) {
  const Ray past_the_triangle{{9, 50, 9}, {0, -1, 0}};
  EXPECT_FALSE(scene.cast_ray(past_the_triangle, shapes));
  EXPECT_NEAR(scene.cast_ray(past_the_triangle).value().distance, 40, 1e-4);
  EXPECT_EQ(scene.cast_ray(past_the_triangle).value().normal, (Vec3d{0, 1, 0}));
  const ObjectId added = scene.add({{8, 20, 8}, {10, 21, 10}});
  EXPECT_EQ(scene.cast_ray(past_the_triangle, shapes).value().object, added);
}

TEST_F(Picking, ABoxFindsTheObjectsWhoseTrianglesItTouches) {
  const Box above_the_slope{{1, 5, 1}, {2, 6, 2}};
  const Box beside_the_long_edge{{7, 6, 6}, {9, 9, 9}};
  for (const Box& box : {above_the_slope, beside_the_long_edge}) {
    EXPECT_THAT(inside(box, {}), ElementsAre(0));
    EXPECT_THAT(inside(box, shapes), ElementsAre());
  }
  EXPECT_THAT(inside({{1001, 2, 2.5}, {1002, 3, 4}}, shapes), ElementsAre(1));
  EXPECT_EQ(inside({{-Box::unbounded, 1, 0}, {Box::unbounded, 2, 5}}, shapes).size(), 2U);
}

TEST(PickingAtRandom, AgreesWithTryingEveryBox) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must try the same scenes.
  std::mt19937 random(1);
  const auto below = [&](unsigned most) { return static_cast<double>(random() % most); };
  const auto box_of = [&](unsigned size) {
    const Vec3d corner{below(3000), below(30), below(3000)};
    return Box{corner, corner + Vec3d{1 + below(size), 1 + below(30), 1 + below(size)}};
  };
  Scene scene;
  std::vector<Box> boxes;
  for (int i = 0; i < 2000; ++i) scene.add(boxes.emplace_back(box_of(i % 500 == 0 ? 9000 : 60)));
  for (int round = 0; round < 200; ++round) {
    const Box query = box_of(300);
    const Vec3d from = query.min + Vec3d{0.5, 0.5, 0.5};
    std::vector<ObjectId> expected;
    double nearest = Box::unbounded;
    for (ObjectId id = 0; id < boxes.size(); ++id) {
      const auto& [low, high] = boxes[id];
      const auto spans = [](double a, double b, double c, double d) { return a <= d && c <= b; };
      if (spans(low.y, high.y, from.y, from.y) && spans(low.z, high.z, from.z, from.z) && high.x >= from.x) {
        nearest = std::min(nearest, std::max(0.0, low.x - from.x));
      }
      if (spans(low.x, high.x, from.x, query.max.x - 0.25) && spans(low.y, high.y, from.y, query.max.y - 0.25) &&
          spans(low.z, high.z, from.z, query.max.z - 0.25)) {
        expected.push_back(id);
      }
    }
    std::vector<ObjectId> found;
    scene.objects_in({from, query.max - Vec3d{0.25, 0.25, 0.25}}, found);
    EXPECT_THAT(found, UnorderedElementsAreArray(expected));
    const auto hit = scene.cast_ray({from, {1, 0, 0}});
    ASSERT_EQ(hit.has_value(), std::isfinite(nearest));
    EXPECT_NEAR(hit ? hit->distance - nearest : 0, 0, 1e-2);
  }
}

TEST_F(Picking, AFrameAllocatesNothingOnceItsListsHaveGrown) {
  const Railway railway = *make_railway(host, {.rails = {{0, {{.end = 900, .run = 900}}}},
                                               .sections = {{0, {0, 2, 4}}, {300, {0, 2, 4}}, {600, {0, 2, 4}}}});
  BlockTracker tracker;
  std::vector<ObjectId> objects;
  std::vector<std::uint32_t> aspects;
  std::vector<TrackEvent> events;
  const auto frame = [&] {
    tracker.update(scene, {});
    scene.visible_objects({}, objects);
    scene.objects_in({{0, 0, 0}, {5, 5, 5}}, objects, shapes);
    railway.aspects(std::array{railway.section_at(700)}, aspects);
    railway.events(0, 500, events);
    return scene.cast_ray({{2, 50, 3}, {0, -1, 0}}, shapes) && railway.rail(0).at(5).position.z == -5 &&
           railway.fog_at(5).strength == 0 && !railway.background_at(5);
  };
  const std::size_t at_first = allocations;
  frame();
  const std::size_t once_grown = allocations;
  const bool right = frame();
  EXPECT_EQ(allocations, once_grown);
  EXPECT_GT(once_grown, at_first);
  EXPECT_TRUE(right);
  EXPECT_THAT(aspects, ElementsAre(4, 2, 0));
  EXPECT_EQ(events.size(), 1U);
}

}  // namespace
}  // namespace wayside
