// Merging the steps' results and the placed objects into one world.
#include "recipe.hpp"

namespace wayside::recipe {

namespace {

class Assembly {
 public:
  Assembly(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results)
      : host_(host), recipe_(recipe), results_(results), world_{recipe.title} {}

  Result<World> run() && {
    const std::vector<bool> merged = merged_steps();
    check_size(merged);
    world_.layers = merge_layers(host_, recipe_, results_, merged);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (merged[i]) merge_placements(i);
    }
    const Ground ground(world_.layers);
    for (const Placing& placing : recipe_.placings) place(placing, ground);
    return make_world(host_, world_);
  }

 private:
  /// Worlds and what lies in them are merged, unless they are placed. Anything else is merged only if nothing uses it.
  [[nodiscard]] std::vector<bool> merged_steps() const {
    std::vector<bool> merged(results_.size(), true);
    for (const Step& step : recipe_.steps) {
      for_each_link(step, [&](const Link& link) {
        const Content& result = results_[link.step];
        merged[link.step] =
            result.is(World::type_name) || result.is(Heightfield::type_name) || recipe_.steps[link.step].only;
      });
    }
    for (const Placing& placing : recipe_.placings) {
      if (const Link* link = std::get_if<Link>(&placing.object)) merged[link->step] = false;
    }
    for (std::size_t i = 0; i < merged.size(); ++i) {
      merged[i] = recipe_.steps[i].merge.value_or(merged[i]);
      if (!merged[i] || !(results_[i].is("texture") || results_[i].is("sound"))) continue;
      merged[i] = false;
      host_.warn("this step gives a " + std::string(results_[i].kind()) +
                     " that nothing uses, and a world has no place for one",
                 Location::at_line(recipe_.steps[i].line));
    }
    return merged;
  }

  void check_size(const std::vector<bool>& merged) const {
    std::uint64_t total = 0;
    const auto add = [&](std::uint64_t count, std::uint32_t line) {
      total += std::min(count, UINT64_MAX - total);
      host_.check_limit(Limit::placements, total, "placements", Location::at_line(line)).value();
    };
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (merged[i] && is_model(results_[i])) add(1, recipe_.steps[i].line);
      if (merged[i] && results_[i].is(World::type_name)) add(Placements(results_[i]).size(), recipe_.steps[i].line);
    }
    for (const Placing& placing : recipe_.placings) {
      const auto* at = std::get_if<Numbers>(&placing.where);
      add(at != nullptr ? at->rows() : std::get<Scatter>(placing.where).count, placing.where_line);
    }
  }

  Reference reference_to(std::size_t step, const Content& content) {
    return *host_.register_content({.source = recipe_.steps[step].request.source, .input = content});
  }

  void merge_placements(std::size_t step) {
    host_.check_cancelled().value();
    const Content& result = results_[step];
    if (is_model(result)) return world_.placements.push_back({reference_to(step, result)});
    if (!result.is(World::type_name)) return;
    const Placements own(result);
    for (std::size_t i = 0; i < own.size(); ++i) world_.placements.push_back(own[i]);
  }

  static Vec3d position(const Placing& placing, std::size_t row, const Ground& ground) {
    const auto spot = ground.position(std::get<Numbers>(placing.where).row(row));
    if (!spot) {
      reject(placing.where_line,
             "there is no ground under position " + std::to_string(row + 1) + " of 'at'; move it, or give [x, y, z]");
    }
    return *spot;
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

  void place(const Placing& placing, const Ground& ground) {
    const Reference reference = reference_for(placing);
    if (const auto* at = std::get_if<Numbers>(&placing.where)) {
      for (std::size_t row = 0; row < at->rows(); ++row) {
        if (row % 1024 == 0) host_.check_cancelled().value();
        world_.placements.push_back(
            {reference, standing(position(placing, row, ground), placing.yaw.value_or(0), placing.scale)});
      }
      return;
    }
    const std::vector<Transform> copies = scatter(host_, placing, ground, world_);
    for (const Transform& copy : copies) world_.placements.push_back({reference, copy});
    if (const std::uint64_t count = std::get<Scatter>(placing.where).count; copies.size() < count) {
      host_.warn("there was room for " + std::to_string(copies.size()) + " of " + std::to_string(count) +
                     " copies; lower 'count' or 'clearance', or change 'area', 'heights' or 'max_grade'",
                 Location::at_line(placing.where_line));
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
