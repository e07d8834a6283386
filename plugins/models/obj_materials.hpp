// The .mtl files of an OBJ model.
#pragma once

#include <set>

#include "formats.hpp"

namespace models {

struct ObjLook {
  std::uint32_t material = 0;  ///< Among the object's.
  wayside::Vec2f uv_scale{1, 1};
  wayside::Vec2f uv_offset{};
};

class ObjMaterials {
 public:
  ObjMaterials(IHost& host, const Request& request, ModelBuilder& builder)
      : host_(host), request_(request), builder_(builder), textures_(host, request.source) {}

  /// `names` is the rest of an `mtllib` statement: one name, which may have blanks, or several.
  void add_libraries(std::string_view names, std::uint32_t line);
  /// After the last library: adds a material to the object, once. One that no library has is plain white.
  const ObjLook& use(const std::string& name, std::uint32_t line);

 private:
  bool read_library(std::string_view name);
  /// As tinyobjloader spells it. Nothing if it makes no sense.
  std::optional<std::string> respell(const std::string& keyword, std::string_view rest, std::string_view folder);
  std::string respell_texture(std::string_view rest, std::string_view folder);
  ObjLook convert(const std::string& name, const std::string& statements);

  IHost& host_;
  const Request& request_;
  ModelBuilder& builder_;
  wayside::sdk::ModelTextures textures_;
  std::set<std::string> libraries_;
  std::map<std::string, std::string> statements_;   // Of each material, by its name.
  std::map<std::string, std::string> loose_names_;  // Each name, by its lower case without a remark.
  std::map<std::string, ObjLook> used_;
  bool lacks_library_ = false;
};

}  // namespace models
