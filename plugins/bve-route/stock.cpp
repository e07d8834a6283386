#include "stock.hpp"

#include <wayside/sdk/geometry.hpp>

namespace bve_route::stock {

using namespace wayside;

namespace {

constexpr Color steel{0.55F, 0.57F, 0.58F};
constexpr Color black{0.05F, 0.05F, 0.05F};
constexpr Color white{0.95F, 0.95F, 0.92F};
constexpr Color unlit{0.16F, 0.16F, 0.17F};
constexpr Color red{1, 0.1F, 0.05F};
constexpr Color yellow{1, 0.75F, 0.05F};
constexpr Color green{0.05F, 1, 0.45F};
constexpr Color orange{0.95F, 0.45F, 0.05F};

/// Posts reach this far below the rail tops, into the ballast.
constexpr double foot = -0.6;

class Shapes {
 public:
  /// For the shapes that follow.
  Shapes& paint(Color color, bool lit = false) {
    const Material wanted{.color = color, .emissive = lit ? Color{1, 1, 1} : Color()};
    material_ =
        static_cast<std::uint32_t>(std::find(materials_.begin(), materials_.end(), wanted) - materials_.begin());
    if (material_ == materials_.size()) materials_.push_back(wanted);
    return *this;
  }

  /// An outline as seen from the front, made solid from `back` to `front`.
  Shapes& slab(std::vector<Vec2d> outline, double back, double front) {
    const std::array depth{Vec3d{0, 0, front}, Vec3d{0, 0, back}};
    sdk::append(mesh_, *sdk::sweep({.points = std::move(outline), .crease_angle = 0}, depth), material_);
    return *this;
  }

  Shapes& bar(Vec2d from, Vec2d to, double width, double back, double front) {
    const Vec2d along = unit(to - from) * (width / 2);
    const Vec2d left{-along.y, along.x};
    return slab({from - left, to - left, to + left, from + left}, back, front);
  }
  /// A bar of square section.
  Shapes& beam(Vec2d from, Vec2d to, double width) { return bar(from, to, width, -width / 2, width / 2); }

  Shapes& disc(Vec2d center, double radius, double back, double front) {
    std::vector<Vec2d> outline = sdk::circle(radius, 16).points;
    for (Vec2d& point : outline) point = center + point;
    return slab(std::move(outline), back, front);
  }

  [[nodiscard]] Object seal(Store& store) const { return *make_object(store, mesh_, materials_); }

 private:
  MeshData mesh_;
  std::vector<Material> materials_;
  std::uint32_t material_ = 0;
};

// The depths of a sign's board and of what is painted on it.
constexpr double board_back = 0.03;
constexpr double board_front = 0.05;
constexpr double paint_front = 0.06;

/// Seven strokes, as on a clock's display.
void add_digit(Shapes& shapes, char digit, Vec2d center) {
  constexpr double half_width = 0.055;
  constexpr double half_height = 0.13;
  constexpr double stroke = 0.04;
  constexpr std::array<std::string_view, 7> digits_with{"02356789", "01234789", "013456789", "0235689",
                                                        "0268",     "045689",   "2345689"};
  constexpr std::array<std::array<Vec2d, 2>, 7> strokes{{{{{-1, 1}, {1, 1}}},
                                                         {{{1, 1}, {1, 0}}},
                                                         {{{1, 0}, {1, -1}}},
                                                         {{{1, -1}, {-1, -1}}},
                                                         {{{-1, -1}, {-1, 0}}},
                                                         {{{-1, 0}, {-1, 1}}},
                                                         {{{-1, 0}, {1, 0}}}}};
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    if (digits_with[i].find(digit) == std::string_view::npos) continue;
    const auto at = [&](Vec2d corner) { return center + Vec2d{corner.x * half_width, corner.y * half_height}; };
    const Vec2d overlap = unit(strokes[i][1] - strokes[i][0]) * (stroke / 2);
    shapes.bar(at(strokes[i][0]) - overlap, at(strokes[i][1]) + overlap, stroke, board_front, paint_front);
  }
}

struct Lamp {
  Color color;
  std::string_view aspects;  ///< The digits of those in which it is lit.
};

bool is_lit(const Lamp& lamp, std::uint32_t aspect) {
  return lamp.aspects.find(static_cast<char>('0' + aspect)) != std::string_view::npos;
}

// Heads stand in front of their post.
constexpr double head_back = 0.08;
constexpr double head_front = 0.2;
constexpr double lens_front = 0.23;

}  // namespace

Object pole(Store& store, std::uint32_t extra_rails) {
  constexpr double clearance = 2.8;
  constexpr double spacing = 3.8;
  Shapes shapes;
  shapes.paint(steel).beam({-clearance, foot}, {-clearance, 7.2}, 0.22);
  if (extra_rails == 0) {
    shapes.beam({-clearance, 6.6}, {0.4, 6.6}, 0.07).beam({-clearance, 5.2}, {0, 6.6}, 0.06);
    return shapes.beam({-2, 5.6}, {0.2, 5.45}, 0.04).seal(store);
  }
  const double far = extra_rails * spacing + clearance;
  shapes.beam({far, foot}, {far, 7.2}, 0.22).beam({-clearance, 6.9}, {far, 6.9}, 0.18);
  shapes.beam({-clearance, 5.9}, {1 - clearance, 6.9}, 0.08).beam({far, 5.9}, {far - 1, 6.9}, 0.08);
  for (std::uint32_t rail = 0; rail <= extra_rails; ++rail) {
    shapes.beam({rail * spacing, 5.45}, {rail * spacing, 6.9}, 0.05);
  }
  return shapes.seal(store);
}

Object stop_post(Store& store) {
  Shapes shapes;
  shapes.paint(steel).beam({0, foot}, {0, 2}, 0.06);
  shapes.paint(orange).bar({-0.2, 1.8}, {0.2, 2.2}, 0.57, board_back, board_front);
  return shapes.paint(white).bar({-0.13, 1.87}, {0.13, 2.13}, 0.37, board_front, paint_front).seal(store);
}

Object limit_post(Store& store, std::uint32_t speed, int course) {
  constexpr double middle = 2;
  constexpr double pitch = 0.19;
  const std::string digits = std::to_string(speed);
  const double half = std::max(0.24, static_cast<double>(digits.size()) * pitch / 2 + 0.05);
  Shapes shapes;
  shapes.paint(steel).beam({0, foot}, {0, middle}, 0.06);
  shapes.paint(white).bar({-half, middle}, {half, middle}, 0.44, board_back, board_front).paint(black);
  if (speed == 0)
    return shapes.bar({-0.16, middle - 0.14}, {0.16, middle + 0.14}, 0.09, board_front, paint_front).seal(store);
  for (std::size_t i = 0; i < digits.size(); ++i) {
    add_digit(shapes, digits[i],
              {(static_cast<double>(2 * i + 1) - static_cast<double>(digits.size())) * pitch / 2, middle});
  }
  if (course != 0) {
    const double way = course;
    const std::vector arrow{Vec2d{0.2 * way, 1.6}, Vec2d{-0.15 * way, 1.6 + 0.13 * way},
                            Vec2d{-0.15 * way, 1.6 - 0.13 * way}};
    shapes.paint(white).slab(arrow, board_back, board_front);
  }
  return shapes.seal(store);
}

Object transponder(Store& store, bool ats_p) {
  return Shapes().paint(ats_p ? yellow : white).bar({-0.15, -0.09}, {0.15, -0.09}, 0.1, -0.3, 0.3).seal(store);
}

Object signal_post(Store& store) {
  Shapes shapes;
  return shapes.paint(steel).beam({0, foot}, {0, signal_post_height}, 0.15).beam({0, foot}, {0, 0.3}, 0.3).seal(store);
}

Object lamps(Store& store, std::span<const std::uint32_t> aspects, std::uint32_t shown) {
  constexpr std::array<Lamp, 5> from_the_top{
      {{green, "5"}, {yellow, "13"}, {green, "345"}, {yellow, "12"}, {red, "0"}}};
  std::vector<Lamp> fitted;
  for (const Lamp& lamp : from_the_top) {
    if (std::any_of(aspects.begin(), aspects.end(), [&](std::uint32_t aspect) { return is_lit(lamp, aspect); })) {
      fitted.push_back(lamp);
    }
  }
  constexpr double pitch = 0.3;
  constexpr double radius = 0.28;
  const double top = static_cast<double>(fitted.size() - 1) * pitch / 2;
  Shapes shapes;
  shapes.paint(black).bar({0, -top}, {0, top}, 2 * radius, head_back, head_front);
  shapes.disc({0, top}, radius, head_back, head_front).disc({0, -top}, radius, head_back, head_front);
  for (std::size_t i = 0; i < fitted.size(); ++i) {
    const bool lit = is_lit(fitted[i], shown);
    shapes.paint(lit ? fitted[i].color : unlit, lit);
    shapes.disc({0, top - static_cast<double>(i) * pitch}, 0.115, head_front, lens_front);
  }
  return shapes.seal(store);
}

Object lamp_row(Store& store, double angle) {
  Shapes shapes;
  shapes.paint(black).disc({}, 0.38, head_back, head_front).paint(white, true);
  for (const double step : {-0.24, 0.0, 0.24}) {
    shapes.disc(Vec2d{std::cos(angle), std::sin(angle)} * step, 0.075, head_front, lens_front);
  }
  return shapes.seal(store);
}

}  // namespace bve_route::stock
