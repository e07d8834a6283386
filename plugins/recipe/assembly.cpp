// Merging the steps' results and the placed objects into one world.
#include <numbers>

#include <wayside/equality.hpp>
#include <wayside/heightfield.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

/// The layers that a result brings into the world.
std::vector<Content> layers_of(const Content& result) {
  return result.is(World::type_name) ? result.child_list("layer") : std::vector{result};
}

/// Whether something that is no world is drawn by way of its placements, and so stands in a world as one placement.
bool is_model(const Content& content) { return content.is("object") || content.is("car") || content.is("consist"); }

class Assembly {
 public:
  Assembly(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results)
      : host_(host), recipe_(recipe), results_(results), world_{recipe.title} {}

  Result<World> run() && {
    const std::vector<bool> merged = merged_steps();
    const std::vector<Content> replaced = replaced_layers(merged);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (merged[i]) merge(i, replaced);
    }
    for (const Placing& placing : recipe_.placings) place(placing);
    return make_world(host_, world_);
  }

 private:
  template <class Visit>
  static void for_each_link(const Step& step, Visit visit) {
    for (const Setting& setting : step.settings) {
      if (const Link* link = std::get_if<Link>(&setting.value)) visit(*link);
    }
  }

  /// Worlds and terrain are merged, unless they are placed. Anything else is merged only if nothing uses it.
  [[nodiscard]] std::vector<bool> merged_steps() const {
    std::vector<bool> merged(results_.size(), true);
    for (const Step& step : recipe_.steps) {
      for_each_link(step, [&](const Link& link) {
        merged[link.step] = results_[link.step].is(World::type_name) || results_[link.step].is(Heightfield::type_name);
      });
    }
    for (const Placing& placing : recipe_.placings) {
      if (const Link* link = std::get_if<Link>(&placing.object)) merged[link->step] = false;
    }
    for (std::size_t i = 0; i < merged.size(); ++i) merged[i] = recipe_.steps[i].merge.value_or(merged[i]);
    return merged;
  }

  /// The layers that went into a merged step, directly or not, which gave back another of the same kind: the ground
  /// before earthworks.
  [[nodiscard]] std::vector<Content> replaced_layers(const std::vector<bool>& merged) const {
    std::vector<Content> replaced;
    for (std::size_t last = 0; last < results_.size(); ++last) {
      if (!merged[last]) continue;
      host_.check_cancelled().value();
      const std::vector<Content> made = layers_of(results_[last]);
      std::vector<bool> seen(results_.size());
      for (std::vector open{last}; !open.empty();) {
        const Step& step = recipe_.steps[open.back()];
        open.pop_back();
        for_each_link(step, [&](const Link& link) {
          if (!seen[link.step]) open.push_back(link.step);
          seen[link.step] = true;
          for (const Content& used : layers_of(follow(link, recipe_, results_))) {
            const auto same_kind = [&](const Content& layer) { return layer.kind() == used.kind(); };
            const auto same = [&](const Content& layer) { return equal_content(layer, used); };
            if (std::any_of(made.begin(), made.end(), same_kind) && std::none_of(made.begin(), made.end(), same))
              replaced.push_back(used);
          }
        });
      }
    }
    return replaced;
  }

  Reference reference_to(std::size_t step, const Content& content) {
    return *host_.register_content({.source = recipe_.steps[step].request.source, .input = content});
  }

  void merge(std::size_t step, const std::vector<Content>& replaced) {
    const Content& result = results_[step];
    if (result.is("texture") || result.is("sound")) {
      host_.warn(
          "this step gives a " + std::string(result.kind()) + " that nothing uses, and a world has no place for one",
          Location::at_line(recipe_.steps[step].line));
      return;
    }
    if (is_model(result)) return world_.placements.push_back({reference_to(step, result)});
    for (const Content& layer : layers_of(result)) {
      const auto same = [&](const Content& other) { return equal_content(layer, other); };
      if (std::none_of(replaced.begin(), replaced.end(), same) &&
          std::none_of(world_.layers.begin(), world_.layers.end(), same)) {
        world_.layers.push_back(layer);
      }
    }
    if (!result.is(World::type_name)) return;
    const Placements own(result);
    host_
        .check_limit(Limit::placements, world_.placements.size() + own.size(), "placements",
                     Location::at_line(recipe_.steps[step].line))
        .value();
    for (std::size_t i = 0; i < own.size(); ++i) world_.placements.push_back(own[i]);
  }

  [[nodiscard]] Vec3d position(const Placing& placing, std::size_t row) const {
    const auto at = placing.at.row(row);
    if (at.size() == 3) return {at[0], at[1], at[2]};
    std::optional<double> highest;
    for (const Content& layer : world_.layers) {
      if (const auto ground = layer.as<Heightfield>()) highest = std::max(highest, ground->height_at(at[0], at[1]));
    }
    if (!highest)
      reject(placing.at_line,
             "there is no ground under position " + std::to_string(row + 1) + " of 'at'; move it, or give [x, y, z]");
    return {at[0], *highest, at[1]};
  }

  Reference reference_for(const Placing& placing) {
    if (const Link* link = std::get_if<Link>(&placing.object))
      return reference_to(link->step, follow(*link, recipe_, results_));
    // Probing finds a missing file or a misspelt parameter now, on this line, and still decodes nothing.
    const Request& request = std::get<Request>(placing.object);
    if (const auto taken = host_.probe(request); !taken) {
      if (taken.status() == Status::cancelled) throw Failure(taken.error());
      reject(placing.line, "cannot place '" + request.source + "': " + taken.error().message);
    }
    return *host_.register_content(request);
  }

  void place(const Placing& placing) {
    const Reference reference = reference_for(placing);
    Transform transform = Transform::rotation({0, 1, 0}, placing.yaw * std::numbers::pi / 180);
    transform = {transform.x * placing.scale, transform.y * placing.scale, transform.z * placing.scale};
    for (std::size_t row = 0; row < placing.at.rows(); ++row) {
      transform.origin = position(placing, row);
      world_.placements.push_back({reference, transform});
    }
  }

  v1::IHost& host_;
  const Recipe& recipe_;
  const std::vector<Content>& results_;
  WorldData world_;
};

}  // namespace

Result<World> assemble(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results) {
  return Assembly(host, recipe, results).run();
}

}  // namespace wayside::recipe
