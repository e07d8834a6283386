#include "site.hpp"

namespace wayside::paving {

Site::Site(const Heightfield& ground, const Parameters& parameters)
    : Ground(ground), settings_{read_style(parameters)} {
  const HeightGrid& grid = ground.grid();
  const Vec2d extent{(grid.width - 1.0) * grid.cell_x, (grid.height - 1.0) * grid.cell_z};
  if (std::min(extent.x, extent.y) < 1) {
    refuse("a terrain of " + spell(extent.x) + " x " + spell(extent.y) +
           " m has no room for a road; check the terrain's 'cell_size'");
  }
  settings_.sea_level = parameters.number("sea_level", -Box::unbounded);
  settings_.max_grade = parameters.number("max_grade");
  settings_.max_cut = parameters.number("max_cut");
  settings_.max_fill = parameters.number("max_fill");
  settings_.bridges = parameters.boolean("bridges");
  settings_.tunnels = parameters.boolean("tunnels");
  settings_.corner_radius = parameters.number("corner_radius");
  settings_.texture_length = parameters.number("texture_length");
  settings_.cut_slope = parameters.number("cut_slope");
  settings_.fill_slope = parameters.number("fill_slope");
}

bool Site::covers(Vec2d point) const {
  const HeightGrid& grid = ground().grid();
  const Vec2d middle{(grid.width - 1.0) / 2, (grid.height - 1.0) / 2};
  return std::abs(grid.column(point.x) - middle.x) <= middle.x + 1e-6 &&
         std::abs(grid.row(point.y) - middle.y) <= middle.y + 1e-6;
}

void run_batches(v1::IHost& host, const Stage& stage, std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t batch = 16;
  run_stage(host, stage, (count + batch - 1) / batch, [&](std::size_t first) {
    for (std::size_t i = first * batch; i < std::min((first + 1) * batch, count); ++i) work(i);
  });
}

}  // namespace wayside::paving
