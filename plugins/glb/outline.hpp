// Content flattened by `traverse`, with marks among its objects that say where its layers, cars and stations are.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>

namespace glb {

struct Mark {
  enum class Kind {
    group,    ///< Opens a group in its parent's space.
    vehicle,  ///< Opens a group that has its origin at the mark.
    end,      ///< Closes the group that was opened last.
    point,    ///< A place with a name.
    collect,  ///< What the open group holds so far becomes a group within it.
  };
  Kind kind = Kind::end;
  std::string name;
  std::optional<wayside::HeightGrid> ground;  ///< Of a group that is terrain.
};

struct Outline {
  wayside::Placements placements;
  std::vector<std::optional<Mark>> marks;  ///< For each distinct reference. Nothing for a real object.

  [[nodiscard]] const std::optional<Mark>& mark(std::size_t placement) const {
    return marks[placements.reference_index(placement)];
  }
};

/// `simplifies` says that terrain has a height error. Throws wayside::Failure.
Outline outline_of(wayside::v1::IHost& host, const wayside::Content& content, bool simplifies);

}  // namespace glb
