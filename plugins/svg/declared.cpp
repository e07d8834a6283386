// A layer's plan from its declaration alone: a group for each array of lines or of points.
#include <set>

#include <wayside/types.hpp>

#include "drawing.hpp"

namespace svg {

using namespace wayside;

namespace {

/// Apart from one another, and from the bundled layers' colours.
constexpr std::array<std::string_view, 6> layer_colors{"#8e2f9e", "#0b7f7a", "#b3261e",
                                                       "#6b5a00", "#d6338a", "#3d4fd1"};

double number_at(const wayside_array& array, std::size_t index) {
  double found = 0;
  const auto as = [&]<class T>(T) {
    if (array.scalar == Element<T>::scalar) found = static_cast<double>(static_cast<const T*>(array.data)[index]);
  };
  std::apply([&](auto... zeros) { (as(zeros), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int16_t, std::int32_t,
                        std::int64_t, float, double>());
  return found;
}

/// One declared array of one record. It is empty if the record lacks it.
class Column {
 public:
  Column(const Content& record, const TypeDeclaration& type, std::string_view name) {
    for (const ArrayDeclaration& each : type.declared_arrays()) {
      const wayside_array* found = each.name() == name ? record.find_array(name) : nullptr;
      if (found == nullptr || found->scalar != each.scalar() || found->components != each.width()) continue;
      array_ = *found;
      declared_ = each;
      std::copy_if(each.fields().begin(), each.fields().end(), std::back_inserter(places_), [](SpatialField field) {
        return field.meaning == Spatial::point || field.meaning == Spatial::plan_point ||
               field.meaning == Spatial::transform;
      });
    }
  }

  [[nodiscard]] const ArrayDeclaration& declared() const { return declared_; }
  [[nodiscard]] std::size_t size() const { return array_.count; }
  [[nodiscard]] std::size_t points_each() const { return places_.size(); }
  [[nodiscard]] std::size_t index(std::size_t element, std::size_t column = 0) const {
    return static_cast<std::size_t>(number_at(array_, element * array_.components + column));
  }
  /// In plan. Nothing for one that is NaN.
  [[nodiscard]] std::optional<Vec3d> point(std::size_t element, std::size_t which = 0) const {
    if (element >= size() || which >= places_.size()) return std::nullopt;
    const auto [column, meaning] = places_[which];
    const std::size_t x = element * array_.components + column + (meaning == Spatial::transform ? 9 : 0);
    const Vec3d at{number_at(array_, x), 0, number_at(array_, x + (meaning == Spatial::plan_point ? 1 : 2))};
    return std::isfinite(at.x) && std::isfinite(at.z) ? std::optional(at) : std::nullopt;
  }

 private:
  wayside_array array_{};
  ArrayDeclaration declared_;
  std::vector<SpatialField> places_;
};

struct Shapes {
  std::vector<Vec3d> points, marks;
  std::vector<std::array<std::uint32_t, 2>> lines;
  Texts names;  // One for each mark.
};

class ShapeFinder {
 public:
  explicit ShapeFinder(v1::IHost& host) : host_(host) {}

  void visit(const Content& record) {
    const TypeDeclaration type = declaration_of(host_, record.type());
    if (!type || type.built_in() || !visited_.insert(record.record()).second) return;
    for (const ArrayDeclaration& declared : type.declared_arrays()) {
      if (declared.built_in()) continue;
      const Column column(record, type, declared.name());
      if (declared.is_line()) {
        add_lines(record, type, column, shapes_[{false, std::string(type.name()), std::string(declared.name())}]);
      } else if (column.points_each() > 0 && !is_only_vertices(type, declared.name())) {
        add_marks(record, type, column, shapes_[{true, std::string(type.name()), std::string(declared.name())}]);
      }
    }
    for (const ChildDeclaration& declared : type.declared_children()) {
      if (declared.local() || declared.built_in()) continue;
      for (const Content& child : record.child_list(declared.name())) visit(child);
    }
  }

  [[nodiscard]] Content sheet(std::string_view color) const {
    Builder sheet(host_, "plan.sheet");
    for (const auto& [key, shapes] : shapes_) {
      const auto& [are_marks, type, array] = key;
      std::string id = (type + '-').append(array);
      std::replace(id.begin(), id.end(), '/', '-');
      Builder group(host_, "plan.group");
      group.text("id", id)
          .text("caption", (type + ": ").append(array))
          .text("stroke", color)
          .value("stroke_width", 1.6);
      group.text("fill", are_marks ? "#ffffff" : "none").copy("points", shapes.points).copy("lines", shapes.lines);
      group.copy("marks", shapes.marks).texts("mark.tooltip", shapes.names);
      sheet.add("group", *group.copy("labels", shapes.marks).texts("label.text", shapes.names).seal());
    }
    return *sheet.seal();
  }

 private:
  /// The points that `ranges` run through only give lines their shape, and marks would bury those.
  static bool is_only_vertices(const TypeDeclaration& type, std::string_view points) {
    const auto arrays = type.declared_arrays();
    const auto leads_there = [&](const ArrayDeclaration& line, const ArrayDeclaration& between) {
      return between.name() == line.ranges() && (between.name() == points || between.indexes() == std::vector{points});
    };
    return std::any_of(arrays.begin(), arrays.end(), [&](const ArrayDeclaration& line) {
      return line.is_line() &&
             std::any_of(arrays.begin(), arrays.end(), [&](const auto& between) { return leads_there(line, between); });
    });
  }

  static void add_marks(const Content& record, const TypeDeclaration& type, const Column& column, Shapes& shapes) {
    std::vector<std::string_view> names;
    for (const ArrayDeclaration& each : type.declared_arrays()) {
      if (names.empty() && each.length_of() == column.declared().name()) names = record.texts(each.name());
    }
    for (std::size_t i = 0; i < column.size() * column.points_each(); ++i) {
      const std::size_t element = i / column.points_each();
      if (const auto point = column.point(element, i % column.points_each())) {
        shapes.marks.push_back(*point);
        shapes.names.emplace_back(element < names.size() ? names[element] : "");
      }
    }
  }

  void add_lines(const Content& record, const TypeDeclaration& type, const Column& column, Shapes& shapes) {
    const ArrayDeclaration& declared = column.declared();
    if (!declared.ranges().empty()) return add_ranges(record, type, column, shapes);
    const auto targets = declared.indexes();
    const Column points(record, type, targets.empty() ? "" : targets.front());
    std::vector<std::size_t> stops;  // The points of one element.
    for (std::size_t i = 0; i < (targets.empty() ? column.points_each() : targets.size()); ++i) {
      if (targets.empty() || targets[i] == targets.front()) stops.push_back(i);
    }
    for (std::size_t element = 0; element < column.size(); ++element) {
      if (element == 0 || stops.size() > 1) extend(shapes, std::nullopt);
      for (const std::size_t i : stops) {
        extend(shapes, targets.empty() ? column.point(element, i) : points.point(column.index(element, i)));
      }
    }
  }

  void add_ranges(const Content& record, const TypeDeclaration& type, const Column& ranges, Shapes& shapes) {
    const Column between(record, type, ranges.declared().ranges());
    const auto targets = between.declared().indexes();
    const Column points = targets.empty() ? between : Column(record, type, targets.front());
    // Ranges may overlap, so a small record can stand for a great many points.
    std::uint64_t total = steps_;
    for (std::size_t element = 0; element < ranges.size(); ++element) total += ranges.index(element, 1);
    host_.check_limit(Limit::vertices, total, "points of lines").value();
    for (std::size_t element = 0; element < ranges.size(); ++element) {
      extend(shapes, std::nullopt);
      const std::size_t first = ranges.index(element);
      for (std::size_t i = first; i < std::min(first + ranges.index(element, 1), between.size()); ++i) {
        extend(shapes, points.point(targets.empty() ? i : between.index(i)));
      }
    }
  }

  /// Nothing ends the line, and the next point starts another.
  void extend(Shapes& shapes, std::optional<Vec3d> point) {
    if (++steps_ % 4096 == 0) {
      host_.check_limit(Limit::vertices, steps_, "points of lines").value();
      host_.check_cancelled().value();
    }
    if (!point) {
      in_line_ = false;
      return;
    }
    if (!std::exchange(in_line_, true)) shapes.lines.push_back({static_cast<std::uint32_t>(shapes.points.size()), 0});
    shapes.points.push_back(*point);
    ++shapes.lines.back()[1];
  }

  v1::IHost& host_;
  std::set<const wayside_content*> visited_;
  std::map<std::tuple<bool, std::string, std::string>, Shapes> shapes_;  // Marks come last, and so lie on top.
  std::uint64_t steps_ = 0;
  bool in_line_ = false;
};

}  // namespace

Content declared_sheet(v1::IHost& host, const Content& layer, std::size_t number) {
  ShapeFinder finder(host);
  finder.visit(layer);
  return finder.sheet(layer_colors[number % layer_colors.size()]);
}

}  // namespace svg
