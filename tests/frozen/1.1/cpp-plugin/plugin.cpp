// A C++ plugin of release 1.1. It makes the type that its manifest declares.
#include <wayside/builder.hpp>
#include <wayside/parallel.hpp>
#include <wayside/plugin.hpp>
#include <wayside/types.hpp>

namespace {

using namespace wayside;

bool is_declared_as_written(const TypeDeclaration& fence) {
  const auto arrays = fence.declared_arrays();
  const auto posts = std::ranges::find(arrays, "posts", &ArrayDeclaration::name);
  return fence.order() == 70 && arrays.size() == 5 && posts != arrays.end() && posts->required() &&
         posts->fields()[0].meaning == Spatial::point && fence.declared_children().at(0).local();
}

class Fence final : public v1::IPlugin {
  Result<Content> generate(IHost& host, const Request& request) override {
    if (!is_declared_as_written(declaration_of(host, "fence"))) return failed("the declaration reads differently");
    Builder layer(host, "fence");
    const auto posts = layer.allocate<Vec3d>("posts", static_cast<std::size_t>(request.parameters.integer("posts")));
    parallel_for(host, posts.size(), [&](std::size_t i) { posts[i] = {10.0 * static_cast<double>(i), 0, 0}; });
    Content fence = *layer.seal();
    if (generate_for(host, "frozen-nobody", fence).status() != Status::declined) return failed("someone answered");
    return fence;
  }
};

}  // namespace

WAYSIDE_PLUGIN(Fence)
