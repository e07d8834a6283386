// Gathers what a painter draws into a "plan.sheet" record, which docs/types.md describes.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::layers {

/// Colours are CSS's, and sizes are in pixels.
struct Style {
  std::string stroke = "none";
  double stroke_width = 1;
  std::string fill = "none";
  double radius = 0;   ///< Of its marks. 0 for a style of lines.
  double opacity = 1;  ///< Of its areas.
};

enum class Rank { major, minor };

/// What is drawn later lies on top. Points are in the world's space.
class Sheet {
 public:
  Sheet(Store& store, double scale, const Parameters& before) : store_(store), scale_(scale), before_(before) {}

  [[nodiscard]] double pixels_per_metre() const { return scale_; }
  /// Takes `count` numbers from a series that runs through all layers, and gives the first. Once for each series.
  std::size_t take_numbers(std::string_view series, std::size_t count);

  /// Starts the group `id`, which holds all up to the next.
  void group(std::string_view id, Style style, std::string_view caption = {});
  void line(std::span<const Vec3d> points);
  /// Its rings are filled even-odd. Either all the areas of a group have a `fill` and a `tooltip`, or none has.
  void area(std::span<const std::vector<Vec3d>> rings);
  void area(std::span<const std::vector<Vec3d>> rings, std::string fill, std::string_view tooltip);
  void mark(Vec3d point, std::string_view tooltip = {});
  void arrow(Vec3d point, Vec3d direction);
  void label(Vec3d point, std::string_view text, Rank rank);
  void picture(const Content& texture, Vec3d north_west, Vec3d south_east);

  Result<Content> seal();

 private:
  using Range = std::array<std::uint32_t, 2>;
  struct Group {
    std::string id, caption;
    Style style;
    std::vector<Vec3d> points, marks, labels, corners;
    std::vector<Range> lines, rings, areas;
    std::vector<std::array<Vec3d, 2>> arrows;
    Texts area_fills, area_tooltips, mark_tooltips, label_texts;
    std::vector<Rank> ranks;
    Content picture;
  };

  Range add_points(std::span<const Vec3d> points);
  [[nodiscard]] Result<Content> seal(const Group& group) const;

  Store& store_;
  double scale_;
  const Parameters& before_;
  Parameters counts_;
  std::vector<Group> groups_;
};

}  // namespace wayside::layers
