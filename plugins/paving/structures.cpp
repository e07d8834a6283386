#include "structures.hpp"

#include <wayside/sdk/geometry.hpp>

#include "contacts.hpp"

namespace wayside::paving {

namespace {

// Profiles are points [outwards, upwards] from the kerb, in metres.
constexpr double footway = 0.9;
constexpr double outer_wall = 1.5;
constexpr double buried = 1.5;  // How far walls and piers reach into the ground.
constexpr std::array<Vec2d, 8> parapet{
    {{0, 0}, {0, 0.15}, {0.75, 0.15}, {0.8, 1}, {1.1, 1}, {1.1, -0.35}, {0, -0.55}, {0, -deck_depth}}};
constexpr std::array<Vec2d, 3> tunnel_footway{{{0, 0}, {0, 0.15}, {footway, 0.15}}};
constexpr std::array<Vec2d, 5> tunnel_wall{{{footway, 0.15}, {footway, 2.5}, {0.78, 3.3}, {0.46, 4.05}, {0, headroom}}};
constexpr std::array<Vec2d, 3> tunnel_shell{{{0, tunnel_height}, {outer_wall, tunnel_height}, {outer_wall, -buried}}};
constexpr int vault_facets = 4;  // From the crown to each wall.

/// A vault's height over the surface, at a share of the way from the crown to the kerb.
constexpr double vault_height(double share) { return headroom + 1.2 * (1 - share * share); }

constexpr Vec3d up(double height) { return {0, height, 0}; }

/// `profile_at` gives the same number of points for each point of the kerb.
template <class ProfileAt>
void sweep_along(Mesher& mesher, Finish finish, std::span<const KerbPoint> kerb, const ProfileAt& profile_at) {
  for (const KerbPoint& point : kerb) {
    const auto profile = profile_at(point);
    const auto count = static_cast<std::uint32_t>(profile.size());
    std::uint32_t last = 0;
    for (const Vec2d offset : profile) last = mesher.add_vertex(point.at + raised(point.outwards * offset.x, offset.y));
    if (&point != &kerb.front()) mesher.join_rows(finish, last + 1 - count, count);
  }
}

/// A copy of the surface at another height. It faces away from the surface.
void add_parallel(Mesher& mesher, const Patch& patch, double lift) {
  for (const auto& [a, b, c] : patch.triangles) {
    const auto at = [&](std::uint32_t i) { return patch.points[i].at + up(lift); };
    mesher.add_face(Finish::concrete, {at(a), at(lift > 0 ? b : c), at(lift > 0 ? c : b)});
  }
}

/// Over one triangle of the surface, in `facets` x `facets` triangles that face down.
void add_vault(Mesher& mesher, const SurfacePoint& a, const SurfacePoint& b, const SurfacePoint& c, int facets) {
  if (facets == 1) {
    const auto over = [](const SurfacePoint& point) { return point.at + up(vault_height(point.share)); };
    mesher.add_face(Finish::lining, {over(a), over(c), over(b)});
    return;
  }
  const auto middle = [](const SurfacePoint& from, const SurfacePoint& to) {
    return SurfacePoint{(from.at + to.at) / 2.0, {}, (from.share + to.share) / 2};
  };
  const SurfacePoint ab = middle(a, b);
  const SurfacePoint bc = middle(b, c);
  const SurfacePoint ca = middle(c, a);
  add_vault(mesher, a, ab, ca, facets / 2);
  add_vault(mesher, ab, b, bc, facets / 2);
  add_vault(mesher, ca, bc, c, facets / 2);
  add_vault(mesher, ab, bc, ca, facets / 2);
}

/// The lowest and highest ground around a point, over `level`. The drawn ground there lies between the two.
Vec2d ground_range(const Earthworks& earthworks, Vec2d point, double level) {
  Vec2d range{Box::unbounded, -Box::unbounded};
  for (const Vec2d offset : {Vec2d{}, Vec2d{1, 0}, Vec2d{-1, 0}, Vec2d{0, 1}, Vec2d{0, -1}}) {
    const double height = earthworks.height(point + offset * (earthworks.margin() / 4), level) - level;
    range = {std::min(range.x, height), std::max(range.y, height)};
  }
  return range;
}

/// A trough's wall stands a little higher than the ground behind it.
std::array<Vec2d, 6> trough_wall(const KerbPoint& point, const Earthworks& earthworks) {
  const Vec2d ground = ground_range(earthworks, plan(point.at) + point.outwards * to_mid_wall, point.at.y);
  const double top = std::max(ground.y + 0.2, 0.9);
  return {{{0, 0},
           {0, 0.15},
           {footway, 0.15},
           {footway, top},
           {outer_wall, top},
           {outer_wall, std::min(ground.x, 0.0) - buried}}};
}

/// Builds at one section of a road. Its coordinates are metres to the right, above the crown, and ahead.
class Fixture {
 public:
  Fixture(Mesher& mesher, const Station& station, double half, const Earthworks& earthworks)
      : mesher_(mesher),
        station_(station),
        half_(half),
        earthworks_(earthworks),
        settings_(earthworks.site().settings()) {}

  /// Whether a pier here would stand on or in no other road.
  [[nodiscard]] bool has_room_for_pier() const {
    constexpr double room = 2.5;
    const double foot = station_.height + lowest_ground() - buried;
    for (const Footing* other : earthworks_.around(station_.at, Vec2d{1, 1} * (half_ + room))) {
      const double top = other->height + (other->bed == Bed::tunnel ? tunnel_height : 0);
      if (other->height > station_.height - one_level || (other->bed == Bed::tunnel && top < foot)) continue;
      const int probes = 1 + static_cast<int>(half_);
      for (int i = -probes; i <= probes; ++i) {
        if (length(other->overhang(other->to_own(plan(at({half_ * i / probes, 0, 0}))))) < room) return false;
      }
    }
    return true;
  }

  /// A crosshead on a column, which widens towards its foot.
  void add_pier() {
    const double under = -deck_depth - settings_.camber * half_;
    const double foot = lowest_ground() - buried;
    if (foot + buried > under) return;
    const double neck = std::max(under - 1.3, foot);
    const double spread = (neck - foot) / 45;
    const Vec2d column{std::max(0.5 * half_, half_ - 4), 0.6};
    mesher_.add_block(Finish::concrete, ring(column, neck), ring({half_, 0.7}, under - 0.4));
    mesher_.add_block(Finish::concrete, ring({half_, 0.7}, under - 0.4), ring({half_, 0.7}, under + 0.3));
    mesher_.add_block(Finish::concrete, level(ring(column + Vec2d{spread, spread}, 0), foot), ring(column, neck));
  }

  /// The bridge lies ahead.
  void add_abutment() {
    const Vec2d size{half_ + 1, 1.6};
    const double foot = std::min(ground_range(earthworks_, plan(at({0, 0, 4})), station_.height).x, lowest_ground());
    const Vec2d center{0, 1.2};
    mesher_.add_block(Finish::concrete, level(ring(size, 0, center), std::min(foot, -deck_depth) - buried),
                      ring(size, -0.4 - settings_.camber * half_, center));
  }

  /// It closes the end of the parapet or wall on the right, and of its footway.
  void add_post(bool on_trough) {
    const double kerb = -settings_.camber * half_;
    const double top =
        kerb + 0.2 + (on_trough ? trough_wall(kerb_of({station_}, half_, settings_), earthworks_)[3].y : 1);
    const Vec2d post{half_ + 1.1, 0};
    mesher_.add_block(Finish::concrete, ring({0.5, 0.5}, -buried, post), ring({0.5, 0.5}, top, post));
    const Vec2d step{half_ + footway / 2, 0};
    const Vec2d size{footway / 2, 0.05};
    mesher_.add_block(Finish::concrete, ring(size, -buried, step), ring(size, kerb + 0.14, step));
  }

  /// A headwall round the mouth of the tunnel that lies ahead, with a coping.
  void add_portal() {
    constexpr double front = -0.7;
    constexpr double back = 0.5;
    const double reach = half_ + outer_wall + 1.2;
    double top = tunnel_height + 0.7;
    double foot = -settings_.camber * half_;
    for (const double side : {-1.0, 0.0, 1.0}) {
      const Vec2d ground = ground_range(earthworks_, plan(at({side * (half_ + to_mid_wall), 0, 0})), station_.height);
      top = std::max(top, ground.y + 0.3 + std::abs(station_.roll) * reach);
      foot = std::min(foot, ground.x);
    }
    std::vector<Vec2d> right;
    for (int i = 1; i <= vault_facets; ++i) {
      const double share = 1.0 * i / vault_facets;
      right.push_back({share * half_, vault_height(share) - settings_.camber * share * half_});
    }
    for (std::size_t i = tunnel_wall.size() - 2; i > 0; --i)
      right.push_back(tunnel_wall[i] + Vec2d{1, -settings_.camber} * half_);
    right.insert(right.end(), {{half_ + footway, foot - buried}, {reach, foot - buried}, {reach, top}});
    std::vector<Vec2d> outline{{0, vault_height(0)}};
    outline.insert(outline.end(), right.begin(), right.end());
    std::reverse(right.begin(), right.end());
    for (const Vec2d point : right) outline.push_back({-point.x, point.y});

    const auto on = [&](std::size_t i, double ahead) { return at({outline[i].x, outline[i].y, ahead}); };
    const std::vector<Triangle> face = *sdk::triangulate({outline});
    for (const auto& [a, b, c] : face) {
      mesher_.add_face(Finish::concrete, {on(a, front), on(b, front), on(c, front)});
      mesher_.add_face(Finish::concrete, {on(a, back), on(c, back), on(b, back)});
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const std::size_t next = (i + 1) % outline.size();
      // Within the arch, the lining takes over where the tunnel begins.
      const double depth = std::max(std::abs(outline[i].x), std::abs(outline[next].x)) < reach ? 0 : back;
      mesher_.add_face(Finish::concrete, {on(i, front), on(i, depth), on(next, depth), on(next, front)});
    }
    const Vec2d coping{reach + 0.2, (back - front) / 2 + 0.2};
    const Vec2d center{0, (front + back) / 2};
    mesher_.add_block(Finish::concrete, ring(coping, top, center), ring(coping, top + 0.35, center));
  }

  void add_lamp() {
    const Vec2d size{0.15, 0.8};
    mesher_.add_block(Finish::lamp, ring(size, vault_height(0) - 0.15), ring(size, vault_height(0)));
  }

 private:
  [[nodiscard]] Vec3d at(Vec3d own) const {
    return raised(station_.at + right_of(station_.heading) * own.x + station_.heading * own.z,
                  station_.height + own.y + station_.roll * own.x + station_.grade * own.z);
  }
  /// A rectangle that slopes as the road does. `size` is half of it. Both that and `center` are [right, ahead].
  [[nodiscard]] std::array<Vec3d, 4> ring(Vec2d size, double height, Vec2d center = {}) const {
    const auto corner = [&](double right, double ahead) {
      return at({center.x + right * size.x, height, center.y + ahead * size.y});
    };
    return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
  }
  [[nodiscard]] std::array<Vec3d, 4> level(std::array<Vec3d, 4> corners, double height) const {
    for (Vec3d& corner : corners) corner.y = station_.height + height;
    return corners;
  }
  /// Under the road, over its crown. With no ground there, a pier has nothing to stand on, so it is 0.
  [[nodiscard]] double lowest_ground() const {
    const auto under = [&](double side) {
      return ground_range(earthworks_, plan(at({side * half_, 0, 0})), station_.height).x;
    };
    return std::min({under(-1), under(0), under(1)});
  }

  Mesher& mesher_;
  Station station_;
  double half_;
  const Earthworks& earthworks_;
  const Settings& settings_;
};

/// For the bridge that starts at the section `first`. A pier moves along to keep off a road below, or is left out.
void add_piers(Mesher& mesher, const Road& road, std::size_t first, const Earthworks& earthworks) {
  constexpr double usual_span = 28;
  std::size_t last = first;
  while (last + 1 < road.sections.size() && road.sections[last].ahead == Bed::bridge) ++last;
  const double from = road.sections[first].distance;
  const double to = road.sections[last].distance;
  // Where a bridge goes on past the end of this road, the last span is shared with the next.
  const double before = first == 0 ? 0.5 : 0;
  const double after = last + 1 == road.sections.size() ? 0.5 : 0;
  const int piers = static_cast<int>(std::round((to - from) / usual_span + before + after)) - 1;
  const double span = (to - from) / (piers + 1 - before - after);
  for (int pier = 1; pier <= piers; ++pier) {
    for (const double shift : {0.0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.4, -0.4}) {
      Fixture place(mesher, road.section_at(from + span * (pier - before + shift)), road.half, earthworks);
      if (!place.has_room_for_pier()) continue;
      place.add_pier();
      break;
    }
  }
}

/// At the section `i`, where one bed gives way to another.
void add_ends(Mesher& mesher, const Road& road, std::size_t i, const Earthworks& earthworks) {
  const Section& section = road.sections[i];
  const std::array beds{section.ahead, road.sections[i - 1].ahead};
  const auto either = [&](Bed bed) { return beds[0] == bed || beds[1] == bed; };
  for (std::size_t way = 0; way < 2; ++way) {
    Fixture end(mesher, way == 0 ? Station(section) : section.reversed(), road.half, earthworks);
    if (beds[way] == Bed::tunnel) end.add_portal();
    if (beds[way] == Bed::bridge) end.add_abutment();
    const bool has_kerb = road.kerbed[way].has_segment(i) || road.kerbed[way].has_segment(i - 1);
    if (has_kerb && !either(Bed::tunnel)) end.add_post(either(Bed::trough));
  }
}

}  // namespace

void add_structure(Mesher& mesher, const Patch& patch, const Earthworks& earthworks) {
  const auto sweep = [&](Finish finish, std::span<const Vec2d> profile) {
    sweep_along(mesher, finish, patch.kerb, [&](const KerbPoint&) { return profile; });
  };
  for (const KerbPoint& post : patch.posts) {
    const double crown = post.at.y + earthworks.site().settings().camber * post.half;
    Fixture(mesher, {plan(post.at) - post.outwards * post.half, -right_of(post.outwards), crown}, post.half, earthworks)
        .add_post(false);
  }
  if (patch.bed == Bed::bridge) {
    sweep(Finish::concrete, parapet);
    add_parallel(mesher, patch, -deck_depth);
  } else if (patch.bed == Bed::tunnel) {
    sweep(Finish::concrete, tunnel_footway);
    sweep(Finish::lining, tunnel_wall);
    sweep(Finish::concrete, tunnel_shell);
    add_parallel(mesher, patch, tunnel_height);
    for (const auto& [a, b, c] : patch.triangles)
      add_vault(mesher, patch.points[a], patch.points[b], patch.points[c], vault_facets);
  } else if (patch.bed == Bed::trough) {
    sweep_along(mesher, Finish::concrete, patch.kerb,
                [&](const KerbPoint& point) { return trough_wall(point, earthworks); });
  }
}

void add_fixtures(Mesher& mesher, const Road& road, Stretch stretch, const Earthworks& earthworks) {
  constexpr double lamp_spacing = 10;
  for (std::size_t i = stretch.from; i < stretch.to; ++i) {
    const Section& section = road.sections[i];
    const Bed behind = i > 0 ? road.sections[i - 1].ahead : section.ahead;
    if (behind != section.ahead) add_ends(mesher, road, i, earthworks);
    if (section.ahead == Bed::bridge && (i == 0 || behind != Bed::bridge)) add_piers(mesher, road, i, earthworks);
    if (section.ahead != Bed::tunnel) continue;
    const auto lamps_before = [&](const Section& end) {
      return static_cast<int>(std::round(end.distance / lamp_spacing));
    };
    for (int lamp = lamps_before(section); lamp < lamps_before(road.sections[i + 1]); ++lamp) {
      Fixture(mesher, road.section_at((lamp + 0.5) * lamp_spacing), road.half, earthworks).add_lamp();
    }
  }
}

}  // namespace wayside::paving
