#include "survey.hpp"

namespace bve_object {
namespace {

/// The numbers of vertices and of faces' corners.
struct Size {
  std::uint64_t vertices = 0;
  std::uint64_t corners = 0;
};

Size added_by(Statement& statement) {
  if (statement.command == Command::vertex) return {1, 0};
  if (statement.command == Command::cube) return {8, 24};
  if (statement.command == Command::cylinder) {
    const std::int32_t given = read_sides(statement);
    const auto sides = static_cast<std::uint64_t>(given < 2 ? usual_cylinder_sides : given);
    return {2 * sides, 6 * sides};
  }
  Size face;
  if (statement.command == Command::face || statement.command == Command::two_sided_face) {
    for (; statement.has_more(); ++face.corners) statement.text();
  }
  return face;
}

}  // namespace

std::int32_t read_sides(Statement& statement) {
  const Integer sides = statement.integer();
  return sides.text.empty() ? usual_cylinder_sides : sides.value.value_or(0);
}

void check_vertices(std::uint64_t count, std::uint64_t limit, std::uint32_t line) {
  limit = std::min<std::uint64_t>(limit, UINT32_MAX);
  if (count <= limit) return;
  throw wayside::Failure(
      wayside::over_limit(wayside::Limit::vertices, limit, count, "vertices", wayside::Location::at_line(line)));
}

void survey(IHost& host, std::string_view text, Syntax syntax) {
  constexpr std::uint64_t sweeps_of_the_largest = 10;
  const std::uint64_t most_vertices = std::min<std::uint64_t>(host.limit(wayside::Limit::vertices), UINT32_MAX);
  const std::uint64_t most_steps = sweeps_of_the_largest * most_vertices;

  Problems unheard;
  StatementReader reader(text, syntax, unheard);
  Size earlier;
  Size current;
  std::uint64_t steps = 0;
  for (std::size_t count = 1; Statement* const statement = reader.next(); ++count) {
    if (count % 4096 == 0) host.check_cancelled().value();
    if (statement->command == Command::builder) {
      if (current.corners > 0) earlier = {earlier.vertices + current.vertices, earlier.corners + current.corners};
      current = {};
    } else if (sweeps(statement->command)) {
      steps += current.vertices + current.corners + (statement->all ? earlier.vertices + earlier.corners : 0);
      if (steps <= most_steps) continue;
      throw wayside::Failure({wayside::Status::over_limit,
                              "the transforms and colours up to here go over more than " + std::to_string(most_steps) +
                                  " vertices and corners, which is " + std::to_string(sweeps_of_the_largest) +
                                  " times limits.vertices; combine them, or raise that limit in the configuration",
                              wayside::Location::at_line(statement->line)});
    } else {
      const Size added = added_by(*statement);
      current = {current.vertices + added.vertices, current.corners + added.corners};
      check_vertices(earlier.vertices + current.vertices, most_vertices, statement->line);
    }
  }
}

}  // namespace bve_object
