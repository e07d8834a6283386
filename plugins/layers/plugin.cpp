// What a report and a plan say about the bundled layers, beyond what a declaration can.
#include <wayside/plugin.hpp>

#include "plan/painters.hpp"
#include "summary/section.hpp"

namespace wayside::layers {

namespace {

Result<Content> seal_summary(Store& store, const Json& facts, const Lists& lists) {
  // Counts add up over a world's layers. Of the keys that describe one grid or track, the first value is kept.
  constexpr std::array<std::string_view, 8> fixed{"width", "height", "cell_size", "min",
                                                  "max",   "mean",   "nodata",    "gauge"};
  Texts names;
  Texts bracketed;
  for (const auto& [name, items] : lists.items()) {
    names.push_back(name);
    bracketed.push_back('[' + items + ']');
  }
  Builder summary(store, "summary.json");
  summary.text("facts", sdk::report::to_text(facts)).texts("fixed", fixed);
  return summary.texts("list.name", names).texts("list.items", bracketed).seal();
}

Result<Content> summary_of(v1::IHost& host, const Content& layer, const Listing& listing, bool with_lists) {
  for (const auto sections : {railway_sections, terrain_sections, territories_sections, tubes_sections}) {
    for (const Section& section : sections()) {
      if (!layer.is(section.type)) continue;
      Json facts = Json::object();
      section.summarize(host, layer, facts);
      Lists lists(host);
      if (with_lists && section.list != nullptr) section.list(layer, listing, lists);
      return seal_summary(host, facts, lists);
    }
  }
  return declined("it is no bundled layer");
}

Result<Content> plan_of(v1::IHost& host, const Content& layer, const Parameters& before, double scale) {
  for (const Painter& painter :
       {terrain_painter(), water_painter(), roads_painter(), railway_painter(), tubes_painter()}) {
    if (!layer.is(painter.type)) continue;
    Sheet sheet(host, scale, before);
    if (scale > 0) {
      painter.draw(host, layer, sheet);
    } else if (const Box extent = painter.extent(host, layer); !extent.empty()) {
      const Vec3d half = extent.max / 2 - extent.min / 2;
      if (!std::isfinite(half.x) || !std::isfinite(half.y) || !std::isfinite(half.z))
        return failed("it is too large to draw");
      return Builder(host, "plan.sheet").copy("extent", std::array{extent.min, extent.max}).seal();
    }
    return sheet.seal();
  }
  return declined("it is no bundled layer with a plan");
}

class Layers final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Parameters& given = request.parameters;
    const Parameters before = Parameters::from(given.content("before"));
    if (request.kind == "plan") return plan_of(host, given.content("content"), before, given.number("scale"));
    return summary_of(host, given.content("content"), {before, given.number("track_step")}, given.boolean("lists"));
  }
};

}  // namespace

}  // namespace wayside::layers

WAYSIDE_PLUGIN(wayside::layers::Layers)
