// An animation's functions as key frames, with every variable but `time` at 0.
#pragma once

#include <wayside/animated_object.hpp>
#include <wayside/ihost.hpp>

namespace glb {

struct Key {
  double time;  ///< In seconds.
  double value;
};

struct Curve {
  double start = 0;       ///< What is shown while nothing plays.
  std::vector<Key> keys;  ///< From time 0. Empty if it keeps still.
  bool loops = false;     ///< It ends as it starts.

  [[nodiscard]] bool still() const { return keys.empty(); }
  [[nodiscard]] double duration() const { return keys.back().time; }
};

/// Each function throws wayside::Failure once `work`, which it adds to, is over limits.samples.
class Curves {
 public:
  Curves(wayside::v1::IHost& host, const wayside::Animation& animation, std::uint64_t& work);

  /// The part's state, or wayside::hidden_state. Each key holds until the next.
  Curve of_state(const wayside::Part& part);
  /// The amount of one of the part's motions. It runs straight from key to key.
  Curve of_motion(const wayside::Part& part, const wayside::Motion& motion);

 private:
  class Channel;

  wayside::v1::IHost& host_;
  wayside::Animation animation_;
  wayside::Evaluator evaluator_;
  std::size_t time_;  // The number of that variable.
  std::uint64_t& work_;
};

}  // namespace glb
