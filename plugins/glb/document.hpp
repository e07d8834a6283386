// The glTF file being made. Whatever is added twice is stored once, and gets the same number.
#pragma once

#include <memory>

#include <wayside/ihost.hpp>
#include <wayside/material.hpp>

#include "poses.hpp"
#include "primitives.hpp"

namespace glb {

enum class AlphaMode { opaque, mask, blend };

/// A glTF material. Colours are linear.
struct Look {
  std::string name;
  std::array<double, 4> color{1, 1, 1, 1};
  std::array<double, 3> emissive{};  ///< Times the texture.
  std::optional<int> texture;
  std::optional<int> light_map;
  AlphaMode alpha = AlphaMode::opaque;
  bool two_sided = false;
  bool unlit = false;
};

/// A primitive whose arrays are in the file.
struct Part {
  std::vector<std::pair<std::string_view, int>> attributes;
  int indices = 0;
  int material = 0;
};

/// Names may be any bytes. A file that would grow past the limit throws wayside::Failure.
class Document {
 public:
  explicit Document(wayside::v1::IHost& host);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  int add_image(std::string_view name, std::span<const std::uint8_t> png);
  int add_texture(int image, wayside::Wrap wrap_u, wayside::Wrap wrap_v);
  int add_material(const Look& look);
  Part add_part(const Primitive& primitive, int material);
  int add_mesh(std::string_view name, const std::vector<Part>& parts);
  void add_node(std::string_view name, int mesh, const Pose& pose);

  /// The file, with its nodes placed relative to `origin`. Call it once.
  wayside::Bytes finish(std::string_view name, wayside::Vec3d origin);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glb
