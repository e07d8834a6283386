#include "clearance.hpp"

namespace wayside::water {

// Each pass triples the width of the window that a cell has seen, so a wide clearance costs little more than a narrow.
Clearance::Clearance(v1::IHost& host, const Sea& sea, std::int32_t cells) : sea_(sea) {
  if (cells <= 1) return;
  nearby_.resize(sea.grid().size());
  for (std::size_t i = 0; i < nearby_.size(); ++i) nearby_[i].add(sea.map().cells()[i]);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::int32_t wanted = std::min(cells, sea.size(axis));
    for (std::int32_t reach = 0; reach < wanted;) {
      host.check_cancelled().value();
      const std::int32_t distance = std::min(2 * reach + 1, wanted - reach);
      spread(axis, distance);
      reach += distance;
    }
  }
}

// Gives each cell what those at a distance to either side have too.
void Clearance::spread(std::size_t axis, std::int32_t distance) {
  const std::vector<NearbyLand> before = nearby_;
  const std::int32_t size = sea_.size(axis);
  const auto on_map = [&](std::int32_t at) {
    return sea_.wraps(axis) ? (at + size) % size : std::clamp(at, 0, size - 1);
  };
  for (std::int32_t row = 0; row < sea_.size(1); ++row) {
    for (std::int32_t column = 0; column < sea_.size(0); ++column) {
      for (const std::int32_t offset : {-distance, distance}) {
        const MapCell other = axis == 0 ? MapCell{on_map(column + offset), row} : MapCell{column, on_map(row + offset)};
        nearby_[sea_.grid().index({column, row})].add(before[sea_.grid().index(other)]);
      }
    }
  }
}

bool Clearance::is_kept_by(const Course& course) const {
  if (!applies()) return true;
  const std::vector<MapCell> cells = sea_.cells(course);
  // Both ends are among this, as each is beside a water cell.
  NearbyLand passed;
  for (std::size_t i = 1; i + 1 < cells.size(); ++i) passed.add(around(cells[i]));
  return !passed.is_crowded();
}

}  // namespace wayside::water
