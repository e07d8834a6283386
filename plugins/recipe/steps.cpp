// Running the steps, each after those that it takes from.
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

/// Depth first, with a stack of its own, since a recipe may be long.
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

}  // namespace

Content follow(const Link& link, const Recipe& recipe, const std::vector<Content>& results) {
  const Content& result = results[link.step];
  if (link.layer.empty()) return result;
  std::vector<Content> layers = result.child_list("layer");
  if (!result.is(World::type_name)) layers.push_back(result);
  Texts names;
  for (const Content& layer : layers) {
    if (layer_name(layer.kind()) == link.layer || layer.is(link.layer)) return layer;
    names.emplace_back(layer_name(layer.kind()));
  }
  reject(link.line, "step '" + recipe.steps[link.step].name + "' gives no layer '" + link.layer + "'" +
                        suggestion(link.layer, names));
}

std::vector<Content> run_steps(v1::IHost& host, const Recipe& recipe) {
  std::vector<Content> results(recipe.steps.size());
  double done = 0;
  for (const std::size_t index : running_order(recipe)) {
    const Step& step = recipe.steps[index];
    host.progress(done++ / static_cast<double>(results.size()), label(step)).value();
    Request request = step.request;
    for (const Setting& setting : step.settings) {
      const Link* link = std::get_if<Link>(&setting.value);
      request.parameters.set(setting.name,
                             link != nullptr ? Value(follow(*link, recipe, results)) : std::get<Value>(setting.value));
    }
    auto result = request.source.empty() ? host.generate(request) : host.load(request);
    if (!result) fail_step(step, request, result.error());
    results[index] = *std::move(result);
  }
  return results;
}

}  // namespace wayside::recipe
