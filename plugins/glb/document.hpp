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

struct Node {
  std::string_view name;
  Pose pose;
  std::optional<int> mesh;
  std::vector<int> children;
};

enum class Property { translation, rotation, scale };

/// The course of one property of a pose.
struct KeyFrames {
  Property property = Property::translation;
  bool steps = false;        ///< Each key holds until the next.
  std::vector<float> times;  ///< In seconds, ascending.
  std::vector<Pose> poses;
};

/// Key frames that are in the file.
struct Sampler {
  int animation = 0;
  int index = 0;
  Property property = Property::translation;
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
  /// Unlike the others, a node is never shared.
  int add_node(const Node& node);
  /// One node that shows the mesh in each pose. None may be sheared.
  int add_instances(std::string_view name, int mesh, std::span<const Pose> poses);

  /// A name that is taken gets a number. Give the animation a channel.
  int add_animation(std::string_view name);
  Sampler add_sampler(int animation, const KeyFrames& frames);
  void add_channel(const Sampler& sampler, int node);

  /// The file, with one scene. Call it once.
  wayside::Bytes finish(std::string_view name, const std::vector<int>& roots);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glb
