// What a map's statements put up, until it is handed to the host.
#pragma once

#include "source.hpp"
#include "tracks.hpp"

namespace bve5 {

/// Where a structure stands, given a distance.
struct Stance {
  Track* track = nullptr;
  Transform local{};  ///< In the track's frame.
  Fit fit{};
};

/// Something that stands once.
struct Item {
  Reference model;
  Stance stance;
  double distance = 0;
  std::optional<std::size_t> signal{};  ///< Its number, if it is one.
};

/// One stretch of a repeater.
struct Repetition {
  Stance stance;
  double start = 0;
  std::optional<double> end;
  double interval = 0;
  std::vector<Reference> cycle;  ///< An empty one takes its turn, and places nothing.
  Place place;
};

struct Scenery {
  std::vector<Item> items;
  std::vector<Repetition> repetitions;  ///< Each has its end by the time that they are placed.
};

/// In Wayside's space.
Transform transform_at(const Tracks& tracks, const Stance& stance, double distance);

/// Throws Failure, at the repeater that passes the limit, if there would be too many placements.
void check_room(v1::IHost& host, const Sources& sources, const Scenery& scenery);

/// Makes the scenery the placements of `world`. Each model is loaded, to measure the track that it covers.
void place_scenery(v1::IHost& host, const Tracks& tracks, const Scenery& scenery, std::span<const Signal> signals,
                   Builder& world);

}  // namespace bve5
