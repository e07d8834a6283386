// Tubes: one routed tube, the layer of a world that holds several, and the query that asks a session for one.
#pragma once

#include <wayside/object.hpp>
#include <wayside/placement.hpp>

namespace wayside {

/// A sample of a heightfield, where a route may start, turn or end.
struct TubeCell {
  using Scalar = std::uint32_t;
  std::uint32_t column = 0;
  std::uint32_t row = 0;
  friend constexpr bool operator==(const TubeCell&, const TubeCell&) = default;
};

enum class TubeState : std::uint32_t {
  no_route,   ///< The goal cannot be reached.
  found,      ///< The tube reaches the goal.
  partial,    ///< The goal cannot be reached, and the tube ends on the nearest cell that can.
  searching,  ///< The query's budget ran out. Ask again, and the search goes on.
};

/// The answer for one link, in its terrain's space.
class Tube : public View {
 public:
  static constexpr std::string_view type_name = "tube";
  using View::View;

  [[nodiscard]] TubeState state() const { return value<TubeState>("state"); }
  [[nodiscard]] bool found() const { return state() == TubeState::found; }
  /// The route over the grid, both ends included. Empty if there is none, and for a tube along a given path.
  [[nodiscard]] std::span<const TubeCell> cells() const { return array<TubeCell>("cells"); }
  /// In metres, of the route over the grid before smoothing, or of the given path.
  [[nodiscard]] double length() const { return value<double>("length"); }
  /// How much of its budget the query used.
  [[nodiscard]] std::uint64_t work() const { return value<std::uint64_t>("work"); }

  /// One point for each ring of the mesh, from start to end. Empty without a mesh.
  [[nodiscard]] std::span<const Vec3d> center_line() const { return array<Vec3d>("points"); }
  /// The places where the tube passes through itself.
  [[nodiscard]] std::span<const Vec3d> crossings() const { return array<Vec3d>("crossings"); }
  /// The mesh, with material 0 on straights and 1 on turns. An empty handle if there is none.
  [[nodiscard]] Object object() const { return child<Object>("object"); }
  /// Where the object's own origin lies.
  [[nodiscard]] Vec3d origin() const { return value<Vec3d>("origin"); }
};

/// A tube that can still be changed. make_tube seals it.
struct TubeData {
  TubeState state = TubeState::no_route;
  std::vector<TubeCell> cells{};
  double length = 0;
  std::uint64_t work = 0;
  std::vector<Vec3d> center_line{};
  std::vector<Vec3d> crossings{};
  Object object{};
  Vec3d origin{};
};

inline Result<Tube> make_tube(Store& store, const TubeData& data) {
  // One is made every frame, so it goes straight from the stack.
  std::array arrays{draft_array<TubeCell>("cells", data.cells),
                    draft_array<Vec3d>("crossings", data.crossings),
                    draft_array<double>("length", {&data.length, 1}),
                    draft_array<Vec3d>("origin", {&data.origin, data.object ? 1U : 0U}),
                    draft_array<Vec3d>("points", data.center_line),
                    draft_array<TubeState>("state", {&data.state, 1}),
                    draft_array<std::uint64_t>("work", {&data.work, 1})};
  const wayside_child object{WAYSIDE_LITERAL("object"), data.object.record()};
  auto sealed = seal(store, Tube::type_name,
                     {arrays.begin(), std::remove_if(arrays.begin(), arrays.end(),
                                                     [](const wayside_array& array) { return array.count == 0; })},
                     {&object, data.object ? 1U : 0U});
  if (!sealed) return sealed.error();
  return Tube(*std::move(sealed));
}

/// A layer of a world.
class Tubes : public View {
 public:
  static constexpr std::string_view type_name = "tubes";
  using View::View;

  /// One for each link, in order, found or not.
  [[nodiscard]] std::vector<Tube> tubes() const { return child_list<Tube>("tube"); }
  [[nodiscard]] std::size_t size() const { return children("tube").size(); }
  /// The meshes. Each placement's tag is the number of its tube.
  [[nodiscard]] Placements placements() const { return Placements(*this); }
};

inline Result<Tubes> make_tubes(Store& store, std::span<const Tube> tubes) {
  Builder builder(store, Tubes::type_name);
  std::vector<Placement> placements;
  for (std::uint32_t i = 0; i < tubes.size(); ++i) {
    builder.add("tube", tubes[i]);
    if (!tubes[i].object()) continue;
    auto reference = make_reference(store, tubes[i].object());
    if (!reference) return reference.error();
    placements.push_back({.reference = *reference, .transform = Transform::translation(tubes[i].origin()), .tag = i});
  }
  return set_placements(builder, placements).seal<Tubes>();
}

/// What to ask a "tube" session each frame: `Tube(*session.query(query.parameters()))`. Whatever is unset is as the
/// session was opened. A facing is in radians, clockwise from north (-Z) seen from above.
struct TubeQuery {
  TubeCell start{};
  TubeCell goal{};
  std::optional<double> start_facing{};  ///< Makes the start an airlock, which the tube leaves straight.
  std::optional<double> goal_facing{};   ///< Likewise. It points out of the airlock, against the arriving tube.
  std::optional<bool> partial{};
  std::optional<bool> mesh{};
  std::optional<std::int64_t> budget{};  ///< In cells to expand. 0 for no limit.
  std::optional<std::int64_t> place{};   ///< If the tube is found, it becomes an obstacle with this number.

  [[nodiscard]] Parameters parameters() const {
    const auto pair = [](TubeCell cell) {
      return Numbers{{static_cast<double>(cell.column), static_cast<double>(cell.row)}};
    };
    Parameters all;
    all.set("goal", pair(goal)).set("start", pair(start));
    if (start_facing) all.set("start_facing", *start_facing);
    if (goal_facing) all.set("goal_facing", *goal_facing);
    if (partial) all.set("partial", *partial);
    if (mesh) all.set("mesh", *mesh);
    if (budget) all.set("budget", *budget);
    if (place) all.set("place", *place);
    return all;
  }
};

}  // namespace wayside
