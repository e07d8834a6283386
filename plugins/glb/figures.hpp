// Objects that move with time, as trees of nodes that any number of copies can repeat.
#pragma once

#include "clips.hpp"
#include "meshes.hpp"

namespace glb {

struct Joint {
  std::string name;
  wayside::Transform transform;  ///< With a track, only a translation.
  std::shared_ptr<const Track> track;
  /// A mesh, which is made only if the figure turns out to move.
  wayside::Object object;
  std::vector<std::size_t> children;
};

struct Figure {
  std::vector<Joint> joints;  ///< Each comes after its children.
  std::vector<std::size_t> roots;
  std::vector<Sampler> samplers;  ///< For each joint that has a track.
};

class Figures {
 public:
  Figures(wayside::v1::IHost& host, Document& document, Meshes& meshes)
      : host_(host), document_(document), meshes_(meshes) {}

  /// Null for an object in which nothing moves with time. The figure lives as long as this does.
  Figure* find(const wayside::Object& object);
  /// Call it once, with each figure that will have copies and its name.
  void add_animations(std::span<const std::pair<Figure*, std::string_view>> figures);
  /// Adds a node with a copy of the figure under it.
  int add_copy(const Figure& figure, std::string_view name, const Pose& pose);

 private:
  class Assembler;
  struct Known {
    wayside::Object object;
    std::optional<Figure> figure;
  };

  wayside::v1::IHost& host_;
  Document& document_;
  Meshes& meshes_;
  std::unordered_map<const wayside_content*, Known> known_;
  std::size_t depth_ = 0;
  std::uint64_t joints_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace glb
