// Making any lines into a graph that can be paved: on one level, its edges meet only at their nodes.
#pragma once

#include "contacts.hpp"

namespace wayside::paving {

/// Drops edges that have no length or repeat another, and makes junctions where edges cross or end on one another.
/// It leaves a sound graph as it is. Gives the contacts that remain, which are between levels.
std::vector<Contact> mend(v1::IHost& host, Network& network, Findings& findings);

}  // namespace wayside::paving
