// A recipe as it is written, and the stages that turn it into a world.
#pragma once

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

struct Step {
  std::string name;
  std::uint32_t line = 0;  ///< Of its `load` or `generate`.
  Request request;         ///< Without parameters. It has a source if it loads.
  std::vector<Setting> settings;
  std::optional<bool> merge;
};

/// One `[[place]]`: copies of one thing.
struct Placing {
  std::variant<Request, Link> object;
  Numbers at;      ///< Rows of x and z, on the ground, or of x, y and z.
  double yaw = 0;  ///< In degrees, anticlockwise from above.
  double scale = 1;
  std::uint32_t line = 0;
  std::uint32_t at_line = 0;
};

struct Recipe {
  std::string title;
  std::vector<Step> steps;
  std::vector<Placing> placings;
};

/// These throw Failure with the recipe's line.
Recipe read_recipe(std::string_view text);
/// Each step's result, in the recipe's order. A step runs after those that it takes from.
std::vector<Content> run_steps(v1::IHost& host, const Recipe& recipe);
Content follow(const Link& link, const Recipe& recipe, const std::vector<Content>& results);
Result<World> assemble(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results);

[[noreturn]] inline void reject(std::uint32_t line, std::string message) {
  throw Failure(failed(std::move(message), Location::at_line(line)));
}

}  // namespace wayside::recipe
