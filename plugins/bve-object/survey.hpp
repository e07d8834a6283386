// Counting what a file would make, without making it.
#pragma once

#include "statements.hpp"

namespace bve_object {

inline constexpr std::int32_t usual_cylinder_sides = 8;

/// A cylinder's first argument. 0 if it is no number.
std::int32_t read_sides(Statement& statement);

/// Whether a command goes over all that its scope holds.
constexpr bool sweeps(Command command) { return command >= Command::translate && command <= Command::emissive_color; }

/// Throws Failure at `line` if an object cannot have so many vertices.
void check_vertices(std::uint64_t count, std::uint64_t limit, std::uint32_t line);

/// Throws Failure at the line where the file would pass `limits.vertices`, or where its transforms and colours would
/// have gone over its geometry absurdly often.
void survey(IHost& host, std::string_view text, Syntax syntax);

}  // namespace bve_object
