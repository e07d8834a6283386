// A C++ plugin of release 1.0: an override, and a generator that uses the callbacks that the C plugin does not.
#include <wayside/object.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sound.hpp>

namespace {

using namespace wayside;

class Frozen final : public v2::IPlugin {
  Result<Content> load(IHost& host, const Request& request) override {
    const Object object = *host.load_next<Object>(request);
    const std::vector<double> glow = request.parameters.numbers("glow").values;
    const auto channel = [&](std::size_t i) { return static_cast<float>(glow[i] / 255); };
    auto materials = object.materials();
    for (Material& material : materials) material.emissive = {channel(0), channel(1), channel(2)};
    return with_materials(host, object, materials);
  }

  Result<Parameters> describe(IHost& host, const Request& request) override {
    return host.describe_next(request)->set("glows", true);
  }

  Result<Content> generate(IHost& host, const Request& request) override {
    const std::string folder(request.parameters.text("folder"));
    const Request beep{.source = std::string(host.find(folder + "/TWO.BEEP")->path())};
    host.probe(beep).value();
    const Sound sound = *host.resolve<Sound>(*host.register_content<Sound>(beep));
    const Bytes encoded = *host.encode({.source = "copy.beep", .input = sound});
    const Content row = *host.generate({.kind = "row", .parameters = {{"object", folder + "/sail.b3d"}}});
    const auto session = *host.open_session({.kind = "count"});
    session->query(host, {}).value();
    host.warn("surveyed", Location::at_line(3));

    return Parameters{{"encoded", encoded.chars()},
                      {"in_box", host.list(folder + "/beeps.box")->entries().at(0).name},
                      {"in_row", host.traverse(row)->placements().size()},
                      {"in_world", Placements(request.parameters.content("world")).size()},
                      {"count", session->query(host, {})->value<std::uint32_t>("count")},
                      {"diagnostics", host.provenance()->diagnostics().size()},
                      {"depth", host.limit(Limit::depth)}}
        .seal(host);
  }
};

}  // namespace

WAYSIDE_PLUGIN(Frozen)
