#include "problems.hpp"

#include <wayside/sdk/number_text.hpp>

namespace wayside::tube {
namespace {

/// Upward, so that a grade just over the limit does not read as the limit.
std::string spell_grade(double grade) { return sdk::number_text(std::ceil(grade * 100 - 1e-6) / 100); }

std::string over_the_limit(double grade, const Grid& grid) {
  return "a grade of " + spell_grade(grade) + ", where 'max_grade' is " + sdk::number_text(grid.max_grade());
}

}  // namespace

std::string spell(std::span<const double> numbers) {
  std::string text = "[";
  for (const double number : numbers) text.append(text.size() > 1 ? ", " : "").append(sdk::number_text(number));
  return text + "]";
}

std::string spell_place(Vec3d position, const Grid& grid) {
  const auto rounded = [](double metres) { return std::round(metres * 100) / 100 + 0.0; };
  const Spot spot = grid.nearest(plan_of(position));
  return spell(std::array{rounded(position.x), rounded(position.y), rounded(position.z)}) + " (cell " +
         spell(std::array{1.0 * spot.column, 1.0 * spot.row}) + ")";
}

Problem problem_of(const Blockage& blockage, const Site& site) {
  using Cause = Blockage::Cause;
  const bool between = blockage.part == Blockage::Part::between;
  std::string cause = "the edge of the map";
  std::string remedy = between ? "move an end" : "move or turn the airlock";
  if (blockage.cause == Cause::no_data) cause = "no-data";
  if (blockage.cause == Cause::sea) {
    cause = "the sea";
    remedy += ", or lower 'sea_level'";
  } else if (blockage.cause == Cause::steep) {
    cause = "ground with " + over_the_limit(blockage.grade, site.grid());
    remedy += between ? ", or raise 'max_grade'"
                      : ", raise 'max_grade', or set a 'turn_cost', with which a tube can leave the ground";
  } else if (blockage.cause == Cause::obstacle) {
    cause = site.name_of(blockage.obstacle);
    remedy += ", or what is in the way";
  }
  const std::string way = between                                       ? "the way on to the goal"
                          : blockage.part == Blockage::Part::start_lead ? "the way out of the start's airlock"
                                                                        : "the way out of the goal's airlock";
  return {site.grid().position(blockage.spot), way + " is blocked by " + cause + "; " + remedy};
}

Problem problem_of(const Conflict& conflict, const Site& site) {
  return {conflict.position, "it does not clear " + site.ways().name(*conflict.stretch) +
                                 "; give it more room to climb, raise 'max_grade', or lower 'headroom'"};
}

std::optional<Problem> steepness_of(const Sweep& sweep, const Grid& grid) {
  constexpr double tolerated = 1.25;
  double steepest = tolerated * grid.max_grade() + 0.01;
  std::optional<Vec3d> place;
  for (std::size_t i = 1; i < sweep.rings.size(); ++i) {
    const Vec3d way = sweep.rings[i].center - sweep.rings[i - 1].center;
    const double run = std::max(length(plan_of(way)), 1e-9);
    if (std::abs(way.y) <= steepest * run) continue;
    steepest = std::abs(way.y) / run;
    place = sweep.rings[i].center - way / 2.0;
  }
  if (!place) return std::nullopt;
  return Problem{*place, "it reaches " + over_the_limit(steepest, grid) + "; set a 'turn_cost', which holds the grade"};
}

Result<Tube> with_problems(Store& store, const Tube& tube, std::span<const Problem> problems) {
  if (problems.empty()) return tube;
  Texts messages;
  std::vector<Vec3d> positions;
  for (const Problem& problem : problems) {
    messages.push_back(problem.message);
    positions.push_back(problem.position);
  }
  return Builder(store, tube).texts("problem.message", messages).copy("problem.position", positions).seal<Tube>();
}

std::vector<Problem> problems_of(const Tube& tube) {
  std::vector<Problem> problems;
  for (const std::string_view message : tube.texts("problem.message")) {
    problems.push_back({tube.array<Vec3d>("problem.position")[problems.size()], std::string(message)});
  }
  return problems;
}

}  // namespace wayside::tube
