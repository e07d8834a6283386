// Road templates: what a Roads.ini or its XML form defines, and stand-ins for what it does not.
#pragma once

#include <map>

#include <wayside/ihost.hpp>

namespace wayside::sage {

constexpr std::string_view templates_kind = "road-templates";
constexpr double widest_road = 1000;
constexpr double widest_share = 10;
constexpr double widest_road_share = 1.2;  ///< What is drawn wider than its RoadWidth is a picture, not a strip.
constexpr double largest_bridge_scale = 100;

/// Whether a file defines roads or bridges.
bool defines_templates(v1::IHost& host, const Request& request);
/// Gives content of `templates_kind`.
Content load_templates(v1::IHost& host, const Request& request);

/// What a stand-in texture shows. Those later in this list are drawn on top where no file gives an order.
enum class Look { earth, street, verge, paving, rails, stain, paint };

struct Template {
  std::string name;
  double width = 35;   ///< RoadWidth: the atlas covers four times this.
  double share = 0.9;  ///< RoadWidthInTexture: how much of `width` is drawn. Markings have 3.
  Look look = Look::street;
  std::optional<std::size_t> position;  ///< Among the file's roads, if it is one of them.
  std::string other_spelling;           ///< A defined name that differs only in case.
  Reference texture;                    ///< Empty if there is no such file.

  [[nodiscard]] double half_width() const { return width * share / 2; }
};

/// Where a word last ends in a name that is written like "WashingtonRoadMarking02", or 0. "Narrow" holds no arrow.
std::size_t end_of_word(std::string_view name, std::string_view word);

/// A width and a look that suit the words in a name.
Template guess_template(std::string name);

/// The templates of one map.
class TemplateSet {
 public:
  /// Takes the request's `templates`, or else looks near the map.
  TemplateSet(v1::IHost& host, const Request& request);

  /// Whether there is a file of definitions.
  [[nodiscard]] bool is_defined() const { return static_cast<bool>(file_); }
  [[nodiscard]] std::string_view source() const { return file_.text("source"); }
  [[nodiscard]] std::vector<Template> roads(std::span<const std::string> names) const;
  /// Nothing for a bridge that is not defined.
  [[nodiscard]] std::optional<double> bridge_scale(std::string_view name) const;

 private:
  v1::IHost& host_;
  const Request& request_;
  Content file_;
  std::map<std::string_view, double> bridge_scales_;
};

}  // namespace wayside::sage
