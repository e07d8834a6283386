// Loading recipes that a test writes.
#pragma once

#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/plugin.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {

/// A third party's `terrain`: a plane that rises 1 m for each 10 m east, 100 m square. Given a terrain, it is 5 m
/// higher.
class Slope final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const float base =
        request.parameters.contains("over") ? request.parameters.content<Heightfield>("over").sample(0, 0) + 5 : 0;
    HeightfieldBuilder builder(host, {2, 2, 100, 100});
    std::copy_n(std::array{base, base + 10, base, base + 10}.begin(), 4, builder.heights().begin());
    return builder.seal();
  }
};

class Recipe : public ::testing::Test {
 protected:
  Recipe() { host.write("hut.csv", "CreateMeshBuilder\nCube, 1\n"); }

  static HostOptions with_slope() {
    return {
        .linked_plugins = {{"format = 1\nid = 'slope'\nversion = '1'\n[[generator]]\nname = 'terrain'\npriority = 500\n"
                            "[parameters.over]\ntype = 'content'\nkind = 'heightfield'",
                            plugin_entry<Slope>}}};
  }
  Outcome<World> cook(const std::string& text) {
    host.write("recipe.toml", "format = 1\n" + text);
    return host.load<World>({.source = "recipe.toml", .guessing = true});
  }
  std::string problem(const std::string& text) { return messages(cook(text)); }
  static Texts kinds(const World& world) {
    Texts list;
    for (const Content& layer : world.layers()) list.emplace_back(layer.kind());
    return list;
  }

  TestHost host{with_slope()};
  std::string ground = "[[step]]\nname = 'ground'\ngenerate = 'terrain'\n";  // Lines 2 to 4.
};

}  // namespace wayside::testing
