// A train on a railway: following a rail, placing cars on it, and the signals that the train sees.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <wayside/host/export.hpp>
#include <wayside/railway.hpp>
#include <wayside/train.hpp>

namespace wayside {

/// Where one car of a train stands, in the world's space. Each frame has its origin at rail-top height and its -Z
/// toward the front of the train. An object that is `reversed` still needs its half turn.
struct CarPose {
  using Scalar = double;
  Transform body{};  ///< The car's own space.
  Transform front_bogie{};
  Transform rear_bogie{};
  Transform coupler{};        ///< Midway between this car and the next. For the last car, at its rear end.
  double track_position = 0;  ///< Of the car's centre.
};

/// Which way the front of a train points: forwards is toward higher track positions.
enum class Facing : std::uint32_t { forwards, backwards };

namespace line {
struct Following;
struct Holding;
}  // namespace line

/// A point that moves along one rail, such as the front of a train. It keeps its railway alive. A rail that does not
/// exist and a number that is not finite throw Failure, and change nothing.
class WAYSIDE_HOST_API Follower {
 public:
  Follower(const Railway& railway, double track_position, std::uint32_t rail = 0);
  Follower(Follower&& other) noexcept;
  Follower& operator=(Follower&& other) noexcept;
  ~Follower();

  [[nodiscard]] double track_position() const;
  [[nodiscard]] std::uint32_t rail() const;
  /// As Rail::at, but with the rail's kinks rounded off.
  [[nodiscard]] TrackPoint point() const;

  /// Moves by metres of its own rail, backwards if they are negative. Gives the events that it passed, in that order,
  /// which are valid until it moves again. As in Railway::events, the lower position is included and the higher is not.
  std::span<const TrackEvent> move(double metres);
  /// The same, to a track position.
  std::span<const TrackEvent> move_to(double track_position);
  /// Goes on along another rail, from the same track position.
  void set_rail(std::uint32_t rail);

  /// Replaces `poses` with one for each car of a train whose front is here.
  void place(const Consist& train, std::vector<CarPose>& poses, Facing facing = Facing::forwards) const;

 private:
  std::unique_ptr<line::Following> following_;
};

/// The aspects that a railway's sections show to one train, which runs forwards along rail 0 to the timetable.
///
/// A station with `holds_signal` keeps the first section after the train's stop at its lowest aspect, until the train
/// has reached that stop and it is 15 s before the departure.
class WAYSIDE_HOST_API Signalling {
 public:
  /// `cars` is the number that the train has, which chooses its stop at each station.
  Signalling(const Railway& railway, std::uint32_t cars);
  Signalling(Signalling&& other) noexcept;
  Signalling& operator=(Signalling&& other) noexcept;
  ~Signalling();

  /// Every section's aspect, valid until the next call. The train occupies the track positions from `rear` to `front`,
  /// and `time` is in seconds since midnight. `blocked` lists more sections, such as those that other trains occupy.
  /// The result depends on nothing but the arguments. A number that is not finite throws Failure.
  std::span<const std::uint32_t> aspects(double front, double rear, double time,
                                         std::span<const std::uint32_t> blocked = {});

 private:
  std::unique_ptr<line::Holding> holding_;
};

}  // namespace wayside
