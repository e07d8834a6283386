#include <charconv>

#include <wayside/sdk/georeference.hpp>
#include <wayside/sdk/roadworks/places.hpp>
#include <wayside/sdk/roadworks/style.hpp>

namespace wayside::roadworks {

namespace {

Numbers rows_of(const Parameters& parameters, const std::string& name, std::uint32_t columns) {
  constexpr std::size_t most = 10'000;  // Each is compared with the others.
  Numbers rows{parameters.numbers(name).values, columns};
  if (rows.rows() > most) {
    refuse("'" + name + "' has " + std::to_string(rows.rows()) + (columns == 2 ? " points" : " circles") +
           "; at most " + std::to_string(most));
  }
  return rows;
}

/// To a tenth of a metre.
std::string spell_degrees(Vec2d degrees) {
  const auto one = [](double number) {
    std::array<char, 32> text{};
    const auto end = std::to_chars(text.data(), text.data() + text.size(), std::round(number * 1e6) / 1e6);
    return std::string(text.data(), end.ptr);
  };
  return "[" + one(degrees.x) + ", " + one(degrees.y) + "]";
}

/// The terrain's georeference, if points are given in degrees.
std::optional<sdk::Georeference> degrees_of(const Parameters& parameters, const Heightfield& terrain) {
  if (parameters.numbers("places").values.empty()) return std::nullopt;
  if (!parameters.numbers("connect").values.empty()) refuse("give either 'connect' or 'places', and not both");
  auto georeference = sdk::georeference_of(terrain);
  if (!georeference || georeference->degrees.empty()) {
    refuse(
        "'places' are longitude and latitude, but the terrain does not say where on the Earth it lies; use a file "
        "with a coordinate system, or give [x, z] in metres as 'connect'");
  }
  return georeference;
}

}  // namespace

std::vector<Place> read_places(const Parameters& parameters, const Heightfield& terrain) {
  const HeightGrid& grid = terrain.grid();
  const Vec2d first{grid.origin_x, grid.origin_z};
  const Vec2d last{grid.x(grid.width - 1.0), grid.z(grid.height - 1.0)};
  const auto georeference = degrees_of(parameters, terrain);
  const Numbers rows = rows_of(parameters, georeference ? "places" : "connect", 2);
  std::vector<Place> places;
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    const Vec2d given{rows.row(i)[0], rows.row(i)[1]};
    const std::string label =
        georeference ? "the place " + spell_degrees(given) : "the 'connect' point " + spell(given);
    const auto at = georeference ? from_degrees(*georeference, given) : given;
    constexpr double rounding = 1e-3;
    const Vec2d inside = at ? Vec2d{std::clamp(at->x, first.x, last.x), std::clamp(at->y, first.y, last.y)} : first;
    if (!at || !(length(inside - *at) <= rounding)) {
      const auto corner = [&](Vec2d point) {
        return georeference ? spell_degrees(*to_degrees(*georeference, point)) : spell(point);
      };
      refuse(label + " is off the terrain, which runs from " + corner(first) + " to " + corner(last) +
             (georeference ? "; give [longitude, latitude] in degrees" : "; give [x, z] in metres"));
    }
    places.push_back({inside, label});
  }
  return places;
}

template <class Visit>
void Areas::each_square(Vec2d low, Vec2d high, Vec2d intervals, double shift, const Visit& visit) const {
  const auto index = [&](double share, double count) {
    return static_cast<std::uint32_t>((share > 0 ? std::min(share, 1 - 1e-9) : 0) * count + shift);
  };
  low = low - origin_;
  high = high - origin_;
  const std::uint32_t last_column = index(high.x / extent_.x, intervals.x);
  const std::uint32_t last_row = index(high.y / extent_.y, intervals.y);
  for (std::uint32_t row = index(low.y / extent_.y, intervals.y); row <= last_row; ++row) {
    for (std::uint32_t column = index(low.x / extent_.x, intervals.x); column <= last_column; ++column) {
      visit(column, row);
    }
  }
}

Areas::Areas(const Parameters& parameters, const Heightfield& terrain)
    : origin_{terrain.grid().origin_x, terrain.grid().origin_z},
      extent_{(terrain.width() - 1.0) * terrain.grid().cell_x, (terrain.height() - 1.0) * terrain.grid().cell_z},
      map_(parameters.content<Heightfield>("cost_map")) {
  const auto georeference = degrees_of(parameters, terrain);
  for (const auto& [name, columns] : {std::pair("forbidden", 3U), std::pair("costly", 4U)}) {
    const Numbers rows = rows_of(parameters, name, columns);
    for (std::size_t i = 0; i < rows.rows(); ++i) {
      const auto row = rows.row(i);
      const Vec2d given{row[0], row[1]};
      const std::string label = "circle " + std::to_string(i + 1) + " of '" + name + "'";
      if (!(row[2] > 0)) refuse(label + " has a radius of " + spell(row[2]) + " m; it must be above 0");
      if (columns == 4 && !(row[3] >= 1)) {
        refuse(label + " has a factor of " + spell(row[3]) + "; it must be 1 or more");
      }
      if (georeference && !(std::abs(given.x) <= 360 && std::abs(given.y) <= 90)) {
        refuse(label + " lies at " + spell(given) + "; with 'places', give [longitude, latitude] in degrees");
      }
      if (const auto center = georeference ? from_degrees(*georeference, given) : given) {
        circles_.push_back({*center, row[2], columns == 4 ? row[3] : Box::unbounded});
      }
    }
  }
  circles_in_.resize(circles_.empty() ? 0 : squares * squares);
  for (std::uint32_t i = 0; i < circles_.size(); ++i) {
    const Vec2d reach{circles_[i].radius, circles_[i].radius};
    each_square(circles_[i].center - reach, circles_[i].center + reach, {squares, squares}, 0,
                [&](std::uint32_t column, std::uint32_t row) { circles_in_[row * squares + column].push_back(i); });
  }
}

double Areas::factor(Vec2d low, Vec2d high) const {
  constexpr double dearest = 1e4;  // Past this, the cost of the rest of a road would be lost in rounding.
  double most = 1;
  bool forbidden = false;
  if (!circles_.empty()) {
    each_square(low, high, {squares, squares}, 0, [&](std::uint32_t column, std::uint32_t row) {
      for (const std::uint32_t i : circles_in_[row * squares + column]) {
        const auto& [center, radius, factor] = circles_[i];
        const Vec2d nearest{std::clamp(center.x, low.x, high.x), std::clamp(center.y, low.y, high.y)};
        if (length(nearest - center) >= radius) continue;
        most = std::max(most, factor);
        forbidden = forbidden || factor == Box::unbounded;
      }
    });
  }
  if (map_) {
    each_square(low, high, {map_.width() - 1.0, map_.height() - 1.0}, 0.5,
                [&](std::uint32_t column, std::uint32_t row) {
                  const double value = map_.sample(column, row);
                  most = std::max(most, value);
                  forbidden = forbidden || !(value > 0);
                });
  }
  return forbidden ? Box::unbounded : std::min(most, dearest);
}

}  // namespace wayside::roadworks
