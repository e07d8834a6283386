// The lines of a plugin's own type, from its declaration. The host has checked each index and range against that.
#include <set>

#include <wayside/types.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

using Visit = std::function<void(Vec3d, Vec3d)>;

std::vector<double> numbers_of(const Content& record, std::string_view name) {
  const wayside_array* array = record.find_array(name);
  std::vector<double> numbers;
  const auto copy_as = [&]<class T>(T) {
    if (array == nullptr || array->scalar != Element<T>::scalar) return;
    const std::span stored(static_cast<const T*>(array->data), array->count * array->components);
    numbers.assign(stored.begin(), stored.end());
  };
  std::apply([&](auto... zeros) { (copy_as(zeros), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int16_t, std::int32_t,
                        std::int64_t, float, double>());
  return numbers;
}

/// What an array holds or indexes, in plan: `each` points for every element.
struct Points {
  std::vector<Vec3d> all;
  std::size_t each = 0;

  /// NaN if there is none.
  [[nodiscard]] Vec3d first_of(std::size_t element) const {
    return element * each < all.size() ? all[element * each] : Vec3d{NAN, 0, NAN};
  }
};

class Lines {
 public:
  Lines(const Content& record, const TypeDeclaration& type, const Visit& visit)
      : record_(record), arrays_(type.declared_arrays()), visit_(visit) {}

  void visit_all() const {
    for (const ArrayDeclaration& array : arrays_) {
      if (!array.is_line() || array.built_in()) continue;
      array.ranges().empty() ? visit_elements(points_of(array)) : visit_ranges(array);
    }
  }

 private:
  [[nodiscard]] ArrayDeclaration named(std::string_view name) const {
    const auto found = std::ranges::find(arrays_, name, &ArrayDeclaration::name);
    return found == arrays_.end() ? ArrayDeclaration() : *found;
  }

  [[nodiscard]] Points held_by(const ArrayDeclaration& array) const {
    std::vector<std::pair<std::size_t, std::size_t>> columns;  // Of x and z.
    for (const auto& [column, meaning] : array.fields()) {
      if (meaning == Spatial::point) columns.emplace_back(column, column + 2);
      if (meaning == Spatial::plan_point) columns.emplace_back(column, column + 1);
      if (meaning == Spatial::transform) columns.emplace_back(column + 9, column + 11);
    }
    const std::vector<double> numbers = numbers_of(record_, array.name());
    Points points{.each = columns.size()};
    for (std::size_t at = 0; !columns.empty() && at < numbers.size(); at += array.width()) {
      for (const auto& [x, z] : columns) points.all.push_back({numbers[at + x], 0, numbers[at + z]});
    }
    return points;
  }

  [[nodiscard]] Points points_of(const ArrayDeclaration& array) const {
    const std::vector<std::string_view> targets = array.indexes();
    if (targets.empty()) return held_by(array);
    const Points held = held_by(named(targets.front()));
    const std::vector<double> indices = numbers_of(record_, array.name());
    Points points{.each = static_cast<std::size_t>(std::ranges::count(targets, targets.front()))};
    for (std::size_t i = 0; !held.all.empty() && i < indices.size(); ++i) {
      if (targets[i % targets.size()] != targets.front()) continue;
      points.all.push_back(held.first_of(static_cast<std::size_t>(indices[i])));
    }
    return points;
  }

  void visit_elements(const Points& points) const {
    for (std::size_t i = 1; i < points.all.size(); ++i) {
      if (points.each == 1 || i % points.each != 0) visit_piece(points.all[i - 1], points.all[i]);
    }
  }

  /// A piece is visited once, however many ranges hold it.
  void visit_ranges(const ArrayDeclaration& array) const {
    const Points points = points_of(named(array.ranges()));
    const std::vector<double> ranges = numbers_of(record_, array.name());
    std::vector<std::size_t> ends(points.all.size());  // Of the longest range that starts at each element.
    for (std::size_t i = 0; i + 1 < ranges.size(); i += 2) {
      const auto first = static_cast<std::size_t>(ranges[i]);
      if (first < ends.size()) ends[first] = std::max(ends[first], first + static_cast<std::size_t>(ranges[i + 1]));
    }
    for (std::size_t i = 0, end = 0; i < ends.size(); ++i) {
      end = std::max(end, ends[i]);
      if (i + 1 < end) visit_piece(points.first_of(i), points.first_of(i + 1));
    }
  }

  /// NaN breaks a line.
  void visit_piece(Vec3d from, Vec3d to) const {
    if (std::isfinite(length(to - from))) visit_(from, to);
  }

  const Content& record_;
  std::vector<ArrayDeclaration> arrays_;
  const Visit& visit_;
};

}  // namespace

void for_each_declared_piece(v1::IHost& host, const Content& layer, const Visit& visit) {
  std::set<const wayside_content*> seen;  // Records may be shared, and many times over.
  for (std::vector<Content> waiting{layer}; !waiting.empty();) {
    const Content record = std::move(waiting.back());
    waiting.pop_back();
    if (!seen.insert(record.record()).second) continue;
    const TypeDeclaration type = declaration_of(host, record.type());
    Lines(record, type, visit).visit_all();
    for (const ChildDeclaration& declared : type.declared_children()) {
      if (declared.local() || declared.built_in()) continue;
      std::ranges::copy(record.child_list(declared.name()), std::back_inserter(waiting));
    }
  }
}

}  // namespace wayside::recipe
