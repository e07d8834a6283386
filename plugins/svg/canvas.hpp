// A page that shows part of a world from above, north (-Z) up, with a title, a legend, a scale bar and a north arrow.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>

#include <wayside/math.hpp>

#include "labels.hpp"

namespace svg {

using wayside::Box;
using wayside::Vec3d;

/// Colours are SVG's, and sizes are in pixels.
struct Style {
  std::string_view stroke = "none";
  double stroke_width = 1;
  std::string_view fill = "none";
  double radius = 0;  ///< Of its marks. 0 for a style of lines.
};

enum class Rank {
  major,  ///< Bold enough to read first, and moved as far as it takes to find room.
  minor,  ///< Small and grey, and left out unless there is room close by.
};

/// What is drawn later lies on top, and labels lie on top of all.
class Canvas {
 public:
  /// `extent` must not be empty.
  explicit Canvas(const Box& extent);

  [[nodiscard]] Vec2d to_page(Vec3d point) const;
  [[nodiscard]] double pixels_per_metre() const { return scale_; }

  /// Starts the group `id`, which holds all up to the next. If anything is drawn in it, the legend shows `caption`.
  /// An id that is taken gets `_2`, `_3` and so on.
  void group(std::string_view id, const Style& style, std::string_view caption = {});
  /// Labels keep off lines and marks.
  void line(std::span<const Vec3d> points);
  /// A browser shows `tooltip` over the mark.
  void mark(Vec3d point, std::string_view tooltip = {});
  /// Adds an element as it is, in page coordinates.
  void element(std::string_view markup);
  void label(Vec3d point, std::string_view text, Rank rank);

  /// The whole file.
  std::string finish(std::string_view title) &&;

 private:
  struct Label {
    Vec2d point;
    std::string text;
    Rank rank;
  };
  struct Group {
    std::string id;
    std::string attributes;
    std::string caption;
    double radius = 0;
    double stroke_width = 0;
    std::string elements;
  };

  /// Whether it has close neighbours to the east and west, and so is better turned to read upward.
  [[nodiscard]] bool stands_in_a_row(const Label& label) const;
  std::string draw_labels();
  /// With the height that its rows after the first add to the page.
  [[nodiscard]] std::pair<std::string, double> draw_legend() const;
  [[nodiscard]] std::string draw_scale_bar() const;
  [[nodiscard]] std::string draw_north_arrow() const;

  Vec3d center_;
  double scale_;
  Vec2d size_;
  LabelRoom room_;
  std::vector<Group> groups_;
  std::vector<Label> labels_;
  std::set<std::string> ids_{"labels", "minor-labels", "leaders", "legend", "scale", "north"};
  std::map<std::string, std::size_t> repeats_;  // For each id, the numbers that have been tried after it.
};

}  // namespace svg
