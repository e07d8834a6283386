// Placements: copies of referenced content, somewhere. Any record can hold them, a world most of all.
#pragma once

#include <unordered_map>

#include <wayside/math.hpp>
#include <wayside/reference.hpp>

namespace wayside {

enum class Role : std::uint32_t {
  scenery = WAYSIDE_ROLE_SCENERY,
  signal = WAYSIDE_ROLE_SIGNAL,
  stock = WAYSIDE_ROLE_STOCK,  ///< A built-in model that is no part of the add-on.
};

/// Where along a track something stands, and from where it is seen. In metres.
struct TrackRange {
  using Scalar = double;
  double position = 0;
  double start = 0;
  double end = 0;

  /// Without a range, only distance decides what is seen.
  [[nodiscard]] constexpr bool has_range() const { return start < end; }
  friend constexpr bool operator==(const TrackRange&, const TrackRange&) = default;
};

/// One copy of some content, at a place.
struct Placement {
  Reference reference{};
  Transform transform{};  ///< It may scale and mirror.
  TrackRange track{};
  Role role = Role::scenery;
  std::uint32_t tag = 0;  ///< A number that the role gives meaning to: a signal's section.
};

namespace detail {
struct PlacementLink {
  using Scalar = std::uint32_t;
  std::uint32_t reference = 0;
  Role role = Role::scenery;
  std::uint32_t tag = 0;
};
}  // namespace detail

/// The placements of any record, in its own space. Many placements share each reference.
class Placements {
 public:
  explicit Placements(Content content)
      : content_(std::move(content)),
        references_(content_.children("placed")),
        links_(content_.array<detail::PlacementLink>("placed.link")),
        tracks_(content_.array<TrackRange>("placed.track")),
        transforms_(content_.array<Transform>("placed.transform")) {}

  [[nodiscard]] std::size_t size() const { return links_.size(); }
  [[nodiscard]] bool empty() const { return links_.empty(); }
  Placement operator[](std::size_t i) const {
    return {reference(reference_index(i)), transform(i), track(i), role(i), tag(i)};
  }
  [[nodiscard]] const Transform& transform(std::size_t i) const { return transforms_[i]; }
  [[nodiscard]] TrackRange track(std::size_t i) const { return tracks_.empty() ? TrackRange() : tracks_[i]; }
  [[nodiscard]] Role role(std::size_t i) const { return links_[i].role; }
  [[nodiscard]] std::uint32_t tag(std::size_t i) const { return links_[i].tag; }

  /// Which of the distinct references placement `i` uses.
  [[nodiscard]] std::size_t reference_index(std::size_t i) const { return links_[i].reference; }
  [[nodiscard]] std::size_t reference_count() const { return references_.size(); }
  [[nodiscard]] Reference reference(std::size_t index) const {
    return Reference(Content::share(references_[index].content));
  }

 private:
  Content content_;
  std::span<const wayside_child> references_;
  std::span<const detail::PlacementLink> links_;
  std::span<const TrackRange> tracks_;
  std::span<const Transform> transforms_;
};

/// Sets the placements of a record being built, in place of any that it has. For a call's own result, IHost::place
/// does the same.
Builder& set_placements(Builder& builder, std::span<const Placement> placements);

/// What `traverse` gives: placements, at any depth, brought into one space. Each reference wraps its loaded Object, of
/// which only the mesh is still to be drawn. Track range, role and tag come from the outermost placement that has them.
class Instances : public View {
 public:
  static constexpr std::string_view type_name = "instances";
  using View::View;

  [[nodiscard]] Placements placements() const { return Placements(*this); }
};

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/placement.hpp>
#endif
