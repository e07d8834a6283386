// Running the steps, each after those that it takes from.
#include <set>

#include <wayside/spelling.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

/// What a recipe calls the layer of a type.
std::string_view layer_name(std::string_view kind) {
  if (kind == "heightfield") return "terrain";
  return kind == "water-routes" ? "water" : kind;
}

std::string label(const Step& step) {
  return step.name.empty() ? (step.request.source.empty() ? step.request.kind : step.request.source) : step.name;
}

/// What the steps may copy. Recipes that each load several others multiply, and must be stopped long before they reach
/// the limit on placements, which is over a gigabyte of them.
class Budget {
 public:
  explicit Budget(v1::IHost& host) : host_(host) {}

  void spend(const Step& step, const Content& result) {
    const Location where = Location::at_line(step.line);
    const std::uint64_t bytes = copied_bytes(result, step.move.has_value());
    if (step.move) host_.check_limit(Limit::file_bytes, moved_ += bytes, "bytes of moved content", where).value();
    if (!has_extension(step.request.source, "toml")) return;
    included_ += bytes;
    largest_ = std::max(largest_, bytes);
    if (const std::uint64_t most = host_.limit(Limit::file_bytes) / 16; included_ - largest_ > most) {
      throw Failure({Status::over_limit,
                     "the recipes that this one loads bring over " + std::to_string(most) +
                         " bytes besides the largest; repeat a recipe with [[place]], which shares it, or raise "
                         "limits.file_bytes in the configuration",
                     where});
    }
  }

 private:
  static std::uint64_t copied_bytes(const Content& content, bool with_layers) {
    constexpr std::uint64_t record_bytes = 1024;
    std::uint64_t bytes = record_bytes;
    for (const wayside_array& array : content.arrays()) bytes += raw_bytes(array).size();
    if (!content.is(World::type_name)) return bytes + record_bytes * content.children().size();
    for (const Content& layer : content.child_list("layer")) {
      bytes += with_layers ? copied_bytes(layer, true) : record_bytes;
    }
    return bytes;
  }

  v1::IHost& host_;
  std::uint64_t moved_ = 0;
  std::uint64_t included_ = 0;
  std::uint64_t largest_ = 0;
};

/// An error that does not say where it lies is the step's own, and most likely in the setting that it names.
[[noreturn]] void fail_step(const Step& step, const Request& request, const Error& error) {
  if (error.status == Status::cancelled) throw Failure(error);
  std::uint32_t line = step.line;
  std::string advice;
  for (const Setting& setting : step.settings) {
    const std::string last = setting.name.substr(setting.name.rfind('.') + 1);
    if (error.message.find("parameter '" + last + "'") == std::string::npos) continue;
    line = setting.line;
    if (request.parameters.content(setting.name).is(World::type_name))
      advice = R"(; to take one layer of a world, add layer = "terrain")";
  }
  std::string cause = error.message;
  if (const std::string& file = error.location.file; !file.empty()) {
    cause = to_string(error);
    cause.erase(cause.find(": error", file.size()), std::string_view(": error").size());
  }
  throw Failure({error.status == Status::cycle || error.status == Status::over_limit ? error.status : Status::failed,
                 "step '" + label(step) + "': " + cause + advice, Location::at_line(line)});
}

/// Gives its surroundings to each generator that has that parameter, unless the step sets it itself.
class Generators {
 public:
  Generators(v1::IHost& host, const Recipe& recipe, const std::vector<Content>& results)
      : host_(host), recipe_(recipe), results_(results) {}

  Result<Content> run(const Request& request) {
    const bool offers = !request.parameters.contains("surroundings") && !refusing_.contains(request.kind);
    const Content around = offers ? surroundings(host_, recipe_, results_, request) : Content();
    if (!around) return host_.generate(request);
    Request offer = request;
    offer.parameters.set("surroundings", around);
    // A plugin cannot read another's manifest, but the host refuses a parameter that no generator of the name declares,
    // before it runs one. If the step itself is what is invalid, it fails again as it is written.
    if (Result<Content> result = host_.generate(offer); result.status() != Status::invalid) return result;
    refusing_.insert(request.kind);
    return host_.generate(request);
  }

 private:
  v1::IHost& host_;
  const Recipe& recipe_;
  const std::vector<Content>& results_;
  std::set<std::string> refusing_;  // So that a long recipe does not gather its world again for each step.
};

/// What is only loaded to be placed goes first, so that any step can mind it.
std::vector<std::size_t> placed_steps_first(const Recipe& recipe, std::vector<std::size_t> order) {
  std::vector<bool> early(order.size());
  for (const Placing& placing : recipe.placings) {
    if (const Link* link = std::get_if<Link>(&placing.object)) early[link->step] = true;
  }
  for (std::size_t i = 0; i < early.size(); ++i) for_each_link(recipe.steps[i], [&](const Link&) { early[i] = false; });
  std::stable_partition(order.begin(), order.end(), [&](std::size_t step) { return early[step]; });
  return order;
}

}  // namespace

// Depth first, with a stack of its own, since a recipe may be long.
std::vector<std::size_t> running_order(const Recipe& recipe) {
  enum class State : std::uint8_t { waiting, open, done };
  std::vector<State> states(recipe.steps.size());
  std::vector<std::size_t> order;
  std::vector<std::pair<std::size_t, std::size_t>> path;  // A step, and the next of its settings to look at.
  for (std::size_t first = 0; first < recipe.steps.size(); ++first) {
    if (states[first] == State::waiting) path.emplace_back(first, 0);
    while (!path.empty()) {
      const std::size_t step = path.back().first;
      states[step] = State::open;
      const std::vector<Setting>& settings = recipe.steps[step].settings;
      if (path.back().second == settings.size()) {
        states[step] = State::done;
        order.push_back(step);
        path.pop_back();
        continue;
      }
      const Link* link = std::get_if<Link>(&settings[path.back().second++].value);
      if (link == nullptr || states[link->step] == State::done) continue;
      if (states[link->step] == State::open) {
        std::string ring;
        const auto start =
            std::find_if(path.begin(), path.end(), [&](const auto& each) { return each.first == link->step; });
        std::for_each(start, path.end(), [&](const auto& each) { ring += recipe.steps[each.first].name + " -> "; });
        reject(link->line, "these steps each wait for the next: " + ring + recipe.steps[link->step].name +
                               "; remove one of the links");
      }
      path.emplace_back(link->step, 0);
    }
  }
  return order;
}

Content follow(const Link& link, const Recipe& recipe, const std::vector<Content>& results) {
  const Content& result = results[link.step];
  if (link.layer.empty()) return result;
  Texts names;
  for (const Content& layer : layers_of(result)) {
    if (layer_name(layer.kind()) == link.layer || layer.is(link.layer)) return layer;
    names.emplace_back(layer_name(layer.kind()));
  }
  reject(link.line, "step '" + label(recipe.steps[link.step]) + "' gives no layer '" + link.layer + "'" +
                        suggestion(link.layer, names));
}

std::vector<Content> run_steps(v1::IHost& host, const Recipe& recipe) {
  std::vector<Content> results(recipe.steps.size());
  Budget budget(host);
  Generators generators(host, recipe, results);
  double done = 0;
  for (const std::size_t index : placed_steps_first(recipe, running_order(recipe))) {
    const Step& step = recipe.steps[index];
    host.progress(done++ / static_cast<double>(results.size()), label(step)).value();
    Request request = step.request;
    for (const Setting& setting : step.settings) {
      const Link* link = std::get_if<Link>(&setting.value);
      request.parameters.set(setting.name,
                             link != nullptr ? Value(follow(*link, recipe, results)) : std::get<Value>(setting.value));
    }
    auto result = request.source.empty() ? generators.run(request) : host.load(request);
    if (!result) fail_step(step, request, result.error());
    results[index] = *std::move(result);
    if (step.only) results[index] = follow(*step.only, recipe, results);
    budget.spend(step, results[index]);
    if (step.move) results[index] = moved(host, results[index], *step.move);
  }
  return results;
}

}  // namespace wayside::recipe
