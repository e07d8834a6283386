// A recipe as it is written, and the stages that turn it into a world.
#pragma once

#include <functional>
#include <numbers>

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>
#include <wayside/world.hpp>

namespace wayside::recipe {

/// `{ step = "name" }` or `{ step = "name", layer = "terrain" }`.
struct Link {
  std::size_t step = 0;  ///< Its place in the recipe.
  std::string layer;
  std::uint32_t line = 0;
};

struct Setting {
  std::string name;
  std::variant<Value, Link> value;
  std::uint32_t line = 0;
};

/// A step's `at` and `yaw`.
struct Move {
  Vec3d offset;
  double yaw = 0;  ///< In radians, anticlockwise from above. It turns about the origin, before the offset.
  std::uint32_t line = 0;
};

struct Step {
  std::string name;
  std::uint32_t line = 0;  ///< Of its `load` or `generate`.
  Request request;         ///< Without parameters. It has a source if it loads.
  std::vector<Setting> settings;
  std::optional<Link> only;  ///< Its own `layer`.
  std::optional<Move> move;
  std::optional<bool> merge;
};

struct Range {
  double low = -Box::unbounded;
  double high = Box::unbounded;
};

/// Copies at random places on the ground.
struct Scatter {
  std::uint64_t count = 0;
  std::uint64_t seed = 1;
  Range x, z, heights;     ///< In metres.
  double max_grade = 0.5;  ///< Of the ground, as rise over run.
  double clearance = 5;    ///< In metres, from other objects and from the edges of ways.
  double variation = 0;    ///< The share by which a copy's scale may differ.
};

/// One `[[place]]`: copies of one thing.
struct Placing {
  std::variant<Request, Link> object;
  std::variant<Numbers, Scatter> where;  ///< Rows of x and z, on the ground, or of x, y and z.
  std::optional<double> yaw;             ///< In radians, anticlockwise from above.
  double scale = 1;
  std::uint32_t line = 0;
  std::uint32_t where_line = 0;
};

struct Recipe {
  std::string title;
  std::vector<Step> steps;
  std::vector<Placing> placings;
};

/// The highest of a world's heightfields.
class Ground {
 public:
  explicit Ground(const std::vector<Content>& layers);
  [[nodiscard]] std::optional<GroundPoint> at(double x, double z) const;
  /// Of [x, y, z], or of [x, z] if there is ground there.
  [[nodiscard]] std::optional<Vec3d> position(std::span<const double> row) const;
  [[nodiscard]] const Box& extent() const { return extent_; }

 private:
  std::vector<Heightfield> fields_;
  Box extent_;
};

// The stages, in order. They throw Failure with the recipe's line.

Recipe read_recipe(std::string_view text);
/// A step runs after those that it takes from.
std::vector<std::size_t> running_order(const Recipe& recipe);
/// Each step's result, in the recipe's order.
std::vector<Content> run_steps(v1::IHost& host, const Recipe& recipe);
/// What a step that routes round things must mind: the steps that have run, and the places with an `at`. An empty
/// handle if that is nothing. `request` is the step's own, for its terrain.
Content surroundings(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results,
                     const Request& request);
Content follow(const Link& link, const Recipe& recipe, const std::vector<Content>& results);
/// A world or a layer, with its data and its meshes somewhere else. It warns of what no declaration accounts for.
Content moved(v1::IHost& host, const Content& content, const Move& move);
/// The layers of the steps that are `merged`, less repeats and those that a later step replaced.
std::vector<Content> merge_layers(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results,
                                  const std::vector<bool>& merged);
/// Visits the ends of each straight piece of the lines that a plugin's manifest declares for a layer and its children.
void for_each_declared_piece(v1::IHost& host, const Content& layer, const std::function<void(Vec3d, Vec3d)>& visit);
/// Where a scattered placing's copies stand in the world so far. There may be fewer than it asks for.
std::vector<Transform> scatter(v1::IHost& host, const Placing& placing, const Ground& ground, const WorldData& world);
Result<World> assemble(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results);

/// The layers that a result has or is.
inline std::vector<Content> layers_of(const Content& result) {
  return result.is(World::type_name) ? result.child_list("layer") : std::vector{result};
}

/// Whether something that is no world is drawn by way of its placements, and so stands in a world as one placement.
inline bool is_model(const Content& content) {
  return content.is("object") || content.is("car") || content.is("consist");
}

inline Transform standing(Vec3d origin, double yaw, double scale = 1) {
  const Transform turn = Transform::rotation({0, 1, 0}, yaw);
  return {turn.x * scale, turn.y * scale, turn.z * scale, origin};
}

template <class Visit>
void for_each_link(const Step& step, Visit visit) {
  for (const Setting& setting : step.settings) {
    if (const Link* link = std::get_if<Link>(&setting.value)) visit(*link);
  }
}

[[noreturn]] inline void reject(std::uint32_t line, std::string message) {
  throw Failure(failed(std::move(message), Location::at_line(line)));
}

}  // namespace wayside::recipe
