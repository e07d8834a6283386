// An override: it outranks the default loader, lets that do the work, and changes the result.
#include <wayside/object.hpp>
#include <wayside/plugin.hpp>

using namespace wayside;

class MyPlugin final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    const auto object = host.load_next<Object>(request);
    if (!object) return object.error();

    const auto glow = static_cast<float>(request.parameters.number("glow"));
    std::vector<Material> materials = object->materials();
    for (Material& material : materials) material.emissive = {glow, glow, glow};
    return with_materials(host, *object, materials);
  }
};

WAYSIDE_PLUGIN(MyPlugin)
