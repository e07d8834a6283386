// One run of a train along a railway, from stop to stop.
#pragma once

#include <wayside/line.hpp>

#include "driver.hpp"
#include "scenery.hpp"
#include "soundtrack.hpp"

namespace simulator {

/// All that a run needs, loaded.
struct Assets {
  Railway railway;
  Instances instances;
  Consist train;
  Driving driving;  ///< It has controls.
  TrainSounds sounds;
};

class Run {
 public:
  /// The train stands at its first stop.
  explicit Run(const Assets& assets);

  /// Runs one frame, and says whether the run goes on. Throws Failure if the train is stuck.
  bool step();
  [[nodiscard]] const Scenery& scenery() const { return scenery_; }

 private:
  /// A station at which this train stops.
  struct Call {
    Station station;
    Stop stop;
  };
  /// A stretch of track with a speed limit.
  struct Limit {
    double start = 0;
    double end = 0;
    double speed = 0;
  };

  void plan();
  void update_signals();
  [[nodiscard]] double signalled_speed(std::uint32_t section) const;
  [[nodiscard]] std::vector<Target> targets() const;
  void move();
  void pass(const TrackEvent& event);
  /// Says whether the train goes on from there.
  bool call_at(const Call& call);
  void print(const std::string& text) const;

  Railway railway_;
  Consist train_;
  Physics physics_;
  Follower front_;
  Signalling signalling_;
  Soundtrack soundtrack_;
  Scenery scenery_;

  double length_ = 0;  // Of the train.
  double end_;         // Where it must stop at the latest.
  std::vector<Call> calls_;
  std::vector<Limit> limits_;
  std::vector<double> section_starts_;
  std::vector<TrackKey<double>> train_ahead_;  // Its track positions, by time.

  double time_ = 0;
  double last_moved_ = 0;
  std::uint64_t frame_ = 0;
  std::size_t next_call_ = 0;
  Handles handles_;
  double grip_ = 1;
  std::uint32_t section_ = 0;
  double section_speed_ = Box::unbounded;  // What the signal allowed as the train entered that section.
  std::span<const std::uint32_t> aspects_;
  std::vector<CarPose> cars_;
};

}  // namespace simulator
