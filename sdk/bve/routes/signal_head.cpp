#include <wayside/animated_object.hpp>
#include <wayside/sdk/bve/signal_head.hpp>

namespace wayside::sdk::bve {

Content animated_head(Store& store, std::span<const Looks> all, std::string_view source) {
  AnimationBuilder program;
  std::vector<Part> parts;
  for (const Looks& looks : all) {
    if (looks.empty()) continue;
    Part& part = parts.emplace_back();
    std::vector<double> thresholds;
    for (const auto& [aspect, object] : looks) {
      // A glow with no picture for the lowest aspects stays dark in them.
      if (part.states.empty() && aspect > all.front().begin()->first) part.states.emplace_back();
      if (!part.states.empty()) thresholds.push_back(aspect);
      part.states.push_back(object ? *make_reference(store, object, source) : Reference());
    }
    part.state_function = program.variable("section").step(thresholds).end_function();
  }
  return *make_animated_object(store, all.front().begin()->second, *program.seal(store), parts);
}

}  // namespace wayside::sdk::bve
