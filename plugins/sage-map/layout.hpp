// The roads in plan: flat pieces, each showing one tile of its template's atlas.
#pragma once

#include "atlas.hpp"
#include "road_graph.hpp"
#include "templates.hpp"

namespace wayside::sage {

constexpr Vec2d left_of(Vec2d direction) { return {-direction.y, direction.x}; }

struct Piece {
  Tile tile = Tile::straight;
  std::uint32_t road_template = 0;
  Vec2d anchor;
  Vec2d along, across;           ///< A point is at (a, b) on the tile by its dot products with these, from the anchor.
  std::array<Vec2d, 4> corners;  ///< Right and left at the start are the first and the last.
  bool is_filler = false;        ///< It completes a mitre, which in the game is part of the straight piece.
};

struct StripEnd {
  Vec2d center;
  std::optional<Vec2d> left;  ///< From the centre to the left corner. Unset for a square end.
  std::vector<Vec2d> lead;    ///< The centre line on from here, through a curve or into a crossing.
};

/// The straight part of an edge, which crossings, corners and caps shorten and reshape.
struct Strip {
  std::array<StripEnd, 2> ends;
  Vec2d direction;
  double half_width = 0;

  [[nodiscard]] double size() const { return length(ends[1].center - ends[0].center); }
  [[nodiscard]] Vec2d left(std::size_t end) const { return ends[end].left.value_or(left_of(direction) * half_width); }
  /// Whether one end can be cut so that a corner goes `setback` along the strip, short of the other end's corners.
  [[nodiscard]] bool has_room(std::size_t end, double setback) const {
    return setback + std::abs(dot(left(1 - end), direction)) <= size();
  }
};

enum class CrossingRule { game, gaps };

struct LayoutRules {
  FlagRule flags = FlagRule::game;
  CrossingRule crossings = CrossingRule::game;
};

struct Layout {
  const RoadGraph& graph;
  std::span<const Template> templates;
  LayoutRules rules;
  std::vector<Strip> strips;              ///< One for each edge.
  std::vector<Piece> pieces;              ///< Straights, then curves, crossings and caps.
  std::vector<std::uint32_t> draw_order;  ///< For each template, from 1 at the bottom.
  std::size_t broad_curves = 0;
  std::size_t tight_curves = 0;
  std::size_t joins = 0;

  /// Adds a tile at its template's size. `along` and `across` are at right angles, and the tile stretches with them.
  void add_tile(Tile tile, std::uint32_t road_template, Vec2d anchor, Vec2d along, Vec2d across);
};

void add_crossings(Layout& layout, Findings& findings);
void add_corners(Layout& layout, Findings& findings);

Layout lay_out(v1::IHost& host, const RoadGraph& graph, std::span<const Template> templates, LayoutRules rules,
               Findings& findings);

}  // namespace wayside::sage
