#include <wayside/line.hpp>

#include "line/cars.hpp"

namespace wayside {

namespace line {

namespace {

/// Whether a train on `rail` meets one of Railway::events.
bool reaches_rail(const Railway& railway, const TrackEvent& event, std::uint32_t rail) {
  switch (event.kind) {
    case EventKind::rail_switch: {
      const Switch points = railway.switches()[event.index];
      return points.rail == rail || points.branch == rail;
    }
    case EventKind::speed_limit:
    case EventKind::beacon:
    case EventKind::buffer:
    case EventKind::sound:
    case EventKind::adhesion:
    case EventKind::roughness:
    case EventKind::run_sound:
    case EventKind::flange_sound:
      return rail == 0;
    default:
      return true;
  }
}

/// In track order.
std::vector<TrackEvent> events_on(const Railway& railway, std::uint32_t rail) {
  std::vector<TrackEvent> events = railway.events();
  std::erase_if(events, [&](const TrackEvent& event) { return !reaches_rail(railway, event, rail); });
  const auto keys = railway.array<TrackKey<double>>("side_event.key");
  const auto links = railway.array<detail::EventLink>("side_event.link");
  const auto rails = railway.array<std::uint32_t>("side_event.rail");
  for (std::size_t i = 0; i < rails.size(); ++i) {
    if (rails[i] == rail) events.push_back({keys[i].position, links[i].kind, links[i].index, keys[i].value});
  }
  std::ranges::stable_sort(events, {}, &TrackEvent::position);
  return events;
}

}  // namespace

struct Following {
  Railway railway;
  RailPath path;
  double position = 0;
  std::vector<TrackEvent> events;
  std::vector<TrackEvent> passed{};
};

}  // namespace line

Follower::Follower(const Railway& railway, double track_position, std::uint32_t rail)
    : following_(std::make_unique<line::Following>(
          line::Following{railway, {railway, rail}, track_position, line::events_on(railway, rail)})) {
  line::require_finite(track_position, "a track position");
}

Follower::Follower(Follower&& other) noexcept = default;
Follower& Follower::operator=(Follower&& other) noexcept = default;
Follower::~Follower() = default;

double Follower::track_position() const { return following_->position; }
std::uint32_t Follower::rail() const { return following_->path.number(); }
TrackPoint Follower::point() const { return following_->path.at(track_position()); }

std::span<const TrackEvent> Follower::move(double metres) {
  line::require_finite(metres, "a distance");
  return move_to(following_->path.advanced(track_position(), metres));
}

std::span<const TrackEvent> Follower::move_to(double track_position) {
  line::require_finite(track_position, "a track position");
  line::Following& own = *following_;
  const double from = std::exchange(own.position, track_position);
  const auto first_from = [&](double at) {
    return std::ranges::lower_bound(own.events, at, {}, &TrackEvent::position);
  };
  own.passed.assign(first_from(std::min(from, track_position)), first_from(std::max(from, track_position)));
  if (track_position < from) std::ranges::reverse(own.passed);
  return own.passed;
}

void Follower::set_rail(std::uint32_t rail) {
  line::Following& own = *following_;
  own.path = line::RailPath(own.railway, rail);
  own.events = line::events_on(own.railway, rail);
}

void Follower::place(const Consist& train, std::vector<CarPose>& poses, Facing facing) const {
  line::place_cars(following_->path, track_position(), facing, train, poses);
}

}  // namespace wayside
