// Materials as glTF can say them, with their textures loaded and embedded.
#pragma once

#include <map>

#include "document.hpp"

namespace glb {

class Looks {
 public:
  Looks(wayside::v1::IHost& host, Document& document) : host_(host), document_(document) {}

  /// How `primitive` looks in `material`. A texture that cannot be loaded is reported once, and left out. One that
  /// is past a limit, or for which there is no memory, throws wayside::Failure.
  Look convert(const wayside::Material& material, const Primitive& primitive);

 private:
  struct Picture {
    wayside::Reference reference;
    bool additive = false;
    std::optional<int> image;
    AlphaMode alpha = AlphaMode::opaque;
  };

  const Picture& picture(const wayside::Reference& reference, bool additive);
  wayside::Result<void> embed(Picture& picture);

  wayside::v1::IHost& host_;
  Document& document_;
  /// By source and wrapped content. Those alike in both differ in parameters, such as a colour key.
  std::multimap<std::pair<std::string_view, const wayside_content*>, Picture> pictures_;
};

}  // namespace glb
