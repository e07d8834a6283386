// A generator: it makes content from its parameters alone.
#include <wayside/object.hpp>
#include <wayside/plugin.hpp>

using namespace wayside;

class MyPlugin final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    // The host has checked the parameter against the manifest, or filled in its default.
    const auto height = static_cast<float>(request.parameters.number("height"));

    // Y is up, and a triangle's front is the side from which its corners run anticlockwise.
    const MeshData mesh{.positions = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {0, height, 0}},
                        .triangles = {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {0, 2, 1}, {0, 3, 2}}};
    return make_object(host, mesh, std::array{Material{.color = {0.9F, 0.8F, 0.5F}}});
  }
};

WAYSIDE_PLUGIN(MyPlugin)
