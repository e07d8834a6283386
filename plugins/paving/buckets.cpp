#include "buckets.hpp"

namespace wayside::paving {

// A long line is taken in parts, so that it does not fill all the buckets of the box around it.
template <class Visit>
void Buckets::each_box(Vec2d from, Vec2d to, Vec2d reach, const Visit& visit) const {
  const auto bucket = [&](Vec2d point) {
    const auto line = [&](double at) {
      return static_cast<std::int32_t>(std::clamp(std::floor(at / side_), -1e9, 1e9));
    };
    return Entry{line(point.y), line(point.x), 0};
  };
  const int parts = 1 + static_cast<int>(length(to - from) / side_);
  const Vec2d half = (to - from) / (2.0 * parts);
  const Vec2d size = reach + Vec2d{std::abs(half.x), std::abs(half.y)};
  for (int i = 0; i < parts; ++i) {
    const Vec2d middle = from + half * (2.0 * i + 1);
    visit(bucket(middle - size), bucket(middle + size));
  }
}

void Buckets::add(std::uint32_t item, Vec2d from, Vec2d to, Vec2d reach) {
  each_box(from, to, reach, [&](Entry first, Entry last) {
    for (std::int32_t row = first.row; row <= last.row; ++row) {
      for (std::int32_t column = first.column; column <= last.column; ++column) entries_.push_back({row, column, item});
    }
  });
}

std::uint64_t Buckets::pairs_beyond(std::size_t usual) const {
  std::uint64_t count = 0;
  for (std::size_t first = 0, i = 0; i < entries_.size(); ++i) {
    if (entries_[i].row != entries_[first].row || entries_[i].column != entries_[first].column) first = i;
    count += std::max(i - first, usual) - usual;
  }
  return count;
}

std::vector<std::uint32_t> Buckets::find(Vec2d from, Vec2d to, Vec2d reach) const {
  std::vector<std::uint32_t> items;
  each_box(from, to, reach, [&](Entry first, Entry last) {
    auto at = std::lower_bound(entries_.begin(), entries_.end(), first);
    while (at != entries_.end() && at->row <= last.row) {
      if (at->column >= first.column && at->column <= last.column) {
        items.push_back((at++)->item);
        continue;
      }
      const std::int32_t row = at->column < first.column ? at->row : at->row + 1;
      if (row > last.row) break;
      at = std::lower_bound(at, entries_.end(), Entry{row, first.column, 0});
    }
  });
  if (!std::is_sorted(items.begin(), items.end())) std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

}  // namespace wayside::paving
