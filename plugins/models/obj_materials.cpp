#include "obj_materials.hpp"

#include <sstream>

#include <tiny_obj_loader.h>

#include <wayside/sdk/text_file.hpp>

#include "obj_text.hpp"

namespace models {
namespace {

std::vector<float> leading_numbers(std::string_view& rest) {
  std::vector<float> numbers;
  for (std::string_view after = rest; const auto number = to_real(take_obj_word(after)); rest = after) {
    if (std::isnan(*number)) break;
    numbers.push_back(*number);
  }
  return numbers;
}

std::string with_numbers(std::string text, const std::vector<float>& numbers) {
  for (const float number : numbers) append_real(text, number);
  return text;
}

std::string loose_name(std::string_view name) { return wayside::sdk::to_lower(without_remark(name)); }

}  // namespace

void ObjMaterials::add_libraries(std::string_view names, std::uint32_t line) {
  if (names.empty() || read_library(without_quotes(names))) return;
  names = without_quotes(without_remark(names));
  if (read_library(names)) return;
  std::vector<std::string_view> missing;
  std::size_t count = 0;
  for (std::string_view rest = names; !wayside::sdk::trim(rest).empty(); ++count) {
    if (const std::string_view name = take_obj_word(rest); !read_library(name)) missing.push_back(name);
  }
  if (missing.size() == count) {
    // People rename a model and its library together.
    const std::string_view model = wayside::file_name(request_.source);
    if (read_library(std::string(model.substr(0, model.rfind('.'))) + ".mtl")) return;
    missing = {names};
  }
  for (const std::string_view name : missing) {
    host_.error("the file " + quote(wayside::file_name(name)) + ", which the model needs, is not found",
                Location::at_line(line));
    lacks_library_ = true;
  }
}

/// Whether there is such a file.
bool ObjMaterials::read_library(std::string_view name) {
  const auto found = host_.find(wayside::sdk::locate_companion(host_, name));
  if (!found || found->is_folder()) return false;
  const std::string path(found->path());
  if (!libraries_.insert(path).second) return true;
  const auto file = *wayside::sdk::read_text(host_, path, {request_.parameters.text("encoding")});
  std::string* material = nullptr;
  for_each_statement(file.text, [&](const std::string& keyword, std::string_view rest, std::uint32_t line) {
    if (keyword == "newmtl") {
      material = &statements_[std::string(rest)];
      loose_names_.try_emplace(loose_name(rest), rest);
    }
    if (material == nullptr) return;
    if (const auto statement = respell(keyword, rest, wayside::folder_of(path))) {
      if (!statement->empty()) material->append(*statement).push_back('\n');
    } else {
      host_.error(quote(rest) + " is no value for " + quote(keyword) + "; the line is skipped", {path, line});
    }
  });
  return true;
}

std::optional<std::string> ObjMaterials::respell(const std::string& keyword, std::string_view rest,
                                                 std::string_view folder) {
  if (keyword == "map_kd" || keyword == "map_ka" || keyword == "map_ke") {
    return "map_K" + keyword.substr(5) + respell_texture(rest, folder);
  }
  const bool is_color = keyword == "kd" || keyword == "ke";
  if (!is_color && keyword != "d" && keyword != "tr") return "";
  if (wayside::sdk::starts_ignoring_case(rest, "-halo")) take_obj_word(rest);
  rest = without_remark(rest);
  if (rest.empty()) return "";
  std::vector<float> numbers = leading_numbers(rest);
  if (numbers.empty() || (is_color && numbers.size() < 3 && !rest.empty())) return std::nullopt;
  if (!is_color) return with_numbers(keyword == "d" ? "d" : "Tr", {numbers[0]});
  numbers.resize(3, numbers.size() == 1 ? numbers[0] : 1.0F);  // One number is a grey.
  return with_numbers(keyword == "kd" ? "Kd" : "Ke", numbers);
}

std::string ObjMaterials::respell_texture(std::string_view rest, std::string_view folder) {
  std::string options;
  while ((rest = wayside::sdk::trim(rest)).starts_with('-')) {
    const std::string option = wayside::sdk::to_lower(take_obj_word(rest));
    std::vector<float> numbers = leading_numbers(rest);
    if (numbers.empty()) {
      const bool on = wayside::sdk::equals_ignoring_case(take_obj_word(rest), "on");
      if (option == "-clamp" && on) options += " -clamp on";
    } else if (option == "-s" || option == "-o") {
      numbers.resize(3, option == "-s" ? 1.0F : 0.0F);
      options += with_numbers(" " + option, numbers);
    }
  }
  if (rest.empty()) return "";
  // A name starts from the library's folder, but some programs mean the model's.
  for (const std::string_view name : {without_quotes(rest), without_quotes(without_remark(rest))}) {
    for (const std::string& path :
         {std::string(folder).append(name), std::string(name), std::string(folder).append(wayside::file_name(name))}) {
      if (!wayside::file_name(name).empty() && host_.find(path)) return options.append(" ").append(path);
    }
  }
  return options.append(" ").append(without_quotes(rest));
}

ObjLook ObjMaterials::convert(const std::string& name, const std::string& statements) {
  std::istringstream text("newmtl material\nKd 1 1 1\n" + statements);
  std::map<std::string, int> numbers;
  std::vector<tinyobj::material_t> parsed;
  tinyobj::LoadMtl(&numbers, &parsed, &text, nullptr, nullptr);
  const tinyobj::material_t& stored = parsed.front();
  // Some programs name the picture only as the ambient one.
  const bool is_ambient = stored.diffuse_texname.empty();
  const std::string& picture = is_ambient ? stored.ambient_texname : stored.diffuse_texname;
  const tinyobj::texture_option_t& options = is_ambient ? stored.ambient_texopt : stored.diffuse_texopt;

  const wayside::Wrap wrap = options.clamp ? wayside::Wrap::clamp : wayside::Wrap::repeat;
  wayside::Material material{
      .name = name,
      .color = wayside::sdk::bounded_color(stored.diffuse[0], stored.diffuse[1], stored.diffuse[2], stored.dissolve),
      .texture = textures_.file(picture),
      .wrap_u = wrap,
      .wrap_v = wrap,
      .two_sided = true};
  // Light that has a picture of its own cannot be shown.
  if (stored.emissive_texname.empty() || stored.emissive_texname == picture) {
    wayside::sdk::set_emission(material,
                               wayside::sdk::bounded_color(stored.emission[0], stored.emission[1], stored.emission[2]));
  }
  return {builder_.add_material(std::move(material)),
          {options.scale[0], options.scale[1]},
          {options.origin_offset[0], options.origin_offset[1]}};
}

const ObjLook& ObjMaterials::use(const std::string& name, std::uint32_t line) {
  if (const auto known = used_.find(name); known != used_.end()) return known->second;
  const auto loose = loose_names_.find(loose_name(name));
  const auto found = statements_.find(statements_.contains(name) || loose == loose_names_.end() ? name : loose->second);
  if (found != statements_.end()) {
    return used_[name] = found->first == name ? convert(name, found->second) : use(found->first, line);
  }
  // Blender says "(null)" or "None" for faces that have no material.
  if (!libraries_.empty() && !lacks_library_ && !name.empty() && name != "(null)" && name != "None") {
    host_.error("there is no material " + quote(name) + "; its faces are plain white", Location::at_line(line));
  }
  return used_[name] = convert(name, "");
}

}  // namespace models
