// Structures and repeaters.
#include <wayside/animated_object.hpp>

#include "between.hpp"
#include "map.hpp"

namespace bve5 {

namespace {

/// From the arguments `tilt, span`.
Fit read_fit(const Arguments& given, std::size_t first) {
  const std::uint32_t tilt = given.index(first);
  if (tilt > 3) given.warn("the tilt must be from 0 to 3, but is " + std::to_string(tilt));
  return {(tilt & 1U) != 0, (tilt & 2U) != 0, given.number(first + 1)};
}

/// From the arguments `track, tilt, span`.
Stance read_short_stance(Map& map, const Arguments& given, std::size_t first) {
  return {&map.tracks[given.text(first)], {}, read_fit(given, first + 1)};
}

using StanceReader = Stance (*)(Map& map, const Arguments& given, std::size_t first);

template <StanceReader Read>
void put(Map& map, const Arguments& given) {
  const Reference* model = map.find(map.lists.structures, given);
  if (model == nullptr || !*model) return;
  const Stance stance = Read(map, given, 0);
  stance.track->use(given.distance(), given.distance() + stance.fit.span);
  map.scenery.items.push_back({*model, stance, given.distance()});
}

void put_between(Map& map, const Arguments& given) {
  const Reference* model = map.find(map.lists.structures, given);
  if (model == nullptr || !*model) return;
  Track& first = map.tracks[given.text(0)];
  Track& second = map.tracks[given.text(1)];
  for (Track* each : {&first, &second}) each->use(given.distance(), given.distance());
  Item item{*model, {&first}, given.distance()};

  // A model that does not load is placed as it is, and whoever loads it next reports that.
  const auto loaded = map.host.resolve<Object>(*model);
  if (loaded.status() == Status::cancelled) throw Failure(loaded.error());
  if (loaded && !loaded->mesh().positions().empty()) {
    const Object object = *rest_pose(map.host, *loaded);
    map.deformed_vertices += object.mesh().positions().size();
    const Location at = map.sources.locate(given.place());
    map.host.check_limit(Limit::vertices, map.deformed_vertices, "vertices of deformed structures", at).value();
    const Gap gap{first, second, given.distance(), given.integer(2) == 1};
    const auto points =
        fit_between(object.mesh(), map.tracks.alignment, gap, map.tracks.frame(first, gap.distance, {}));
    const Object fitted = *with_mesh(map.host, object, *with_positions(map.host, object.mesh(), points));
    item.model = *make_reference(map.host, fitted, model->source());
  }
  map.scenery.items.push_back(std::move(item));
}

void end_repeater(Map& map, const Arguments& given) {
  if (const auto ended = map.running.extract(folded(given.key())))
    map.scenery.repetitions[ended.mapped()].end = given.distance();
}

/// `Interval` is the number of the argument that follows the stance.
template <StanceReader Read, std::size_t Interval>
void begin_repeater(Map& map, const Arguments& given) {
  end_repeater(map, given);
  Repetition repetition{Read(map, given, 0), given.distance(), {}, given.number(Interval), {}, given.place()};
  bool shows = false;
  for (std::size_t i = Interval + 1; i < given.size(); ++i) {
    const Reference* model = map.lists.structures.find(given.text(i), map.sources, given.place());
    if (repetition.cycle.emplace_back(model != nullptr ? *model : Reference())) shows = true;
  }
  if (!shows) return;
  if (repetition.interval <= 0) return given.warn("the interval is not above 0, so nothing is placed");
  map.running[folded(given.key())] = map.scenery.repetitions.size();
  map.scenery.repetitions.push_back(std::move(repetition));
}

constexpr std::array scenery_table{
    StatementSpec{"Structure[].Put", put<read_stance>, 9},
    StatementSpec{"Structure[].Put0", put<read_short_stance>, 3},
    StatementSpec{"Structure[].PutBetween", put_between, 3},
    StatementSpec{"Repeater[].Begin", begin_repeater<read_stance, 9>, StatementSpec::any},
    StatementSpec{"Repeater[].Begin0", begin_repeater<read_short_stance, 3>, StatementSpec::any},
    StatementSpec{"Repeater[].End", end_repeater, 0}};

}  // namespace

std::span<const StatementSpec> scenery_statements() { return scenery_table; }

Stance read_stance(Map& map, const Arguments& given, std::size_t first) {
  Transform local = Transform::translation({given.number(first + 1), given.number(first + 2), given.number(first + 3)});
  const Vec3d angles{given.angle(first + 4), given.angle(first + 5), given.angle(first + 6)};
  local = local * Transform::rotation({0, 1, 0}, angles.y) * Transform::rotation({1, 0, 0}, angles.x) *
          Transform::rotation({0, 0, 1}, angles.z);
  return {&map.tracks[given.text(first)], local, read_fit(given, first + 7)};
}

void finish_scenery(Map& map, double end) {
  for (Repetition& each : map.scenery.repetitions) {
    if (!each.end) each.end = std::max(end, each.start);
    each.stance.track->use(each.start, *each.end);
  }
  check_room(map.host, map.sources, map.scenery);
}

}  // namespace bve5
