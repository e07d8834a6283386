#include "elements.hpp"

#include "subjects.hpp"

namespace bve_cab {
namespace {

using wayside::Drive;
using wayside::Part;

constexpr double degree = std::numbers::pi / 180;

Vec2d location_of(Keys& keys) { return keys.pair("location").value_or(Vec2d()); }

/// A needle swings only if it has both numbers.
wayside::Damping damping_of(Keys& keys) {
  const auto read = [&](std::string_view key) {
    const std::optional<double> number = keys.number(key);
    if (number.value_or(0) < 0) keys.reject(key, "it cannot be negative; its size is used");
    return number;
  };
  const auto frequency = read("naturalfreq");
  const auto ratio = read("dampingratio");
  return frequency && ratio ? wayside::Damping{std::abs(*frequency), std::abs(*ratio)} : wayside::Damping();
}

}  // namespace

Range::Range(Keys& keys)
    : minimum_(keys.number("minimum").value_or(0)), maximum_(keys.number("maximum").value_or(1000)) {
  if (minimum_ == maximum_) keys.reject("maximum", "Minimum and Maximum are the same, so it never moves");
}

std::string Range::fraction(const std::string& value) const {
  return "((" + value + " - " + term(minimum_) + ") / " + term(maximum_ - minimum_) + ")";
}

Dial::Dial(Keys& keys)
    : range(keys),
      first(keys.number("initialangle").value_or(-120) * degree),
      last(keys.number("lastangle").value_or(120) * degree) {}

std::string Dial::angle(const std::string& value) const {
  return "(" + term(first) + " + " + term(last - first) + " * " + range.fraction(value) + ")";
}

std::string clamped(const std::string& value, double one, double other) {
  return "Min[Max[" + value + ", " + term(std::min(one, other)) + "], " + term(std::max(one, other)) + "]";
}

void add_background(Panel& panel, Keys& keys) {
  if (const auto picture = panel.picture(keys))
    panel.add({{panel.rectangle(picture->material, {}, picture->size)}}, {});
}

void add_pilot_lamp(Panel& panel, Keys& keys) {
  const std::string state = panel.formula(keys, "If[" + subject_of(keys) + " == 1, 0, -1]");
  const Vec2d location = location_of(keys);
  const auto picture = panel.picture(keys);
  if (picture)
    panel.add({{panel.rectangle(picture->material, {}, picture->size)}, panel.compile(keys, state)}, location);
}

void add_needle(Panel& panel, Keys& keys) {
  const Dial dial(keys);
  std::string angle = panel.formula(keys, dial.angle(needle_subject_of(keys)));
  if (keys.flag("backstop")) angle = clamped(angle, dial.first, dial.last);
  const wayside::Damping damping = damping_of(keys);
  const Vec2d location = location_of(keys);
  const std::optional<Vec2d> origin = keys.pair("origin");
  const double radius = keys.number("radius").value_or(0);
  const auto tint = keys.color("color");
  auto picture = panel.picture(keys);
  if (!picture) return;

  if (tint) picture->material.color = panel.paint(*tint).color;
  const Vec2d pivot = origin.value_or(picture->size / 2.0);
  const double scale = radius == 0 || pivot.y == 0 ? 1 : radius / pivot.y;
  panel.add({.states = {panel.rectangle(picture->material, -pivot * scale, picture->size * scale)},
             .motions = {{Drive::rotate, panel.compile(keys, angle), {0, 0, -1}, damping}}},
            location);
}

void add_digital_number(Panel& panel, Keys& keys) {
  const std::string state = panel.formula(keys, subject_of(keys));
  const Vec2d location = location_of(keys);
  const double interval = std::nearbyint(keys.number("interval").value_or(0));
  const auto picture = panel.picture(keys);
  if (interval < 1) return keys.reject("interval", "it needs an Interval of at least 1 pixel, so it is left out");
  if (!picture) return;

  // The last picture of a handle is often cut short.
  const std::string subject = sdk::bve::keyword(keys.text("subject"));
  const bool partial = panel.compatibility() && (subject == "power" || subject == "brake");
  const double height = picture->size.y;
  const auto count = static_cast<std::size_t>(partial ? std::ceil(height / interval) : std::floor(height / interval));
  if (count == 0) return keys.reject("interval", "the picture is not that high, so it is left out");
  Part part{.state_function = panel.compile(keys, state)};
  for (std::size_t i = 0; i < count; ++i) {
    const double top = static_cast<double>(i) * interval;
    const double bottom = std::min(top + interval, height);
    // Half a pixel in from each edge, or filtering would show the next state there.
    part.states.push_back(panel.rectangle(picture->material, {}, {picture->size.x, bottom - top}, (top + 0.5) / height,
                                          (bottom - 0.5) / height));
  }
  panel.add(std::move(part), location);
}

void add_linear_gauge(Panel& panel, Keys& keys) {
  const std::string fraction = clamped(Range(keys).fraction(subject_of(keys)), 0, 1);
  const std::string given = panel.formula(keys, {});
  const Vec2d location = location_of(keys);
  const Vec2d direction = keys.pair("direction").value_or(Vec2d{1, 0});
  const double width = keys.number("width").value_or(0);
  auto picture = panel.picture(keys);
  if (!picture) return;

  const std::string shift = given.empty() ? fraction + " * " + term(1 - width / picture->size.x) : given;
  if (direction.x != 0) picture->material.wrap_u = wayside::Wrap::repeat;
  if (direction.y != 0) picture->material.wrap_v = wayside::Wrap::repeat;
  panel.add({.states = {panel.rectangle(picture->material, {}, picture->size)},
             .motions = {{Drive::shift_texture, panel.compile(keys, shift), {direction.x, direction.y, 0}}}},
            location);
}

void add_timetable(Panel& panel, Keys& keys) {
  const Vec2d location = location_of(keys);
  const Vec2d size{keys.number("width").value_or(0), keys.number("height").value_or(0)};
  keys.color("transparentcolor");  // The picture is the route's, and so is its clear colour.
  if (size.x <= 0 || size.y <= 0) return keys.reject({}, "it needs a Width and a Height above 0, so it is left out");
  panel.add({.states = {panel.rectangle(panel.paint({255, 255, 255}), {}, size)},
             .state_function = panel.compile(keys, "If[timetable, 0, -1]"),
             .texture_override = "timetable"},
            location);
}

}  // namespace bve_cab
