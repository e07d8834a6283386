#include "run.hpp"

#include <cstdio>

namespace simulator {

namespace {

constexpr double frame_seconds = 0.05;
constexpr std::uint64_t frames_per_decision = 5;
/// In metres: how far ahead the driver knows the line, and how far short of a signal or a buffer the train stops.
constexpr double look_ahead = 10'000;
constexpr double stand_off = 2;
/// Seconds of standing still, away from a stop, after which the run is given up.
constexpr double patience = 3600;

std::string in_km_per_hour(double speed) { return std::to_string(std::lround(speed * 3.6)) + " km/h"; }

}  // namespace

Run::Run(const Assets& assets)
    : railway_(assets.railway),
      train_(assets.train),
      physics_(train_, *assets.driving.controls, railway_.ambience()),
      front_(railway_, railway_.start()),
      signalling_(railway_, static_cast<std::uint32_t>(train_.car_count())),
      soundtrack_(assets.sounds, assets.driving.motor_tables, [this](const std::string& text) { print(text); }),
      scenery_(assets.instances),
      end_(railway_.end()),
      handles_{0, physics_.brake_notches()} {
  front_.place(train_, cars_);
  length_ = front_.track_position() - cars_.back().track_position + train_.cars().back().length() / 2;
  plan();

  // Of what lies behind the start, only what still holds matters.
  for (const TrackEvent& event :
       front_.move_to(calls_.empty() ? railway_.start() + length_ : calls_[0].stop.position)) {
    if (event.kind == EventKind::run_sound || event.kind == EventKind::flange_sound) soundtrack_.pass(railway_, event);
    if (event.kind == EventKind::adhesion) grip_ = event.value;
  }
  section_ = railway_.section_at(front_.track_position());
  for (const TrackEvent& event : railway_.events(front_.track_position(), end_)) {
    if (event.kind == EventKind::buffer) end_ = std::min(end_, event.position);
  }

  const Station first = calls_.empty() ? Station() : calls_[0].station;
  constexpr double noon = 12 * 3600;
  time_ = railway_.service().start_time.value_or(first.arrival.value_or(first.departure.value_or(noon) - first.dwell));
  last_moved_ = time_;
}

void Run::plan() {
  for (const Station& station : railway_.stations()) {
    const Stop* stop = station.stop_for(static_cast<std::uint32_t>(train_.car_count()));
    const bool calls = station.calling == Calling::all || station.calling == Calling::player_only;
    if (calls && stop != nullptr && !station.hidden) calls_.push_back({station, *stop});
  }
  for (const Section& section : railway_.sections()) section_starts_.push_back(section.track_position);
  for (const TrackEvent& event : railway_.events()) {
    if (event.kind == EventKind::speed_limit) {
      if (!limits_.empty()) limits_.back().end = std::min(limits_.back().end, event.position);
      if (event.value > 0) limits_.push_back({event.position, Box::unbounded, event.value});
    }
    if (event.kind == EventKind::preceding_train &&
        (train_ahead_.empty() || event.value > train_ahead_.back().position)) {
      train_ahead_.push_back({event.value, event.position});
    }
  }
}

bool Run::step() {
  front_.place(train_, cars_);
  const Transform cab = cars_[train_.driver_car()].body * Transform::translation(train_.driver_eye());
  scenery_.look_from(cab, front_.track_position());

  if (physics_.speed() > 0) {
    last_moved_ = time_;
  } else if (next_call_ < calls_.size() && front_.track_position() >= calls_[next_call_].stop.position - close_enough) {
    if (!call_at(calls_[next_call_++])) return false;
  } else if (front_.track_position() >= end_ - stand_off - close_enough) {
    print("stops at the end of the line");
    return false;
  } else if (time_ > last_moved_ + patience) {
    print("has stood here for an hour");
    throw Failure(failed("the train is stuck: a signal does not clear, or it has too little power for the hill"));
  }

  update_signals();
  if (frame_++ % frames_per_decision == 0) {
    const Handles before = std::exchange(handles_, drive(physics_, handles_, targets()));
    soundtrack_.move_handles(physics_, before, handles_);
  }
  move();
  soundtrack_.update(physics_, handles_, front_.point().curvature);
  return true;
}

void Run::update_signals() {
  std::vector<std::uint32_t> blocked;
  if (!train_ahead_.empty() && time_ < train_ahead_.back().position) {
    blocked.push_back(railway_.section_at(value_at<double>(train_ahead_, time_, 0)));
  }
  aspects_ = signalling_.aspects(front_.track_position(), front_.track_position() - length_, time_, blocked);
}

double Run::signalled_speed(std::uint32_t section) const {
  return aspects_[section] == 0 ? 0 : railway_.aspect_speed(aspects_[section]);
}

std::vector<Target> Run::targets() const {
  const double here = front_.track_position();
  // A stop guards whatever lies beyond it.
  const double stop = next_call_ < calls_.size() ? calls_[next_call_].stop.position : Box::unbounded;
  std::vector<Target> list{{(stop <= end_ ? stop : end_ - stand_off) - here, 0}};
  const double horizon = std::min(here + look_ahead, stop);
  if (std::isfinite(section_speed_)) list.push_back({0, section_speed_});
  for (const Limit& limit : limits_) {
    // A limit holds until the rear of the train has left it.
    if (limit.start < horizon && limit.end > here - length_) list.push_back({limit.start - here, limit.speed});
  }
  for (std::uint32_t i = section_ + 1; i < section_starts_.size() && section_starts_[i] < horizon; ++i) {
    const double speed = signalled_speed(i);
    if (std::isfinite(speed)) list.push_back({section_starts_[i] - stand_off - here, speed});
  }
  return list;
}

void Run::move() {
  double slope = 0;
  for (const CarPose& car : cars_) slope -= car.body.z.y / static_cast<double>(cars_.size());
  const double metres = physics_.step(frame_seconds, handles_, slope, grip_);
  time_ += frame_seconds;
  for (const TrackEvent& event : front_.move(metres)) pass(event);
}

void Run::pass(const TrackEvent& event) {
  soundtrack_.pass(railway_, event);
  if (event.kind == EventKind::adhesion) grip_ = event.value;
  if (event.kind == EventKind::speed_limit)
    print(event.value > 0 ? "limit " + in_km_per_hour(event.value) : "no limit");
  if (event.kind == EventKind::section && event.index > section_) {
    // These are the aspects from before the move, when the train did not yet occupy the section itself.
    section_ = event.index;
    section_speed_ = signalled_speed(section_);
    print("signal with aspect " + std::to_string(aspects_[section_]) +
          (std::isfinite(section_speed_) ? ", limit " + in_km_per_hour(section_speed_) : ""));
  }
}

bool Run::call_at(const Call& call) {
  const Station& station = call.station;
  print("stops at " + station.name + ", " + scenery_.view());
  soundtrack_.play("arrival", station.arrival_sound);
  soundtrack_.move_doors(station.doors, true);
  if (station.onward == Onward::terminate || station.onward == Onward::jump) return false;

  last_moved_ = time_ = std::max(time_ + station.dwell, station.departure.value_or(0));
  soundtrack_.play("departure", station.departure_sound);
  soundtrack_.move_doors(station.doors, false);
  print("is ready to leave " + station.name);
  return true;
}

void Run::print(const std::string& text) const {
  const long long seconds = std::llround(time_);
  std::printf("%02lld:%02lld:%02lld %8.1f m %5.1f km/h  %s\n", seconds / 3600, seconds / 60 % 60, seconds % 60,
              front_.track_position(), physics_.speed() * 3.6, text.c_str());
}

}  // namespace simulator
