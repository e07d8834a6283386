#include "obj_materials.hpp"

#include <charconv>

#include <wayside/sdk/text_file.hpp>

#include "words.hpp"

namespace models {
namespace {

using wayside::Location;
using wayside::sdk::quote;
using wayside::sdk::trim;

/// As assimp can keep it: on one line, and within its 1,023 bytes.
std::string plain(std::string_view name) {
  std::string kept(trim(name).substr(0, 1000));
  std::replace_if(kept.begin(), kept.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  kept.erase(kept.find_last_not_of(" \\") + 1);
  return kept.empty() ? "material" : kept;
}

std::vector<float> leading_numbers(std::string_view& rest) {
  std::vector<float> numbers;
  for (std::string_view after = rest; const auto number = to_real(take_word(after)); rest = after) {
    if (std::isnan(*number)) break;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

void for_each_statement(std::string_view text,
                        const std::function<void(const std::string&, std::string_view, std::uint32_t)>& take) {
  std::string joined;
  std::uint32_t first_line = 0;
  const auto finish = [&](std::string_view rest) {
    const std::string keyword = wayside::sdk::to_lower(take_word(rest));
    if (!keyword.empty()) take(keyword, trim(rest), first_line);
    joined.clear();
  };
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(text)) {
    const std::string_view rest = trim(line.text);
    if (rest.starts_with('#')) continue;
    if (joined.empty()) first_line = line.number;
    if (rest.ends_with('\\')) {
      joined.append(rest).back() = ' ';
    } else {
      finish(joined.empty() ? rest : std::string_view(joined.append(rest)));
    }
  }
  finish(joined);
}

void append_real(std::string& text, float number) {
  std::array<char, 32> digits{' '};
  text.append(digits.data(), std::to_chars(&digits[1], digits.data() + digits.size(), number).ptr);
}

void ObjMaterials::add_libraries(std::string_view names, std::uint32_t line) {
  const auto try_to_read = [&](std::string_view path) {
    const auto found = host_.find(path);
    if (found && !found->is_folder()) read_library(std::string(found->path()));
    return found && !found->is_folder();
  };
  if (names.size() > 2 && names.starts_with('"') && names.ends_with('"')) names = names.substr(1, names.size() - 2);
  if (names.empty() || try_to_read(names) || try_to_read(wayside::file_name(names))) return;
  std::vector<std::string_view> missing;
  std::size_t count = 0;
  for (std::string_view rest = names; !trim(rest).empty(); ++count) {
    if (const std::string_view name = take_word(rest); !try_to_read(name)) missing.push_back(name);
  }
  if (missing.size() == count) {
    // People rename a model and its library together.
    const std::string_view model = wayside::file_name(request_.source);
    if (try_to_read(std::string(model.substr(0, model.rfind('.'))) + ".mtl")) return;
    missing = {names};
  }
  for (const std::string_view name : missing) {
    host_.error("the file " + quote(wayside::file_name(name)) + ", which the model needs, is not found",
                Location::at_line(line));
    lacks_library_ = true;
  }
}

void ObjMaterials::read_library(const std::string& path) {
  if (!libraries_.insert(path).second) return;
  const auto file = *wayside::sdk::read_text(host_, path, {request_.parameters.text("encoding")});
  bool in_material = false;
  for_each_statement(file.text, [&](const std::string& keyword, std::string_view rest, std::uint32_t line) {
    if (keyword == "newmtl") {
      in_material = true;
      define(rest);
    } else if (in_material && !add_statement(keyword, rest, wayside::folder_of(path))) {
      host_.error(quote(rest) + " is no value for " + quote(keyword) + "; the line is skipped", {path, line});
    }
  });
}

bool ObjMaterials::add_statement(const std::string& keyword, std::string_view rest, std::string_view folder) {
  if (keyword == "map_kd" || keyword == "map_ke") add_texture(keyword, rest, folder);
  const bool is_color = keyword == "kd" || keyword == "ke";
  if (!is_color && keyword != "d" && keyword != "tr") return true;
  if (wayside::sdk::starts_ignoring_case(rest, "-halo")) take_word(rest);
  std::vector<float> numbers = leading_numbers(rest);
  if (numbers.empty() || (is_color && numbers.size() == 2)) return false;
  if (keyword == "tr") numbers[0] = 1 - numbers[0];
  numbers.resize(is_color ? 3 : 1, numbers[0]);  // One number is a grey.
  text_ += keyword == "kd" ? "Kd" : keyword == "ke" ? "Ke" : "d";
  for (const float number : numbers) append_real(text_, number);
  text_ += '\n';
  return true;
}

void ObjMaterials::add_texture(const std::string& keyword, std::string_view rest, std::string_view folder) {
  bool clamps = false;
  while ((rest = trim(rest)).starts_with('-')) {
    const std::string option = wayside::sdk::to_lower(take_word(rest));
    if (!leading_numbers(rest).empty()) continue;
    const bool on = wayside::sdk::equals_ignoring_case(take_word(rest), "on");
    if (option == "-clamp") clamps = on;
  }
  if (rest.size() > 2 && rest.starts_with('"') && rest.ends_with('"')) rest = rest.substr(1, rest.size() - 2);
  if (rest.empty()) return;
  // A name starts from the library's folder, but some programs mean the model's.
  const std::string beside = std::string(folder).append(rest);
  text_.append(keyword == "map_kd" ? "map_Kd " : "map_Ke ").append(clamps ? "-clamp on " : "");
  text_.append(plain(host_.find(beside) ? beside : rest)).push_back('\n');
}

std::string ObjMaterials::define(std::string_view name) {
  std::string kept = plain(name);
  names_.insert(kept);
  text_.append("newmtl ").append(kept).append("\nKd 1 1 1\n");
  return kept;
}

std::string ObjMaterials::use(std::string_view name, std::uint32_t line) {
  if (std::string kept = plain(name); names_.contains(kept)) return kept;
  // Blender says "(null)" or "None" for faces that have no material.
  if (!libraries_.empty() && !lacks_library_ && !name.empty() && name != "(null)" && name != "None") {
    host_.error("there is no material " + quote(name) + "; its faces are plain white", Location::at_line(line));
  }
  return define(name);
}

}  // namespace models
