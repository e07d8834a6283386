// The .mtl files of an OBJ model, as one text for assimp.
#pragma once

#include <functional>
#include <map>
#include <set>

#include <wayside/ihost.hpp>
#include <wayside/sdk/text.hpp>

namespace models {

/// Calls `take` with each statement's keyword in lower case, the rest of it, and its first line. A backslash at the end
/// of a line joins the next to it, and remarks are left out.
void for_each_statement(std::string_view text,
                        const std::function<void(const std::string&, std::string_view, std::uint32_t)>& take);

/// Appends a blank and the number.
void append_real(std::string& text, float number);

class ObjMaterials {
 public:
  ObjMaterials(wayside::v1::IHost& host, const wayside::Request& request) : host_(host), request_(request) {}

  /// `names` is the rest of an `mtllib` statement: one name, which may have blanks, or several.
  void add_libraries(std::string_view names, std::uint32_t line);
  /// After the last library: the name under which `text` has a material. One that no library has is plain white.
  std::string use(std::string_view name, std::uint32_t line);
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void read_library(const std::string& path);
  /// False if it makes no sense.
  bool add_statement(const std::string& keyword, std::string_view rest, std::string_view folder);
  void add_texture(const std::string& keyword, std::string_view rest, std::string_view folder);
  std::string define(std::string_view name);

  wayside::v1::IHost& host_;
  const wayside::Request& request_;
  std::set<std::string> libraries_;
  std::set<std::string> names_;
  bool lacks_library_ = false;
  std::string text_ = "# Materials\n";
};

}  // namespace models
