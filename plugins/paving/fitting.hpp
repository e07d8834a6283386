// The steps from bare lines to roads with heights, bridges and tunnels, in their order.
#pragma once

#include "contacts.hpp"

namespace wayside::paving {

/// Rounds the corners within each way, and gives it a point at least every `step`. Nodes stay where they are.
void round_corners(Network& network, const Settings& settings);

/// Gives every point a height near the ground, within `max_grade` wherever the ends of its way allow.
void fit_heights(v1::IHost& host, Network& network, const Site& site);

/// Adds bridges and tunnels where fitted ways lie far from the ground, or over water or no-data.
void add_structures(Network& network, const Site& site);

/// Puts the upper way of each overpass on a bridge, unless it has one or the lower is in a tunnel.
void bridge_overpasses(Network& network, std::span<const Contact> contacts, Findings& findings);

/// Tilts the arms of each junction sideways into the plane that they come nearest to sharing.
void choose_crossfall(Network& network);

}  // namespace wayside::paving
