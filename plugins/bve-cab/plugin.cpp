#include <wayside/plugin.hpp>

#include "elements.hpp"

namespace bve_cab {
namespace {

using wayside::Request;
using wayside::Result;

using AddElement = void (*)(Panel&, Keys&);

/// Null for a name that is no element's.
AddElement element_named(std::string_view name) {
  constexpr auto elements =
      std::to_array<std::pair<std::string_view, AddElement>>({{"pilotlamp", add_pilot_lamp},
                                                              {"needle", add_needle},
                                                              {"digitalnumber", add_digital_number},
                                                              {"digitalgauge", add_digital_gauge},
                                                              {"lineargauge", add_linear_gauge},
                                                              {"timetable", add_timetable},
                                                              {"windscreen", add_windscreen}});
  const auto* const found =
      std::find_if(elements.begin(), elements.end(), [&](const auto& element) { return element.first == name; });
  return found == elements.end() ? nullptr : found->second;
}

/// A panel2.cfg, read into sections.
class PanelFile {
 public:
  PanelFile(IHost& host, const Request& request)
      : host_(host),
        request_(request),
        file_(*sdk::read_text(host, request.source, {request.parameters.text("encoding")})),
        sections_(sdk::bve::read_versioned_sections(host, request.source, file_.text)) {}

  /// The first [This]. Throws Failure if there is none.
  [[nodiscard]] const sdk::bve::Section& head() const {
    for (const sdk::bve::Section& section : sections_) {
      if (sdk::bve::keyword(section.name) == "this") return section;
    }
    throw wayside::Failure(wayside::failed("it has no [This] section, which gives the panel's size and background"));
  }

  [[nodiscard]] Keys keys(const sdk::bve::Section& section) const { return {host_, request_.source, section}; }

  [[nodiscard]] Result<wayside::AnimatedObject> build() const {
    struct Element {
      Keys keys;
      AddElement add;
      double layer = 0;
    };
    const sdk::bve::Section& first = head();
    std::vector<Element> elements{{keys(first), add_background}};
    const Screen screen(elements.front().keys);
    for (const sdk::bve::Section& section : sections_) {
      if (&section == &first) continue;
      Keys own = keys(section);
      if (const AddElement add = element_named(own.name())) {
        const double layer = std::nearbyint(own.number("layer").value_or(0));
        elements.push_back({std::move(own), add, layer});
      } else {
        own.warn({}, own.name() == "this" ? "only the first counts" : "there is no such section; it is skipped");
      }
    }
    // Within one layer, what comes later in the file is in front.
    std::multimap<double, Element*> layers;
    for (Element& element : elements) layers.emplace(element.layer, &element);

    Panel panel(host_, request_, screen, elements.size());
    for (const auto& [layer, element] : layers) {
      host_.check_cancelled().value();
      element->add(panel, element->keys);
      element->keys.report_unused();
      panel.next_layer();
    }
    return panel.seal();
  }

 private:
  IHost& host_;
  const Request& request_;
  sdk::TextFile file_;
  std::vector<sdk::bve::Section> sections_;
};

Result<wayside::Cab> load_cab(IHost& host, const Request& request) {
  Request object{.source = request.source, .kind = "object", .parameters = request.parameters, .hints = true};
  object.parameters.erase("compatibility").erase("encoding");  // It inherits those.
  if (wayside::has_extension(request.source, "animated")) return make_cab(host, *host.register_content(object));
  const PanelFile file(host, request);
  Keys keys = file.keys(file.head());
  return make_cab(host, *host.register_content(object), Screen(keys).layout());
}

class Plugin final : public wayside::v2::IPlugin {
  Result<void> probe(IHost& host, const Request& request) override {
    if (wayside::has_extension(request.source, "animated") ||
        sdk::equals_ignoring_case(wayside::file_name(request.source), "panel2.cfg") ||
        sdk::contains_ignoring_case(sdk::peek_text(host, request.source)->text, "[this]")) {
      return {};
    }
    return wayside::declined("it is not named panel2.cfg, and has no [This] section");
  }

  Result<wayside::Content> load(IHost& host, const Request& request) override {
    if (request.kind == wayside::Cab::type_name) return load_cab(host, request);
    return PanelFile(host, request).build();
  }
};

}  // namespace
}  // namespace bve_cab

WAYSIDE_PLUGIN(bve_cab::Plugin)
