// Flattens content into an outline, makes a scene of that, and writes the file.
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "scene.hpp"

namespace glb {
namespace {

bool has_something_to_draw(const wayside::Content& content, const Outline& outline) {
  return content.is("object") || content.is("world") || content.is("car") || content.is("consist") ||
         std::ranges::any_of(outline.marks, [](const std::optional<Mark>& mark) { return !mark; });
}

class GlbPlugin final : public wayside::v1::IPlugin {
  wayside::Result<wayside::Bytes> encode(IHost& host, const wayside::Request& request) override try {
    const wayside::Content& content = request.input;
    const wayside::Parameters& given = request.parameters;
    Document document(host);
    std::vector<int> roots;
    {  // Meshes that were made only for this export are freed before the file is put together.
      const Outline outline = outline_of(host, content, given.number("height_error") > 0);
      if (!has_something_to_draw(content, outline)) {
        return wayside::declined("content of type '" + std::string(content.type()) + "' has nothing to draw");
      }
      roots = add_scene(host, document, outline, {given.boolean("animations"), given.boolean("instancing")});
    }
    return document.finish(wayside::World(content).title(), roots);
  } catch (const std::bad_alloc&) {
    return wayside::Error{wayside::Status::over_limit,
                          "out of memory while building the glTF file; export less at once, or allow more memory"};
  }
};

}  // namespace
}  // namespace glb

WAYSIDE_PLUGIN(glb::GlbPlugin)
