// The rules of a tube and of the tubes layer.
#include <wayside/tubes.hpp>

#include "content/rules.hpp"

namespace wayside::host {

namespace {

void check_tube(const Inspection& record) {
  const auto state = record.value<TubeState>("state");
  record.require(state <= TubeState::searching, "its 'state' is unknown");
  record.require(record.value<double>("length") >= 0, "its 'length' is negative");
  record.optional<std::uint64_t>("work");
  (void)record.array<Vec3d>("crossings");
  const std::size_t objects = record.children("object", Object::type_name, 1);
  record.exactly<Vec3d>("origin", objects);

  const auto points = record.array<Vec3d>("points");
  const auto cells = record.array<TubeCell>("cells");
  if (state == TubeState::no_route || state == TubeState::searching) {
    record.require(cells.empty() && points.empty() && objects == 0, "it has no route, so it can have no shape");
  }
  const auto apart = [](std::uint32_t a, std::uint32_t b) { return a > b ? a - b : b - a; };
  for (std::size_t i = 1; i < cells.size(); ++i) {
    record.require(std::max(apart(cells[i].column, cells[i - 1].column), apart(cells[i].row, cells[i - 1].row)) == 1,
                   "each of its 'cells' must be a neighbour of the one before");
  }
}

void check_tubes(const Inspection& record) { record.children("tube", Tube::type_name); }

}  // namespace

std::vector<Rule> tubes_rules() { return {{Tube::type_name, check_tube, {}}, {Tubes::type_name, check_tubes, {}}}; }

}  // namespace wayside::host
