// Saying what is wrong with a link, and where.
#pragma once

#include "site.hpp"

namespace wayside::tube {

struct Problem {
  Vec3d position;
  std::string message;  ///< The cause, and after a semicolon what to do. It has no position in it.
};

/// Such as "[3, 4.5]".
std::string spell(std::span<const double> numbers);
/// Such as "[30, 7.25, 40] (cell [3, 4])".
std::string spell_place(Vec3d position, const Grid& grid);

Problem problem_of(const Blockage& blockage, const Site& site);
Problem problem_of(const Conflict& conflict, const Site& site);
/// At its steepest span, if that is well over the grid's grade.
std::optional<Problem> steepness_of(const Sweep& sweep, const Grid& grid);

Result<Tube> with_problems(Store& store, const Tube& tube, std::span<const Problem> problems);
std::vector<Problem> problems_of(const Tube& tube);

}  // namespace wayside::tube
