#include <mutex>

#include <wayside/line.hpp>

#include "embed/c/queries.hpp"

using namespace wayside;
using namespace wayside::c_api;

struct wayside_follower : Handle {
  static constexpr const char* name = "follower";
  Railway railway;
  Follower follower;
  std::mutex mutex{};
};

struct wayside_signalling : Handle {
  static constexpr const char* name = "signalling";
  Railway railway;
  Signalling signalling;
  std::mutex mutex{};
};

namespace {

Result<Content> seal_step(const wayside_follower& handle, std::span<const TrackEvent> passed) {
  const Follower& follower = handle.follower;
  Builder record(answer_store(), "follower.step");
  record.value("track_position", follower.track_position()).value("rail", follower.rail());
  record.add("point", seal_points(handle.railway.rail(follower.rail()), std::array{follower.track_position()},
                                  std::array{follower.point()}));
  add_column(record, "event.positions", passed, &TrackEvent::position);
  add_column(record, "event.kinds", passed, &TrackEvent::kind);
  add_column(record, "event.indices", passed, &TrackEvent::index);
  add_column(record, "event.values", passed, &TrackEvent::value);
  return record.seal();
}

}  // namespace

wayside_result wayside_follower_create(const wayside_content* railway, double track_position, uint32_t rail,
                                       wayside_follower** follower) {
  return answer([&] {
    auto& made = output(follower, "follower");
    const auto line = required_content<Railway>(railway, "railway");
    made = make_handle<wayside_follower>(line, Follower(line, track_position, rail)).release();
  });
}

wayside_result wayside_follower_move(wayside_follower* follower, double metres) {
  return answer([&] {
    const std::scoped_lock lock(use(follower).mutex);
    return seal_step(*follower, follower->follower.move(metres));
  });
}

wayside_result wayside_follower_move_to(wayside_follower* follower, double track_position) {
  return answer([&] {
    const std::scoped_lock lock(use(follower).mutex);
    return seal_step(*follower, follower->follower.move_to(track_position));
  });
}

wayside_result wayside_follower_set_rail(wayside_follower* follower, uint32_t rail) {
  return answer([&] {
    const std::scoped_lock lock(use(follower).mutex);
    follower->follower.set_rail(rail);
  });
}

wayside_result wayside_follower_place(wayside_follower* follower, const wayside_content* consist, uint32_t facing) {
  return answer([&] {
    const std::scoped_lock lock(use(follower).mutex);
    if (facing > WAYSIDE_FACING_BACKWARDS) reject_argument("'facing' must be one of WAYSIDE_FACING_...");
    std::vector<CarPose> poses;
    follower->follower.place(required_content<Consist>(consist, "consist"), poses, static_cast<Facing>(facing));
    Builder record(answer_store(), "follower.cars");
    add_column(record, "bodies", poses, &CarPose::body);
    add_column(record, "front_bogies", poses, &CarPose::front_bogie);
    add_column(record, "rear_bogies", poses, &CarPose::rear_bogie);
    add_column(record, "couplers", poses, &CarPose::coupler);
    add_column(record, "track_positions", poses, &CarPose::track_position);
    return record.seal();
  });
}

wayside_result wayside_signalling_create(const wayside_content* railway, uint32_t cars,
                                         wayside_signalling** signalling) {
  return answer([&] {
    auto& made = output(signalling, "signalling");
    const auto line = required_content<Railway>(railway, "railway");
    made = make_handle<wayside_signalling>(line, Signalling(line, cars)).release();
  });
}

wayside_result wayside_signalling_aspects(wayside_signalling* signalling, double front, double rear, double time,
                                          const uint32_t* blocked, uint64_t count) {
  return answer([&] {
    const std::scoped_lock lock(use(signalling).mutex);
    const Railway& line = signalling->railway;
    return seal_aspects(line, signalling->signalling.aspects(front, rear, time, read_blocked(line, blocked, count)));
  });
}
