// Adding routes of at most one bend, best first.
//
// Every such route leaves some shore on a ray: it either runs straight on to land, or is a diagonal ray that turns into
// a lane. Adding a route only ever takes candidates away, so the best that a ray or a coast last had is a lower
// bound from then on. Coasts wait in a queue by that bound, and only the first is looked at again.
#pragma once

#include "lanes.hpp"
#include "network.hpp"

namespace wayside::water {

enum class Goal {
  connect,   ///< Join territories of different continents.
  shortcut,  ///< Join territories that are too many hops apart.
};

struct Preference {
  std::uint64_t seed = 0;
  bool straight_first = false;  ///< Any straight route beats every bent one.
};

struct Rules {
  Level level = Level::strict;  ///< Of the rules for single steps. At most Level::touching.
  std::int32_t clearance = 1;   ///< In cells.
  Level mark = level;           ///< What the routes are marked with.
};

class Sweep {
 public:
  /// While this is in use, nothing else may add to the network.
  Sweep(v1::IHost& host, Network& network, Rules rules, Preference preference);

  /// Adds the first valid route that serves the goal, until there is none.
  void run(Goal goal);

 private:
  static constexpr std::int32_t never = INT32_MAX;

  struct Ray {
    MapCell shore;
    MapCell heading;
    std::int32_t bound = 0;  // No route on it is shorter.
  };

  // Some of one territory's rays. A long shore is split, or each route that it gets would cost a look at all of it.
  struct Coast {
    std::uint32_t territory = 0;
    std::vector<Ray> rays;
  };

  // Ordered as routes are preferred. One with no ray stands for "nothing shorter than this length".
  struct Candidate {
    std::int32_t length = never;  // In water cells.
    bool bent = false;
    std::int32_t diagonals = -1;
    std::uint64_t lot = 0;
    std::uint32_t coast = 0;
    std::int32_t ray = -1;        // Among those of the coast.
    std::int32_t turn_axis = -1;  // Of the lane that a bent route turns into.
    auto operator<=>(const Candidate&) const = default;
  };

  // What one look at a coast's rays is after.
  struct Search {
    std::uint32_t coast;
    std::uint32_t territory;
    Goal goal;
    bool may_bend;
    std::int32_t due;      // Rays with a higher bound are left for a later look, by when more routes may be in.
    std::int32_t horizon;  // The longest route that the others are searched for.
  };

  void add_routes(Goal goal, bool may_bend);
  Candidate best_of(const Search& search);
  [[nodiscard]] bool wants(const Search& search, std::uint32_t other) const;
  [[nodiscard]] bool wants(const Search& search, const Landfall& ahead, NearbyLand passed) const;
  [[nodiscard]] Candidate along_lane(const Search& search, const Ray& ray) const;
  [[nodiscard]] Candidate along_diagonal(const Search& search, const Ray& ray) const;
  void offer(const Ray& ray, Candidate candidate, Candidate& best) const;
  [[nodiscard]] Course course_of(const Candidate& candidate) const;

  v1::IHost& host_;
  Network& network_;
  const Sea& sea_;
  Rules rules_;
  Preference preference_;
  Clearance clearance_;
  Lanes lanes_;
  std::vector<Coast> coasts_;
};

}  // namespace wayside::water
