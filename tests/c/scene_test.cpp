#include <thread>

#include <wayside/heightfield.hpp>
#include <wayside/world.hpp>

#include "c/support.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// Squares at x = 0, 1000 and 2000.
World three_squares() {
  LooseStore store;
  const Reference square = *make_reference(store, make_square());
  WorldData data;
  for (const double x : {0, 1000, 2000}) data.placements.push_back({square, Transform::translation({x, 0, 0})});
  return *make_world(store, data);
}

std::vector<std::uint32_t> numbers(const Content& record, std::string_view name = "objects") {
  const auto all = record.array<std::uint32_t>(name);
  return {all.begin(), all.end()};
}

Owned<wayside_scene> make_scene() {
  const Content instances = need(wayside_host_traverse(make_host().get(), three_squares().record(), nullptr));
  wayside_scene* scene = nullptr;
  need(wayside_scene_create(instances.record(), toml("viewing_distance = 600").record(), &scene));
  return Owned<wayside_scene>(scene);
}

TEST(CScene, SeesWhatIsInReachAndInsideTheFrustum) {
  const auto scene = make_scene();
  wayside_viewpoint viewpoint{.size = sizeof viewpoint, .position = {500, 0, 0}};
  const auto visible = [&] { return numbers(need(wayside_scene_visible_objects(scene.get(), &viewpoint))); };
  EXPECT_THAT(visible(), UnorderedElementsAre(0, 1));
  viewpoint.frustum[5][0] = 1;
  viewpoint.frustum[5][3] = -500;
  EXPECT_THAT(visible(), ElementsAre(1));
  need(wayside_scene_set_viewing_distance(scene.get(), 2000));
  EXPECT_THAT(visible(), UnorderedElementsAre(1, 2));
}

TEST(CScene, ObjectsAreAddedMovedAndRemoved) {
  const auto scene = make_scene();
  const wayside_box here{{10, 0, 10}, {11, 1, 11}};
  const wayside_box there{{50, 0, 10}, {51, 1, 11}};
  const auto in = [&](const wayside_box& box) { return numbers(need(wayside_scene_objects_in(scene.get(), &box))); };
  const auto added = numbers(need(wayside_scene_add(scene.get(), &here, 1)));
  EXPECT_THAT(in(here), ElementsAre(3));
  need(wayside_scene_move(scene.get(), added.data(), &there, 1));
  EXPECT_THAT(in(here), IsEmpty());
  EXPECT_THAT(in(there), ElementsAre(3));
  need(wayside_scene_remove(scene.get(), added.data(), 1));
  EXPECT_THAT(in(there), IsEmpty());
  EXPECT_NE(wayside_release(wayside_scene_remove(scene.get(), added.data(), 1)), WAYSIDE_OK);
  const wayside_box broken{{NAN, 0, 0}, {1, 1, 1}};
  EXPECT_THAT(reason(wayside_scene_add(scene.get(), &broken, 1)), HasSubstr("not finite"));
}

TEST(CScene, RaysHitTrianglesOrNothing) {
  const std::array<wayside_ray, 3> rays{
      {{{1000.5, 4, 0}, {0, -2, 0}, INFINITY}, {{1000.5, 4, 0}, {0, -1, 0}, 3}, {{500, 4, 0}, {0, -1, 0}, INFINITY}}};
  const Content hits = need(wayside_scene_cast_ray(make_scene().get(), rays.data(), rays.size()));
  EXPECT_THAT(numbers(hits), ElementsAre(1, WAYSIDE_NONE, WAYSIDE_NONE));
  EXPECT_DOUBLE_EQ(hits.array<double>("distances")[0], 4);
  EXPECT_EQ(hits.array<Vec3d>("normals")[0], (Vec3d{0, 1, 0}));
  EXPECT_TRUE(std::isnan(hits.array<Vec3d>("positions")[2].x));
}

TEST(CScene, ARayWhoseReachWasLeftOutIsRefused) {
  const wayside_ray ray{{1000.5, 4, 0}, {0, -1, 0}, 0};
  EXPECT_EQ(wayside_release(wayside_scene_cast_ray(make_scene().get(), &ray, 1)), WAYSIDE_INVALID);
}

TEST(CScene, OneThreadMayChangeItWhileAnotherAsks) {
  const auto scene = make_scene();
  const wayside_box box{{-5, -5, -5}, {5, 5, 5}};
  std::jthread changer([&] {
    for (int i = 0; i < 200; ++i) need(wayside_scene_add(scene.get(), &box, 1));
  });
  for (int i = 0; i < 200; ++i) EXPECT_FALSE(numbers(need(wayside_scene_objects_in(scene.get(), &box))).empty());
  changer.join();
  EXPECT_EQ(numbers(need(wayside_scene_objects_in(scene.get(), &box))).size(), 201);
}

/// Every update's changes, until nothing is pending.
std::vector<Content> complete(wayside_stream* stream, std::array<double, 3> position) {
  std::vector<Content> all;
  do {
    need(wayside_stream_wait(stream, nullptr));
    all.push_back(need(wayside_stream_update(stream, position.data(), nullptr)));
  } while (all.back().value<std::uint64_t>("pending_meshes") > 0);
  return all;
}

TEST(CStream, OutlivesItsHostAndHandsOverCopiesThatOutliveIt) {
  wayside_stream* stream = nullptr;
  const Content instances = need(wayside_stream_create(make_host().get(), three_squares().record(),
                                                       toml("viewing_distance = 100").record(), nullptr, &stream));
  EXPECT_EQ(Placements(instances).size(), 3);
  const Content arrived = complete(stream, {1000, 0, 0}).back();
  const Content left = complete(stream, {5000, 0, 0}).front();
  wayside_destroy(stream);

  const Content mesh = arrived.child("mesh");
  const Content part = arrived.child("entered").child("part");
  EXPECT_EQ(mesh.array<Triangle>("triangles").size(), 2);
  EXPECT_EQ(mesh.array<Vec3f>("normals")[0], (Vec3f{0, 1, 0}));
  EXPECT_EQ(mesh.child("batch").value<std::uint32_t>("texture"), WAYSIDE_NONE);
  EXPECT_EQ(numbers(part, "meshes"), numbers(mesh, "id"));
  const Vec3f corner = mesh.array<Vec3f>("positions")[0];
  EXPECT_DOUBLE_EQ(std::abs(part.value<Transform>("transform").point({corner.x, corner.y, corner.z}).x - 1000), 1);
  EXPECT_EQ(numbers(left, "left"), numbers(arrived.child("entered"), "id"));
  EXPECT_EQ(numbers(left, "freed"), numbers(mesh, "id"));
}

TEST(CStream, APinnedObjectComesWhereverTheCameraIs) {
  wayside_stream* stream = nullptr;
  need(wayside_stream_create(make_host().get(), three_squares().record(), nullptr, nullptr, &stream));
  const Owned<wayside_stream> owned(stream);
  std::uint32_t id = 0;
  need(wayside_stream_pin(stream, make_square().record(), &id));
  EXPECT_THAT(numbers(complete(stream, {9000, 0, 0}).back().child("mesh"), "id"), ElementsAre(id));
  need(wayside_stream_unpin(stream, id));
  EXPECT_THAT(numbers(complete(stream, {9000, 0, 0}).front(), "freed"), ElementsAre(id));
  wayside_animator* animator = nullptr;
  EXPECT_THAT(reason(wayside_stream_animate(stream, 0, 0, &animator)), HasSubstr("no animated part"));
}

TEST(CHeights, AreThoseOfThePlaneAndNotANumberOffIt) {
  LooseStore store;
  const Heightfield slope = *make_heightfield(store, {.width = 2, .height = 2, .cell_x = 10, .cell_z = 10},
                                              std::array{0.0F, 5.0F, 0.0F, 5.0F});
  const std::array places{4.0, 7.0, 11.0, 0.0};
  const Content ground = need(wayside_heightfield_ground_at(slope.record(), places.data(), 2));
  EXPECT_EQ(ground.array<Vec3d>("positions")[0], (Vec3d{4, 2, 7}));
  EXPECT_DOUBLE_EQ(ground.array<Vec3d>("normals")[0].x, -1 / std::sqrt(5));
  EXPECT_TRUE(std::isnan(ground.array<Vec3d>("positions")[1].y));
  const wayside_ray ray{{0, 3, 5}, {1, 0, 0}, INFINITY};
  EXPECT_NEAR(need(wayside_heightfield_cast_ray(slope.record(), &ray, 1)).value<Vec3d>("positions").x, 6, 1e-9);
  EXPECT_EQ(reason(wayside_heightfield_ground_at(slope.record(), nullptr, 2)), "'places' is null");
}

}  // namespace
}  // namespace wayside::testing
