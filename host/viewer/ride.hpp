// The train that the camera rides: where its cars stand, and what its animations are told.
#pragma once

#include <wayside/line.hpp>

#include "train.hpp"

namespace wayside::viewer {

/// It has no physics. The camera decides how it moves, and its handles, gauges and doors follow that.
class Ride {
 public:
  /// It starts with its front at `position`, and its doors where they would come to rest.
  Ride(Railway railway, std::shared_ptr<const Train> train, double position, double speed);

  /// `push` is above 0 while it is being sped up forwards, and below 0 backwards.
  void advance(double position, double speed, double push, double seconds);

  [[nodiscard]] const Train& train() const { return *train_; }
  [[nodiscard]] const CarPose& pose(std::uint32_t car) const { return poses_[car]; }
  /// It looks along the driver's car.
  [[nodiscard]] Transform driver_eye() const;
  /// An animation's variable, for an object on `car`. 0 for one that the viewer does not have.
  [[nodiscard]] double value(std::string_view name, std::optional<std::int32_t> index, std::uint32_t car) const;

 private:
  /// How far a side's doors are open, and whether they should be.
  struct Side {
    double open = 0;
    bool wanted = false;
  };

  void set_handles(double push);
  void move_doors(double seconds);
  [[nodiscard]] double value_of_track(std::string_view name, std::uint32_t car) const;

  Railway railway_;
  std::shared_ptr<const Train> train_;
  std::vector<Station> stations_;
  Follower front_;
  std::vector<CarPose> poses_;
  double start_;
  double speed_ = 0;
  std::uint32_t power_notch_ = 0;
  std::uint32_t brake_notch_ = 0;
  Side left_;
  Side right_;
};

}  // namespace wayside::viewer
