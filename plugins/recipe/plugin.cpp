#include <wayside/notation/toml.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sdk/text.hpp>
#include <wayside/sdk/text_file.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

class RecipeLoader final : public v1::IPlugin {
  /// Manifests and configuration are TOML too. It looks at the text, so that a recipe with a mistake in it is told so.
  Result<void> probe(v1::IHost& host, const Request& request) override {
    if (!request.guessing) return {};
    const sdk::TextFile file = *sdk::peek_text(host, request.source);
    for (std::size_t at = file.text.find('['); at != std::string_view::npos; at = file.text.find('[', at)) {
      at = std::min(file.text.find_first_not_of("[ \t\"'", at), file.text.size());
      for (const std::string_view name : {"step", "place"}) {
        if (sdk::starts_ignoring_case(file.text.substr(at), name)) return {};
      }
    }
    // The same lists, written inline.
    for (const std::string_view key : {"\nstep = [", "\nplace = ["}) {
      if (file.text.find(key) != std::string_view::npos) return {};
    }
    return declined("it has no [[step]] and no [[place]]");
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::read_text(host, request.source, {request.parameters.text("encoding")});
    const Recipe recipe = read_recipe(detail::prepare_toml(file.text, {}));
    return assemble(host, recipe, run_steps(host, recipe));
  }
};

}  // namespace

}  // namespace wayside::recipe

WAYSIDE_PLUGIN(wayside::recipe::RecipeLoader)
