#include <charconv>

#include <wayside/sdk/roadworks/style.hpp>

namespace wayside::roadworks {

namespace {

void check_profile(const std::vector<Vec2d>& profile) {
  constexpr std::size_t most_points = 64;
  constexpr double farthest = 100;
  if (profile.size() > most_points) refuse("'profile' has " + std::to_string(profile.size()) + " points; at most 64");
  Vec2d before;
  for (const Vec2d point : profile) {
    if (!(length(point) <= farthest)) refuse("the 'profile' point " + spell(point) + " is over 100 m from the kerb");
    if (point.x < before.x || point == before) {
      refuse("the 'profile' point " + spell(point) + " does not lead on from " + spell(before) +
             "; list points [outwards, upwards] in order, away from the kerb at [0, 0]");
    }
    before = point;
  }
}

}  // namespace

Style read_style(const Parameters& parameters) {
  Style style{.camber = parameters.number("camber"),
              .profile = pairs(parameters.numbers("profile")),
              .step = parameters.number("step"),
              .earthworks = parameters.boolean("earthworks"),
              .clearance = parameters.number("clearance"),
              .bank_width = parameters.number("bank_width"),
              .ground_detail = parameters.number("ground_detail")};
  check_profile(style.profile);
  return style;
}

Pad pad_between(const Station& from, const Station& to, double width, const Style& style) {
  const Vec2d way = to.at - from.at;
  const double run = length(way);
  const std::array corners{from.beside(-width / 2, style), from.beside(width / 2, style), to.beside(-width / 2, style),
                           to.beside(width / 2, style)};
  return Pad::under(corners, way / run, {(to.height - from.height) / run, (from.roll + to.roll) / 2}, style.clearance);
}

Refinement refinement_for(const Style& style, const HeightGrid& grid, double width) {
  constexpr unsigned most_depth = 8;
  const double detail = style.ground_detail > 0 ? style.ground_detail : 0.6 * width;
  unsigned depth = 0;
  Vec2d cell{grid.cell_x, grid.cell_z};
  for (; depth < most_depth && std::max(cell.x, cell.y) > detail; ++depth) cell = cell / 2.0;
  return {depth, std::max(length(cell), style.verge() + width / 10)};
}

std::uint64_t estimate_vertices(const Style& style, const HeightGrid& grid, double width, double length) {
  const auto [depth, margin] = refinement_for(style, grid, width);
  double per_metre = (2 * static_cast<double>(style.profile.size()) + 7) / style.step;
  if (style.earthworks && depth > 0) {
    const double finest_area = std::ldexp(grid.cell_x * grid.cell_z, -2 * static_cast<int>(depth));
    per_metre += (width + 4 * margin + style.bank_width / 2) / finest_area;
  }
  const double vertices = per_metre * length + (style.earthworks ? static_cast<double>(grid.size()) : 0);
  return static_cast<std::uint64_t>(vertices < 1e18 ? vertices : 1e18);
}

std::vector<Vec2d> pairs(const Numbers& numbers) {
  std::vector<Vec2d> list;
  for (std::size_t i = 0; i + 1 < numbers.values.size(); i += 2) {
    list.push_back({numbers.values[i], numbers.values[i + 1]});
  }
  return list;
}

std::string spell(double number) {
  std::array<char, 32> text{};
  const bool plain = std::abs(number) < 1e12;
  const auto end =
      std::to_chars(text.data(), text.data() + text.size(), plain ? std::round(number * 1e3) / 1e3 : number,
                    plain ? std::chars_format::fixed : std::chars_format::scientific);
  return {text.data(), end.ptr};
}

std::string spell(Vec2d point) { return "[" + spell(point.x) + ", " + spell(point.y) + "]"; }

void refuse(std::string message) { throw Failure({Status::invalid, std::move(message)}); }

}  // namespace wayside::roadworks
