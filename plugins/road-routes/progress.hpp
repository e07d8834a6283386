// The progress of one road within the whole job.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::routes {

class Progress {
 public:
  Progress(v1::IHost& host, std::size_t roads) : host_(host), roads_(static_cast<double>(roads)) {}

  /// A share of the current road is done. Another attempt at it does not go back. Throws Failure on cancellation.
  void report(double share) {
    share_ = std::clamp(share, share_, 1.0);
    host_.progress(std::min((done_ + share_) / roads_, 1.0), "routes").value();
  }
  void next_road() {
    ++done_;
    share_ = 0;
  }

  /// The shares at which the search and the smoothing begin.
  static constexpr double searching = 0.35;
  static constexpr double smoothing = 0.8;

 private:
  v1::IHost& host_;
  double roads_;
  double done_ = 0;
  double share_ = 0;
};

}  // namespace wayside::routes
