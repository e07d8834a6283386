#include "canvas.hpp"

#include <algorithm>

#include <wayside/sdk/number_text.hpp>

#include "markup.hpp"

namespace svg {

namespace {

// In pixels.
constexpr double longer_side = 1400;
constexpr Vec2d label_margin{170, 70};
constexpr Vec2d smallest_page{900, 720};
constexpr double band = 64;  // Above the plan for the title, and below it for the legend.
constexpr double edge = 24;
constexpr double small_text = 12;
constexpr double longest_scale_bar = 220;

/// More than a page has room for.
constexpr std::size_t most_labels = 2000;

constexpr std::string_view ink = "#1d2733";
constexpr std::string_view paper = "#fbfaf7";

std::string attribute(std::string_view name, std::string_view value) {
  return " " + std::string(name) + "=\"" + std::string(value) + "\"";
}
std::string attribute(std::string_view name, double value) { return attribute(name, number(value)); }

std::string pair(Vec2d point) { return number(point.x) + " " + number(point.y); }
std::string path(const std::string& data, const std::string& attributes = {}) {
  return "<path" + attribute("d", data) + attributes + "/>\n";
}
std::string circle_start(Vec2d center, double radius) {
  return "<circle" + attribute("cx", center.x) + attribute("cy", center.y) + attribute("r", radius);
}
std::string text(Vec2d baseline, std::string_view words, const std::string& attributes = {}) {
  return "<text" + attribute("x", baseline.x) + attribute("y", baseline.y) + attributes + ">" + escaped(words) +
         "</text>\n";
}
std::string wrap(std::string_view id, const std::string& attributes, const std::string& elements) {
  return elements.empty() ? "" : "<g" + attribute("id", id) + attributes + ">\n" + elements + "</g>\n";
}

/// Half of a box's size, which cannot overflow.
Vec3d half_size(const Box& box) { return box.max / 2 - box.min / 2; }

double scale_for(const Box& extent) {
  constexpr double smallest_half = 5;
  return longer_side / 2 / std::max({half_size(extent).x, half_size(extent).z, smallest_half});
}

Vec2d page_for(const Box& extent, double scale) {
  const Vec3d half = half_size(extent) * scale;
  return {std::max(std::ceil(2 * (half.x + label_margin.x)), smallest_page.x),
          std::max(std::ceil(2 * (half.z + label_margin.y + band)), smallest_page.y)};
}

}  // namespace

Canvas::Canvas(const Box& extent)
    : center_(extent.min / 2 + extent.max / 2),
      scale_(scale_for(extent)),
      size_(page_for(extent, scale_)),
      room_({edge / 2, band}, size_ - Vec2d{edge / 2, band}),
      groups_(1, {"drawing"}) {}

Vec2d Canvas::to_page(Vec3d point) const {
  return size_ / 2 + Vec2d{point.x - center_.x, point.z - center_.z} * scale_;
}

void Canvas::group(std::string_view id, const Style& style, std::string_view caption) {
  std::string name(id);
  while (!ids_.insert(name).second) name = std::string(id) + '_' + std::to_string(1 + ++repeats_[std::string(id)]);
  groups_.push_back({std::move(name),
                     attribute("fill", style.fill) + attribute("stroke", style.stroke) +
                         attribute("stroke-width", style.stroke_width),
                     std::string(caption), style.radius, style.stroke_width});
}

void Canvas::element(std::string_view markup) { groups_.back().elements += markup; }

void Canvas::line(std::span<const Vec3d> points) {
  if (points.size() < 2) return;
  std::string data = "M" + pair(to_page(points.front()));
  for (std::size_t i = 1; i < points.size(); ++i) {
    data.append(i == 1 ? "L" : " ").append(pair(to_page(points[i])));
    room_.avoid_line(to_page(points[i - 1]), to_page(points[i]));
  }
  element(path(data));
}

void Canvas::mark(Vec3d point, std::string_view tooltip) {
  const double radius = groups_.back().radius;
  room_.avoid_disc(to_page(point), radius);
  element(circle_start(to_page(point), radius));
  element(tooltip.empty() ? "/>\n" : "><title>" + escaped(tooltip) + "</title></circle>\n");
}

void Canvas::label(Vec3d point, std::string_view text, Rank rank) {
  if (!text.empty()) labels_.push_back({to_page(point), std::string(text), rank});
}

bool Canvas::stands_in_a_row(const Label& label) const {
  constexpr double reach = 110;
  const auto beside = [&](const Label& other) {
    const Vec2d gap = other.point - label.point;
    return other.rank == Rank::major && std::abs(gap.x) < reach && std::abs(gap.y) < std::abs(gap.x) / 2;
  };
  return std::count_if(labels_.begin(), labels_.end(), beside) >= 2;
}

std::string Canvas::draw_labels() {
  std::stable_sort(labels_.begin(), labels_.end(), [](const Label& a, const Label& b) { return a.rank < b.rank; });
  labels_.resize(std::min(labels_.size(), most_labels));
  std::string leaders;
  std::string major;
  std::string minor;
  for (const Label& label : labels_) {
    const bool is_major = label.rank == Rank::major;
    const double font = is_major ? 13 : 10;
    const Vec2d size{text_width(label.text) * font + 4, font + 2};
    const bool turned = is_major && stands_in_a_row(label);
    const auto spot = room_.take(label.point, size, is_major ? 260 : 10, turned);
    if (!spot) continue;
    if (spot->distance > 12)
      leaders += path("M" + pair(label.point + spot->direction * 5) + "L" + pair(spot->leader_end));
    // The width is a guess, so the text is held at the end that its leader meets.
    std::string attributes = attribute("text-anchor", spot->held == 0 ? "start" : spot->held == 1 ? "end" : "middle");
    const double inset = 2 - 4 * spot->held;
    const Vec2d baseline = turned ? Vec2d{spot->corner.x + font - 1, spot->leader_end.y - inset}
                                  : Vec2d{spot->leader_end.x + inset, spot->corner.y + font - 1};
    if (turned) attributes += attribute("transform", "rotate(-90 " + pair(baseline) + ")");
    (is_major ? major : minor) += text(baseline, label.text, attributes);
  }
  const std::string halo =
      attribute("stroke", paper) + attribute("stroke-width", 3) + attribute("paint-order", "stroke");
  return wrap("leaders", attribute("stroke", "#8a939c") + attribute("stroke-width", 0.7), leaders) +
         wrap("minor-labels", attribute("font-size", 10) + attribute("fill", "#6b747d") + halo, minor) +
         wrap("labels", attribute("font-size", 13) + halo, major);
}

std::pair<std::string, double> Canvas::draw_legend() const {
  constexpr double row = 22;
  constexpr double widest_sample = 8;
  const double right = size_.x - 2 * edge - longest_scale_bar;
  const Vec2d start{edge, size_.y - band / 2};
  std::string elements;
  Vec2d at = start;
  for (const Group& group : groups_) {
    if (group.caption.empty() || group.elements.empty()) continue;
    const double width = 44 + text_width(group.caption) * small_text;
    if (at.x > edge && at.x + width > right) at = {edge, at.y + row};
    const std::string thinner =
        group.stroke_width > widest_sample ? attribute("style", "stroke-width:" + number(widest_sample)) : "";
    elements += group.radius > 0 ? circle_start(at + Vec2d{14, 0}, group.radius) + group.attributes + "/>\n"
                                 : path("M" + pair(at) + "h18", group.attributes + thinner);
    elements += text(at + Vec2d{26, 4}, group.caption);
    at.x += width;
  }
  return {wrap("legend", attribute("font-size", small_text), elements), at.y - start.y};
}

std::string Canvas::draw_scale_bar() const {
  const double metres = wayside::sdk::round_number_within(longest_scale_bar / scale_);
  const double width = metres * scale_;
  const Vec2d start{size_.x - edge - width, size_.y - band / 2};
  return wrap(
      "scale", attribute("font-size", small_text),
      path("M" + pair(start) + "v6h" + number(width) + "v-6",
           attribute("fill", "none") + attribute("stroke", ink) + attribute("stroke-width", 1.5)) +
          text(start + Vec2d{width / 2, -1}, wayside::sdk::distance_text(metres), attribute("text-anchor", "middle")));
}

std::string Canvas::draw_north_arrow() const {
  const Vec2d tip{size_.x - edge - 10, 28};
  return wrap("north", attribute("font-size", small_text),
              path("M" + pair(tip) + "l9 30l-9-7l-9 7z") +
                  text(tip - Vec2d{0, 5}, "N", attribute("text-anchor", "middle") + attribute("font-weight", "bold")));
}

std::string Canvas::finish(std::string_view title) && {
  const auto [legend, more_height] = draw_legend();
  const Vec2d page = size_ + Vec2d{0, more_height};
  const std::string size = attribute("width", page.x) + attribute("height", page.y);
  std::string file =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + size +
      attribute("viewBox", "0 0 " + pair(page)) + attribute("font-family", "sans-serif") + attribute("fill", ink) +
      attribute("stroke-linecap", "round") + attribute("stroke-linejoin", "round") + ">\n";
  if (!title.empty()) file += "<title>" + escaped(title) + "</title>\n";
  file += "<rect" + size + attribute("fill", paper) + "/>\n";
  for (const Group& group : groups_) file += wrap(group.id, group.attributes, group.elements);
  file += draw_labels() + legend + draw_scale_bar() + draw_north_arrow();
  if (!title.empty()) {
    const double font = std::clamp((size_.x - 4 * edge) / (text_width(title) * 1.15), 8.0, 22.0);
    file += text({edge, 42}, title, attribute("font-size", font) + attribute("font-weight", "bold"));
  }
  return file + "</svg>\n";
}

}  // namespace svg
