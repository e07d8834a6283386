#include "line.hpp"

#include <algorithm>

namespace wayside::lanes {

Line::const_iterator first_after(const Line& line, double along) {
  return std::partition_point(line.begin(), line.end(), [&](const Station& each) { return each.along <= along; });
}

void measure(Line& line) {
  line.front().along = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    line[i].along = line[i - 1].along + length(in_plan(line[i].at - line[i - 1].at));
  }
}

Station between(const Station& from, const Station& to, double share) {
  return {mix(from.at, to.at, share), mix(from.right, to.right, share), mix(from.along, to.along, share),
          mix(from.crossfall, to.crossfall, share), from.edge};
}

Station station_at(const Line& line, double along) {
  const auto next = first_after(line, along);
  if (next == line.begin()) return line.front();
  if (next == line.end()) return line.back();
  return between(next[-1], *next, (along - next[-1].along) / (next->along - next[-1].along));
}

Line part_of(const Line& line, double from, double to, double margin) {
  Line part{station_at(line, from)};
  for (auto next = first_after(line, from + margin); next != line.end() && next->along < to - margin; ++next) {
    part.push_back(*next);
  }
  part.push_back(station_at(line, to));
  part.back().edge = part[part.size() - 2].edge;
  measure(part);
  return part;
}

}  // namespace wayside::lanes
