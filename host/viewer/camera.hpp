// The camera, in its three modes. It knows nothing of keys or of OpenGL.
#pragma once

#include <numbers>

#include <wayside/scene.hpp>

#include "panel_view.hpp"
#include "ride.hpp"
#include "subject.hpp"

namespace wayside::viewer {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// Where the camera starts. Whatever is unset is chosen to suit the subject.
struct CameraOptions {
  std::optional<Vec3d> position;
  std::optional<Vec3d> look_at;
  std::optional<Vec2d> angle;  ///< Radians to the right, and up: from north, or from the track's direction.
  std::optional<double> track_position;
  std::optional<std::string> station;  ///< Part of a name, or a number from 1.
  double vertical_angle = 45 * radians_per_degree;
  double speed = 0;      ///< Of the ride, in m/s.
  bool outside = false;  ///< It follows the subject's train from outside.

  [[nodiscard]] bool starts_in_cab() const { return !outside && !position && !look_at; }
};

class Camera {
 public:
  enum class Mode { orbit, fly, ride };

  /// Throws Failure if the options name a place that the subject does not have.
  Camera(const Subject& subject, const CameraOptions& options, double aspect);

  /// Takes the track and stations of a subject, and stays where it is.
  void adopt(const Subject& subject);
  /// The picture stays as it is, except that riding starts from the nearest point of the track, if there is one.
  void set_mode(Mode mode);
  /// Rides in the train's cab or outside it. Without a train, it only rides.
  void board(bool outside);
  void set_aspect(double aspect) { aspect_ = aspect; }
  /// In radians.
  void turn(double right, double up);
  /// Holds the controls for a time. Each axis of `push` is from -1 to 1, in the camera's space, and may be multiplied
  /// for haste. While riding, forward and back change the speed.
  void steer(Vec3d push, double seconds);
  /// Slides sideways by fractions of the picture's height.
  void pan(double right, double up);
  /// Draws nearer while orbiting or outside a train, and speeds up otherwise.
  void zoom(double steps);
  void halt() { speed_ = 0; }
  /// Rides to the next stop ahead, or the last one behind, and stands there.
  void jump_to_stop(bool ahead);

  [[nodiscard]] Mode mode() const { return mode_; }
  /// Whether it rides, and not outside a train.
  [[nodiscard]] bool in_cab() const { return mode_ == Mode::ride && !outside_; }
  /// Set if the subject has a train, which stands where it is while the camera does not ride.
  [[nodiscard]] const std::optional<Ride>& ride() const { return ride_; }
  /// Where the train's cab must be to fill the picture, if that is a flat panel.
  [[nodiscard]] std::optional<Transform> panel_frame() const;
  /// It looks along its own -Z.
  [[nodiscard]] Transform eye() const;
  [[nodiscard]] double vertical_angle() const { return vertical_angle_; }
  [[nodiscard]] double near_distance() const;
  /// What the scene is to be asked. While orbiting, the viewing distance counts from the point in the middle.
  [[nodiscard]] Viewpoint viewpoint(double aspect, double viewing_distance) const;
  /// Where it is, or last was, on the track.
  [[nodiscard]] double track_position() const { return track_position_; }
  /// Along the track, in m/s.
  [[nodiscard]] double speed() const { return speed_; }
  /// Such as "ride: Redditch".
  [[nodiscard]] std::string title() const;

 private:
  struct Halt {
    std::string station;
    double start = 0;
    double stop = 0;
    bool calls = false;
  };

  [[nodiscard]] Transform orientation() const;
  [[nodiscard]] std::optional<PanelView> panel_view() const;
  [[nodiscard]] Transform riding_eye() const;
  [[nodiscard]] double starting_position(const CameraOptions& options) const;
  [[nodiscard]] double nearest_track_position(Vec3d point) const;
  void face(Vec3d direction);
  void frame(const Subject& subject);

  Mode mode_ = Mode::orbit;
  double vertical_angle_;
  double aspect_;
  double heading_ = 0;  // Clockwise from north, or from the track's direction while riding.
  double pitch_ = 0;
  Vec3d anchor_;        // The point that it orbits, or where it is in flight.
  double radius_ = 30;  // Of the orbit. It also sets the pace of flight.
  Rail rail_;
  Disposal disposal_ = Disposal::distance;
  double track_end_ = 0;
  double track_position_ = 0;
  double speed_ = 0;
  std::vector<Halt> halts_;  // One for each station.
  std::optional<Ride> ride_;
  bool outside_ = false;
};

}  // namespace wayside::viewer
