// The frames of a .x file, and the meshes that they hold or refer to.
#include <set>

#include "x_mesh.hpp"

namespace models {
namespace {

class XScene {
 public:
  XScene(IHost& host, const Request& request, ModelBuilder& builder)
      : host_(host), builder_(builder), materials_(host, request, builder) {}

  void read(const XBlock& file) {
    index(file);
    // The file's z points the other way.
    visit(file, {.z = {0, 0, -1}}, 0);
  }

 private:
  /// References can repeat a frame any number of times, with no vertex to count.
  static constexpr std::size_t most_repeats = 1'000'000;

  static bool is_placeable(const XBlock& block) { return block.type == "frame" || block.type == "mesh"; }

  /// A name may be used before its block. Exporters give a mesh the name of its frame, so the mesh wins.
  void index(const XBlock& parent) {
    for (const XBlock& block : parent.blocks) {
      ++budget_;
      if (block.type == "material") materials_.define(block);
      if (block.type.empty() && parent.type == "frame") referred_.insert(block.name);
      if (is_placeable(block) && !block.name.empty()) {
        const XBlock*& known = named_[block.name];
        if (known == nullptr || (known->type == "frame" && block.type == "mesh")) known = &block;
      }
      index(block);
    }
  }

  /// A mesh outside all frames shows only where frames refer to it, if any does.
  [[nodiscard]] bool is_only_defined(const XBlock& block) const {
    return block.type == "mesh" && !block.name.empty() && referred_.contains(block.name) &&
           named_.at(block.name) == &block;
  }

  void visit(const XBlock& block, wayside::Transform transform, std::size_t depth) {
    if (!open_.insert(&block).second) fail("this frame refers to itself", block.place);
    host_.check_limit(wayside::Limit::depth, depth, "levels of frames", block.place).value();
    if (const XBlock* matrix = block.find("frametransformmatrix")) {
      XNumbers numbers(*matrix);
      transform = transform * to_transform(numbers.take(16, "16 numbers"));
      numbers.finish();
    }
    if (block.type == "mesh") {
      const auto [mesh, is_new] = meshes_.try_emplace(&block);
      if (is_new) mesh->second = read_x_mesh(host_, block, builder_, materials_);
      builder_.place(mesh->second, transform);
    }
    for (const XBlock& inner : block.blocks) {
      if (budget_-- == 0) fail("references repeat over " + std::to_string(most_repeats) + " blocks", inner.place);
      if (inner.type == "material") materials_.define(inner);
      if (is_placeable(inner) && !(depth == 0 && is_only_defined(inner))) visit(inner, transform, depth + 1);
      if (inner.type.empty() && !inner.name.empty() && block.type == "frame") follow(inner, transform, depth + 1);
    }
    open_.erase(&block);
  }

  void follow(const XBlock& reference, const wayside::Transform& transform, std::size_t depth) {
    if (const auto found = named_.find(reference.name); found != named_.end()) {
      visit(*found->second, transform, depth);
    } else if (missing_.insert(reference.name).second) {
      host_.error("there is no mesh or frame " + quote(reference.name) + "; it is left out", reference.place);
    }
  }

  IHost& host_;
  ModelBuilder& builder_;
  XMaterials materials_;
  std::map<std::string_view, const XBlock*> named_;
  std::set<std::string_view> referred_;
  std::set<std::string_view> missing_;
  std::set<const XBlock*> open_;
  std::map<const XBlock*, wayside::MeshData> meshes_;
  std::size_t budget_ = most_repeats;
};

}  // namespace

void read_x(IHost& host, const Request& request, ModelBuilder& builder) {
  XScene(host, request, builder).read(read_x_blocks(host, request));
}

}  // namespace models
