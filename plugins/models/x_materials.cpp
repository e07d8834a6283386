#include "x_materials.hpp"

#include <wayside/sdk/dos_names.hpp>

namespace models {
namespace {

wayside::Parameters texture_parameters(const Request& request) {
  if (!request.parameters.boolean("black_is_clear", true)) return {};
  return {{"color_key", wayside::Numbers{{0, 0, 0}}}};
}

std::string from_code_page(std::string name, std::string_view code_page) {
  if (!wayside::sdk::dos_names_to_utf8({&name, 1}, code_page)) fail("the encoding " + quote(code_page) + " is unknown");
  return name;
}

}  // namespace

XMaterials::XMaterials(IHost& host, const Request& request, ModelBuilder& builder)
    : host_(host),
      encoding_(wayside::sdk::trim(request.parameters.text("encoding"))),
      builder_(builder),
      textures_(host, request.source, texture_parameters(request)) {}

std::uint32_t XMaterials::add(const XBlock* listed, wayside::Wrap wrap_u, wayside::Wrap wrap_v) {
  wayside::Material material;
  read_or_report(host_, "its faces are plain white", [&] {
    // BVE5's converter writes `{ }` for no material.
    if (listed == nullptr || (listed->type.empty() && listed->name.empty())) return;
    const auto named = named_.find(listed->name);
    if (listed->type.empty() && named == named_.end())
      fail("there is no material " + quote(listed->name), listed->place);
    material = listed->type.empty() ? convert_once(*named->second) : convert(*listed);
  });
  material.wrap_u = wrap_u;
  material.wrap_v = wrap_v;
  return builder_.add_material(std::move(material));
}

const wayside::Material& XMaterials::convert_once(const XBlock& block) {
  const auto known = converted_.find(&block);
  return known != converted_.end() ? known->second : converted_.emplace(&block, convert(block)).first->second;
}

/// A colour with its alpha, a shininess, a specular colour and an emissive one. Simulators let the last ones be
/// missing.
wayside::Material XMaterials::convert(const XBlock& block) {
  XNumbers numbers(block);
  const auto color = numbers.take(4, "colours");
  wayside::Material material{.name = block.name.empty() ? "material" : decode(block.name, false),
                             .color = wayside::sdk::bounded_color(color[0], color[1], color[2], color[3])};
  const auto rest = numbers.take(std::min<std::size_t>(7, numbers.left()), "colours");
  numbers.finish();
  if (rest.size() == 7) material.emissive = wayside::sdk::bounded_color(rest[4], rest[5], rest[6]);
  if (const XBlock* texture = block.find("texturefilename")) {
    material.texture = textures_.file(std::string(wayside::sdk::trim(decode(texture->text, true))));
  }
  return material;
}

/// With no encoding given, a name is Japanese if a file of that name exists, and otherwise western.
std::string XMaterials::decode(const std::string& name, bool is_file) {
  std::string western = wayside::sdk::name_to_utf8(name);
  if (western == name) return western;
  if (!encoding_.empty()) return from_code_page(name, encoding_);
  std::string japanese = from_code_page(name, "CP932");
  return is_file && host_.find(wayside::sdk::locate_companion(host_, japanese)) ? japanese : western;
}

}  // namespace models
