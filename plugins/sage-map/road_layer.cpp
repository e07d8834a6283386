#include "road_layer.hpp"

#include <wayside/object.hpp>
#include <wayside/sdk/geometry.hpp>

#include "stand_in.hpp"

namespace wayside::sage {

namespace {

constexpr double road_lift = 0.078125;
constexpr double bridge_lift = 0.25;
constexpr double deck_width = 36;  // At a BridgeScale of 1. The true width is in the game's model.
constexpr double deck_depth = 2;

Vec3d to_world(Vec2d at, double height) { return {at.x, height, 0 - at.y}; }

class LayerBuilder {
 public:
  LayerBuilder(v1::IHost& host, const Heightfield& terrain, const Layout& layout, DrapeRule rule, RoadsData& data)
      : host_(host), terrain_(terrain), layout_(layout), rule_(rule), data_(data) {}

  // A few bytes of map can ask for a road across all of it, so all roads are weighed together before any is built.
  void check_size() const {
    double work = 0;
    for (const Strip& strip : layout_.strips) {
      work += (strip.size() / cell_size + 1) * road_height_work(rule_, strip.half_width);
    }
    for (const Piece& piece : layout_.pieces) work += drape_work(terrain_, rule_, piece);
    host_.check_limit(Limit::vertices, static_cast<std::uint64_t>(std::min(work, 1e18)), "road vertices, by estimate,")
        .value();
  }

  void add_graph() {
    for (const Template& road : layout_.templates) data_.templates.push_back({road.name, 2 * road.half_width()});
    for (const Node& node : layout_.graph.nodes) data_.nodes.push_back(on_road(node.at, node.road_template));
    std::vector<Vec3d> line;
    for (std::size_t i = 0; i < layout_.strips.size(); ++i) {
      const Edge& edge = layout_.graph.edges[i];
      const auto& [start, end] = layout_.strips[i].ends;
      line.clear();
      for (const Vec2d at : start.lead) line.push_back(on_road(at, edge.road_template));
      std::reverse(line.begin(), line.end());
      add_straight(start.center, end.center, edge.road_template, line);
      for (const Vec2d at : end.lead) line.push_back(on_road(at, edge.road_template));
      data_.add_edge(edge.nodes[0], edge.nodes[1], edge.road_template, line);
    }
  }

  // One object for each template, from the bottom up.
  void add_meshes() {
    std::vector<std::vector<const Piece*>> by_order(layout_.templates.size());
    for (const Piece& piece : layout_.pieces) by_order[layout_.draw_order[piece.road_template] - 1].push_back(&piece);
    MeshData mesh;
    for (const auto& pieces : by_order) {
      const std::uint32_t index = pieces.front()->road_template;
      const Template& road = layout_.templates[index];
      const Vec2d near = pieces.front()->anchor;
      const Draping how{rule_, to_world({std::round(near.x), std::round(near.y)}, 0), lift(index),
                        atlas_span(road) * road.width};
      for (auto* list : {&mesh.positions, &mesh.normals}) list->clear();
      mesh.uvs.clear();
      mesh.triangles.clear();
      mesh.surfaces.clear();
      for (const Piece* piece : pieces) spend(drape(terrain_, how, *piece, mesh));
      const Reference texture = road.texture ? road.texture : stand_ins_.texture(host_, road);
      place(mesh, {.name = road.name, .texture = texture, .draw_order = layout_.draw_order[index]}, how.origin);
    }
  }

  void add_bridges(const TemplateSet& definitions) {
    MeshData decks;
    for (const BridgePair& pair : layout_.graph.bridges) {
      const Bridge& bridge = data_.bridges.emplace_back(
          Bridge{pair.name, to_world(pair.start, ground_height(terrain_, pair.start) + bridge_lift),
                 to_world(pair.end, ground_height(terrain_, pair.end) + bridge_lift),
                 deck_width * definitions.bridge_scale(pair.name).value_or(1)});
      if (pair.start != pair.end) add_deck(bridge, decks);
    }
    place(decks, {.name = "bridge", .color{0.66F, 0.65F, 0.62F}, .blend = Blend::opaque}, {});
  }

 private:
  // Each template lies a little higher than those drawn before it, for viewers that know no draw order.
  [[nodiscard]] double lift(std::uint32_t road_template) const {
    return road_lift + (std::min(layout_.draw_order[road_template], 100U) - 1) * 0.002;
  }

  // It does not depend on an edge's direction, so edges agree where they meet.
  [[nodiscard]] Vec3d on_road(Vec2d at, std::uint32_t road_template) const {
    const double reach = layout_.templates[road_template].half_width();
    return to_world(at, road_height(terrain_, rule_, at, reach) + lift(road_template));
  }

  void add_straight(Vec2d from, Vec2d to, std::uint32_t road_template, std::vector<Vec3d>& line) {
    const std::vector<Vec3d> steps = *sdk::subdivide(std::array{to_world(from, 0), to_world(to, 0)}, cell_size);
    spend(steps.size() - 1);
    Vec3d before = on_road(from, road_template);
    line.push_back(before);
    double slope = Box::unbounded;
    for (const Vec3d step : std::span(steps).subspan(1)) {
      const Vec3d next = on_road({step.x, -step.z}, road_template);
      if (std::abs(next.y - before.y - slope) < 1e-9) line.pop_back();
      slope = next.y - before.y;
      line.push_back(before = next);
    }
  }

  void add_deck(const Bridge& bridge, MeshData& decks) {
    // Its ends stay upright on a slope.
    const Vec3d way = bridge.end - bridge.start;
    const Transform stretch{unit(cross(way, {0, 1, 0})) * bridge.width, {0, 1, 0}, -way, bridge.start};
    const MeshData deck = *sdk::box({{-0.5, -deck_depth, -1}, {0.5, 0, 0}});
    spend(deck.positions.size());
    sdk::append(decks, deck, 0, stretch);
  }

  void place(const MeshData& mesh, const Material& material, Vec3d origin) {
    if (mesh.triangles.empty()) return;
    const Object object = *make_object(host_, mesh, {&material, 1});
    data_.placements.push_back({*make_reference(host_, object), Transform::translation(origin)});
  }

  void spend(std::size_t vertices) {
    vertices_ += vertices;
    host_.check_limit(Limit::vertices, vertices_, "road vertices").value();
    host_.check_cancelled().value();
  }

  v1::IHost& host_;
  const Heightfield& terrain_;
  const Layout& layout_;
  DrapeRule rule_;
  RoadsData& data_;
  StandIns stand_ins_;
  std::uint64_t vertices_ = 0;
};

std::vector<RoadCount> counts(const Layout& layout) {
  const RoadGraph& graph = layout.graph;
  std::array<std::size_t, 3> corners{};
  for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].edges.size() != 2) continue;
    ++corners[static_cast<std::size_t>(corner_at(graph, node, layout.rules.flags))];
  }
  std::array<std::size_t, tile_count> tiles{};
  for (const Piece& piece : layout.pieces) tiles[static_cast<std::size_t>(piece.tile)] += piece.is_filler ? 0 : 1;
  const auto built = [&](Tile tile) { return tiles[static_cast<std::size_t>(tile)]; };
  const auto asked = [&](Corner corner) { return corners[static_cast<std::size_t>(corner)]; };
  const auto flipped = std::count_if(graph.edges.begin(), graph.edges.end(), [](auto& edge) { return edge.flipped; });
  return {{"pairs", graph.pairs},
          {"unnamed", graph.unnamed},
          {"zero_length", graph.zero_length},
          {"duplicates", graph.duplicates},
          {"stray_road_points", graph.stray_road_points},
          {"stray_bridge_points", graph.stray_bridge_points},
          {"flipped", static_cast<std::size_t>(flipped)},
          {"corner_angled", asked(Corner::angled)},
          {"corner_broad", asked(Corner::broad)},
          {"corner_tight", asked(Corner::tight)},
          {"curve_broad", layout.broad_curves},
          {"curve_tight", layout.tight_curves},
          {"crossing_t", built(Tile::tee)},
          {"crossing_y", built(Tile::wye)},
          {"crossing_asymmetric_y", built(Tile::skew_wye)},
          {"crossing_x", built(Tile::cross)},
          {"caps", built(Tile::cap)},
          {"joins", layout.joins},
          {"pieces", std::accumulate(tiles.begin(), tiles.end(), std::size_t{0})}};
}

}  // namespace

Roads make_road_layer(v1::IHost& host, const Heightfield& terrain, const Layout& layout, const TemplateSet& definitions,
                      DrapeRule rule, std::vector<RoadFinding> findings) {
  RoadsData data{.findings = std::move(findings), .counts = counts(layout)};
  LayerBuilder builder(host, terrain, layout, rule, data);
  builder.check_size();
  builder.add_graph();
  builder.add_meshes();
  builder.add_bridges(definitions);
  return *make_roads(host, data);
}

}  // namespace wayside::sage
