// Tells a model's format, and reads it or hands it on.
#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

#include "formats.hpp"

namespace models {
namespace {

enum class Format { x, x_pointer, gltf, obj, other };

/// Some add-ons save space with a .x file that holds only the path of the real one.
bool is_x_pointer(IHost& host, std::string_view text) {
  constexpr std::size_t longest_path = 1024;
  if (text.empty() || text.size() > longest_path || text.find_first_of("\r\n") != std::string_view::npos) return false;
  return wayside::has_extension(text, "x") || host.find(wayside::sdk::name_to_utf8(text));
}

/// By the signature where the format has one, and otherwise by the name.
Result<Format> identify(IHost& host, const Request& request) {
  const wayside::Bytes bytes = *host.read(request.source, 0, 8);
  const std::string_view head = bytes.chars();
  if (head.empty()) return wayside::declined("the file is empty");
  if (head.starts_with("xof 03")) return Format::x;
  if (head.starts_with("glTF") && head.ends_with('\0')) return Format::gltf;
  if (head.starts_with("BB3D")) return Format::other;

  const auto named = [&](std::string_view extension) { return wayside::has_extension(request.source, extension); };
  if (named("gltf")) return Format::gltf;
  if (named("obj")) return Format::obj;
  if (std::ranges::any_of(std::array{"3ds", "dae", "fbx", "ms3d", "ply", "stl"}, named)) return Format::other;
  if (named("b3d")) return wayside::declined("it is not a Blitz3D model");
  if (!named("x")) return wayside::declined("its first bytes are not those of a model");

  const auto file = *wayside::sdk::peek_text(host, request.source);
  const std::string_view text = wayside::sdk::trim(file.text);
  if (wayside::sdk::starts_ignoring_case(text, "xof ")) return Format::x;
  if (is_x_pointer(host, text)) return Format::x_pointer;
  return wayside::declined("it does not start with \"xof\", as a DirectX model does");
}

Result<wayside::Content> follow_pointer(IHost& host, const Request& request) {
  const auto file = *wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")});
  const std::string path(wayside::sdk::trim(file.text));
  if (!host.find(path)) return wayside::failed("it stands for the model " + quote(path) + ", which is not found");
  return host.load(
      {.source = path, .kind = "object", .parameters = request.parameters, .plugin = "models", .hints = true});
}

Result<wayside::Content> hand_to_assimp(IHost& host, Request request) {
  request.plugin = "assimp";
  request.guessing = false;
  request.hints = true;
  auto object = host.load(request);
  if (object.status() != wayside::Status::invalid || object.error().plugin == request.plugin) return object;
  return wayside::failed(
      "this format is read by the plugin 'assimp', which is built only on Linux, with libassimp-dev; convert the model "
      "to glTF or OBJ: " +
      object.error().message);
}

class ModelsPlugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    if (const auto format = identify(host, request); !format) return format.error();
    return {};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    const Format format = *identify(host, request);
    if (format == Format::other) return hand_to_assimp(host, request);
    if (format == Format::x_pointer) return follow_pointer(host, request);
    ModelBuilder builder(host);
    if (format == Format::x) read_x(host, request, builder);
    if (format == Format::gltf) read_gltf(host, request, builder);
    if (format == Format::obj) read_obj(host, request, builder);
    return builder.finish();
  }
};

}  // namespace
}  // namespace models

WAYSIDE_PLUGIN(models::ModelsPlugin)
