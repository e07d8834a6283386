#include "paving.hpp"

namespace wayside::roads {

namespace {

// A junction takes only the texture's edge line and plain surface: the strip from u = 0 to just short of the middle.
constexpr double edge_strip = 0.1;
constexpr double plain_u = 0.45;

}  // namespace

std::uint32_t Paver::add_vertex(Vec3d position, Vec3d normal, Vec2d uv) {
  mesh_.positions.push_back(to_float({snapped(position.x) - origin_.x, position.y, snapped(position.z) - origin_.y}));
  mesh_.normals.push_back(to_float(normal));
  mesh_.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(uv.y)});
  return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
}

void Paver::add_road(const Road& road, std::vector<Pad>& pads) {
  const Settings& settings = site_.settings();
  // A whole number of repeats lets the markings run on into the next tile.
  const double repeats = std::max(1.0, std::round(road.length / settings.texture_length));
  Kerb left;
  Kerb right;
  double distance = 0;
  const Station* before = nullptr;
  for (const Station& station : road.stations) {
    if (before != nullptr) distance += length(station.at - before->at);
    const Vec2d across = right_of(station.heading);
    const Vec3d normal = normal_of(station.heading * station.grade + across * station.roll);
    const double v = repeats * distance / road.length;
    left.push_back({station.kerb(-1, settings), -across});
    right.push_back({station.kerb(1, settings), across});
    const std::uint32_t first = add_vertex(left.back().position, normal, {0, v});
    add_vertex(station.crown(), normal, {0.5, v});
    add_vertex(right.back().position, normal, {1, v});
    if (before != nullptr) {
      for (const std::uint32_t ahead : {first, first + 1}) {
        mesh_.triangles.push_back({ahead - 3, ahead - 2, ahead});
        mesh_.triangles.push_back({ahead, ahead - 2, ahead + 1});
      }
      pads.push_back(pad_between(*before, station, settings));
    }
    before = &station;
  }
  std::reverse(right.begin(), right.end());
  add_verge(left);
  add_verge(right);
}

// From the right of one mouth to the left of the next: an arc of a circle, or the way round a dead end.
Paver::Kerb Paver::kerb_between(const Hub& hub, Side from, Side to) const {
  const Settings& settings = site_.settings();
  const double half = settings.width / 2;
  const Vec2d out = hub.arms[from];
  const Vec2d next = hub.arms[to];
  const Vec3d start = hub.mouth(from).kerb(1, settings);
  const Vec3d end = hub.mouth(to).kerb(-1, settings);

  Kerb kerb{{start, right_of(out)}};
  const auto add = [&](Vec2d at, Vec2d heading) {
    kerb.push_back({raised(at, hub.height_at(at) - settings.camber * half), -right_of(heading)});
  };
  // All but the two ends.
  const auto follow = [&](const Bezier& curve) {
    const int steps = 4 + 2 * static_cast<int>(2.5 * length(curve.heading(1) - curve.heading(0)));
    for (int i = 1; i < steps; ++i) add(curve.at(1.0 * i / steps), curve.heading(1.0 * i / steps));
  };
  // The arc starts `lead` metres before the hub, and ends as far after it.
  const auto round_hub = [&](Vec2d entering, Vec2d leaving, double lead) {
    const Bezier curve = arc(hub.at - right_of(entering) * half - entering * lead, entering,
                             hub.at - right_of(leaving) * half + leaving * lead, leaving);
    if (kerb.size() == 1) add(curve.start, entering);
    follow(curve);
    add(curve.end, leaving);
  };
  if (from == to) {
    round_hub(-out, -right_of(out), 0);
    round_hub(-right_of(out), out, 0);
  } else if (-cross(out, next) * hub.setback > 1.5 * half) {
    // On the outside of a bend, one arc from mouth to mouth would cut through the hub.
    round_hub(-out, next, std::max(0.0, 1.3 * half * dot(out, next) / cross(out, next)));
  } else {
    follow(arc(plan(start), -out, plan(end), next));
  }
  kerb.push_back({end, -right_of(next)});
  return kerb;
}

// A strip along the kerb carries the edge line, and a fan fills in between it and the crowns.
void Paver::add_corner(const Hub& hub, Side from, Side to, const Kerb& kerb) {
  const Settings& settings = site_.settings();
  const Vec3d normal = normal_of(hub.tilt);
  const double inset = edge_strip * settings.width;
  const auto add = [&](Vec3d position, double u) {
    return add_vertex(position, normal, {u, dot(plan(position) - hub.at, hub.arms[from]) / settings.texture_length});
  };
  std::vector<std::uint32_t> inner{add(hub.mouth(from).crown(), plain_u)};
  for (std::size_t i = 1; i + 1 < kerb.size(); ++i) {
    const Vec2d at = plan(kerb[i].position) - kerb[i].outwards * inset;
    inner.push_back(add(raised(at, hub.height_at(at) - settings.camber * (settings.width / 2 - inset)), edge_strip));
  }
  inner.push_back(add(hub.mouth(to).crown(), plain_u));

  const std::uint32_t middle = add(raised(hub.at, hub.height), plain_u);
  std::uint32_t behind = add(kerb.front().position, 0);
  for (std::size_t i = 1; i < kerb.size(); ++i) {
    const std::uint32_t ahead = add(kerb[i].position, 0);
    if (i == 1) {
      mesh_.triangles.push_back({behind, inner[0], inner[1]});
      mesh_.triangles.push_back({behind, inner[1], ahead});
    } else {
      mesh_.triangles.push_back({behind, inner[i - 1], ahead});
      mesh_.triangles.push_back({ahead, inner[i - 1], inner[i]});
    }
    mesh_.triangles.push_back({middle, inner[i], inner[i - 1]});
    behind = ahead;
  }
}

void Paver::add_hub(const Hub& hub, Doors doors, std::vector<Pad>& pads) {
  std::array<std::vector<Vec3d>, sides> outlines;  // The nearer half of the kerb on either side of each arm.
  for (Side from = 0; from < sides; ++from) {
    if (!has(doors, from)) continue;
    Side to = (from + 1) % sides;
    while (!has(doors, to)) to = (to + 1) % sides;
    const Kerb kerb = kerb_between(hub, from, to);
    add_corner(hub, from, to, kerb);
    add_verge(kerb);
    for (std::size_t i = 0; i < kerb.size(); ++i) {
      if (i <= kerb.size() / 2) outlines[from].push_back(kerb[i].position);
      if (i >= kerb.size() / 2) outlines[to].push_back(kerb[i].position);
    }
  }
  for (Side side = 0; side < sides; ++side) {
    if (!has(doors, side)) continue;
    const Station mouth = hub.mouth(side);
    outlines[side].push_back(raised(hub.at, hub.height));
    pads.push_back(Pad::under(outlines[side], mouth.heading, {mouth.grade, mouth.roll}, site_.settings().clearance));
  }
}

// The profile, and then a wall down into the ground, so that no light shows under the road.
void Paver::add_verge(const Kerb& kerb) {
  const Settings& settings = site_.settings();
  const double footing = settings.clearance + 1;
  const auto count = static_cast<std::uint32_t>(settings.profile.size() + 2);
  for (const KerbPoint& point : kerb) {
    const auto add = [&](Vec2d offset, Vec2d way) {
      return add_vertex(point.position + raised(point.outwards * offset.x, offset.y),
                        unit(raised(point.outwards * -way.y, way.x), {0, 1, 0}), {});
    };
    const std::uint32_t first = add({}, {1, 0});
    Vec2d last;
    for (const Vec2d offset : settings.profile) {
      add(offset, offset - last);
      last = offset;
    }
    double foot = std::min(last.y, 0.0);
    if (!settings.earthworks) {
      foot = std::min(foot, site_.height(plan(point.position) + point.outwards * last.x) - point.position.y);
    }
    add({last.x, foot - footing}, {0, -1});
    if (&point == &kerb.front()) continue;
    for (std::uint32_t ahead = first; ahead + 1 < first + count; ++ahead) {
      verge_.push_back({ahead - count + 1, ahead - count, ahead + 1});
      verge_.push_back({ahead + 1, ahead - count, ahead});
    }
  }
}

MeshData Paver::finish() {
  const auto driving = static_cast<std::uint32_t>(mesh_.triangles.size());
  mesh_.surfaces = {{0, driving, 0}, {driving, static_cast<std::uint32_t>(verge_.size()), 1}};
  mesh_.triangles.insert(mesh_.triangles.end(), verge_.begin(), verge_.end());
  return std::move(mesh_);
}

}  // namespace wayside::roads
