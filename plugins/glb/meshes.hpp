// Objects as glTF meshes, with their materials.
#pragma once

#include <unordered_map>

#include <wayside/object.hpp>

#include "looks.hpp"

namespace glb {

/// For a reference that wraps an object: the name of its file, or else of its first face's material.
std::string name_of(const wayside::Reference& reference);

/// Each function gives nothing for an object with no triangles.
class Meshes {
 public:
  Meshes(wayside::v1::IHost& host, Document& document) : document_(document), looks_(host, document) {}

  std::optional<int> add(std::string_view name, const wayside::Object& object);
  /// Gives it texture coordinates if it has none: the x and z of each position after `to_uv`.
  std::optional<int> add_mapped(std::string_view name, const wayside::Object& object, const wayside::Transform& to_uv);

 private:
  std::optional<int> convert(std::string_view name, const wayside::Object& object, std::vector<Primitive> primitives);

  Document& document_;
  Looks looks_;
  /// The object is held so that no other takes its address.
  std::unordered_map<const wayside_content*, std::pair<wayside::Object, std::optional<int>>> known_;
};

}  // namespace glb
