// The world so far, for a step that routes round it. Assembly reports whatever is wrong with a place, so here such a
// one is only left out.
#include "recipe.hpp"

namespace wayside::recipe {

namespace {

/// The step's `terrain`, which may still be a file's name.
std::vector<Content> terrain_of(v1::IHost& host, const Parameters& parameters) {
  constexpr std::string_view prefix = "terrain.";
  Request file{.source = std::string(parameters.text("terrain"))};
  if (file.source.empty()) return {parameters.content("terrain")};
  for (const auto& [name, value] : parameters) {
    if (name.starts_with(prefix)) file.parameters.set(name.substr(prefix.size()), value);
  }
  const Result<Heightfield> loaded = host.load<Heightfield>(file);
  return {loaded ? Content(*loaded) : Content()};
}

Reference reference_for(v1::IHost& host, const Placing& placing, const Recipe& recipe,
                        const std::vector<Content>& results) {
  const Link* link = std::get_if<Link>(&placing.object);
  if (link != nullptr && !results[link->step]) return {};
  const Result<Reference> reference =
      host.register_content(link != nullptr ? Request{.source = recipe.steps[link->step].request.source,
                                                      .input = follow(*link, recipe, results)}
                                            : std::get<Request>(placing.object));
  return reference ? *reference : Reference();
}

void add_copies(const Placing& placing, const Reference& reference, const Ground& ground, WorldData& world) {
  const auto& rows = std::get<Numbers>(placing.where);
  for (std::size_t row = 0; reference && row < rows.rows(); ++row) {
    if (const auto at = ground.position(rows.row(row))) {
      world.placements.push_back({reference, standing(*at, placing.yaw.value_or(0), placing.scale)});
    }
  }
}

}  // namespace

Content surroundings(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results,
                     const Request& request) {
  constexpr std::array<std::string_view, 5> minded{"railway", "roads", "territories", "tubes", "water-routes"};
  std::vector<bool> placed(results.size());
  for (const Placing& placing : recipe.placings) {
    if (const Link* link = std::get_if<Link>(&placing.object)) placed[link->step] = true;
  }

  WorldData world;
  for (std::size_t step = 0; step < results.size(); ++step) {
    const Content& result = results[step];
    if (!result || is_model(result) || !recipe.steps[step].merge.value_or(!placed[step])) continue;
    for (const Content& layer : layers_of(result)) {
      if (std::find(minded.begin(), minded.end(), layer.kind()) != minded.end()) world.layers.push_back(layer);
    }
    if (!result.is(World::type_name)) continue;
    const Placements own(result);
    host.check_limit(Limit::placements, world.placements.size() + own.size(), "placements",
                     Location::at_line(recipe.steps[step].line))
        .value();
    for (std::size_t i = 0; i < own.size(); ++i) world.placements.push_back(own[i]);
  }

  std::optional<Ground> ground;
  for (const Placing& placing : recipe.placings) {
    if (!std::holds_alternative<Numbers>(placing.where)) continue;
    if (!ground) ground.emplace(terrain_of(host, request.parameters));
    add_copies(placing, reference_for(host, placing, recipe, results), *ground, world);
  }
  return world.layers.empty() && world.placements.empty() ? Content() : Content(*make_world(host, world));
}

}  // namespace wayside::recipe
