#include "segment_grid.hpp"

namespace wayside::lanes {

SegmentGrid::SegmentGrid(v1::IHost& host, std::span<const Stretch> stretches) {
  if (stretches.empty()) return;
  double metres = 0;
  std::size_t segments = 0;
  for (const Stretch& stretch : stretches) {
    half_width_ = std::max(half_width_, stretch.section.half_width);
    metres += stretch.size();
    segments += stretch.line.size() - 1;
  }
  // With cells as long as the mean segment, there are only a few entries for each segment, however long the roads are.
  cell_size_ = std::max(2 * half_width_, metres / static_cast<double>(segments));

  for (std::uint32_t stretch = 0; stretch < stretches.size(); ++stretch) {
    host.check_cancelled().value();
    const Line& line = stretches[stretch].line;
    for (std::uint32_t i = 0; i + 1 < line.size(); ++i) {
      add_segment(in_plan(line[i].at), in_plan(line[i + 1].at), {{}, stretch, i});
    }
  }
  std::sort(entries_.begin(), entries_.end());
  entries_.erase(std::unique(entries_.begin(), entries_.end()), entries_.end());

  std::uint64_t pairs = 0;
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto last = std::find_if(first, entries_.end(), [&](const Entry& each) { return each.cell != first->cell; });
    const std::uint64_t count = cells_.emplace_back(first, last).size();
    pairs += count * (count - 1) / 2;
    first = last;
  }
  host.check_limit(Limit::samples, pairs, "pairs of road segments that lie close together").value();
}

void SegmentGrid::add_segment(Vec2d from, Vec2d to, Entry entry) {
  // The margin covers the rounding of a crossing that lies on the border between two cells.
  const double margin = cell_size_ * 1e-6;
  const auto steps = static_cast<std::size_t>(length(to - from) / cell_size_) + 1;
  const Vec2d step = (to - from) / static_cast<double>(steps);
  const Vec2d half{std::abs(step.x) / 2 + margin, std::abs(step.y) / 2 + margin};
  for (std::size_t i = 0; i < steps; ++i) {
    const Vec2d middle = from + step * (static_cast<double>(i) + 0.5);
    const Cell low = cell_at(middle - half);
    const Cell high = cell_at(middle + half);
    for (entry.cell[0] = low[0]; entry.cell[0] <= high[0]; ++entry.cell[0]) {
      for (entry.cell[1] = low[1]; entry.cell[1] <= high[1]; ++entry.cell[1]) entries_.push_back(entry);
    }
  }
}

SegmentGrid::Cell SegmentGrid::cell_at(Vec2d point) const {
  return {static_cast<std::int64_t>(std::floor(point.x / cell_size_)),
          static_cast<std::int64_t>(std::floor(point.y / cell_size_))};
}

std::vector<SegmentGrid::Entry> SegmentGrid::around(Vec2d point, double reach) const {
  const Cell low = cell_at(point - Vec2d{reach, reach});
  const Cell high = cell_at(point + Vec2d{reach, reach});
  std::vector<Entry> found;
  for (std::int64_t column = low[0]; column <= high[0]; ++column) {
    auto entry = std::lower_bound(entries_.begin(), entries_.end(), Entry{{column, low[1]}});
    for (; entry != entries_.end() && entry->cell <= Cell{column, high[1]}; ++entry) found.push_back(*entry);
  }
  return found;
}

}  // namespace wayside::lanes
