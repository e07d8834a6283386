// The tree of nodes: groups, and in them the objects, each by itself, as instances or as a moving figure.
#pragma once

#include "document.hpp"
#include "outline.hpp"

namespace glb {

struct SceneSettings {
  bool animations = true;
  bool instancing = false;
};

/// Gives the nodes that have no parent.
std::vector<int> add_scene(wayside::v1::IHost& host, Document& document, const Outline& outline,
                           const SceneSettings& settings);

}  // namespace glb
