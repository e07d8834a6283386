// The numbers of glTF accessors: of any component type, interleaved, sparse or compressed with Draco. Each function
// throws wayside::Failure.
#pragma once

#include "gltf_file.hpp"

namespace draco {
class Mesh;
}

namespace models {

/// Elements of `width` numbers each.
struct GltfValues {
  std::vector<double> numbers;
  std::size_t width = 1;

  [[nodiscard]] std::size_t count() const { return numbers.size() / width; }
  std::span<const double> operator[](std::size_t i) const { return std::span(numbers).subspan(i * width, width); }
  [[nodiscard]] wayside::Vec3d vector(std::size_t i) const { return {(*this)[i][0], (*this)[i][1], (*this)[i][2]}; }
};

/// It must have `count` elements of `least_width` numbers or more. Check `count` against the limits first.
GltfValues read_accessor(const GltfFile& file, int index, std::size_t count, std::size_t least_width);

class GltfPrimitive {
 public:
  /// It must have positions. Fails if `builder` has no room for it.
  GltfPrimitive(const GltfFile& file, const tinygltf::Primitive& stored, const ModelBuilder& builder);

  [[nodiscard]] bool has(const std::string& attribute) const { return stored_.attributes.contains(attribute); }
  /// With an element for each vertex.
  [[nodiscard]] GltfValues read(const std::string& attribute, std::size_t least_width) const;
  /// Their corners may be none of the vertices.
  [[nodiscard]] std::vector<wayside::Triangle> triangles() const;

 private:
  [[nodiscard]] const tinygltf::Accessor& accessor(const std::string& attribute) const;

  const GltfFile& file_;
  const tinygltf::Primitive& stored_;
  const tinygltf::Value& compression_;
  std::shared_ptr<draco::Mesh> unpacked_;
  std::size_t vertices_;
  std::size_t corners_;
};

}  // namespace models
