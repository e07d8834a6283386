// A world: placements, and layers such as terrain, a railway or roads.
#pragma once

#include <wayside/placement.hpp>

namespace wayside {

/// A layer is content of its own type, in the world's space. It keeps its data (a graph, a track) beside placements
/// of its meshes, and `traverse` follows those too.
class World : public View {
 public:
  static constexpr std::string_view type_name = "world";
  using View::View;

  [[nodiscard]] std::string_view title() const { return text("title"); }
  /// The world's own placements, without those of its layers.
  [[nodiscard]] Placements placements() const { return Placements(*this); }
  [[nodiscard]] std::vector<Content> layers() const { return child_list("layer"); }
  /// The first layer of a type.
  template <class Layer>
  [[nodiscard]] std::optional<Layer> layer() const {
    for (const wayside_child& each : children("layer")) {
      if (auto found = Content::share(each.content).as<Layer>()) return found;
    }
    return std::nullopt;
  }
};

/// A world that can still be changed. make_world seals it.
struct WorldData {
  std::string title{};
  std::vector<Content> layers{};
  std::vector<Placement> placements{};  ///< Those given to IHost::place follow these.
};

inline Result<World> make_world(Store& store, const WorldData& data = {}) {
  Builder builder(store, World::type_name);
  if (!data.title.empty()) builder.text("title", data.title);
  for (const Content& layer : data.layers) builder.add("layer", layer);
  return set_placements(builder, data.placements).seal<World>();
}

}  // namespace wayside
