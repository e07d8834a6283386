#include "embed/c/queries.hpp"

#include <wayside/heightfield.hpp>

#include "embed/c/scene.hpp"
#include "platform/message.hpp"

using namespace wayside;
using namespace wayside::c_api;

namespace {

Result<Content> seal_ground(const std::vector<std::optional<GroundPoint>>& points) {
  Builder record(answer_store(), "heightfield.points");
  add_column(record, "positions", points, [](const auto& point) { return point ? point->position : nowhere; });
  add_column(record, "normals", points, [](const auto& point) { return point ? point->normal : nowhere; });
  return record.seal();
}

/// The last event of a kind at or before each position. Railway::last_event would search back from every one.
std::vector<TrackEvent> in_force(const Railway& railway, EventKind kind, std::span<const double> positions) {
  if (positions.empty()) return {};
  const auto [first, last] = std::minmax_element(positions.begin(), positions.end());
  std::vector<TrackEvent> events = railway.events(*first, std::nextafter(*last, Box::unbounded));
  std::erase_if(events, [&](const TrackEvent& event) { return event.kind != kind; });
  const TrackEvent before = railway.last_event(kind, *first).value_or(TrackEvent());
  std::vector<TrackEvent> found;
  for (const double position : positions) {
    const auto after = std::ranges::upper_bound(events, position, {}, &TrackEvent::position);
    found.push_back(after == events.begin() ? before : after[-1]);
  }
  return found;
}

}  // namespace

Content c_api::seal_points(const Rail& rail, std::span<const double> positions, std::span<const TrackPoint> points) {
  Builder record(answer_store(), "railway.points");
  add_column(record, "positions", points, &TrackPoint::position);
  add_column(record, "forward", points, &TrackPoint::forward);
  add_column(record, "right", points, &TrackPoint::right);
  add_column(record, "up", points, &TrackPoint::up);
  add_column(record, "curvature", points, &TrackPoint::curvature);
  add_column(record, "gradient", points, &TrackPoint::gradient);
  add_column(record, "cant", points, &TrackPoint::cant);
  add_column(record, "runs", positions, [&](double position) { return rail.runs_at(position); });
  return *record.seal();
}

std::span<const std::uint32_t> c_api::read_blocked(const Railway& railway, const std::uint32_t* blocked,
                                                   std::uint64_t count) {
  const auto sections = elements(blocked, count, "blocked");
  for (const std::uint32_t section : sections) {
    if (section >= railway.sections().size()) reject_argument(host::concat("the railway has no section ", section));
  }
  return sections;
}

Content c_api::seal_aspects(const Railway& railway, std::span<const std::uint32_t> aspects) {
  Builder record(answer_store(), "railway.aspects");
  add_column(record, "speeds", aspects, [&](std::uint32_t aspect) { return railway.aspect_speed(aspect); });
  return *record.copy("aspects", aspects).seal();
}

wayside_result wayside_railway_points(const wayside_content* railway, uint32_t rail, const double* positions,
                                      uint64_t count) {
  return answer([&]() -> Result<Content> {
    const Rail found = required_content<Railway>(railway, "railway").rail(rail);
    if (found.empty()) return Error{Status::not_found, host::concat("the railway has no rail ", rail)};
    const auto asked = finite_numbers(positions, count, "positions");
    std::vector<TrackPoint> points;
    for (const double position : asked) points.push_back(found.at(position));
    return seal_points(found, asked, points);
  });
}

wayside_result wayside_railway_conditions(const wayside_content* railway, const double* positions, uint64_t count) {
  return answer([&] {
    const auto line = required_content<Railway>(railway, "railway");
    const auto asked = finite_numbers(positions, count, "positions");
    Builder record(answer_store(), "railway.conditions");
    add_column(record, "speed_limit", in_force(line, EventKind::speed_limit, asked),
               [](const TrackEvent& limit) { return limit.value > 0 ? limit.value : Box::unbounded; });
    add_column(record, "section", in_force(line, EventKind::section, asked), &TrackEvent::index);
    add_column(record, "brightness", asked, [&](double position) { return line.brightness_at(position); });
    add_column(record, "fog", asked, [&](double position) { return line.fog_at(position); });
    return record.seal();
  });
}

wayside_result wayside_railway_aspects(const wayside_content* railway, const uint32_t* blocked, uint64_t count) {
  return answer([&] {
    const auto line = required_content<Railway>(railway, "railway");
    return seal_aspects(line, line.aspects(read_blocked(line, blocked, count)));
  });
}

wayside_result wayside_heightfield_ground_at(const wayside_content* heightfield, const double* places, uint64_t count) {
  return answer([&] {
    const auto field = required_content<Heightfield>(heightfield, "heightfield");
    const auto numbers = finite_numbers(places, 2 * elements(places, count, "places").size(), "places");
    std::vector<std::optional<GroundPoint>> points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.push_back(field.ground_at(numbers[i], numbers[i + 1]));
    return seal_ground(points);
  });
}

wayside_result wayside_heightfield_cast_ray(const wayside_content* heightfield, const wayside_ray* rays,
                                            uint64_t count) {
  return answer([&] {
    const auto field = required_content<Heightfield>(heightfield, "heightfield");
    std::vector<std::optional<GroundPoint>> points;
    for (const wayside_ray& each : elements(rays, count, "rays")) {
      const Ray ray = read_ray(each);
      points.push_back(field.cast_ray(ray.origin, ray.direction, ray.reach));
    }
    return seal_ground(points);
  });
}
