// Deciding where each junction begins. Lanes stop where their road is clear of the others, and turns fill the space.
#include "network.hpp"

namespace wayside::lanes {

namespace {

constexpr double corner_room = 0.6;    // Beyond the kerbs' corner, in half widths. More would put turns off the road.
constexpr double least_fit = 0.75;     // A stretch shorter than this share of its setbacks goes into a junction.
constexpr double widest_junction = 2;  // In road widths. Without a bound, a crowded town would be one junction.
constexpr double most_in_junctions = 0.9;  // Of a stretch's length.

struct Ray {
  Vec2d from, heading;
  double half_width = 0;
};

/// How far along `own` its lanes can start, for turns to and from `other`.
double clearance(const Ray& own, const Ray& other) {
  const Vec2d apart = other.from - own.from;
  const double cosine = dot(own.heading, other.heading);
  const double sine = cross(own.heading, other.heading);
  const double both = own.half_width + other.half_width;
  const double aside = std::abs(cross(own.heading, apart));
  // Arms that start apart, as in a merged junction, are clear of each other already.
  const double most = length(apart) > both ? both : 2 * both;
  double distance = 0;
  if (cosine < -0.7) {
    // The road carries on, and the two share the length that a sideways shift takes.
    distance = (aside < both / 2 ? aside : 0) + std::abs(own.half_width - other.half_width) +
               dot(apart, own.heading) / 2 + both / 2 * std::abs(sine) / (1 - cosine);
  } else if (std::abs(sine) < 0.25) {
    distance = aside < both ? most : 0;
  } else {
    distance = cross(apart, other.heading) / sine + (other.half_width + own.half_width * cosine) / std::abs(sine);
  }
  const double room = corner_room * std::min(own.half_width, other.half_width);
  return std::clamp(distance + room, room / 2, most);
}

class JunctionFinder {
 public:
  JunctionFinder(v1::IHost& host, Network& network) : host_(host), network_(network), stretches_(network.stretches) {}

  /// Gathers the arms of each group of joints, and what they need.
  void survey() {
    junctions_.clear();
    numbers_.assign(network_.joints.size(), Lane::none);
    for (std::uint32_t stretch = 0; stretch < stretches_.size(); ++stretch) {
      for (const std::uint32_t end : {0U, 1U}) {
        const std::uint32_t joint = network_.joints.find(stretches_[stretch].joints[end]);
        if (numbers_[joint] == Lane::none) {
          numbers_[joint] = static_cast<std::uint32_t>(junctions_.size());
          junctions_.push_back({joint < network_.nodes ? joint : Lane::none});
        }
        junctions_[numbers_[joint]].arms.push_back({stretch, end});
      }
    }
    needs_.assign(stretches_.size(), {});
    TurnEstimate turns(host_);
    for (const Junction& junction : junctions_) {
      turns.add_junction(junction.arms.size());
      find_needs(junction);
    }
  }

  /// Takes out the stretches that lie within their junctions, the shortest first. Says whether there were any.
  bool absorb_short_stretches() {
    std::vector<std::pair<double, std::size_t>> cramped;
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
      const Stretch& stretch = stretches_[i];
      // Inside a junction any arm leads to any other, which would let traffic go the wrong way round a roundabout.
      const bool one_way = stretch.section.lanes.forward == 0 || stretch.section.lanes.backward == 0;
      const double least = one_way ? stretch.section.half_width : least_fit * (needs_[i][0] + needs_[i][1]);
      if (stretch.size() < least) cramped.emplace_back(stretch.size(), i);
    }
    std::sort(cramped.begin(), cramped.end());
    std::vector<Box> bounds = bounds_of_joints();
    for (const auto& [size, index] : cramped) {
      Stretch& stretch = stretches_[index];
      const std::uint32_t start = network_.joints.find(stretch.joints[0]);
      const std::uint32_t end = network_.joints.find(stretch.joints[1]);
      if (start != end && !is_dead_end(start) && !is_dead_end(end)) {
        Box both = bounds[start];
        both.add(bounds[end]);
        if (length(in_plan(both.size())) > widest_junction * 2 * stretch.section.half_width) continue;
        network_.joints.join(start, end);
        bounds[start] = bounds[end] = both;
      }
      stretch.line.clear();
    }
    return std::erase_if(stretches_, [](const Stretch& stretch) { return stretch.line.empty(); }) > 0;
  }

  std::vector<Junction> finish() {
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
      Stretch& stretch = stretches_[i];
      for (const std::size_t end : {0U, 1U}) {
        stretch.joints[end] = numbers_[network_.joints.find(stretch.joints[end])];
        stretch.setbacks[end] = std::max(std::min(stretch.setbacks[end], stretch.size()), needs_[i][end]);
      }
      const double scale = most_in_junctions * stretch.size() / (stretch.setbacks[0] + stretch.setbacks[1]);
      for (double& setback : stretch.setbacks) setback *= std::min(scale, 1.0);
    }
    return std::move(junctions_);
  }

 private:
  [[nodiscard]] bool is_dead_end(std::uint32_t joint) const { return junctions_[numbers_[joint]].arms.size() == 1; }

  void find_needs(const Junction& junction) {
    host_.check_cancelled().value();
    std::vector<Ray> rays;
    rays.reserve(junction.arms.size());
    for (const Arm arm : junction.arms) {
      const Stretch& stretch = stretches_[arm.stretch];
      rays.push_back({in_plan(stretch.tip(arm.end).at), stretch.inward(arm.end), stretch.section.half_width});
    }
    for (std::size_t own = 0; own < rays.size(); ++own) {
      double& need = needs_[junction.arms[own].stretch][junction.arms[own].end];
      if (rays.size() == 1) need = rays[own].half_width;  // For turning round.
      for (std::size_t other = 0; other < rays.size(); ++other) {
        if (other != own) need = std::max(need, clearance(rays[own], rays[other]));
      }
    }
  }

  std::vector<Box> bounds_of_joints() {
    std::vector<Box> bounds(network_.joints.size());
    for (const Stretch& stretch : stretches_) {
      for (const std::size_t end : {0U, 1U}) bounds[network_.joints.find(stretch.joints[end])].add(stretch.tip(end).at);
    }
    return bounds;
  }

  v1::IHost& host_;
  Network& network_;
  std::vector<Stretch>& stretches_;
  std::vector<Junction> junctions_;
  std::vector<std::uint32_t> numbers_;        // For each group of joints, its junction.
  std::vector<std::array<double, 2>> needs_;  // For each stretch, its least setbacks.
};

}  // namespace

void TurnEstimate::add_junction(std::size_t arms) {
  constexpr std::uint64_t points_in_a_turn = 8;  // On average.
  points_ += points_in_a_turn * arms * (arms - 1);
  host_.check_limit(Limit::vertices, points_, "points of turns, estimated from the roads at each junction,").value();
}

std::vector<Junction> form_junctions(v1::IHost& host, Network& network) {
  constexpr int most_rounds = 4;  // A merged junction is larger, and may swallow more.
  JunctionFinder finder(host, network);
  finder.survey();
  for (int round = 0; round < most_rounds && finder.absorb_short_stretches(); ++round) finder.survey();
  return finder.finish();
}

}  // namespace wayside::lanes
