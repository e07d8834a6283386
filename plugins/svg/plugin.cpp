// Sizes a canvas to a world's layers, and draws them. It knows none by name: a layer's sheets come from a generator
// named `plan`, and from its declaration.
#include <wayside/plugin.hpp>
#include <wayside/types.hpp>
#include <wayside/world.hpp>

#include "drawing.hpp"

namespace svg {

using namespace wayside;

namespace {

struct Layer {
  Content content;
  TypeDeclaration declaration;
  Content generated, declared;  ///< Sheets. Either may be an empty handle.
};

/// An empty handle if no generator takes the layer, or after an error.
Content generate_sheet(v1::IHost& host, const Content& layer, double scale, const Parameters& before) {
  const Result<Content> made = generate_for(host, "plan", layer, {{"scale", scale}, {"before", *before.seal(host)}});
  if (made.status() == Status::cancelled || made.status() == Status::over_limit) throw Failure(made.error());
  if (made && made->is("plan.sheet")) return *made;
  if (made.status() == Status::declined) return {};
  const std::string by = made || made.error().plugin.empty() ? "" : " by '" + made.error().plugin + "'";
  host.error("the plan of the " + std::string(layer.type()) + by + " failed: " +
             (made ? "it is of type '" + std::string(made->type()) + "', and not 'plan.sheet'" : made.error().message));
  return {};
}

/// From the bottom up. The content itself is one of them, as a heightfield is its own layer.
std::vector<Layer> layers_to_draw(v1::IHost& host, const Content& content) {
  std::vector<Content> parts = content.child_list("layer");
  parts.push_back(content);
  std::vector<Layer> layers;
  std::size_t declared = 0;
  for (const Content& part : parts) {
    Layer layer{part, declaration_of(host, part.type()), generate_sheet(host, part, 0, {})};
    if (layer.declaration && !layer.declaration.built_in() && !layer.generated.value<bool>("replaces")) {
      layer.declared = declared_sheet(host, part, declared++);
    }
    layers.push_back(std::move(layer));
  }
  std::stable_sort(layers.begin(), layers.end(),
                   [](const Layer& a, const Layer& b) { return a.declaration.order() < b.declaration.order(); });
  return layers;
}

void draw_layers(v1::IHost& host, const std::vector<Layer>& layers, Canvas& canvas) {
  Parameters before;
  for (const Layer& layer : layers) {
    const bool needs_scale = !layer.generated.array<Vec3d>("extent").empty();
    const Content sheet =
        needs_scale ? generate_sheet(host, layer.content, canvas.pixels_per_metre(), before) : layer.generated;
    const Parameters counts = Parameters::from(sheet.child("counts"));
    for (const auto& [series, count] : counts) {
      before.set(series, static_cast<std::uint64_t>(before.integer(series)) +
                             static_cast<std::uint64_t>(counts.integer(series)));
    }
    draw_sheet(host, sheet, canvas);
    draw_sheet(host, layer.declared, canvas);
  }
}

class Plugin final : public v1::IPlugin {
  Result<Bytes> encode(v1::IHost& host, const Request& request) override {
    const World world(request.input);
    const std::vector<Layer> layers = layers_to_draw(host, world);
    const bool is_world = world.is(World::type_name);
    Box extent = is_world ? placements_extent(world) : Box();
    for (const Layer& layer : layers) {
      extent.add(sheet_extent(layer.generated));
      extent.add(sheet_extent(layer.declared));
    }
    if (extent.empty() && !is_world) return declined("it has nothing that a plan shows");
    if (extent.empty()) return failed("the world has nothing that a plan shows");
    const Vec3d half = extent.max / 2 - extent.min / 2;
    if (!std::isfinite(half.x) || !std::isfinite(half.z)) return failed("the world is too large to draw");

    Canvas canvas(extent);
    draw_layers(host, layers, canvas);
    if (is_world) draw_placements(host, world, canvas);
    return make_bytes(host, std::move(canvas).finish(world.title()));
  }
};

}  // namespace

}  // namespace svg

WAYSIDE_PLUGIN(svg::Plugin)
