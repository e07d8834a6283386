// The targets for file formats, and for serialized content.
#include <zlib.h>

#include <wayside/animator.hpp>
#include <wayside/driving.hpp>
#include <wayside/lane_map.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sdk/refpack.hpp>
#include <wayside/sdk/text_file.hpp>
#include <wayside/texture.hpp>

#include "elevation/ascii_grid.hpp"
#include "support/zip.hpp"
#include "targets.hpp"
#include "testbed.hpp"

namespace wayside::fuzz {

namespace {

/// The parser that stands in front of GDAL, without GDAL.
class AsciiGrid final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::read_text(host, request.source);
    if (!elevation::is_ascii_grid(file.text)) return declined("it is no ASCII grid");
    return make_bytes(host, elevation::checked_ascii_grid(host, file.text));
  }
};

/// Reads any file, such as one in an archive.
class WholeFile final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override { return *host.read(request.source); }
};

constexpr const char* bytes_manifest = R"(
format = 1
id = "bytes"
version = "1.0.0"
loader = [{ kind = "bytes", explicit_only = true }]
)";

template <class Plugin>
HostOptions with_loader(HostOptions options) {
  options.linked_plugins.push_back({bytes_manifest, plugin_entry<Plugin>});
  return options;
}

HostOptions sage_options() {
  HostOptions options = options_with({"sage-map", "image", "lanes"});
  options.configuration->limits.samples = 512 * 512;  // A texture that stands in for a missing one.
  return options;
}

/// Picks parameters by the input's length, so that an input stays an ordinary file.
bool is_variant(std::string_view input, std::size_t one_in) { return input.size() % one_in == 1; }

/// Does what a simulator does with content.
void use(Host& host, const Content& content) {
  (void)host.traverse(content);
  if (!content.is(Object::type_name)) return;
  const auto rig = make_rig(host, Object(content));
  if (!rig) return;
  Animator animator(*rig);
  for (const double value : {0.0, 1.5, -1e300}) animator.update(0.25, [&](const Variable&) { return value; });
}

/// The name for a model whose format the plugin tells by the extension. It knows the others by their signatures.
const char* model_name(std::string_view input) { return input.starts_with('{') ? "/input.gltf" : "/input.obj"; }

/// A changed PNG would otherwise get no further than the checksum of its chunk.
std::string with_png_checksums(std::string file) {
  constexpr std::size_t frame = 12;
  for (std::size_t at = 8; file.starts_with("\x89PNG") && at + frame <= file.size();) {
    const auto chunk = as_bytes(file).subspan(at);
    std::size_t size = 0;
    for (const std::uint8_t byte : chunk.first(4)) size = size << 8U | byte;
    if (size > chunk.size() - frame) break;
    const uLong sum = crc32_z(0, &chunk[4], size + 4);
    at += size + frame;
    for (std::size_t i = 0; i < 4; ++i) file[at - 1 - i] = static_cast<char>(sum >> (8 * i));
  }
  return file;
}

bool read_route_as(const char* path, std::string_view input) {
  static Testbed bed(options_with({"bve-route", "bve-object", "bve-animated", "image"}));
  Host& host = bed.with_parts(input, {path, "/first.include", "/second.include"});
  Request request{.source = path, .kind = "world"};
  if (is_variant(input, 8)) taken(host.describe(request));
  if (is_variant(input, 5)) request.parameters.set("compatibility", false);
  return taken(host.load(request));
}

}  // namespace

bool read_object(std::string_view input) {
  static Testbed bed(options_with({"bve-object"}));
  Host& host = bed.with_copies(input, {"/input.b3d", "/input.csv"});
  const Parameters parameters{{"compatibility", is_variant(input, 2)}};
  const bool b3d = taken(host.load({.source = "/input.b3d", .parameters = parameters}));
  return taken(host.load({.source = "/input.csv", .parameters = parameters})) || b3d;
}

bool read_model(std::string_view input) {
  static Testbed bed(options_with({"models"}));
  return taken(bed.with_parts(input, {model_name(input), "/input.mtl"}).load(model_name(input)));
}

bool read_route(std::string_view input) { return read_route_as("/input.csv", input); }

bool read_rw(std::string_view input) { return read_route_as("/input.rw", input); }

bool read_add_on(std::string_view input) {
  static Testbed bed(options_with({"bve-add-on", "archives", "bve-route", "bve-object"}));
  std::vector<testing::ZipEntry> files;
  for (const char* name : {"Route/a.csv", "Route/b.csv", "Route/c.txt"}) {
    const std::size_t end = std::min(input.find("\n=====\n"), input.size());
    files.push_back({name, std::string(input.substr(0, end))});
    input.remove_prefix(std::min(end + 7, input.size()));
  }
  return taken(bed.with_copies(testing::stored_zip(files), {"/input.zip"}).load("/input.zip"));
}

bool read_bve5(std::string_view input) {
  static Testbed bed(options_with({"bve5-route", "bve-object", "image"}));
  Host& host = bed.with_parts(input, {"/input.txt", "/second", "/structures", "/stations", "/signals", "/sounds"});
  const Request request{.source = "/input.txt", .kind = "world"};
  if (is_variant(input, 8)) taken(host.describe(request));
  return taken(host.load(request));
}

bool read_animated(std::string_view input) {
  static Testbed bed(options_with({"bve-animated", "bve-object"}));
  Host& host = bed.with_parts(input, {"/input.animated", "/first.animated", "/second.animated"});
  const auto object = host.load("/input.animated");
  if (object) use(host, *object);
  return taken(object);
}

bool read_train(std::string_view input) {
  static Testbed bed(options_with({"bve-train", "bve-object"}));
  Host& host = bed.with_parts(input, {"/train.dat", "/extensions.cfg", "/sound.cfg"});
  const auto train = host.load<Consist>("/train.dat");
  if (!taken(train)) return false;
  const Driving driving = driving_of(*train);
  require(std::isfinite(acceleration_at(*driving.controls, 1, 30)), "a curve gives no number");
  return taken(host.resolve(driving.sounds));
}

bool read_panel(std::string_view input) {
  static Testbed bed(options_with({"bve-cab", "image"}));
  Host& host = bed.with_copies(input, {"/panel2.cfg"});
  taken(host.load<Cab>("/panel2.cfg"));
  const auto panel = host.load("/panel2.cfg");
  if (panel) use(host, *panel);
  return taken(panel);
}

bool read_map(std::string_view input) {
  static Testbed bed(sage_options());
  Host& host = bed.with_copies(input, {"/input.map"});
  Parameters parameters;
  if (is_variant(input, 2)) parameters = {{"corner_flags", "follow"}, {"crossings", "gaps"}, {"drape", "level"}};
  return taken(host.load({.source = "/input.map", .kind = "world", .parameters = parameters}));
}

bool read_templates(std::string_view input) {
  static Testbed bed(sage_options());
  Host& host = bed.with_copies(input, {"/input.ini"});
  taken(host.probe({.source = "/input.ini"}));
  const auto templates = host.load({.source = "/input.ini", .kind = "road-templates"});
  if (templates && is_variant(input, 8)) {
    taken(host.load({.source = "/fork.map", .parameters = {{"templates", *templates}}}));
  }
  return taken(templates);
}

bool read_geojson(std::string_view input) {
  static Testbed bed(options_with({"geojson-roads", "lanes"}));
  Host& host = bed.with_copies(input, {"/input.geojson"});
  const auto roads = host.load("/input.geojson");
  if (!taken(roads)) return false;
  const auto laid =
      host.generate({.kind = "lanes", .parameters = {{"roads", *roads}, {"join_touching", is_variant(input, 2)}}});
  if (!taken(laid)) return true;
  const LaneMap map(*laid);
  if (const auto start = map.nearest({})) (void)map.route(*start, {0, 1});
  return true;
}

bool read_archive(std::string_view input) {
  static Testbed bed(with_loader<WholeFile>(options_with({"archives", "big-archive"})));
  // The host's memory has slack that would hide a small overrun from AddressSanitizer, and a vector has none.
  if (const auto stream = sdk::RefPack::open(as_bytes(input))) {
    std::vector<std::uint8_t> unpacked(stream->unpacked_size());
    return static_cast<bool>(stream->unpack(unpacked));
  }
  Host& host = bed.with_copies(input, {"/input.big"});
  std::vector<std::string> folders{"/input.big"};
  bool all_taken = true;
  for (std::size_t next = 0; next < folders.size() && next < 16; ++next) {
    const auto listing = host.list(folders[next]);
    all_taken = taken(listing) && all_taken;
    if (!listing) continue;
    for (const ListedName& entry : listing->entries()) {
      const std::string path = folders[next] + "/" + std::string(entry.name);
      if (entry.is_folder || has_extension(path, "big")) folders.push_back(path);
      if (!entry.is_folder) all_taken = taken(host.load<Bytes>(path)) && all_taken;
    }
  }
  return all_taken;
}

bool read_image(std::string_view input) {
  static Testbed bed(options_with({"image"}));
  Host& host = bed.with_copies(with_png_checksums(std::string(input)), {"/input.tga"});
  const auto facts = host.describe({.source = "/input.tga"});
  const auto texture = host.load<Texture>("/input.tga");
  if (taken(facts) && texture) {
    require(facts->integer("width") == texture->width() && facts->integer("height") == texture->height(),
            "describe and load disagree on the size");
  }
  return taken(texture);
}

bool read_grid(std::string_view input) {
  static Testbed bed(with_loader<AsciiGrid>(options_with({"grid-map", "heightmap", "territories"})));
  if (input.find("\n=====\n") != std::string_view::npos) {
    return taken(bed.with_parts(input, {"/described.r16", "/described.r16.toml"}).load("/described.r16"));
  }
  Host& host = bed.with_copies(input, {"/input.map", "/input.asc", "/input.r16", "/input.r32", "/input.txt"});
  if (taken(host.load("/input.map")) || taken(host.load<Bytes>("/input.asc"))) return true;
  const bool variant = is_variant(input, 3);
  const Parameters raw = variant ? Parameters{{"columns", 2}, {"byte_order", "big"}} : Parameters();
  const Parameters land = variant ? Parameters{{"islands", true}, {"border_width", 1}} : Parameters();
  const bool r16 = taken(host.load({.source = "/input.r16", .parameters = raw}));
  const bool r32 = taken(host.load({.source = "/input.r32", .parameters = raw}));
  return taken(host.load({.source = "/input.txt", .kind = "territories", .parameters = land})) || r16 || r32;
}

bool read_toml(std::string_view input) {
  static Testbed bed(options_with({"recipe", "bve-object", "grid-map", "terrain"}));
  if (taken(bed.with_copies(input, {"/input.toml"}).load("/input.toml"))) return true;
  if (Configuration::read(MemoryFile(input).path())) return true;
  const testing::TestHost host(
      {.linked_plugins = {{std::string(input), plugin_entry<AsciiGrid>}}, .bundled_plugins = false});
  // Any text is a parameter, if only a string.
  const auto parameter = parse_parameter("name", input);
  return !host.plugins().empty() || (parameter && input.starts_with('{'));
}

bool read_wayside_json(std::string_view input) {
  static Testbed bed(options_with({"wayside-json", "bve-object"}));
  Host& host = bed.with_copies(input, {"/input.wayside.json"});
  if (is_variant(input, 4)) (void)host.probe({.source = "/input.wayside.json", .kind = "world"});
  const auto content = host.load("/input.wayside.json");
  if (!taken(content)) return false;
  use(host, *content);
  const auto written = host.encode({.source = "again.wayside.json", .input = *content});
  if (!taken(written)) return true;
  const auto again = host.load({.source = "/again.wayside.json", .input = *written});
  require(again ? digest(*again) == digest(*content) : again.status() == Status::over_limit,
          "content does not survive being written and loaded");
  return true;
}

bool read_content(std::string_view input) {
  static Testbed bed(options_with({"bve-object", "bve-animated"}));
  Host& host = bed.with_copies({}, {});
  const auto content = deserialize(host, as_bytes(input));
  if (!content || !*content) return false;
  const auto again = deserialize(host, serialize(*content));
  require(again && digest(*again) == digest(*content), "content does not survive being serialized");
  use(host, *content);
  return true;
}

}  // namespace wayside::fuzz
