#include "site.hpp"

#include "pictures.hpp"
#include "problems.hpp"
#include "surroundings.hpp"

namespace wayside::tube {
namespace {

/// In cells. The work of clearing the ground and of placing a tube grows with the square of its width.
constexpr double widest = 64;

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
          turn_radius,
          parameters.number("headroom")};
}

double sea_level_of(const Parameters& parameters) {
  const auto terrain = parameters.content<Heightfield>("terrain");
  const double mapped = mapped_sea_level(parameters.content("surroundings"), terrain.grid());
  return parameters.number("sea_level", terrain.value("sea_level", mapped));
}

}  // namespace

Site::Site(v1::IHost& host, const Parameters& parameters, bool avoids_tubes)
    : style_(style_of(parameters)),
      // The turn at the end of a lead must not eat into its straight part.
      router_(parameters.content<Heightfield>("terrain"), parameters.number("max_grade"), sea_level_of(parameters),
              style_.lead + style_.turn_radius),
      ways_(router_.grid()) {
  const auto material = [&](const char* name, std::string_view parameter, Texture (*own)(Store&)) {
    const auto given = parameters.content<Texture>(parameter);
    return *Material{.name = name, .texture = *make_reference(host, given ? given : own(host))}.seal(host);
  };
  materials_ = {material("tube", "plain_texture", plain_texture),
                material("tube_turn", "turn_texture", accordion_texture)};
  read_airlocks(parameters);

  const std::vector<Footprint> buildings = footprints_of(host, parameters.numbers("buildings"));
  const Surveyor surveyor{host, router_, style_, ways_, avoids_tubes};
  const std::vector<Obstacle> others = surveyor.obstacles_in(parameters.content("surroundings"), buildings);

  // Landmarks come first, so that they still hold when a building is taken away.
  const auto landmarks = static_cast<unsigned>(parameters.integer("landmarks"));
  host.check_limit(Limit::samples, std::uint64_t{landmarks} * router_.grid().size(), "distances from landmarks")
      .value();
  router_.prepare_landmarks(landmarks, [&](double fraction) { host.progress(fraction, "landmarks").value(); });
  const auto put_up = [&](std::int64_t number, const std::string& name, std::span<const Footprint> footprints) {
    host.check_cancelled().value();
    add(number, name, footprints);
    Budget endless{INT64_MAX};
    router_.catch_up(endless);
  };
  for (std::size_t i = 0; i < buildings.size(); ++i) {
    put_up(static_cast<std::int64_t>(i), "building " + std::to_string(i + 1) + " of 'buildings'", {&buildings[i], 1});
  }
  // These have numbers that no caller is likely to choose.
  std::int64_t number = INT64_MIN;
  for (const Obstacle& other : others) {
    if (other.is_object) objects_.emplace_back(number, other.footprints.front());
    put_up(number++, other.name, other.footprints);
  }
}

void Site::read_airlocks(const Parameters& parameters) {
  const Numbers airlocks = parameters.numbers("airlocks");
  const std::vector<double> heights = parameters.numbers("airlock_heights").values;
  if (heights.size() > 1 && heights.size() != airlocks.rows()) {
    reject("parameter 'airlock_heights' has " + std::to_string(heights.size()) + " numbers for " +
           std::to_string(airlocks.rows()) + " airlocks; give one for each, or one for all");
  }
  for (std::size_t i = 0; i < airlocks.rows(); ++i) {
    const auto row = airlocks.row(i);
    End end = end_at(row.first(2), [&] { return "airlock " + std::to_string(i + 1) + ", " + spell(row) + ","; });
    end.facing = row[2];
    end.height = heights.empty() ? 0 : heights[std::min(i, heights.size() - 1)];
    airlocks_[router_.grid().cell(end.spot)] = end;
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
  return airlock != airlocks_.end() ? airlock->second : End{spot};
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
    footprints.push_back(building_at({row[0], row[1]}, {row[2], row[3]}, row[4], style_));
    samples += router_.obstacles().samples_near(footprints.back());
  }
  host.check_limit(Limit::samples, samples, "samples under buildings, counted for each,").value();
  return footprints;
}

void Site::add(std::int64_t number, const std::string& name, std::span<const Footprint> footprints) {
  names_.try_emplace(number, name);
  router_.add(number, footprints);
}

void Site::remove(std::int64_t number) {
  names_.erase(number);
  router_.remove(number);
}

std::string Site::name_of(std::int64_t number) const {
  const auto known = names_.find(number);
  return known != names_.end() ? known->second : "an obstacle";
}

void Site::without_objects_at(const End& start, const End& goal, const std::function<void()>& work) {
  const auto holds = [&](const Footprint& footprint, const End& end) {
    return !end.facing && footprint.covers(router_.grid().plan(end.spot));
  };
  std::vector<std::pair<std::int64_t, Footprint>> away;
  std::copy_if(objects_.begin(), objects_.end(), std::back_inserter(away),
               [&](const auto& each) { return holds(each.second, start) || holds(each.second, goal); });
  for (const auto& [number, footprint] : away) router_.remove(number);
  work();
  for (const auto& [number, footprint] : away) router_.add(number, {&footprint, 1});
}

}  // namespace wayside::tube
