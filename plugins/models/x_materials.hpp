// The materials of a .x file.
#pragma once

#include "x_blocks.hpp"

namespace models {

class XMaterials {
 public:
  XMaterials(IHost& host, const Request& request, ModelBuilder& builder);

  /// Makes a block the one that its name refers to from here on.
  void define(const XBlock& material) { named_[material.name] = &material; }
  /// Adds an entry of a mesh's list to the object, and gives its number. Null is plain white.
  std::uint32_t add(const XBlock* listed, wayside::Wrap wrap_u, wayside::Wrap wrap_v);

 private:
  wayside::Material convert(const XBlock& block);
  const wayside::Material& convert_once(const XBlock& block);
  std::string decode(const std::string& name, bool is_file);

  IHost& host_;
  std::string_view encoding_;
  ModelBuilder& builder_;
  wayside::sdk::ModelTextures textures_;
  std::map<std::string_view, const XBlock*> named_;
  std::map<const XBlock*, wayside::Material> converted_;  // Those that have been referred to by name.
};

}  // namespace models
