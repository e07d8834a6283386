#include "site.hpp"

#include <charconv>

#include "pictures.hpp"

namespace wayside::tube {
namespace {

/// In cells. The work of clearing the ground and of placing a tube grows with the square of its width.
constexpr double widest = 64;
/// In metres.
constexpr double furthest = 1e9;
/// The work between two looks at whether the call was cancelled.
constexpr std::int64_t slice = 250'000;

[[noreturn]] void reject(std::string message) { throw Failure({Status::invalid, std::move(message)}); }

Style style_of(const Parameters& parameters) {
  const HeightGrid layout = parameters.content<Heightfield>("terrain").grid();
  const double cell = std::min(layout.cell_x, layout.cell_z);
  const double half = parameters.number("width", cell / 4) / 2;
  std::vector<Vec2d> outline{{-half, -half}, {half, -half}, {half, half}, {-half, half}};
  if (parameters.contains("profile")) {
    if (parameters.contains("width")) reject("give 'width' or 'profile', not both: a profile is in metres");
    const Numbers rows = parameters.numbers("profile");
    outline.clear();
    for (std::size_t i = 0; i < rows.rows(); ++i) outline.push_back({rows.row(i)[0], rows.row(i)[1]});
  }
  Profile profile(std::move(outline));
  const double width = 2 * profile.half_width;
  const double clearance = parameters.number("clearance", width / 4);
  if (2 * (std::max(profile.half_width, profile.half_height) + clearance) > widest * cell) {
    reject("the tube and its clearance span over 64 cells of the terrain; narrow them, or set terrain.cell_size");
  }
  const double turn_radius = parameters.number("turn_radius", 2 * profile.radius);
  return {std::move(profile),
          clearance,
          parameters.number("ground_gap", width / 10),
          parameters.number("lead", width),
          parameters.number("turn_angle"),
          turn_radius};
}

}  // namespace

std::string spell(std::span<const double> numbers) {
  std::string text = "[";
  for (const double number : numbers) {
    std::array<char, 32> digits{};
    text.append(text.size() > 1 ? ", " : "");
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 12).ptr);
  }
  return text + "]";
}

Site::Site(v1::IHost& host, const Parameters& parameters)
    : style_(style_of(parameters)),
      // The turn at the end of a lead must not eat into its straight part.
      router_(parameters.content<Heightfield>("terrain"), parameters.number("max_grade"),
              style_.lead + style_.turn_radius) {
  const auto material = [&](const char* name, std::string_view parameter, Texture (*own)(Store&)) {
    const auto given = parameters.content<Texture>(parameter);
    return *Material{.name = name, .texture = *make_reference(host, given ? given : own(host))}.seal(host);
  };
  materials_ = {material("tube", "plain_texture", plain_texture),
                material("tube_turn", "turn_texture", accordion_texture)};

  const Numbers airlocks = parameters.numbers("airlocks");
  for (std::size_t i = 0; i < airlocks.rows(); ++i) {
    const auto row = airlocks.row(i);
    const End end = end_at(row.first(2), [&] { return "airlock " + std::to_string(i + 1) + ", " + spell(row) + ","; });
    airlocks_[router_.grid().cell(end.spot)] = row[2];
  }

  // Landmarks come first, so that they still hold when a building is taken away.
  const std::vector<Footprint> buildings = footprints_of(host, parameters.numbers("buildings"));
  const auto landmarks = static_cast<unsigned>(parameters.integer("landmarks"));
  host.check_limit(Limit::samples, std::uint64_t{landmarks} * router_.grid().size(), "distances from landmarks")
      .value();
  router_.prepare_landmarks(landmarks, [&](double fraction) { host.progress(fraction, "landmarks").value(); });
  for (std::size_t i = 0; i < buildings.size(); ++i) {
    host.check_cancelled().value();
    router_.add(static_cast<std::int64_t>(i), {&buildings[i], 1});
    Budget endless{INT64_MAX};
    router_.catch_up(endless);
  }
}

End Site::end_at(std::span<const double> cell, const std::function<std::string()>& name) const {
  const Grid& grid = router_.grid();
  const std::array last{grid.layout().width - 1.0, grid.layout().height - 1.0};
  if (cell[0] != std::floor(cell[0]) || cell[1] != std::floor(cell[1])) {
    reject(name() + " is not a cell: a column and a row are whole numbers");
  }
  if (cell[0] < 0 || cell[1] < 0 || cell[0] > last[0] || cell[1] > last[1]) {
    reject(name() + " is off the map, whose cells are [0, 0] to " + spell(last));
  }
  const Spot spot{static_cast<int>(cell[0]), static_cast<int>(cell[1])};
  if (!grid.has_data(spot)) reject(name() + " is on no-data; choose a cell that has ground");
  const auto airlock = airlocks_.find(grid.cell(spot));
  return {spot, airlock != airlocks_.end() ? std::optional(airlock->second) : std::nullopt};
}

std::vector<Footprint> Site::footprints_of(v1::IHost& host, const Numbers& buildings) const {
  std::vector<Footprint> footprints;
  std::uint64_t samples = 0;
  for (std::size_t i = 0; i < buildings.rows(); ++i) {
    const auto row = buildings.row(i);
    const bool sane = std::all_of(row.begin(), row.end(), [](double each) { return std::abs(each) <= furthest; });
    if (!sane || row[2] < 0 || row[3] < 0) {
      reject("building " + std::to_string(i + 1) + ", " + spell(row) +
             ", must be [x, z, width, depth, facing] with no negative size and nothing beyond 1e9");
    }
    footprints.push_back({{row[0], row[1]},
                          direction_of(row[4]),
                          {row[3] / 2, row[2] / 2},
                          style_.profile.half_width + style_.clearance,
                          true});
    samples += router_.obstacles().samples_near(footprints.back());
  }
  host.check_limit(Limit::samples, samples, "samples under buildings, counted for each,").value();
  return footprints;
}

/// A long diagonal span goes in pieces, whose boxes hold far fewer cells than its own.
std::vector<Footprint> Site::footprints_of(std::span<const Station> stations) const {
  const double reach = 2 * style_.profile.half_width + style_.clearance;
  const double longest = 4 * (reach + router_.grid().run(1));
  std::vector<Footprint> footprints;
  for (std::size_t i = 1; i < stations.size(); ++i) {
    const Vec2d start = plan_of(stations[i - 1].point);
    const Vec2d way = plan_of(stations[i].point) - start;
    const int pieces = 1 + static_cast<int>(length(way) / longest);
    for (int piece = 0; piece < pieces; ++piece) {
      footprints.push_back(
          {start + way * ((piece + 0.5) / pieces), unit(way, {1, 0}), {length(way) / pieces / 2, 0}, reach});
    }
  }
  return footprints;
}

Tube Site::link(v1::IHost& host, const End& start, const End& goal, const Order& order) {
  const std::int64_t allowed = order.budget > 0 ? order.budget : INT64_MAX;
  std::int64_t work = 0;
  Route route;
  while (true) {
    const std::int64_t part = std::min(allowed - work, slice);
    Budget budget{part};
    route = router_.route(start, goal, order.partial, budget);
    work += part - budget.left;
    if (route.state != TubeState::searching || work == allowed) break;
    host.check_cancelled().value();
  }

  TubeData tube{route.state, std::vector<TubeCell>(route.spots.size()), route.length, static_cast<std::uint64_t>(work)};
  std::transform(route.spots.begin(), route.spots.end(), tube.cells.begin(), [](Spot spot) {
    return TubeCell{static_cast<std::uint32_t>(spot.column), static_cast<std::uint32_t>(spot.row)};
  });
  if (route.spots.empty() || !(order.mesh || order.place)) return *make_tube(host, tube);
  return finish(host, std::move(tube), cut_corners(smooth(route, router_, style_), style_, &router_), order);
}

Tube Site::follow(v1::IHost& host, const Numbers& path, const Order& order) {
  if (path.rows() == 0) reject("'path' has no points");
  TubeData tube{TubeState::found};
  Line line;
  for (std::size_t i = 0; i < path.rows(); ++i) {
    const Vec3d point{path.row(i)[0], path.row(i)[1], path.row(i)[2]};
    if (!router_.grid().contains(router_.grid().nearest(plan_of(point))) || std::abs(point.y) > furthest) {
      reject("point " + std::to_string(i + 1) + " of 'path', " + spell(path.row(i)) + ", is off the map");
    }
    if (i > 0) tube.length += length(point - line.points.back());
    line.points.push_back(point);
  }
  return finish(host, std::move(tube), cut_corners(line, style_, nullptr), order);
}

Tube Site::finish(v1::IHost& host, TubeData tube, std::span<const Station> stations, const Order& order) {
  if (order.mesh && !stations.empty()) build(host, stations, tube);
  Tube made = *make_tube(host, tube);
  if (order.place && made.found()) router_.add(*order.place, footprints_of(stations));
  return made;
}

void Site::build(v1::IHost& host, std::span<const Station> stations, TubeData& tube) const {
  host.check_limit(Limit::vertices, (stations.size() + 1) * 2 * style_.profile.corners.size(), "vertices of a tube")
      .value();
  Sweep sweep = carry(stations, style_.profile);
  find_folds(sweep, style_.profile, tube.crossings);
  clear_ground(sweep, router_.grid(), style_.ground_gap, [&] { host.check_cancelled().value(); });
  find_crossings(sweep, style_.profile, tube.crossings);

  Box bounds;
  tube.center_line.reserve(sweep.rings.size());
  for (const Ring& ring : sweep.rings) bounds.add(tube.center_line.emplace_back(ring.center));
  tube.origin = bounds.center();
  const Mesh mesh = *skin(host, sweep, style_.profile, tube.origin);
  const std::array children{wayside_child{WAYSIDE_LITERAL("material"), materials_[0].record()},
                            wayside_child{WAYSIDE_LITERAL("material"), materials_[1].record()},
                            wayside_child{WAYSIDE_LITERAL("mesh"), mesh.record()}};
  tube.object = Object(*seal(host, Object::type_name, {}, children));
}

}  // namespace wayside::tube
