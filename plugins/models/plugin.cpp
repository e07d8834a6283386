// Has assimp import a model, and makes one object of the scene.
#include <wayside/plugin.hpp>
#include <wayside/sdk/text_file.hpp>

#include "importer.hpp"
#include "scene.hpp"

namespace models {
namespace {

using wayside::Request;
using wayside::Result;

/// By the signature where the format has one, and otherwise by the name.
Result<Format> identify(wayside::v1::IHost& host, const Request& request) {
  const wayside::Bytes bytes = *host.read(request.source, 0, 8);
  const std::string_view head = bytes.chars();
  if (head.empty()) return wayside::declined("the file is empty");
  if (head.starts_with("xof 03")) return *Format::named("x");
  if (head.starts_with("glTF") && head.ends_with('\0')) return *Format::named("glb");
  if (head.starts_with("BB3D")) return *Format::named("b3d");

  const std::string_view name = wayside::file_name(request.source);
  const auto format = Format::named(wayside::sdk::to_lower(name.substr(name.rfind('.') + 1)));
  if (!format || format->extension == "glb") return wayside::declined("its first bytes are not those of a model");
  if (format->extension == "b3d") return wayside::declined("it is not a Blitz3D model");
  if (format->is_directx() && !wayside::sdk::starts_ignoring_case(
                                  wayside::sdk::trim(wayside::sdk::peek_text(host, request.source)->text), "xof ")) {
    return wayside::declined("it does not start with \"xof\", as a DirectX model does");
  }
  return *format;
}

/// Not concurrent: an importer is costly to set up, so each instance keeps one.
class ModelsPlugin final : public wayside::v1::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    if (const auto format = identify(host, request); !format) return format.error();
    return {};
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    const Format format = *identify(host, request);
    const auto scene = importer_.import(host, request, format);
    const Geometry geometry = gather_meshes(host, *scene, format);
    return wayside::make_object(host, geometry.mesh, convert_materials(host, request, *scene, format, geometry));
  }

  Importer importer_;
};

}  // namespace
}  // namespace models

WAYSIDE_PLUGIN(models::ModelsPlugin)
