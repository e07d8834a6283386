#include "camera.hpp"

#include <charconv>

#include <wayside/texture.hpp>

#include "text.hpp"

namespace wayside::viewer {
namespace {

constexpr double driver_height = 2.7;  // Above the rails, in metres.
constexpr double acceleration = 12;    // In m/s², for a tour and not for realism.
constexpr double steepest_pitch = 90 * radians_per_degree;
constexpr double picture_fill = 0.9;

/// From outside, a train is seen from ahead and a little to its right, where the next track usually leaves room.
constexpr Vec2d outside_angle = Vec2d{194, -7} * radians_per_degree;
constexpr double outside_distance = 30;  // From the middle of the first car, in metres.

/// How far behind the driver legacy scenery still shows, in metres.
constexpr double legacy_margin = 50;

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::search(text.begin(), text.end(), part.begin(), part.end(),
                     [&](char a, char b) { return lower(a) == lower(b); }) != text.end();
}

/// Signs face +Z and trains run towards -Z, so each is seen from its front.
Vec2d usual_angle(std::string_view kind) {
  if (kind == Texture::type_name) return {};
  if (kind == "consist" || kind == "car") return Vec2d{218, -15} * radians_per_degree;
  return Vec2d{-30, kind == Object::type_name ? -25.0 : -38.0} * radians_per_degree;
}

/// Two opposite sides of a picture make a wedge, which opens by `slope` each way. Gives its edge, measured `across` and
/// `back`, when both sides touch the boxes.
Vec2d wedge_around(std::span<const Box> boxes, Vec3d across, Vec3d back, double slope) {
  const auto reach = [&](Vec3d way) {
    const Vec3d spread{std::abs(way.x), std::abs(way.y), std::abs(way.z)};
    double most = -Box::unbounded;
    for (const Box& box : boxes) most = std::max(most, dot(way, box.center()) + dot(spread, box.size()) / 2);
    return most;
  };
  const double one = reach(back * slope + across);
  const double other = reach(back * slope - across);
  return {(one - other) / 2, (one + other) / (2 * slope)};
}

}  // namespace

Camera::Camera(const Subject& subject, const CameraOptions& options, double aspect)
    : vertical_angle_(options.vertical_angle), aspect_(aspect) {
  adopt(subject);
  if (subject.railway) {
    track_position_ = starting_position(options);
    anchor_ = rail_.at(track_position_).position;
    speed_ = options.speed;
  } else if (options.track_position || options.station || options.speed != 0) {
    throw Failure({Status::invalid, std::string(options.speed != 0 ? "--speed needs" : "--track and --station need") +
                                        " a railway, and this " + subject.kind + " has none"});
  }
  if (subject.train) ride_.emplace(*subject.railway, subject.train, track_position_, speed_);

  // Terrain is there to be seen whole. A railway without it has scenery only for the driver's eye.
  const bool by_the_line = subject.railway && (!subject.terrain || ride_ || options.track_position || options.station);
  const bool rides = by_the_line && !options.position && !options.look_at;
  mode_ = rides ? Mode::ride : Mode::orbit;
  if (rides) board(options.outside);
  const Vec2d angle = options.angle.value_or(rides ? Vec2d{heading_, pitch_} : usual_angle(subject.kind));
  turn(angle.x - heading_, angle.y - pitch_);
  if (rides) return;

  if (!by_the_line) frame(subject);
  anchor_ = options.look_at.value_or(anchor_);
  if (subject.railway && !ride_) track_position_ = nearest_track_position(options.position.value_or(anchor_));
  if (!options.position) return;
  if (!options.look_at && by_the_line && !ride_) anchor_ = rail_.at(track_position_ + radius_).position;
  if (options.look_at || !options.angle) face(anchor_ - *options.position);
  radius_ = std::max(length(anchor_ - *options.position), 0.01);
  anchor_ = *options.position;
  mode_ = Mode::fly;
}

void Camera::adopt(const Subject& subject) {
  if (!subject.railway && mode_ == Mode::ride) set_mode(Mode::fly);
  const Railway railway = subject.railway.value_or(Railway());
  rail_ = railway.rail(0);
  disposal_ = railway.disposal();
  track_end_ = std::max(railway.end(), rail_.start());
  ride_.reset();
  if (subject.train) ride_.emplace(railway, subject.train, track_position_, speed_);
  outside_ = outside_ && ride_;
  halts_.clear();
  for (const Station& station : railway.stations()) {
    const Stop* stop =
        station.stop_for(subject.train ? static_cast<std::uint32_t>(subject.train->consist.car_count()) : 0);
    halts_.push_back({station.name, station.track_position, stop != nullptr ? stop->position : station.track_position,
                      stop != nullptr});
  }
}

double Camera::starting_position(const CameraOptions& options) const {
  if (options.track_position) {
    if (*options.track_position >= rail_.start() && *options.track_position <= rail_.end()) {
      return *options.track_position;
    }
    throw Failure({Status::invalid, "track position " + fixed(*options.track_position, 1) +
                                        " is off the line, which runs from " + fixed(rail_.start(), 1) + " to " +
                                        fixed(track_end_, 1)});
  }
  if (!options.station) {
    const auto first = std::find_if(halts_.begin(), halts_.end(), [](const Halt& halt) { return halt.calls; });
    if (first != halts_.end()) return first->stop;
    return std::min(rail_.start() + (ride_ ? ride_->train().length : 0), track_end_);
  }
  const std::string& wanted = *options.station;
  std::size_t number = 0;
  const char* end = wanted.data() + wanted.size();
  if (std::from_chars(wanted.data(), end, number).ptr == end && number >= 1 && number <= halts_.size()) {
    return halts_[number - 1].stop;
  }
  const Halt* best = nullptr;
  std::string names;
  for (std::size_t i = 0; i < halts_.size(); ++i) {
    const Halt& halt = halts_[i];
    const bool matches = contains_ignoring_case(halt.station, wanted);
    if (matches && (best == nullptr || halt.station.size() == wanted.size())) best = &halt;
    names.append(i == 0 ? "" : ", ").append(std::to_string(i + 1)).append(" ").append(halt.station);
  }
  if (best != nullptr) return best->stop;
  throw Failure(
      {Status::invalid, "there is no station '" + wanted + "'; the line has " + (names.empty() ? "none" : names)});
}

double Camera::nearest_track_position(Vec3d point) const {
  double nearest = Box::unbounded;
  double position = rail_.start();
  for (const TrackSegment& segment : rail_.segments()) {
    const TrackPoint start = rail_.at(segment.start);
    const double along =
        std::clamp(segment.start + dot(point - start.position, start.forward), segment.start, segment.end);
    if (const double distance = length(rail_.at(along).position - point); distance < nearest) {
      nearest = distance;
      position = along;
    }
  }
  return std::min(position, track_end_);
}

/// Keeps the direction, and finds the nearest place from which every object's box is in the picture.
void Camera::frame(const Subject& subject) {
  std::vector<Box> boxes;
  Box all;
  const std::size_t count = subject.scenery.instances().placements().size();
  for (ObjectId id = 0; id < count; ++id) {
    if (const Box box = subject.scenery.bounds(id); !box.empty()) all.add(boxes.emplace_back(box));
  }
  if (all.empty()) return;

  const Transform axes = orientation();
  const double up = std::tan(vertical_angle_ / 2) * picture_fill;
  const double back =
      std::max(wedge_around(boxes, axes.x, axes.z, up * aspect_).y, wedge_around(boxes, axes.y, axes.z, up).y);
  // One way there is room to spare. The narrowest wedge that fits from there puts the subject in the middle.
  const auto middle = [&](Vec3d across, double wide) {
    double narrow = 0;
    for (int step = 0; step < 10; ++step) {
      const double slope = (narrow + wide) / 2;
      (wedge_around(boxes, across, axes.z, slope).y <= back ? wide : narrow) = slope;
    }
    return wedge_around(boxes, across, axes.z, wide).x;
  };
  const Vec3d place = axes.direction({middle(axes.x, up * aspect_), middle(axes.y, up), back});
  radius_ = std::max(dot(place - all.center(), axes.z), 1e-3);
  anchor_ = place - axes.z * radius_;
}

Transform Camera::orientation() const {
  const std::optional<PanelView> panel = panel_view();
  const Vec2d angle = panel ? panel->angle() : Vec2d{heading_, pitch_};
  return Transform::rotation({0, 1, 0}, -angle.x) * Transform::rotation({1, 0, 0}, angle.y);
}

std::optional<PanelView> Camera::panel_view() const {
  if (!in_cab() || !ride_ || !ride_->train().panel) return std::nullopt;
  return PanelView(*ride_->train().panel, vertical_angle_, aspect_, {heading_, pitch_});
}

std::optional<Transform> Camera::panel_frame() const {
  const std::optional<PanelView> panel = panel_view();
  return panel ? std::optional(eye() * panel->transform()) : std::nullopt;
}

Transform Camera::riding_eye() const {
  if (!ride_)
    return rail_.at(track_position_).transform() * Transform::translation({0, driver_height, 0}) * orientation();
  if (!outside_) return ride_->driver_eye() * orientation();
  // It turns with the first car, but does not lean with it.
  const Transform& car = ride_->pose(0).body;
  Transform eye = Transform::rotation({0, 1, 0}, std::atan2(car.z.x, car.z.z)) * orientation();
  eye.origin = car.origin + Vec3d{0, 2, 0} + eye.z * radius_;
  return eye;
}

Transform Camera::eye() const {
  if (mode_ == Mode::ride) return riding_eye();
  Transform eye = orientation();
  eye.origin = mode_ == Mode::orbit ? anchor_ + eye.z * radius_ : anchor_;
  return eye;
}

double Camera::near_distance() const { return mode_ == Mode::ride ? 0.2 : radius_ / (mode_ == Mode::fly ? 1000 : 200); }

Viewpoint Camera::viewpoint(double aspect, double viewing_distance) const {
  const Transform from = eye();
  Viewpoint viewpoint{mode_ == Mode::orbit ? anchor_ : from.origin,
                      Frustum::perspective(from, vertical_angle_, aspect)};
  if (mode_ != Mode::ride || disposal_ == Disposal::distance) return viewpoint;
  // Legacy scenery counts on being gone once it is passed, so the window opens only the way that the driver looks.
  const double half_width = std::atan(std::tan(vertical_angle_ / 2) * aspect);
  const auto reach = [&](double off_axis) {
    const double part = std::cos(std::max(off_axis - half_width, 0.0));
    if (disposal_ == Disposal::accurate) return viewing_distance;
    return part > 0 ? legacy_margin + viewing_distance * part : legacy_margin;
  };
  double position = track_position_;
  if (ride_) {
    const CarPose& car = ride_->pose(outside_ ? 0 : ride_->train().consist.driver_car());
    position = car.track_position - dot(from.origin - car.body.origin, car.body.z);
  }
  viewpoint.track =
      TrackWindow::around(position, reach(std::numbers::pi - std::abs(heading_)), reach(std::abs(heading_)));
  return viewpoint;
}

void Camera::face(Vec3d direction) {
  if (direction == Vec3d()) return;
  const double level = std::hypot(direction.x, direction.z);
  heading_ = level > 0 ? std::atan2(direction.x, -direction.z) : 0;
  pitch_ = std::atan2(direction.y, level);
}

void Camera::set_mode(Mode mode) {
  if (mode == mode_ || (mode == Mode::ride && rail_.empty())) return;
  const Transform before = eye();
  if (mode == Mode::ride) {
    if (!ride_) track_position_ = nearest_track_position(before.origin);
    heading_ = pitch_ = 0;
  } else {
    if (mode_ == Mode::ride) face(-before.z);
    anchor_ = mode == Mode::orbit ? before.origin - before.z * radius_ : before.origin;
  }
  speed_ = 0;
  mode_ = mode;
  outside_ = false;
}

void Camera::board(bool outside) {
  set_mode(Mode::ride);
  if (!ride_ || outside == outside_) return;
  outside_ = outside;
  heading_ = pitch_ = 0;
  if (!outside) return;
  turn(outside_angle.x, outside_angle.y);
  radius_ = outside_distance;
}

void Camera::turn(double right, double up) {
  heading_ = std::remainder(heading_ + right, 2 * std::numbers::pi);
  pitch_ = std::clamp(pitch_ + up, -steepest_pitch, steepest_pitch);
  if (const std::optional<PanelView> panel = panel_view()) {
    heading_ = panel->glance().x;
    pitch_ = panel->glance().y;
  }
}

void Camera::steer(Vec3d push, double seconds) {
  if (mode_ != Mode::ride) {
    const Vec3d way = orientation().direction({push.x, 0, mode_ == Mode::fly ? push.z : 0}) + Vec3d{0, push.y, 0};
    anchor_ = anchor_ + way * (radius_ * seconds / 2);
    if (mode_ == Mode::orbit) zoom(-push.z * seconds * 6);
    if (ride_) ride_->advance(track_position_, 0, 0, seconds);
    return;
  }
  speed_ -= push.z * acceleration * seconds;
  const double wanted = track_position_ + speed_ * seconds;
  track_position_ = std::clamp(wanted, std::min(rail_.start(), track_position_), std::max(track_end_, track_position_));
  if (track_position_ != wanted) speed_ = 0;
  if (ride_) ride_->advance(track_position_, speed_, -push.z, seconds);
}

void Camera::pan(double right, double up) {
  if (mode_ == Mode::ride) return;
  anchor_ = anchor_ + orientation().direction({right, up, 0}) * (2 * radius_ * std::tan(vertical_angle_ / 2));
}

void Camera::zoom(double steps) {
  if (in_cab()) {
    speed_ += 2 * steps;
  } else {
    radius_ = std::clamp(radius_ * std::pow(1.15, mode_ == Mode::fly ? steps : -steps), 1e-3, 1e8);
  }
}

void Camera::jump_to_stop(bool ahead) {
  set_mode(Mode::ride);
  double nearest = Box::unbounded;
  const double from = track_position_;
  for (const Halt& halt : halts_) {
    const double gap = ahead ? halt.stop - from : from - halt.stop;
    if (gap <= 0.5 || gap >= nearest) continue;
    nearest = gap;
    track_position_ = halt.stop;
    speed_ = 0;
  }
  if (ride_) ride_->advance(track_position_, speed_, 0, 0);
}

std::string Camera::title() const {
  if (mode_ != Mode::ride) return mode_ == Mode::orbit ? "orbit" : "fly";
  std::string verb = outside_ ? "outside" : "ride";
  constexpr double overrun = 25;
  for (const Halt& halt : halts_) {
    if (track_position_ > halt.stop + overrun) continue;
    return verb + (track_position_ >= std::min(halt.start, halt.stop) ? " at " : " to ") + halt.station;
  }
  return verb;
}

}  // namespace wayside::viewer
