// Reading what manifests declare about a content type, for a plugin that works on types that it does not know.
#pragma once

#include <wayside/c/types.h>
#include <wayside/detail/abi.hpp>
#include <wayside/ihost.hpp>

namespace wayside {

/// What some neighbouring numbers of an element are in space.
enum class Spatial : std::uint32_t {
  point,           ///< x, y and z.
  direction,       ///< x, y and z. It turns, but does not shift.
  plan_point,      ///< x and z.
  plan_direction,  ///< x and z.
  height,          ///< y.
  heading,         ///< Radians, clockwise from north (-Z) seen from above.
  transform,       ///< The 12 numbers of a Transform.
};

/// What some numbers of an array's element mean in space.
struct SpatialField {
  using Scalar = std::uint32_t;
  std::uint32_t column = 0;  ///< Its first number's place in the element.
  Spatial meaning = Spatial::point;
};

/// What a manifest declares about one array of a type.
class ArrayDeclaration : public View {
 public:
  static constexpr std::string_view type_name = "type.array";
  using View::View;

  [[nodiscard]] std::string_view name() const { return text("name"); }
  /// WAYSIDE_SCALAR_...
  [[nodiscard]] std::uint32_t scalar() const { return value<std::uint32_t>("scalar"); }
  [[nodiscard]] std::uint32_t width() const { return value<std::uint32_t>("width"); }
  [[nodiscard]] bool required() const { return value<bool>("required"); }
  [[nodiscard]] bool allows_nan() const { return value<bool>("nan"); }
  /// Its fixed number of elements, or 0.
  [[nodiscard]] std::uint64_t length() const { return value<std::uint64_t>("length"); }
  /// The array or list of children that it is as long as, if any.
  [[nodiscard]] std::string_view length_of() const { return text("length_of"); }
  /// Empty, or for each column what its numbers are indices into, which may be nothing.
  [[nodiscard]] std::vector<std::string_view> indexes() const { return texts("indexes"); }
  /// What each element is a first index and a count in, if anything.
  [[nodiscard]] std::string_view ranges() const { return text("ranges"); }
  [[nodiscard]] std::span<const SpatialField> fields() const { return array<SpatialField>("fields"); }
  /// Whether it joins points into lines.
  [[nodiscard]] bool is_line() const { return value<bool>("line"); }
  /// Whether Wayside itself declares it, and no plugin.
  [[nodiscard]] bool built_in() const { return value<bool>("built_in"); }
};

/// What a manifest declares about one child of a type.
class ChildDeclaration : public View {
 public:
  static constexpr std::string_view type_name = "type.child";
  using View::View;

  [[nodiscard]] std::string_view name() const { return text("name"); }
  /// Empty for any.
  [[nodiscard]] std::string_view child_type() const { return text("type"); }
  [[nodiscard]] bool required() const { return value<bool>("required"); }
  [[nodiscard]] bool single() const { return value<bool>("single"); }
  /// Whether it has a space of its own, and so stays as it is when its parent moves.
  [[nodiscard]] bool local() const { return value<bool>("local"); }
  [[nodiscard]] bool built_in() const { return value<bool>("built_in"); }
};

/// An empty handle, for a type that nobody declares, reads as a type with nothing in it.
class TypeDeclaration : public View {
 public:
  static constexpr std::string_view type_name = "type.declaration";
  using View::View;

  /// The most specific of the declared types that it stands for.
  [[nodiscard]] std::string_view name() const { return text("name"); }
  /// Whether it can move but not turn.
  [[nodiscard]] bool on_grid() const { return value<bool>("grid"); }
  /// Layers are reported and drawn in rising order.
  [[nodiscard]] std::int32_t order() const { return value<std::int32_t>("order", 100); }
  /// Whether no plugin's declaration is part of it.
  [[nodiscard]] bool built_in() const { return value<bool>("built_in"); }
  [[nodiscard]] std::vector<ArrayDeclaration> declared_arrays() const { return child_list<ArrayDeclaration>("array"); }
  [[nodiscard]] std::vector<ChildDeclaration> declared_children() const {
    return child_list<ChildDeclaration>("child");
  }
};

/// All that is declared of a type and of those that it extends. Empty under a host of release 1.0. Throws Failure.
inline TypeDeclaration declaration_of(v1::IHost& host, std::string_view type) {
  const auto* table = host.find_interface<wayside_types_v1>(WAYSIDE_TYPES_V1);
  return TypeDeclaration(table != nullptr ? *detail::take(table->declaration(host.call(), to_abi(type))) : Content());
}

/// Runs the first generator of that name, such as "summary", that takes `content`. With none it is Status::declined.
inline Result<Content> generate_for(v1::IHost& host, std::string_view name, const Content& content,
                                    Parameters hints = {}) {
  if (host.find_interface<wayside_types_v1>(WAYSIDE_TYPES_V1) == nullptr) return declined();
  const Result<Content> parameters = hints.set("content", content).seal(host);
  if (!parameters) return parameters.error();
  wayside_request request = detail::to_abi(Request(), *parameters, name, false);
  request.flags = WAYSIDE_REQUEST_HINTS | WAYSIDE_REQUEST_FOR_CONTENT;
  request.source = request.plugin = {};
  return detail::take(host.find_interface<wayside_host_v1>(WAYSIDE_HOST_V1)->generate(host.call(), &request));
}

}  // namespace wayside
