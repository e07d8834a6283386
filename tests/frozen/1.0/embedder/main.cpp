// An embedding program of release 1.0: embedder PLUGIN_FOLDER FILES_FOLDER [--isolate]
#include <fstream>
#include <iostream>
#include <set>

#include <wayside/animator.hpp>
#include <wayside/heightfield.hpp>
#include <wayside/host.hpp>
#include <wayside/plugin.hpp>
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/scene.hpp>
#include <wayside/sound.hpp>
#include <wayside/texture.hpp>
#include <wayside/tubes.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

#define EXPECT(condition) expect(static_cast<bool>(condition), #condition, __LINE__)

namespace {

using namespace wayside;

void expect(bool holds, const char* condition, std::uint32_t line) {
  if (!holds) throw Failure(failed(std::string("expected ") + condition, {__FILE__, line}));
}

bool near(double a, double b) { return std::abs(a - b) < 1e-4; }

void check_configuration(Host& host) {
  EXPECT(host.problems().empty());
  const Limits limits = host.limits();
  EXPECT(limits.file_bytes == 1'000'000 && limits.samples == 2'000'000 && limits.vertices == 3'000'000);
  EXPECT(limits.placements == 40'000 && limits.depth == 20 && limits.formula_nesting == 60 && limits.calls == 70'000);
  EXPECT(limits.threads == 2 && limits.cache_bytes == 90'000'000 && limits.worker_bytes == 8'000'000'000);
  EXPECT(limits.worker_seconds == 110);
}

// Stored recipes and configurations name the bundled plugins, what they do, and their parameters.
void check_bundled_names(Host& host, const std::string& list) {
  std::set<std::string> offered;
  for (const PluginInfo& plugin : host.plugins()) {
    offered.insert(plugin.id + (plugin.enabled ? "" : " is disabled"));
    for (const Capability& can : plugin.capabilities) {
      const std::string role = plugin.id + " " + std::string(to_string(can.role)) + " ";
      offered.insert(role + can.name);
      for (const std::string& extension : can.extensions) offered.insert((role + ".").append(extension));
    }
    for (const ParameterInfo& parameter : plugin.parameters) {
      offered.insert(plugin.id + " " + std::string(to_string(parameter.type)) + " " + parameter.name);
    }
  }
  EXPECT(offered.contains("frozen-cpp color glow") && offered.contains("frozen-c exporter .beep"));
  EXPECT(offered.contains("models is disabled") || !offered.contains("models"));
  std::ifstream file(list);
  std::size_t checked = 0;
  for (std::string line; std::getline(file, line);) {
    if (!offered.contains(line.substr(0, line.find(' ')))) continue;  // Its library was missing at build time.
    expect(offered.contains(line), line.c_str(), __LINE__);
    ++checked;
  }
  EXPECT(checked > 100);
}

void check_c_plugin(Host& host, const std::string& folder) {
  std::string stages;
  const auto sound = host.load<Sound>({.source = folder + "/two.beep", .parameters = {{"rate", 100}}},
                                      {.progress = [&](double, std::string_view stage) { stages += stage; }});
  EXPECT(sound->rate() == 100 && sound->samples().size() == 2 && sound->samples()[1] == 0.5F);
  EXPECT(sound.plugin() == "frozen-c" && stages.find("beeping") != std::string::npos);
  EXPECT(host.encode({.source = "copy.beep", .input = *sound})->chars() == "BEEP @");
  EXPECT(host.load<Sound>(folder + "/beeps.box/inner.beep")->frame_count() == 3);

  const auto from_memory = [&](const std::vector<std::uint8_t>& bytes) {
    return host.load({.source = "named.beep", .input = *make_bytes(host, bytes)});
  };
  const auto empty = from_memory({'B', 'E', 'E', 'P'});
  EXPECT(empty.status() == Status::failed && empty.error().message == "there are no samples");
  EXPECT(empty.error().location.offset == 4U && empty.error().plugin == "frozen-c");
  const auto click = from_memory({'B', 'E', 'E', 'P', 1});
  EXPECT(click.diagnostics().size() == 1 && click.diagnostics()[0].severity == Severity::warning);

  const World row = *host.generate<World>({.kind = "row", .parameters = {{"object", folder + "/sail.b3d"}}});
  const Placement second = row.placements()[1];
  EXPECT(second.transform == Transform::translation({10, 0, 0}) && second.role == Role::signal && second.tag == 7);

  Session session = *host.open_session({.kind = "count"});
  EXPECT(session.query({})->value<std::uint32_t>("count") == 1);
  EXPECT(session.query({})->value<std::uint32_t>("count") == 2);
}

void check_cpp_plugin(Host& host, const std::string& folder) {
  const auto sail = host.load<Object>({.source = folder + "/sail.b3d"}, {.cache = false, .trace = true});
  const Material material = sail->material(0);
  EXPECT((material.emissive == Color{0, 1, 0} && material.color == Color{1, 0, 0} && material.two_sided));
  EXPECT((sail->mesh().positions()[2] == Vec3f{2, 0, -1}));
  const TraceStep& step = sail.trace()->steps.back();
  EXPECT(step.plugin == "frozen-cpp" && step.priority == 300 && step.verdict == Verdict::answered);
  EXPECT(host.describe({.source = folder + "/sail.b3d"})->boolean("glows"));

  const auto survey = host.generate(
      {.kind = "survey", .parameters = {{"folder", folder}, {"world", folder + "/Railway/Route/line.csv"}}});
  const Parameters expected{{"encoded", "BEEP @"}, {"in_box", "inner.beep"}, {"in_row", 2},
                            {"count", 2},          {"diagnostics", 1},       {"depth", 20}};
  const Parameters found = Parameters::from(*survey);
  for (const auto& [name, value] : expected)
    expect(found.contains(name) && *found.find(name) == value, name.c_str(), 0);
  EXPECT(found.integer("in_world") > 0 && survey.diagnostics().back().location.line == 3);
}

// The views of 1.0 read what the bundled plugins make.
void check_recipe(Host& host, const std::string& folder) {
  const auto loaded = host.load<World>(folder + "/recipe.toml");
  const World& world = *loaded;
  for (const Diagnostic& each : loaded.diagnostics()) EXPECT(each.severity == Severity::note);
  EXPECT(world.title() == "Frozen");
  EXPECT(world.layer<Heightfield>().value().height_at(1, 1) == 5.0);
  EXPECT(world.layer<Roads>().value().component_count() == 1);
  const Tube tube = world.layer<Tubes>().value().tubes().at(0);
  EXPECT((tube.found() && tube.cells().size() == 7 && tube.cells().back() == TubeCell{8, 2}));
  const WaterRoutes water = world.layer<WaterRoutes>().value();
  EXPECT(water.map().grid().cell_size.x == 2 && water.routes().size() == 1 && water.routes()[0].cell_count == 6);
  const Railway railway = world.layer<Railway>().value();
  EXPECT(railway.stations()[0].name == "Quay" && railway.stations()[0].stops.at(0).position == 50);
  EXPECT(near(railway.last_event(EventKind::speed_limit, 60).value().value, 10));
  EXPECT(near(railway.rail(0).at(40).position.z, -40));

  const Placements placed = world.placements();
  const Transform far_sail = placed.transform(placed.size() - 2);
  EXPECT((far_sail.origin == Vec3d{319, 5, 319} && near(far_sail.x.z, -2)));
  Animator vane(*make_rig(host, *host.resolve<Object>(placed[placed.size() - 1].reference)));
  vane.update(0.1, [](const Variable& variable) { return variable.name == "time" ? 4.0 : 0.0; });
  EXPECT(vane.poses().size() == 1 && near(vane.poses()[0].transform.origin.y, 8));

  EXPECT(digest(*deserialize(host, serialize(world))) == digest(world));
  EXPECT(host.encode({.source = "all.glb", .input = world}, loaded)->chars().starts_with("glTF"));
}

void check_stored_content(Host& host, const std::string& folder) {
  std::ifstream file(folder + "/fork.content", std::ios::binary);
  const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
  const World stored(*deserialize(host, bytes));
  EXPECT(!stored.layer<Roads>().value().edges().empty());
}

void check_scene(Host& host, const std::string& folder) {
  const auto row = host.generate({.kind = "row", .parameters = {{"object", folder + "/sail.b3d"}}});
  Scene scene(*host.traverse(*row), {.viewing_distance = 5, .block_size = 4});
  std::vector<ObjectId> seen;
  scene.visible_objects({.position = {14, 0, 0}}, seen);
  EXPECT(scene.object_count() == 2 && seen == std::vector<ObjectId>{1});
  BlockTracker tracker(0);
  EXPECT(tracker.update(scene, {14, 0, 0}).entered == std::vector{scene.block_of(1).value()});
  EXPECT(tracker.update(scene, {99, 0, 0}).left.size() == 1 && tracker.held().empty());
}

// The embedder's own files and plugin: each byte of a file is a grey pixel.
class OneFile final : public FileSystem {
  struct File final : OpenFile {
    [[nodiscard]] FileStatus status() const override { return {FileType::file, 3, 1}; }
    Result<void> read(std::uint64_t /*offset*/, std::span<std::uint8_t> into) override {
      std::fill(into.begin(), into.end(), 9);
      return {};
    }
  };
  FileStatus status(const std::string& path) override {
    return path == "/only.grey" ? File().status() : FileStatus{path == "/" ? FileType::folder : FileType::missing};
  }
  Result<std::vector<FolderEntry>> list(const std::string& /*folder*/) override {
    return std::vector<FolderEntry>{{"only.grey"}};
  }
  Result<std::unique_ptr<OpenFile>> open(const std::string& /*path*/) override { return std::make_unique<File>(); }
};

class Grey final : public v1::IPlugin {
  Result<Content> load(IHost& host, const Request& request) override {
    const Bytes file = *host.read(request.source);
    const std::uint8_t alpha = *host.find_interface<std::uint8_t>("frozen.alpha/1");
    TextureBuilder<> builder(host, static_cast<std::uint32_t>(file.data().size()), 1);
    for (std::size_t i = 0; const std::uint8_t grey : file.data()) builder.pixels()[i++] = {grey, grey, grey, alpha};
    return builder.seal();
  }
};

void check_own_parts() {
  constexpr const char* manifest = R"(format = 1
id = "grey"
version = "1.0.0"
loader = [{ kind = "texture", extensions = ["grey"] }])";
  const std::uint8_t alpha = 77;
  std::string logged;
  Host host({.linked_plugins = {{manifest, plugin_entry<Grey>}},
             .user_plugins = false,
             .bundled_plugins = false,
             .configuration = Configuration(),
             .files = std::make_shared<OneFile>(),
             .log = [&](LogLevel, std::string_view line) { logged += line; },
             .interfaces = {{"frozen.alpha/1", &alpha}}});
  const auto texture = host.load<Texture>("ONLY.grey");
  EXPECT((texture->width() == 3 && texture->to_pixels8()[2] == Pixel8{9, 9, 9, 77}));
  EXPECT(host.load("other.grey").status() == Status::not_found && logged.find("other.grey") != std::string::npos);
  EXPECT(!host.save({.source = "out.png", .input = *texture}) && host.poll_changes().empty());
}

}  // namespace

int main(int count, char** arguments) try {
  EXPECT(count >= 3);
  const std::string folder = arguments[2];
  Configuration configuration = *Configuration::read(folder + "/config.toml");
  EXPECT(configuration.plugin_folders.size() == 1);
  configuration.plugin_folders = {arguments[1]};
  configuration.isolate = count > 3;
  Host host({.user_plugins = false, .configuration = configuration});

  check_configuration(host);
  check_bundled_names(host, folder + "/../bundled.txt");
  check_c_plugin(host, folder);
  check_cpp_plugin(host, folder);
  check_recipe(host, folder);
  check_stored_content(host, folder);
  check_scene(host, folder);
  check_own_parts();
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
