#include "patches.hpp"

#include "beds.hpp"
#include "delaunay.hpp"

namespace wayside::paving {

namespace {

// A junction takes only the texture's edge line and plain surface: the strip from u = 0 to just short of the middle.
constexpr double edge_strip = 0.1;
constexpr double plain_u = 0.45;

struct Crowns {
  std::vector<Section> outline;
  std::vector<Section> inner;  ///< Of dead ends, which lie within the corner and bound nothing.
};

/// The centre lines along a corner.
Crowns crowns_of(const Corner& corner) {
  std::vector<Section> crowns;
  std::vector<Section> inner;
  for (std::size_t k = 0; k < corner.halves.size(); ++k) {
    const auto [from, to] = corner.within(k);
    for (std::size_t i = from + (k > 0 ? 1 : 0); i <= to; ++i) {
      const Section section = corner.halves[k][i];
      if (crowns.size() > 1 && crowns[crowns.size() - 2].at == section.at) {
        inner.push_back(crowns.back());
        crowns.pop_back();
      } else {
        crowns.push_back(section);
      }
    }
  }
  return {crowns, inner};
}

class CornerPatcher {
 public:
  CornerPatcher(const Corner& corner, const Settings& settings)
      : corner_(corner), settings_(settings), along_(corner.halves.back()[0]) {}

  /// It has no triangles if the corner has no outline.
  Patch patch() {
    if (!corner_.closed && corner_.trace.outcome != Trace::Outcome::found) return {};
    auto [crowns, inner] = crowns_of(corner_);
    if (corner_.closed) crowns.pop_back();
    if (!corner_.closed) lay_kerb();
    for (const Section& crown : crowns) add(crown.crown(), crown.slope(), 0, plain_u);
    for (std::size_t i = patch_.kerb.size(); i > 2; --i) {
      const KerbPoint& point = patch_.kerb[i - 2];
      const double inset = 2 * edge_strip * point.half;
      const double rise = (settings_.camber - dot(point.slope, point.outwards)) * inset;
      add(point.at + raised(point.outwards * -inset, rise), point.slope, 1 - 2 * edge_strip, edge_strip);
    }
    const std::size_t rim = patch_.points.size();
    for (const Section& crown : inner) add(crown.crown(), crown.slope(), 0, plain_u);
    std::vector<Vec2d> places;
    places.reserve(patch_.points.size());
    for (const SurfacePoint& point : patch_.points) places.push_back(snapped(plan(point.at)));
    patch_.triangles = triangulate_evenly({places.begin(), places.begin() + static_cast<std::ptrdiff_t>(rim)},
                                          std::span(places).subspan(rim));
    if (!patch_.triangles.empty() && !corner_.closed)
      add_edge_strip(static_cast<std::uint32_t>(crowns.size()), static_cast<std::uint32_t>(rim));
    return std::move(patch_);
  }

  /// For a corner with no outline, whose roads run into one another: the wedges between their square ends.
  Patch wedges() {
    patch_ = {};
    for (std::size_t k = 0; k + (corner_.closed ? 0 : 1) < corner_.halves.size(); ++k) {
      const Half& before = corner_.halves[k];
      const Half& after = corner_.halves[(k + 1) % corner_.halves.size()];
      const Section from = before[before.count() - 1];
      if (!turns_away(from, after[0])) continue;
      std::vector<KerbPoint> rim{kerb_of(from, before.road().half, settings_)};
      const KerbPoint last = kerb_of(after[0], after.road().half, settings_);
      add_round(from.at, KerbPoint(rim.front()), last, rim);
      rim.push_back(last);
      const std::uint32_t hub = add(from.crown(), from.slope(), 0, plain_u);
      for (const KerbPoint& point : rim) {
        const std::uint32_t ahead = add(point.at, point.slope, 1, 0);
        if (ahead > hub + 1) patch_.triangles.push_back({hub, ahead - 1, ahead});
      }
    }
    return std::move(patch_);
  }

 private:
  std::uint32_t add(Vec3d at, Vec2d slope, double share, double u) {
    patch_.points.push_back(
        {at, slope, share, {u, dot(plan(at) - along_.at, along_.heading) / settings_.texture_length}});
    return static_cast<std::uint32_t>(patch_.points.size() - 1);
  }

  /// It starts and ends on the roads' own sections, and has at least one point between.
  void lay_kerb() {
    constexpr double closest = 0.1;
    const Half& in = corner_.halves.front();
    const Half& out = corner_.halves.back();
    const KerbPoint last = kerb_of(out[corner_.within(corner_.halves.size() - 1).to], out.road().half, settings_);
    std::vector<KerbPoint>& kerb = patch_.kerb;
    kerb.push_back(kerb_of(in[corner_.within(0).from], in.road().half, settings_));
    for (const KerbPoint& point : corner_.trace.kerb) {
      const auto advance = [](const KerbPoint& from, const KerbPoint& to) {
        return cross(plan(to.at - from.at), from.outwards);
      };
      const bool at_end = length(plan(last.at - point.at)) < closest;
      if (advance(kerb.back(), point) >= closest && !at_end) kerb.push_back(point);
    }
    if (kerb.size() == 1) {
      kerb.push_back({mix(kerb[0].at, last.at, 0.5), unit(kerb[0].outwards + last.outwards), last.slope, last.half});
    }
    kerb.push_back(last);
  }

  /// From the kerb to the outline, whose first `crowns` points are on the centre lines. The rest, up to `rim`, run
  /// back.
  void add_edge_strip(std::uint32_t crowns, std::uint32_t rim) {
    const auto first = static_cast<std::uint32_t>(patch_.points.size());
    const auto last = static_cast<std::uint32_t>(patch_.kerb.size() - 1);
    const auto inner = [&](std::uint32_t i) { return i == 0 ? 0 : i == last ? crowns - 1 : rim - i; };
    for (const KerbPoint& point : patch_.kerb) add(point.at, point.slope, 1, 0);
    for (std::uint32_t i = 0; i < last; ++i) {
      const std::uint32_t behind = first + i;
      if (i == 0) {
        patch_.triangles.insert(patch_.triangles.end(), {{inner(0), behind, inner(1)}, {inner(1), behind, behind + 1}});
      } else {
        patch_.triangles.insert(patch_.triangles.end(),
                                {{inner(i), behind, behind + 1}, {inner(i), behind + 1, inner(i + 1)}});
      }
    }
  }

  const Corner& corner_;
  const Settings& settings_;
  Section along_;
  Patch patch_;
};

void take_from_roads(const Corner& corner, std::vector<Road>& roads) {
  for (std::size_t k = 0; k < corner.halves.size(); ++k) {
    const Half& half = corner.halves[k];
    Stretch& kerbed = roads[half.number()].kerbed[half.left() ? 1 : 0];
    const Stretch taken = corner.within(k);
    if (!corner.closed && k == 0) {
      (half.left() ? kerbed.from : kerbed.to) = half.index(taken.from);
    } else if (!corner.closed && k + 1 == corner.halves.size()) {
      (half.left() ? kerbed.to : kerbed.from) = half.index(taken.to);
    } else {
      kerbed = {};
    }
  }
}

/// From one section to another, as the half numbers them.
Patch strip(const Half& half, Stretch stretch, bool marked, const Settings& settings) {
  const Road& road = half.road();
  const double repeats = std::max(1.0, std::round(road.size() / settings.texture_length));
  const double kerb_u = half.left() ? 0 : 1;
  const double crown_u = marked ? 0.5 : std::abs(kerb_u - plain_u);
  Patch patch;
  for (std::size_t i = stretch.from; i <= stretch.to; ++i) {
    const Section section = half[i];
    const double v = repeats * road.sections[half.index(i)].distance / road.size();
    const auto crown = static_cast<std::uint32_t>(patch.points.size());
    patch.kerb.push_back(kerb_of(section, road.half, settings));
    patch.points.push_back({section.crown(), section.slope(), 0, {crown_u, v}});
    patch.points.push_back({patch.kerb.back().at, section.slope(), 1, {kerb_u, v}});
    if (crown > 0)
      patch.triangles.insert(patch.triangles.end(), {{crown - 2, crown - 1, crown}, {crown, crown - 1, crown + 1}});
  }
  return patch;
}

}  // namespace

std::vector<Patch> patch_corners(v1::IHost& host, std::vector<Road>& roads, const Settings& settings) {
  const std::vector<Corner> corners = find_corners(host, roads, settings);
  for (const Corner& corner : corners) {
    if (corner.closed || corner.trace.outcome != Trace::Outcome::found) continue;
    const Half& in = corner.halves.front();
    const Half& out = corner.halves.back();
    roads[in.number()].divide_at(in.distance(in.road().size() - corner.trace.back));
    roads[out.number()].divide_at(out.distance(corner.trace.ahead));
  }
  std::vector<Patch> patches(corners.size());
  run_batches(host, {"junctions", 0.05, 0.1}, corners.size(),
              [&](std::size_t i) { patches[i] = CornerPatcher(corners[i], settings).patch(); });
  for (Road& road : roads) road.kerbed.fill({0, road.sections.size() - 1});
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (patches[i].triangles.empty()) {
      patches[i] = CornerPatcher(corners[i], settings).wedges();
    } else {
      take_from_roads(corners[i], roads);
    }
    patches[i].way = corners[i].halves.back()[0].way;
  }
  return settle_beds(corners, std::move(patches), roads);
}

std::vector<Patch> patch_road(const std::vector<Road>& roads, std::uint32_t road, Stretch stretch,
                              const Settings& settings) {
  const Road& whole = roads[road];
  const auto marked = [&](std::size_t i) { return whole.is_open(i) && whole.sections[i].divided; };
  const auto kind = [&](std::size_t i) { return std::pair(whole.sections[i].ahead, marked(i)); };
  std::vector<Patch> patches;
  for (const bool left : {false, true}) {
    const Half half(roads, road, left);
    const Stretch& kerbed = whole.kerbed[left ? 1 : 0];
    const std::size_t end = std::min(stretch.to, kerbed.to);
    for (std::size_t from = std::max(stretch.from, kerbed.from), to = from; from < end; from = to) {
      while (to < end && kind(to) == kind(from)) ++to;
      const Stretch own = left ? Stretch{half.index(to), half.index(from)} : Stretch{from, to};
      patches.push_back(strip(half, own, marked(from), settings));
      patches.back().bed = whole.sections[from].ahead;
    }
  }
  return patches;
}

}  // namespace wayside::paving
