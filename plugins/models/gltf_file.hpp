// A glTF 2.0 file, as JSON or in its binary wrapping. Each function throws wayside::Failure.
#pragma once

#include <tiny_gltf.h>

#include "formats.hpp"

namespace models {

struct GltfFile {
  /// Without its buffers. Images are named and not read, and a primitive's `indices` are among its attributes.
  tinygltf::Model model;
  std::vector<wayside::Bytes> buffers;
  std::uint64_t buffer_bytes = 0;  ///< Of them all.

  /// The bytes of a buffer view.
  [[nodiscard]] std::string_view view(int index) const;
};

GltfFile read_gltf_file(IHost& host, const Request& request);

/// The bytes of a "data:" URI.
std::string decode_data_uri(std::string_view uri);

/// Such as "accessors[3]".
inline std::string label(std::string_view list, int index) {
  return std::string(list) + "[" + std::to_string(index) + "]";
}

template <class Item>
const Item& item(const std::vector<Item>& list, int index, std::string_view name) {
  if (index < 0 || index >= std::ssize(list)) fail(label(name, index) + " is used, but there is no such object");
  return list[static_cast<std::size_t>(index)];
}

/// Each gives a null value where there is none.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);

/// -1 for what is no integer.
inline int to_index(const tinygltf::Value& value) { return value.IsInt() ? value.GetNumberAsInt() : -1; }

}  // namespace models
