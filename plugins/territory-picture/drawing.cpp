#include "drawing.hpp"

namespace wayside::picture {

namespace {

constexpr double usual_width = 1600;
constexpr double margin = 40;
constexpr double badge_width = 22;

/// Where a route leaves the map or comes back. The two of a crossing have the same number.
struct Gate {
  Vec2d point;
  Vec2d outward;
  std::size_t number = 0;
  sdk::Rgb color{};

  [[nodiscard]] Vec2d along_edge() const { return {std::abs(outward.y), std::abs(outward.x)}; }
};

Vec2d cell_pixels(const MapGrid& grid, double wanted) {
  const double aspect = std::clamp(grid.cell_size.x / grid.cell_size.y, 1.0 / 8, 8.0);
  const Vec2d shape = aspect >= 1 ? Vec2d{aspect, 1} : Vec2d{1, 1 / aspect};
  const double longest = std::max(grid.width * shape.x, grid.height * shape.y);
  return shape * (wanted > 0 ? wanted : std::clamp(std::round(usual_width / longest), 1.0, 48.0));
}

Gate gate_at(const Drawing& drawing, Vec2d place, std::size_t number, sdk::Rgb color) {
  Vec2d outward{0, place.y < 0 ? -1.0 : 1.0};
  if (place.x < 0 || place.x > drawing.map.width() - 1) outward = {place.x < 0 ? -1.0 : 1.0, 0};
  return {drawing.to_page(place), outward, number, color};
}

/// Numbered discs in the margin, moved along it until they are clear of one another.
void add_badges(Drawing& drawing, std::vector<Gate> gates) {
  const auto order = [](const Gate& gate) {
    return std::tuple(gate.outward.x, gate.outward.y, dot(gate.point, gate.along_edge()), gate.number);
  };
  std::sort(gates.begin(), gates.end(), [&](const Gate& a, const Gate& b) { return order(a) < order(b); });
  const auto same_edge = [&](std::size_t a, std::size_t b) {
    return b < gates.size() && gates[a].outward == gates[b].outward;
  };
  std::vector<double> places;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    places.push_back(dot(gates[i].point, gates[i].along_edge()));
    if (i > 0 && same_edge(i - 1, i)) places[i] = std::max(places[i], places[i - 1] + badge_width + 1);
  }
  for (std::size_t i = gates.size(); i-- > 0;) {
    const Gate& gate = gates[i];
    const double last =
        same_edge(i, i + 1) ? places[i + 1] - badge_width - 1 : dot(drawing.size, gate.along_edge()) - badge_width;
    places[i] = std::min(places[i], last);
    const Vec2d shift = gate.along_edge() * (places[i] - dot(gate.point, gate.along_edge()));
    const Vec2d middle = gate.point + gate.outward * (margin - badge_width / 2 - 3) + shift;
    drawing.strokes.push_back({{{gate.point, middle}}, 1.5, gate.color});
    drawing.strokes.push_back({{{middle, middle}}, badge_width, gate.color});
    drawing.numerals.push_back({middle, gate.number});
  }
}

/// Marks the cells of each piece of a territory that is at most `pixels` wide and high.
std::vector<bool> find_islets(const Drawing& drawing, double pixels) {
  const TerritoryMap& map = drawing.map;
  std::vector<bool> islets(map.grid().size());
  std::vector<bool> seen(islets.size());
  std::vector<MapCell> piece;
  for (std::size_t start = 0; start < seen.size(); ++start) {
    if (seen[start] || map.cells()[start] == TerritoryMap::water) continue;
    seen[start] = true;
    piece.assign(1, {static_cast<std::int32_t>(start % map.width()), static_cast<std::int32_t>(start / map.width())});
    Box box;
    for (std::size_t next = 0; next < piece.size(); ++next) {
      const auto [column, row] = piece[next];
      box.add(Vec3d{column * drawing.cell.x, row * drawing.cell.y, 0});
      for (const MapCell side : {MapCell{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
        if (map.at(side) != map.cells()[start] || seen[map.grid().index(side)]) continue;
        seen[map.grid().index(side)] = true;
        piece.push_back(side);
      }
    }
    if (std::max(box.size().x + drawing.cell.x, box.size().y + drawing.cell.y) > pixels) continue;
    for (const MapCell cell : piece) islets[map.grid().index(cell)] = true;
  }
  return islets;
}

/// The middle of the side or the corner by which a line leaves its first cell, in cells.
Vec2d shore_of(Vec2d first, Vec2d next) {
  const Vec2d way = next - first;
  return first + way / (2 * std::max(std::abs(way.x), std::abs(way.y)));
}

void add_routes(Drawing& drawing, const WaterRoutes& layer) {
  const double width = std::clamp(std::min(drawing.cell.x, drawing.cell.y) * 0.3, 2.2, 5.0);
  // However large the cells are drawn, each has only a few dashes.
  const double period = std::max({width * 5.5, drawing.cell.x / 16, drawing.cell.y / 16});
  const double ring = width * 2 + 5;
  drawing.islets = find_islets(drawing, 3 * ring);
  const std::vector<Territory> territories = drawing.map.territories();
  std::vector<Strokes> lines;
  std::vector<Strokes> ports;
  std::vector<Gate> gates;
  for (const WaterRoute& route : layer.routes()) {
    const sdk::Rgb color = sdk::route_color(route);
    const std::string tooltip = territories[route.from].name + " to " + territories[route.to].name + ", level " +
                                std::to_string(route.level) + ": " + layer.lock_text(route);
    const std::vector<sdk::Polyline> stretches = sdk::route_stretches(layer, route);
    for (std::size_t i = 1; i < stretches.size(); ++i) {
      const std::size_t number = gates.size() / 2 + 1;
      gates.push_back(gate_at(drawing, stretches[i - 1].back(), number, color));
      gates.push_back(gate_at(drawing, stretches[i].front(), number, color));
    }
    Strokes dashed{{}, width, color, tooltip};
    for (sdk::Polyline stretch : stretches) {
      for (Vec2d& point : stretch) point = drawing.to_page(point);
      const auto dashes = sdk::dashes(stretch, period);
      dashed.lines.insert(dashed.lines.end(), dashes.begin(), dashes.end());
    }
    lines.push_back(std::move(dashed));
    // A ring around the territory's colour shows where a route lands. One that an islet will cover holds sea instead,
    // or it would pass for land, and lies on the shore, so that some of it stays in sight.
    const auto add_port = [&](MapCell cell, Vec2d end, Vec2d next) {
      const std::uint32_t territory = drawing.map.at(cell);
      const bool islet = drawing.is_islet(cell);
      const Vec2d at = drawing.to_page(islet ? shore_of(end, next) : end);
      lines.push_back({{{at, at}}, ring, color, tooltip});
      ports.push_back(
          {{{at, at}}, ring - 4, islet ? sdk::sea_color : drawing.colors[territory], territories[territory].name});
    };
    add_port(layer.cells(route).front(), stretches.front()[0], stretches.front()[1]);
    add_port(layer.cells(route).back(), stretches.back().rbegin()[0], stretches.back().rbegin()[1]);
  }
  drawing.strokes = std::move(lines);
  std::move(ports.begin(), ports.end(), std::back_inserter(drawing.strokes));
  add_badges(drawing, std::move(gates));
}

void add_legend(Drawing& drawing, std::span<const WaterRoute> routes) {
  for (const auto& entry : {std::pair{sdk::connection_color, "joins continents"},
                            std::pair{sdk::shortcut_color, "shortcut"}, std::pair{sdk::fallback_color, "fallback"}}) {
    const auto has_color = [&](const WaterRoute& route) { return sdk::route_color(route) == entry.first; };
    if (std::any_of(routes.begin(), routes.end(), has_color)) drawing.legend.emplace_back(entry);
  }
}

}  // namespace

Drawing lay_out(const TerritoryMap& map, const WaterRoutes& routes, const Parameters& parameters) {
  Drawing drawing{
      .map = map, .corner = {margin, margin}, .cell = cell_pixels(map.grid(), parameters.number("cell_pixels"))};
  drawing.size = {std::ceil(map.width() * drawing.cell.x) + 2 * margin,
                  std::ceil(map.height() * drawing.cell.y) + 2 * margin};
  drawing.colors = sdk::distinct_colors(map.graph());
  const std::vector<Territory> territories = map.territories();
  const auto has_color = [](const Territory& territory) { return territory.color != sdk::Rgb(); };
  if (parameters.text("colors") == "source" && std::any_of(territories.begin(), territories.end(), has_color)) {
    for (std::size_t i = 0; i < territories.size(); ++i) drawing.colors[i] = territories[i].color;
  }
  if (!routes.routes().empty()) add_routes(drawing, routes);
  add_legend(drawing, routes.routes());
  return drawing;
}

}  // namespace wayside::picture
