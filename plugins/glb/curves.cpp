// A function whose code shows its period is sampled over that, and more closely where it bends or jumps. Any other is
// played for a minute and watched for a repeat. Keys that the straight line between their neighbours passes are
// dropped.
#include "curves.hpp"

#include <numbers>

#include <wayside/animator.hpp>

#include "periods.hpp"

namespace glb {
namespace {

using Keys = std::vector<Key>;

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double frame_seconds = 1.0 / 30;
constexpr double watched_seconds = 60;
constexpr double key_tolerance = 0.001;  // In metres, radians or factors.

/// Takes whole turns out of the steps between angles.
void unwind(Keys& keys) {
  for (std::size_t i = 1; i < keys.size(); ++i) {
    keys[i].value = keys[i - 1].value + std::remainder(keys[i].value - keys[i - 1].value, full_turn);
  }
}

/// The swinging door algorithm: a line grows from the last key that was kept while some slope passes all since.
Keys thinned(const Keys& keys, double tolerance, double widest_step) {
  Keys kept{keys.front()};
  double lowest = -wayside::Box::unbounded;
  double highest = wayside::Box::unbounded;
  for (std::size_t i = 1; i + 1 < keys.size(); ++i) {
    const auto slope = [&](const Key& to, double margin) {
      return (to.value + margin - kept.back().value) / (to.time - kept.back().time);
    };
    lowest = std::max(lowest, slope(keys[i], -tolerance));
    highest = std::min(highest, slope(keys[i], tolerance));
    const double onward = slope(keys[i + 1], 0);
    if (onward >= lowest && onward <= highest && std::abs(keys[i + 1].value - kept.back().value) <= widest_step)
      continue;
    kept.push_back(keys[i]);
    lowest = -wayside::Box::unbounded;
    highest = wayside::Box::unbounded;
  }
  kept.push_back(keys.back());
  return kept;
}

Keys changes_in(const Keys& keys) {
  Keys kept;
  std::ranges::unique_copy(keys, std::back_inserter(kept), {}, &Key::value);
  if (kept.back().time < keys.back().time) kept.push_back(keys.back());
  return kept;
}

/// `steps` steps from the key `first`, moved to start at time 0.
Keys excerpt(const Keys& keys, std::size_t first, std::size_t steps) {
  Keys part;
  for (std::size_t i = 0; i <= steps; ++i) part.push_back({keys[i].time, keys[first + i].value});
  return part;
}

/// The fewest steps after which the second half of evenly spaced keys repeats. 1 if it is constant, and 0 for none.
std::size_t repeat_in(const Keys& keys, bool turns) {
  const std::size_t half = keys.size() / 2;
  const auto same = [&](const Key& a, const Key& b) {
    return std::abs(turns ? std::remainder(a.value - b.value, full_turn) : a.value - b.value) < 1e-6;
  };
  const auto late = std::span(keys).subspan(half);
  for (std::size_t lag = 1; lag < half; ++lag) {
    if (std::equal(late.begin(), late.end(), &keys[half - lag], same)) return lag;
  }
  return 0;
}

/// The rate of an angle that grows evenly through the second half of the keys, or else 0.
double steady_rate(Keys keys) {
  unwind(keys);
  const auto late = std::span(keys).subspan(keys.size() / 2);
  const double gain = late.back().value - late[0].value;
  const double rate = gain / (late.back().time - late[0].time);
  const auto on_line = [&](const Key& key) {
    return std::abs(late[0].value + rate * (key.time - late[0].time) - key.value) < 0.02;
  };
  return std::abs(gain) > 0.2 && std::ranges::all_of(late, on_line) ? rate : 0;
}

}  // namespace

/// One use of a function: by a motion of a part or, with no motion, for the part's state.
class Curves::Channel {
 public:
  Channel(Curves& owner, const wayside::Part& part, const wayside::Motion* motion)
      : owner_(owner),
        part_(part),
        motion_(motion),
        function_(motion != nullptr ? motion->function : part.state_function),
        turns_(motion != nullptr && motion->drive == wayside::Drive::rotate),
        damping_(motion != nullptr ? motion->damping : wayside::Damping()),
        cost_(1 +
              (code_of(owner.animation_, function_).size() + code_of(owner.animation_, part.state_function).size()) /
                  8) {
    if (motion != nullptr && motion->drive == wayside::Drive::translate) {
      tolerance_ /= std::max(1.0, length(motion->direction));
    }
  }

  Curve curve() {
    std::optional<Rhythm> rhythm = rhythm_of(owner_.animation_, function_, owner_.time_);
    if (rhythm && turns_) rhythm = wrapped(*rhythm, full_turn);
    if (rhythm && rhythm->constant()) return {at(0)};
    Curve made = rhythm && rhythm->rate == 0 ? Curve{at(0), one_period(*rhythm), true} : watched();
    if (made.still()) return made;

    if (turns_) unwind(made.keys);
    const auto [least, most] = std::ranges::minmax(made.keys, {}, &Key::value);
    if (most.value - least.value <= tolerance_) return {made.keys[0].value};
    // Some programs blend quaternions in a straight line, which is true only for small turns.
    constexpr double widest_turn = 0.8;
    const double widest_step = turns_ ? widest_turn : wayside::Box::unbounded;
    made.keys = motion_ != nullptr ? thinned(made.keys, tolerance_, widest_step) : changes_in(made.keys);
    return made;
  }

 private:
  double run(wayside::Function function, const wayside::Moment& moment) {
    owner_.work_ += cost_;
    if (owner_.work_ % 65536 < cost_) {
      owner_.host_.check_cancelled().value();
      owner_.host_.check_limit(wayside::Limit::samples, owner_.work_, "samples of animations").value();
    }
    const auto read = [&](std::uint32_t number, std::optional<std::int32_t> /*index*/) {
      return number == owner_.time_ ? moment.age : 0.0;
    };
    return owner_.evaluator_.run(function, moment, seed_, read);
  }

  [[nodiscard]] double state_for(double result) const {
    const double picked = std::nearbyint(result);
    return picked >= 0 && picked < static_cast<double>(part_.states.size()) ? picked : wayside::hidden_state;
  }

  /// Amounts stay well within what a float holds.
  [[nodiscard]] double shown(double result) const {
    return motion_ != nullptr ? std::clamp(result, -1e9, 1e9) : state_for(result);
  }

  /// For a function of time alone.
  double at(double time) { return shown(run(function_, {.age = time})); }

  /// As an Animator plays it, with an update at every step.
  Keys played(double step, std::size_t steps) {
    Keys keys;
    double state_result = 0;
    double result = 0;
    double value = 0;
    double speed = 0;
    for (std::size_t i = 0; i <= steps; ++i) {
      const double time = static_cast<double>(i) * step;
      const double delta = i == 0 ? 0 : step;
      state_result = run(part_.state_function, {state_result, delta, time, i == 0 ? 0 : state_for(state_result)});
      result = motion_ != nullptr ? run(function_, {result, delta, time, state_for(state_result)}) : state_result;
      if (damping_.frequency > 0 && i > 0) {
        wayside::detail::follow_spring(value, speed, result, damping_, step);
      } else {
        value = result;
      }
      keys.push_back({time, shown(value)});
    }
    return keys;
  }

  /// Adds keys up to `to`, and halves the step wherever a straight line would miss, or the state changes.
  void reach(Keys& keys, Key to, double least_step) {
    const Key from = keys.back();
    if (to.time - from.time > least_step) {
      const Key middle{(from.time + to.time) / 2, at((from.time + to.time) / 2)};
      if (std::abs(middle.value - (from.value + to.value) / 2) > tolerance_ ||
          (motion_ == nullptr && from.value != to.value)) {
        reach(keys, middle, least_step);
        return reach(keys, to, least_step);
      }
    }
    keys.push_back(to);
  }

  Keys one_period(const Rhythm& rhythm) {
    const double wanted = std::ceil(rhythm.period / std::min(frame_seconds, rhythm.shortest / 32));
    const auto steps = static_cast<std::size_t>(std::min(wanted, 4096.0));
    const double step = rhythm.period / static_cast<double>(steps);
    if (damping_.frequency > 0) {
      // A spring takes some periods to fall into step.
      const auto periods = static_cast<std::size_t>(std::min(std::ceil(watched_seconds / rhythm.period), 32.0));
      Keys keys = excerpt(played(step, (periods + 1) * steps), periods * steps, steps);
      keys.back() = {rhythm.period, keys[0].value};
      return keys;
    }
    // A jump takes a millisecond, or as long as a float needs to tell its ends apart.
    const double least_step = std::max(0.001, rhythm.period * 1e-6);
    Keys keys{{0, at(0)}};
    for (std::size_t i = 1; i < steps; ++i) {
      const double time = static_cast<double>(i) * step;
      reach(keys, {time, at(time)}, least_step);
    }
    reach(keys, {rhythm.period, keys[0].value}, least_step);
    return keys;
  }

  [[nodiscard]] bool reads_time() const {
    return std::ranges::any_of(code_of(owner_.animation_, function_), [&](const wayside::Instruction& each) {
      return each.op == wayside::Op::age || (each.op == wayside::Op::variable && each.number == owner_.time_);
    });
  }

  Curve watched() {
    const double step = std::clamp(part_.refresh_seconds, frame_seconds, watched_seconds);
    const std::size_t steps = std::max<std::size_t>(16, static_cast<std::size_t>(std::lround(watched_seconds / step)));
    const Keys keys = played(step, steps);
    const double start = keys[0].value;
    if (const double rate = turns_ ? steady_rate(keys) : 0; rate != 0) {
      Curve spin{start, {}, true};
      for (int eighths = 0; eighths <= 8; ++eighths) {
        const double angle = full_turn * eighths / 8;
        spin.keys.push_back({angle / std::abs(rate), start + std::copysign(angle, rate)});
      }
      return spin;
    }
    const std::size_t repeat = repeat_in(keys, turns_);
    if (repeat > 1) return {start, excerpt(keys, (steps / repeat - 1) * repeat, repeat), true};
    // Such as a door that glides to where its variable says.
    if (repeat == 1 && !reads_time()) return {keys.back().value};
    return {start, keys, false};
  }

  Curves& owner_;
  const wayside::Part& part_;
  const wayside::Motion* motion_;
  wayside::Function function_;
  bool turns_;
  wayside::Damping damping_;
  std::uint64_t cost_;  // Of one run, which is more for long code.
  double tolerance_ = key_tolerance;
  std::uint64_t seed_ = 0;
};

Curves::Curves(wayside::v1::IHost& host, const wayside::Animation& animation, std::uint64_t& work)
    : host_(host), animation_(animation), evaluator_(animation), work_(work) {
  const std::vector<std::string_view> variables = animation.variables();
  time_ = static_cast<std::size_t>(std::ranges::find(variables, "time") - variables.begin());
}

Curve Curves::of_state(const wayside::Part& part) { return Channel(*this, part, nullptr).curve(); }

Curve Curves::of_motion(const wayside::Part& part, const wayside::Motion& motion) {
  return Channel(*this, part, &motion).curve();
}

}  // namespace glb
