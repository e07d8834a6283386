#include "line/cars.hpp"

namespace wayside::line {

namespace {

/// In metres. Two points that are closer give no direction.
constexpr double shortest_wheelbase = 1e-3;

/// The frame midway between two others, which faces from the rear one to the front one and leans as they both do.
Transform spanning(const Transform& rear, const Transform& front) {
  const Vec3d back = rear.origin - front.origin;
  const Vec3d z = length(back) < shortest_wheelbase ? unit(rear.z + front.z, front.z) : unit(back);
  const Vec3d x = unit(cross(rear.y + front.y, z), front.x);
  return {x, cross(z, x), z, (rear.origin + front.origin) / 2.0};
}

/// The frame that is `metres` ahead of another, along its own -Z.
Transform ahead_of(Transform frame, double metres) {
  frame.origin = frame.origin - frame.z * metres;
  return frame;
}

/// A rail as a train that faces one way sees it.
struct Footing {
  const RailPath& path;
  double sign;

  [[nodiscard]] double ahead(double position, double metres) const { return path.advanced(position, metres * sign); }

  [[nodiscard]] Transform axle(double position) const {
    const TrackPoint point = path.at(position);
    return {point.right * sign, point.up, point.forward * -sign, point.position};
  }

  /// A rigid frame with its centre at a track position and both axles on the rail.
  [[nodiscard]] Transform resting(double centre, Axles axles) const {
    const Transform between = spanning(axle(ahead(centre, axles.rear)), axle(ahead(centre, axles.front)));
    return ahead_of(between, -(axles.rear + axles.front) / 2);
  }
};

}  // namespace

void place_cars(const RailPath& path, double front, Facing facing, const Consist& train, std::vector<CarPose>& poses) {
  const Footing footing{path, facing == Facing::forwards ? 1.0 : -1.0};
  poses.resize(train.car_count());
  for (std::size_t i = 0; i < poses.size(); ++i) {
    // Car::data would allocate, and this runs every frame.
    const Car car = train.child<Car>("car", i);
    const auto axles = car.value<Axles>("axles");
    const double half = car.length() / 2;
    CarPose& pose = poses[i];
    pose.track_position = footing.ahead(front, -half);
    pose.body = footing.resting(pose.track_position, axles);
    pose.front_bogie =
        footing.resting(footing.ahead(pose.track_position, axles.front), car.value<Axles>("front_bogie.axles"));
    pose.rear_bogie =
        footing.resting(footing.ahead(pose.track_position, axles.rear), car.value<Axles>("rear_bogie.axles"));
    pose.coupler = ahead_of(pose.body, -half);
    if (i > 0) poses[i - 1].coupler = spanning(ahead_of(pose.body, half), poses[i - 1].coupler);

    const Content coupler = train.child("coupler", i);
    const double gap = (coupler.value<double>("min_gap") + coupler.value<double>("max_gap")) / 2;
    front = footing.ahead(pose.track_position, -half - gap);
  }
}

}  // namespace wayside::line
