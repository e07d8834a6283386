// The longer functions of placement.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/placement.hpp>

namespace wayside {

WAYSIDE_GLUE Builder& set_placements(Builder& builder, std::span<const Placement> placements) {
  builder.remove("placed").remove("placed.link").remove("placed.track").remove("placed.transform");
  if (placements.empty()) return builder;
  const auto links = builder.allocate<detail::PlacementLink>("placed.link", placements.size());
  const auto tracks = builder.allocate<TrackRange>("placed.track", placements.size());
  const auto transforms = builder.allocate<Transform>("placed.transform", placements.size());
  std::unordered_map<const wayside_content*, std::uint32_t> numbers;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Placement& placement = placements[i];
    if (!placement.reference) throw Failure({Status::invalid, "placement " + std::to_string(i) + " has no reference"});
    const auto [known, added] =
        numbers.try_emplace(placement.reference.record(), static_cast<std::uint32_t>(numbers.size()));
    if (added) builder.add("placed", placement.reference);
    links[i] = {known->second, placement.role, placement.tag};
    tracks[i] = placement.track;
    transforms[i] = placement.transform;
  }
  return builder;
}

}  // namespace wayside
