#include "sheet.hpp"

namespace wayside::layers {

namespace {

/// A list of texts cannot hold a zero byte.
std::string listable(std::string_view text) {
  std::string kept(text);
  std::replace(kept.begin(), kept.end(), '\0', ' ');
  return kept;
}

}  // namespace

std::size_t Sheet::take_numbers(std::string_view series, std::size_t count) {
  counts_.set(series, count);
  return static_cast<std::size_t>(before_.integer(series));
}

void Sheet::group(std::string_view id, Style style, std::string_view caption) {
  groups_.push_back({std::string(id), std::string(caption), std::move(style)});
}

Sheet::Range Sheet::add_points(std::span<const Vec3d> points) {
  std::vector<Vec3d>& all = groups_.back().points;
  all.insert(all.end(), points.begin(), points.end());
  return {static_cast<std::uint32_t>(all.size() - points.size()), static_cast<std::uint32_t>(points.size())};
}

void Sheet::line(std::span<const Vec3d> points) { groups_.back().lines.push_back(add_points(points)); }

void Sheet::area(std::span<const std::vector<Vec3d>> rings) {
  Group& open = groups_.back();
  open.areas.push_back({static_cast<std::uint32_t>(open.rings.size()), static_cast<std::uint32_t>(rings.size())});
  for (const std::vector<Vec3d>& ring : rings) open.rings.push_back(add_points(ring));
}

void Sheet::area(std::span<const std::vector<Vec3d>> rings, std::string fill, std::string_view tooltip) {
  area(rings);
  groups_.back().area_fills.push_back(std::move(fill));
  groups_.back().area_tooltips.push_back(listable(tooltip));
}

void Sheet::mark(Vec3d point, std::string_view tooltip) {
  groups_.back().marks.push_back(point);
  groups_.back().mark_tooltips.push_back(listable(tooltip));
}

void Sheet::arrow(Vec3d point, Vec3d direction) { groups_.back().arrows.push_back({point, direction}); }

void Sheet::label(Vec3d point, std::string_view text, Rank rank) {
  groups_.back().labels.push_back(point);
  groups_.back().label_texts.push_back(listable(text));
  groups_.back().ranks.push_back(rank);
}

void Sheet::picture(const Content& texture, Vec3d north_west, Vec3d south_east) {
  groups_.back().picture = texture;
  groups_.back().corners = {north_west, south_east};
}

Result<Content> Sheet::seal(const Group& group) const {
  Builder made(store_, "plan.group");
  const Style& style = group.style;
  made.text("id", group.id).text("caption", group.caption).text("stroke", style.stroke).text("fill", style.fill);
  made.value("stroke_width", style.stroke_width).value("radius", style.radius).value("opacity", style.opacity);
  made.copy("points", group.points).copy("lines", group.lines).copy("arrows", group.arrows);
  made.copy("rings", group.rings).copy("areas", group.areas);
  made.texts("area.fill", group.area_fills).texts("area.tooltip", group.area_tooltips);
  made.copy("marks", group.marks).texts("mark.tooltip", group.mark_tooltips);
  made.copy("labels", group.labels).texts("label.text", group.label_texts);
  const auto minor = made.allocate<bool>("label.minor", group.ranks.size());
  std::transform(group.ranks.begin(), group.ranks.end(), minor.begin(), [](Rank rank) { return rank == Rank::minor; });
  return made.add("picture", group.picture).copy("picture.corners", group.corners).seal();
}

Result<Content> Sheet::seal() {
  Builder sheet(store_, "plan.sheet");
  for (const Group& each : groups_) sheet.add("group", *seal(each));
  return sheet.add("counts", *counts_.seal(store_)).seal();
}

}  // namespace wayside::layers
