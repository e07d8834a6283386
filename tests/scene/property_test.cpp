// The object manager against brute force, over seeded runs of random changes and queries.
#include <map>
#include <set>

#include <gtest/gtest.h>

#include <wayside/scene.hpp>
#include <wayside/sdk/random.hpp>

namespace wayside {
namespace {

struct Land {
  const char* name;
  Vec3d middle;
  double spread;      ///< Objects and cameras lie within this of the middle.
  double huge_share;  ///< Of the objects, up to 50 km across.
  double block_size = 100;
};

void PrintTo(const Land& land, std::ostream* out) { *out << land.name; }

struct Known {
  Box box;
  TrackRange track;
};

/// Boxes are kept in single precision, relative to their block.
double tolerance(const Box& box) { return 1e-3 + 1e-6 * length(box.size()); }

double distance_on_map(const Box& box, Vec3d at) {
  return std::hypot(std::clamp(at.x, box.min.x, box.max.x) - at.x, std::clamp(at.z, box.min.z, box.max.z) - at.z);
}

class SceneProperty : public ::testing::TestWithParam<Land> {
 protected:
  double between(double low, double high) { return low + (high - low) * sdk::unit_interval(random_.bits()); }
  bool chance(double share) { return between(0, 1) < share; }
  Vec3d somewhere(double spread) {
    return GetParam().middle + Vec3d{between(-spread, spread), between(-20, 20), between(-spread, spread)};
  }

  Known any_object() {
    const double size = chance(GetParam().huge_share) ? std::pow(10.0, between(2, 4.4)) : between(0, 30);
    const Vec3d half{between(0, size), between(0, 10), between(0, size)};
    const Vec3d middle = somewhere(GetParam().spread);
    const double start = between(0, 1000);
    return {{middle - half, middle + half},
            chance(0.5) ? TrackRange{start, start, start + between(1, 100)} : TrackRange()};
  }

  ObjectId any_id() { return std::next(objects_.begin(), static_cast<long>(random_.below(objects_.size())))->first; }

  void change(double add_share) {
    if (objects_.empty() || chance(add_share)) {
      const Known object = any_object();
      ASSERT_TRUE(objects_.emplace(scene_.add(object.box, object.track), object).second) << "an id is in use twice";
    } else if (const ObjectId id = any_id(); chance(0.25)) {
      objects_[id] = any_object();
      scene_.move(id, objects_[id].box, objects_[id].track);
    } else {
      scene_.remove(id);
      objects_.erase(id);
    }
  }

  /// Fills the scene, thins it out and fills it again, and calls `check` with cameras in, beside and far from it.
  template <class Check>
  void run(Check check) {
    for (const double add_share : {1.0, 0.8, 0.05, 0.7}) {
      for (int step = 0; step < 40 && !HasFailure(); ++step) {
        for (int i = 0; i < 10; ++i) change(add_share);
        if (chance(0.1)) scene_.set_viewing_distance(chance(0.2) ? between(2000, 9000) : between(0, 900));
        if (!objects_.empty()) check(objects_[any_id()].box.center());
        check(somewhere(GetParam().spread * (chance(0.7) ? 1 : 4)));
        ASSERT_EQ(scene_.object_count(), objects_.size());
      }
    }
  }

  std::set<ObjectId> visible(const Viewpoint& viewpoint) {
    std::vector<ObjectId> list;
    scene_.visible_objects(viewpoint, list);
    std::set<ObjectId> distinct(list.begin(), list.end());
    EXPECT_EQ(distinct.size(), list.size()) << "an object is listed twice";
    for (const ObjectId id : distinct) EXPECT_TRUE(objects_.contains(id)) << "object " << id << " was removed";
    return distinct;
  }

  [[nodiscard]] double viewing_distance() const { return scene_.settings().viewing_distance; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const std::map<ObjectId, Known>& objects() const { return objects_; }

 private:
  sdk::Random random_{20100314};
  Scene scene_{{.block_size = GetParam().block_size}};
  std::map<ObjectId, Known> objects_;
};

TEST_P(SceneProperty, ExactlyTheObjectsWithinTheViewingDistanceAreFound) {
  std::size_t seen = 0;
  run([&](Vec3d at) {
    const auto found = visible({at});
    seen += found.size();
    for (const auto& [id, object] : objects()) {
      const double beyond = distance_on_map(object.box, at) - viewing_distance();
      if (beyond > 0 && beyond < tolerance(object.box)) continue;
      ASSERT_EQ(found.contains(id), beyond <= 0) << "object " << id << " is " << beyond << " m beyond";
    }
  });
  EXPECT_GT(seen, 100U);
}

TEST_P(SceneProperty, ATrackWindowHidesExactlyTheObjectsWhoseRangeLiesOutsideIt) {
  run([&](Vec3d at) {
    const TrackWindow window = TrackWindow::around(between(0, 1000), 50, between(0, 600));
    std::set<ObjectId> expected = visible({at});
    std::erase_if(expected, [&](ObjectId id) {
      const TrackRange& range = objects().at(id).track;
      return range.end > 0 && (range.end < window.start || range.start > window.end);
    });
    ASSERT_EQ(visible({.position = at, .track = window}), expected);
  });
}

TEST_P(SceneProperty, AFrustumKeepsWhatIsInThePictureAndDropsWhatIsBehind) {
  run([&](Vec3d at) {
    const Transform camera = Transform::translation(at) * Transform::rotation({0, 1, 0}, between(0, 6.3)) *
                             Transform::rotation({1, 0, 0}, between(-0.3, 0.3));
    const auto found = visible({at, Frustum::perspective(camera, 1.0, 1.5)});
    const auto near = visible({at});
    ASSERT_TRUE(std::includes(near.begin(), near.end(), found.begin(), found.end()));
    for (const ObjectId id : near) {
      const Box& box = objects().at(id).box;
      const Vec3d to = box.center() - at;
      const double depth = -dot(to, camera.z);
      const bool in_picture = std::abs(dot(to, camera.y)) < depth * std::tan(0.5) &&
                              std::abs(dot(to, camera.x)) < depth * std::tan(0.5) * 1.5;
      const bool behind = depth < -length(box.size()) / 2 - tolerance(box);
      ASSERT_TRUE(found.contains(id) ? !behind : !in_picture) << "object " << id;
    }
  });
}

TEST_P(SceneProperty, TrackedBlocksHoldEveryVisibleObjectAndNoneIsBeyondTheMargin) {
  constexpr double margin = 150;
  BlockTracker tracker(margin);
  std::map<BlockId, std::vector<ObjectId>> buffers;
  run([&](Vec3d at) {
    const BlockChanges& changes = tracker.update(scene(), at);
    for (const BlockId id : changes.left) ASSERT_EQ(buffers.erase(id), 1U);
    for (const BlockId id : changes.entered) {
      const auto inside = scene().block(id).objects;
      ASSERT_TRUE(buffers.try_emplace(id, inside.begin(), inside.end()).second);
    }
    ASSERT_EQ(tracker.held().size(), buffers.size());
    std::set<ObjectId> held;
    for (const auto& [id, inside] : buffers) {
      ASSERT_LE(distance_on_map(scene().block(id).bounds, at), viewing_distance() + margin + 1e-6);
      for (const ObjectId object : inside) ASSERT_EQ(scene().block_of(object), id);
      held.insert(inside.begin(), inside.end());
    }
    for (const auto& [id, object] : objects()) {
      ASSERT_TRUE(held.contains(id) || distance_on_map(object.box, at) > viewing_distance()) << "object " << id;
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Lands, SceneProperty,
                         ::testing::Values(Land{"crowded", {}, 150, 0}, Land{"town", {}, 1200, 0},
                                           Land{"huge_objects", {}, 6000, 0.15},
                                           Land{"negative", {-73'210, 0, -9'050}, 1500, 0.02},
                                           Land{"thousand_km_out", {1e6, 0, -1e6}, 1500, 0.02},
                                           Land{"scattered_over_2000_km", {}, 1e6, 0.1},
                                           Land{"odd_block_size", {5e5, 0, 0}, 800, 0.02, 37.3}),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace wayside
