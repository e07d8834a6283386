// Nodes get their heights first, then each way between them, and last the whole network is eased into vertical curves.
// Water and overpasses set floors and ceilings, which spread along the roads at the steepest grade to make ramps.
#include <queue>

#include "fitting.hpp"
#include "grade_line.hpp"

namespace wayside::paving {

namespace {

constexpr double over_water = 3;       // In metres, of a deck's surface.
constexpr double junction_rise = 0.5;  // The most, in metres, that an arm climbs within its junction.

/// The points of all ways as one graph. The first are the nodes.
class HeightFit {
 public:
  HeightFit(Network& network, const Site& site) : network_(network), site_(site), settings_(site.settings()) {
    vertices_.resize(network.nodes.size());
    for (const Way& way : network.ways) add_way(way);
    const auto arms = network.arms();
    for (std::size_t node = 0; node < arms.size(); ++node) {
      vertices_[node].on_ground = vertices_[node].on_ground || arms[node].size() == 1;
      if (arms[node].size() > 2) level_junction(arms[node]);
    }
    for (std::size_t way = 0; way < courses_.size(); ++way) survey(way);
    place_nodes();
  }

  void solve(v1::IHost& host) {
    const std::vector<double> floors = spread(&Vertex::floor, 1);
    const std::vector<double> ceilings = spread(&Vertex::ceiling, -1);
    const auto bounded = [&](std::size_t i, double height) {
      return std::max(floors[i], std::min(ceilings[i], height));
    };
    for (std::size_t node = 0; node < network_.nodes.size(); ++node) {
      vertices_[node].height = bounded(node, node_heights_[node]);
    }
    run_batches(host, {"heights", 0, 0}, courses_.size(), [&](std::size_t way) {
      const std::vector<std::uint32_t>& ids = courses_[way].ids;
      const std::vector<double> heights = follow_ground(courses_[way]);
      for (std::size_t i = 1; i + 1 < ids.size(); ++i) vertices_[ids[i]].height = bounded(ids[i], heights[i]);
    });
    // Each round spreads a change of grade by about one step.
    const int rounds = static_cast<int>(std::clamp(1000 / (settings_.step * settings_.step), 2.0, 400.0));
    for (int round = 0; round < rounds; ++round) {
      host.check_cancelled().value();
      for (std::size_t i = 0; i < vertices_.size(); ++i) vertices_[i].height = bounded(i, eased(vertices_[i]));
    }
  }

  /// Holds the road that is on the ground where it is, and moves the structure out of its way.
  void separate(const Contact& overpass) {
    const bool bridge = overpass.first.point.ahead == Bed::bridge;
    const double gap = overpass.second.point.ahead == Bed::tunnel ? tunnel_height + 1 + deck_depth : headroom + 2;
    const auto upper = around(overpass);
    const auto lower = around({overpass.second, overpass.first});
    double level = bridge ? -Box::unbounded : Box::unbounded;
    for (const Vertex* vertex : bridge ? lower : upper) {
      level = bridge ? std::max(level, vertex->height) : std::min(level, vertex->height - gap);
    }
    for (Vertex* vertex : upper) vertex->floor = std::max(vertex->floor, level + gap);
    for (Vertex* vertex : lower) vertex->ceiling = std::min(vertex->ceiling, level);
  }

  /// Lets the ramps of overpasses be steeper where a floor is over a ceiling. Returns whether there was any.
  bool steepen_ramps() {
    constexpr double steepest = 0.6;
    const std::vector<double> floors = spread(&Vertex::floor, 1);
    const std::vector<double> ceilings = spread(&Vertex::ceiling, -1);
    const auto squeezed = [&](std::uint32_t i) { return floors[i] > ceilings[i] + 0.05; };
    bool any = false;
    for (Course& course : courses_) {
      for (std::size_t i = 1; i < course.ids.size(); ++i) {
        if (!(squeezed(course.ids[i - 1]) || squeezed(course.ids[i])) || course.grades[i] >= steepest) continue;
        course.grades[i] = std::min(1.15 * course.grades[i] + 0.015, steepest);
        any = true;
      }
    }
    return any;
  }

  void apply() {
    for (std::size_t node = 0; node < network_.nodes.size(); ++node) network_.nodes[node].y = vertices_[node].height;
    for (std::size_t way = 0; way < courses_.size(); ++way) {
      std::vector<Point>& points = network_.ways[way].points;
      for (std::size_t i = 0; i < points.size(); ++i) points[i].at.y = vertices_[courses_[way].ids[i]].height;
    }
    network_.has_heights = true;
  }

 private:
  /// The segment of a way that ends at its point `index`.
  struct Link {
    std::uint32_t to, way, index;
  };
  struct Vertex {
    std::vector<Link> links;
    bool on_ground = false;                // It follows `target`, and is on no structure.
    double target = Heightfield::no_data;  // The height that needs no earthworks.
    double floor = -Box::unbounded;
    double ceiling = Box::unbounded;
    double height = 0;
  };
  struct Course {
    std::vector<std::uint32_t> ids;
    std::vector<double> along;
    std::vector<double> grades;  // The steepest, up to each point from the one before.

    [[nodiscard]] double run(std::size_t i) const { return std::max(along[i] - along[i - 1], 1e-6); }
    [[nodiscard]] double rise(std::size_t i) const { return grades[i] * run(i); }
  };

  [[nodiscard]] double rise(Link link) const { return courses_[link.way].rise(link.index); }

  void add_way(const Way& way) {
    const auto number = static_cast<std::uint32_t>(courses_.size());
    Course course{{way.start}, way.distances(), std::vector(way.points.size(), settings_.max_grade * (1 - 1e-6))};
    for (std::uint32_t i = 1; i < way.points.size(); ++i) {
      const bool last = i + 1 == way.points.size();
      const std::uint32_t from = course.ids.back();
      const std::uint32_t to = last ? way.end : static_cast<std::uint32_t>(vertices_.size());
      if (!last) vertices_.emplace_back();
      course.ids.push_back(to);
      vertices_[from].links.push_back({to, number, i});
      vertices_[to].links.push_back({from, number, i});
      if (way.points[i - 1].ahead == Bed::ground) vertices_[from].on_ground = vertices_[to].on_ground = true;
    }
    courses_.push_back(std::move(course));
  }

  /// Keeps each arm nearly level for as far as it runs beside another.
  void level_junction(std::span<const WayEnd> arms) {
    constexpr double steepening = 0.004;  // Of the grade, for each metre beyond.
    for (const WayEnd& arm : arms) {
      const double half = network_.ways[arm.way].half;
      const Vec2d heading = unit(plan(network_.departure(arm, 4 * half)));
      double size = half + settings_.corner_radius;
      for (const WayEnd& other : arms) {
        const Vec2d beside = unit(plan(network_.departure(other, 4 * half)));
        const double apart = half + network_.ways[other.way].half + 3 * settings_.verge();
        if (&other != &arm) size = std::max(size, apart / std::max(length(beside - heading), 0.05));
      }
      Course& course = courses_[arm.way];
      for (std::size_t i = 1; i < course.along.size(); ++i) {
        const double away = arm.last ? course.along.back() - course.along[i] : course.along[i - 1];
        course.grades[i] = std::min(course.grades[i], junction_rise / size + steepening * std::max(0.0, away - size));
      }
    }
  }

  /// Without earthworks, the two ends of a segment must be high enough for the ground to stay under all of it.
  void keep_over_ground(const Way& way, const Course& course, std::size_t i) {
    const Vec2d from = plan(way.points[i - 1].at);
    const Vec2d to = plan(way.points[i].at);
    const double climb = site_.height(to) - site_.height(from);
    const double grade = std::isnan(climb) ? 0 : std::clamp(climb / course.run(i), -course.grades[i], course.grades[i]);
    const bool in_junction = course.grades[i] < 0.99 * settings_.max_grade;
    const double reach = way.half + (in_junction ? settings_.corner_radius / 2 : settings_.verge());
    const Pad pad{mix(from, to, 0.5), unit(to - from, {1, 0}), {course.run(i) / 2 + way.half, reach}, 0, {grade, 0}};
    const double middle = site_.excess(pad) + settings_.clearance + settings_.camber * way.half + 0.1;
    for (const std::size_t end : {i - 1, i}) {
      Vertex& vertex = vertices_[course.ids[end]];
      // The round end of a road carries its grade on, which need not be the ground's.
      const double overhang = vertex.links.size() == 1 ? settings_.max_grade * way.half : 0;
      vertex.floor = std::max(vertex.floor, middle + overhang + grade * course.run(i) * (end == i ? 0.5 : -0.5));
      vertex.target = std::max(vertex.target, vertex.floor);
    }
  }

  void survey(std::size_t number) {
    const Way& way = network_.ways[number];
    const Course& course = courses_[number];
    for (std::size_t i = 0; i < way.points.size(); ++i) {
      Vertex& vertex = vertices_[course.ids[i]];
      const double ground = site_.height(plan(way.points[i].at));
      if (std::isnan(vertex.target)) vertex.target = ground + settings_.clearance + settings_.camber * way.half;
      const Bed bed = way.points[std::min(i, way.points.size() - 2)].ahead;
      if (bed == Bed::bridge && !vertex.on_ground) vertex.floor = std::max(vertex.floor, vertex.target);
      if (bed != Bed::tunnel && ground < settings_.sea_level) {
        vertex.floor = std::max(vertex.floor, settings_.sea_level + (settings_.bridges ? over_water : 1));
        vertex.target = vertex.floor;
      }
      if (!(ground >= settings_.sea_level) && vertex.links.size() > 1) vertex.on_ground = false;
      if (!settings_.earthworks && i > 0 && way.points[i - 1].ahead != Bed::tunnel) keep_over_ground(way, course, i);
    }
  }

  /// With `sign` 1, the lowest heights within the grade that are at or over the given ones. With -1, the mirror of
  /// that.
  [[nodiscard]] std::vector<double> spread(std::vector<double> heights, double sign) const {
    std::priority_queue<std::pair<double, std::uint32_t>> open;
    for (std::uint32_t i = 0; i < heights.size(); ++i) {
      if (std::isfinite(heights[i])) open.emplace(sign * heights[i], i);
    }
    while (!open.empty()) {
      const auto [height, i] = open.top();
      open.pop();
      if (height < sign * heights[i]) continue;
      for (const Link link : vertices_[i].links) {
        if (height - rise(link) <= sign * heights[link.to]) continue;
        heights[link.to] = sign * (height - rise(link));
        open.emplace(height - rise(link), link.to);
      }
    }
    return heights;
  }
  [[nodiscard]] std::vector<double> spread(double Vertex::* bound, double sign) const {
    std::vector<double> heights;
    heights.reserve(vertices_.size());
    for (const Vertex& vertex : vertices_) heights.push_back(vertex.*bound);
    return spread(std::move(heights), sign);
  }

  /// Halfway between filling every low node and cutting every high one, but never far from the ground. A way that then
  /// cannot join its nodes is allowed to be steeper.
  void place_nodes() {
    const auto anchored = [&](std::size_t node) {
      return vertices_[node].on_ground && !std::isnan(vertices_[node].target);
    };
    const auto envelope = [&](double sign) {
      std::vector<double> heights(vertices_.size(), -sign * Box::unbounded);
      for (std::size_t node = 0; node < network_.nodes.size(); ++node) {
        if (anchored(node)) heights[node] = vertices_[node].target;
      }
      return spread(std::move(heights), sign);
    };
    const std::vector<double> filled = envelope(1);
    const std::vector<double> cut = envelope(-1);
    for (std::size_t node = 0; node < network_.nodes.size(); ++node) {
      const double target = vertices_[node].target;
      double height = (filled[node] + cut[node]) / 2;
      if (std::isnan(height)) height = std::isnan(target) ? 0 : target;
      if (anchored(node))
        height = std::clamp(height, target - 0.7 * settings_.max_cut, target + 0.7 * settings_.max_fill);
      node_heights_.push_back(height);
    }
    for (Course& course : courses_) {
      const double climb = std::abs(node_heights_[course.ids.back()] - node_heights_[course.ids.front()]);
      double room = 0;
      for (std::size_t i = 1; i < course.ids.size(); ++i) room += course.rise(i);
      if (climb <= room + 1e-9) continue;
      for (double& grade : course.grades) grade = std::max(grade, climb / course.along.back());
    }
  }

  /// Ground that a structure will pass has no say, so that it does not pull a bridge down or a tunnel up.
  [[nodiscard]] std::vector<double> follow_ground(const Course& course) const {
    constexpr int rounds = 5;
    std::vector<GradePoint> points(course.ids.size());
    std::vector<double> heights;
    for (int round = 0; round < rounds; ++round) {
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Vertex& vertex = vertices_[course.ids[i]];
        const double fill = round == 0 ? 0 : heights[i] - vertex.target;
        const bool counts = vertex.on_ground && !std::isnan(vertex.target) && fill <= settings_.bridge_height() &&
                            -fill <= settings_.tunnel_depth();
        points[i] = {vertex.target, counts ? course.run(i) : 0, course.rise(i)};
      }
      heights = grade_line(points, vertices_[course.ids.front()].height, vertices_[course.ids.back()].height);
    }
    return heights;
  }

  /// Halfway to the line between its neighbours, as far as the grade allows.
  [[nodiscard]] double eased(const Vertex& vertex) const {
    if (vertex.links.size() < 2) return vertex.height;
    double sum = 0;
    double weights = 0;
    double lowest = -Box::unbounded;
    double highest = Box::unbounded;
    for (const Link link : vertex.links) {
      const double beside = vertices_[link.to].height;
      const double weight = 1 / courses_[link.way].run(link.index);
      sum += beside * weight;
      weights += weight;
      lowest = std::max(lowest, beside - rise(link));
      highest = std::min(highest, beside + rise(link));
    }
    return std::min(std::max(mix(vertex.height, sum / weights, 0.5), lowest), highest);
  }

  /// The points of an overpass's first way, from just before the second to just after it.
  std::vector<Vertex*> around(const Contact& overpass) {
    const Course& course = courses_[overpass.first.way];
    const double reach = overpass_reach(network_, overpass, 1);
    std::vector<Vertex*> found;
    for (std::size_t i = 1; i < course.ids.size(); ++i) {
      if (course.along[i] < overpass.first.distance - reach || course.along[i - 1] > overpass.first.distance + reach)
        continue;
      found.insert(found.end(), {&vertices_[course.ids[i - 1]], &vertices_[course.ids[i]]});
    }
    return found;
  }

  Network& network_;
  const Site& site_;
  const Settings& settings_;
  std::vector<Vertex> vertices_;
  std::vector<Course> courses_;  // For each way.
  std::vector<double> node_heights_;
};

}  // namespace

void fit_heights(v1::IHost& host, Network& network, const Site& site) {
  HeightFit fit(network, site);
  fit.solve(host);
  const std::vector<Contact> found = overpasses(network, Segments(network).contacts(host));
  for (const Contact& overpass : found) fit.separate(overpass);
  if (!found.empty()) {
    for (int round = 0; round < 30 && fit.steepen_ramps(); ++round) host.check_cancelled().value();
    fit.solve(host);
  }
  fit.apply();
}

}  // namespace wayside::paving
