#include "colony.hpp"

#include <set>

#include <wayside/world.hpp>

namespace wayside::viewer {
namespace {

std::vector<Tubes> tubes_layers(const Content& content) {
  std::vector<Tubes> layers;
  for (const Content& layer : World(content).layers()) {
    if (const auto tubes = layer.as<Tubes>()) layers.push_back(*tubes);
  }
  return layers;
}

}  // namespace

TubeStyle::TubeStyle(const Content& content, const Heightfield& terrain)
    : width_(std::min(terrain.grid().cell_x, terrain.grid().cell_z) / 4) {
  constexpr double widths_for_each_turn = 10;
  for (const Tubes& layer : tubes_layers(content)) {
    if (!layer.child("style") || !(layer.value<double>("width") > 0)) continue;
    parameters_ = Parameters::from(layer.child("style"));
    width_ = layer.value<double>("width");
    for (const double level : layer.array<double>("sea_level")) parameters_.set("sea_level", level);
  }
  if (!parameters_.contains("profile")) parameters_.set("width", width_);
  if (!parameters_.contains("turn_cost")) parameters_.set("turn_cost", widths_for_each_turn * width_);
  set_max_grade(parameters_.number("max_grade", 0.25));
}

void TubeStyle::set_width(double width) {
  const double factor = width / std::exchange(width_, width);
  for (const char* name : {"clearance", "ground_gap", "lead", "turn_cost", "turn_radius", "width"}) {
    if (parameters_.contains(name)) parameters_.set(name, parameters_.number(name) * factor);
  }
  if (!parameters_.contains("profile")) return;
  Numbers profile = parameters_.numbers("profile");
  for (double& each : profile.values) each *= factor;
  parameters_.set("profile", std::move(profile));
}

std::optional<TubeCell> nearest_sample(const Heightfield& terrain, Vec3d point) {
  const double column = std::round(terrain.grid().column(point.x));
  const double row = std::round(terrain.grid().row(point.z));
  if (!(column >= 0 && row >= 0 && column < terrain.width() && row < terrain.height())) return std::nullopt;
  const TubeCell cell{static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(row)};
  return std::isnan(terrain.sample(cell.column, cell.row)) ? std::nullopt : std::optional(cell);
}

std::vector<TubeEnd> free_airlocks(const Content& content, const Heightfield& terrain) {
  const std::vector<Tubes> layers = tubes_layers(content);
  std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
  const auto take = [&](Vec3d point) {
    const auto cell = nearest_sample(terrain, point);
    return cell && taken.emplace(cell->column, cell->row).second ? cell : std::nullopt;
  };
  for (const Tubes& layer : layers) {
    for (const Tube& tube : layer.tubes()) {
      if (tube.center_line().empty()) continue;
      take(tube.center_line().front());
      take(tube.center_line().back());
    }
  }
  std::vector<TubeEnd> airlocks;
  for (const Tubes& layer : layers) {
    for (const auto& [x, y, z, facing, height] : layer.array<std::array<double, 5>>("airlocks")) {
      if (const auto cell = take({x, y, z})) airlocks.push_back({*cell, facing, height});
    }
  }
  return airlocks;
}

}  // namespace wayside::viewer
