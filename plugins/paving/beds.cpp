#include "beds.hpp"

#include "contacts.hpp"

namespace wayside::paving {

namespace {

/// Calls `visit` with the road and the number of each segment within a corner.
template <class Visit>
void each_segment(const Corner& corner, const Visit& visit) {
  for (std::size_t k = 0; k < corner.halves.size(); ++k) {
    const Half& half = corner.halves[k];
    const auto [from, to] = corner.within(k);
    for (std::size_t i = from; i < std::max(to, from + 1) && i + 1 < half.count(); ++i) {
      visit(half.number(), half.index(half.left() ? i + 1 : i));
    }
  }
}

void settle_tunnels(std::span<const Corner> corners, std::vector<Road>& roads) {
  // Corners that share a segment are one junction.
  Groups junctions(corners.size());
  std::vector<std::map<std::size_t, std::uint32_t>> claims(roads.size());
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
    each_segment(corners[corner], [&](std::uint32_t road, std::size_t i) {
      junctions.join(corner, claims[road].try_emplace(i, corner).first->second);
    });
  }
  std::vector<double> lead(corners.size());  // Of the length in tunnels over the rest.
  for (std::size_t road = 0; road < roads.size(); ++road) {
    const std::vector<Section>& sections = roads[road].sections;
    for (const auto& [i, corner] : claims[road]) {
      const double run = sections[i + 1].distance - sections[i].distance;
      lead[junctions.find(corner)] += sections[i].ahead == Bed::tunnel ? run : -run;
    }
  }
  for (std::size_t road = 0; road < roads.size(); ++road) {
    for (const auto& [i, corner] : claims[road]) {
      Bed& bed = roads[road].sections[i].ahead;
      if (bed == Bed::tunnel) bed = Bed::ground;
      if (lead[junctions.find(corner)] > 0) bed = Bed::tunnel;
    }
  }
}

/// Each triangle, and each piece of kerb, rests on what the nearest centre line does.
void divide(const Corner& corner, const Patch& whole, std::span<const Road> roads, std::vector<Patch>& parts) {
  const auto bed_at = [&](Vec3d point) {
    std::pair nearest{Box::unbounded, Bed::ground};
    each_segment(corner, [&](std::uint32_t road, std::size_t i) {
      const Section& from = roads[road].sections[i];
      const Vec2d to = roads[road].sections[i + 1].at;
      nearest = std::min(nearest,
                         {length(mix(from.at, to, nearest_share(plan(point), from.at, to)) - plan(point)), from.ahead});
    });
    return nearest.second;
  };
  for (const Bed bed : {Bed::ground, Bed::bridge}) {
    Patch& part = parts.emplace_back(Patch{.bed = bed, .points = whole.points, .way = whole.way});
    std::copy_if(
        whole.triangles.begin(), whole.triangles.end(), std::back_inserter(part.triangles), [&](const Triangle& of) {
          return bed_at((whole.points[of[0]].at + whole.points[of[1]].at + whole.points[of[2]].at) / 3.0) == bed;
        });
  }
  for (std::size_t i = 1; i < whole.kerb.size(); ++i) {
    const KerbPoint& from = whole.kerb[i - 1];
    const Bed bed = bed_at(mix(from.at, whole.kerb[i].at, 0.5));
    if (i == 1 || bed != parts.back().bed) {
      parts.push_back({.bed = bed, .points = {{from.at, from.slope}}, .kerb = {from}, .way = whole.way});
      if (i > 1) parts.back().posts.push_back(from);
    }
    parts.back().kerb.push_back(whole.kerb[i]);
  }
}

}  // namespace

std::vector<Patch> settle_beds(std::span<const Corner> corners, std::vector<Patch> patches, std::vector<Road>& roads) {
  settle_tunnels(corners, roads);
  std::vector<Patch> settled;
  for (std::size_t c = 0; c < corners.size(); ++c) {
    if (patches[c].triangles.empty()) continue;
    std::optional<Bed> first;
    bool mixed = false;
    each_segment(corners[c], [&](std::uint32_t road, std::size_t i) {
      const Bed bed = roads[road].sections[i].ahead;
      first = first.value_or(bed);
      mixed = mixed || bed != first;
    });
    patches[c].bed = first.value_or(Bed::ground);
    if (mixed) {
      divide(corners[c], patches[c], roads, settled);
    } else {
      settled.push_back(std::move(patches[c]));
    }
  }
  return settled;
}

}  // namespace wayside::paving
