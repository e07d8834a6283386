#include <gtest/gtest.h>

#include <wayside/object.hpp>
#include <wayside/scene.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside {
namespace {

using Ids = std::vector<ObjectId>;
constexpr double endless = Box::unbounded;

Box cube(double x, double z, double half = 1) { return {{x - half, -half, z - half}, {x + half, half, z + half}}; }

Ids seen(const Scene& scene, const Viewpoint& viewpoint) {
  Ids found;
  scene.visible_objects(viewpoint, found);
  std::sort(found.begin(), found.end());
  return found;
}

Ids seen(const Scene& scene, double x, double z) { return seen(scene, Viewpoint{.position = {x, 0, z}}); }

TEST(Scene, TheRootStartsAroundTheFirstObjectAndDoublesTowardsLaterOnes) {
  Scene scene;
  EXPECT_EQ(scene.root().size, 0);
  scene.add(cube(1030, -2070));
  EXPECT_EQ(scene.root().x, 980);
  EXPECT_EQ(scene.root().z, -2120);
  EXPECT_EQ(scene.root().size, 100);
  scene.add(cube(700, -2070));
  EXPECT_EQ(scene.root().x, 680);
  EXPECT_EQ(scene.root().z, -2120);
  EXPECT_EQ(scene.root().size, 400);
  EXPECT_EQ(scene.block_count(), 2U);
}

TEST(Scene, ABlocksBoundsIncludeWhatOverhangsItAndShrinkWhenThatGoes) {
  Scene scene;
  const ObjectId hut = scene.add(cube(0, 0));
  const ObjectId bridge = scene.add({{-900, 0, -5}, {900, 8, 5}});
  scene.add(cube(1450, 0));
  const BlockId block = *scene.block_of(hut);
  EXPECT_EQ(scene.block_of(bridge), block);
  EXPECT_EQ(scene.block(block).square.size, 100);
  EXPECT_EQ(scene.block(block).bounds, (Box{{-900, -1, -5}, {900, 8, 5}}));
  EXPECT_EQ(seen(scene, 1450, 0), (Ids{bridge, 2}));
  scene.remove(bridge);
  EXPECT_NEAR(scene.block(block).bounds.max.x, 1, 1e-5);
}

TEST(Scene, ACameraOverEmptyLandOrOutsideTheRootSeesWhatIsNear) {
  Scene scene;
  EXPECT_EQ(seen(scene, 0, 0), Ids{});
  scene.add(cube(0, 0));
  scene.add(cube(1000, 0));
  EXPECT_EQ(seen(scene, 500, 0), (Ids{0, 1}));
  EXPECT_EQ(seen(scene, -601, 0), Ids{0});
  EXPECT_EQ(seen(scene, -601.01, 0), Ids{});
  EXPECT_EQ(seen(scene, 1e300, 0), Ids{});
  EXPECT_EQ(seen(scene, std::nan(""), 0), Ids{});
}

TEST(Scene, HeightDoesNotCountTowardsTheViewingDistance) {
  Scene scene;
  scene.add(cube(0, 0));
  EXPECT_EQ(seen(scene, Viewpoint{.position = {0, 5000, 0}}), Ids{0});
}

TEST(Scene, AnEndlessViewingDistanceShowsEverything) {
  Scene scene;
  scene.add(cube(0, 0));
  scene.add(cube(4e6, 0));
  scene.set_viewing_distance(endless);
  EXPECT_EQ(seen(scene, 0, 0), (Ids{0, 1}));
  scene.set_viewing_distance(10);
  EXPECT_EQ(seen(scene, 0, 0), Ids{0});
}

TEST(Scene, EndlessAndAbsurdBoxesAreHandledLikeAnyOther) {
  Scene scene;
  const ObjectId absurd = scene.add(cube(1e200, -1e200));
  const ObjectId sky = scene.add({{-endless, -endless, -endless}, {endless, endless, endless}});
  const ObjectId hut = scene.add(cube(0, 0));
  const ObjectId broken = scene.add({{0, std::nan(""), 0}, {1, 1, 1}});
  EXPECT_EQ(scene.block_of(broken), std::nullopt);
  EXPECT_EQ(seen(scene, 0, 0), (Ids{sky, hut}));
  EXPECT_EQ(seen(scene, 1e200, -1e200), (Ids{absurd, sky}));
  EXPECT_EQ(seen(scene, {{9e5, 0, 0}, Frustum::perspective(Transform::translation({9e5, 0, 0}), 1, 1)}), Ids{sky});
}

TEST(Scene, RemovingEverythingLeavesNoBlocks) {
  Scene scene;
  for (int i = 0; i < 500; ++i) scene.add(cube(i * 7.0, 0));
  for (ObjectId id = 0; id < 500; ++id) scene.remove(id);
  EXPECT_EQ(scene.block_count(), 0U);
  EXPECT_EQ(scene.root().size, 0);
  EXPECT_TRUE(scene.bounds().empty());
  const ObjectId again = scene.add(cube(-33, 12));
  EXPECT_EQ(seen(scene, 0, 0), Ids{again});
}

TEST(Scene, MisuseIsRefused) {
  EXPECT_THROW(Scene({.block_size = 0}), Failure);
  EXPECT_THROW(Scene({.viewing_distance = std::nan("")}), Failure);
  EXPECT_THROW(BlockTracker(-1), Failure);
  Scene scene;
  const ObjectId id = scene.add(cube(0, 0));
  scene.remove(id);
  EXPECT_THROW(scene.remove(id), Failure);
  EXPECT_THROW(scene.move(7, cube(0, 0)), Failure);
}

TEST(Scene, ATrackWindowHidesSceneryWhereTheLineDoublesBack) {
  Scene scene;
  const ObjectId outward = scene.add(cube(0, 0), {110, 100, 125});
  const ObjectId homeward = scene.add(cube(20, 0), {5010, 5000, 5025});
  const ObjectId hill = scene.add(cube(10, 0));
  EXPECT_EQ(seen(scene, {.track = TrackWindow::around(90, 0, 600)}), (Ids{outward, hill}));
  EXPECT_EQ(seen(scene, {.track = TrackWindow::around(126, 0, 600)}), Ids{hill});
  EXPECT_EQ(seen(scene, {.track = TrackWindow::around(4400, 0, 600)}), (Ids{homeward, hill}));
  EXPECT_EQ(seen(scene, 0, 0), (Ids{outward, homeward, hill}));
}

TEST(Scene, AFrustumCullsBlocksAtItsSidesAndEnds) {
  Scene scene;
  const ObjectId ahead = scene.add(cube(0, -300));
  for (const Box& box : {cube(0, 300), cube(320, -300), cube(-320, -300), cube(0, -550), cube(0, -100)}) scene.add(box);
  std::vector<BlockId> blocks;
  scene.visible_blocks({.frustum = Frustum::perspective({}, std::acos(0.0), 1, 200, 500)}, blocks);
  EXPECT_EQ(blocks, std::vector{*scene.block_of(ahead)});
}

TEST(Scene, AnInstancesIndexIsItsId) {
  testing::TestHost host;
  const MeshData triangle{.positions = {{0, 0, 0}, {10, 0, 0}, {0, 5, 0}}, .triangles = {{0, 1, 2}}};
  const Reference sign = *make_reference(host, *make_object(host, triangle));
  const World world =
      *make_world(host, {.placements = {{sign, Transform::translation({2000, 0, 0})},
                                        {sign, {.x = {-3, 0, 0}, .origin = {625, 0, 0}}, {30, 25, 50}}}});
  const Instances instances = *host.traverse(world);
  const Scene scene(instances);
  const Ids found = seen(scene, 0, 0);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(instances.placements().transform(found[0]).origin.x, 625);
  EXPECT_NEAR(scene.bounds(found[0]).min.x, 595, 1e-4);
  EXPECT_EQ(seen(scene, {.track = TrackWindow{60, 660}}), Ids{});
}

TEST(BlockTracker, ABlockEntersAtTheViewingDistanceAndLeavesBeyondTheMargin) {
  Scene scene;
  const std::vector block{*scene.block_of(scene.add(cube(0, 0)))};
  BlockTracker tracker(100);
  const auto quiet = [&](double x) {
    const BlockChanges& changes = tracker.update(scene, {x, 0, 0});
    return changes.entered.empty() && changes.left.empty();
  };
  EXPECT_TRUE(quiet(602));
  EXPECT_EQ(tracker.update(scene, {600, 0, 0}).entered, block);
  EXPECT_TRUE(quiet(700));
  EXPECT_TRUE(quiet(600));
  EXPECT_EQ(tracker.update(scene, {702, 0, 0}).left, block);
  EXPECT_TRUE(quiet(602));
}

TEST(BlockTracker, ABlockWhoseObjectsChangeLeavesAndEntersAgain) {
  Scene scene;
  const std::vector block{*scene.block_of(scene.add(cube(0, 0)))};
  BlockTracker tracker;
  tracker.update(scene, {});
  scene.add(cube(5, 5));
  const BlockChanges& changes = tracker.update(scene, {});
  EXPECT_EQ(changes.left, block);
  EXPECT_EQ(changes.entered, block);
}

}  // namespace
}  // namespace wayside
